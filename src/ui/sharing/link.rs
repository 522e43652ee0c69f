//! The link to the moment on the stage.

use js_sys::Promise;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::HtmlInputElement;
use yew::prelude::*;

use crate::course::Link;
use crate::ui::Moment;
use crate::ui::text::with_backticks;

#[derive(PartialEq, Properties)]
pub struct LinkProps {
    /// The id of the lesson or example that the run was made in.
    pub topic: String,
    pub moment: Option<Moment>,
    /// Whether the editor has changed since the run.
    pub edited: bool,
}

#[component]
pub fn LinkPanel(props: &LinkProps) -> Html {
    let field = use_node_ref();
    let copied = use_state(|| None::<(String, bool)>);
    let address = use_memo((props.topic.clone(), props.moment.clone()), address);
    let address = match &*address {
        Ok(address) => address.clone(),
        Err(why) => return html! { <p role="alert">{ with_backticks(why) }</p> },
    };
    let copy = {
        let (field, copied) = (field.clone(), copied.clone());
        move |_| {
            let (field, copied) = (field.cast::<HtmlInputElement>(), copied.clone());
            let Some(field) = field else { return };
            let copying = JsFuture::from(copy_field(&field));
            yew::platform::spawn_local(async move {
                let done = copying.await.is_ok_and(|done| done.is_truthy());
                copied.set(Some((field.value(), done)));
            });
        }
    };
    let note = match copied.as_ref().filter(|(text, _)| *text == address) {
        Some((_, true)) => "Copied.",
        Some((_, false)) => {
            "The browser keeps its clipboard closed. Press Ctrl+C to copy the link."
        }
        None if props.edited => {
            "It holds the run on the stage. Press Run first to share your latest edits."
        }
        None => "It holds the program, its settings and its schedule, and opens at this step.",
    };
    html! {
        <>
            <div class="share-link">
                <input ref={field} readonly=true aria-label="Link to this step" value={address} />
                <button class="button primary" onclick={copy}>{ "Copy" }</button>
            </div>
            <p class="hint" aria-live="polite">{ note }</p>
        </>
    }
}

fn address((topic, moment): &(String, Option<Moment>)) -> Result<String, String> {
    let Moment { run, playhead, .. } = moment.as_ref().ok_or("There is no run to share yet.")?;
    let link = Link {
        topic: topic.clone(),
        job: run.job.replaying(&run.outcome),
        playhead: *playhead,
    };
    let fragment = link.fragment().map_err(|error| error.to_string())?;
    let here = gloo_utils::window().location().href().unwrap_or_default();
    let page = here.split('#').next().unwrap_or_default();
    Ok(format!("{page}{fragment}"))
}

#[wasm_bindgen(raw_module = "./editor.js")]
extern "C" {
    #[wasm_bindgen(js_name = copyField)]
    fn copy_field(field: &HtmlInputElement) -> Promise;
}
