//! What the cores have printed up to this step.

use web_sys::Element;
use yew::prelude::*;

use crate::ui::Moment;
use crate::ui::text::counted;

/// Showing more would slow each step down.
const LATEST_PRINTS: usize = 500;
const LATEST_BYTES: usize = 30_000;

#[derive(PartialEq, Properties)]
pub struct OutputProps {
    pub moment: Moment,
    pub on_seek: Callback<usize>,
}

#[component]
pub fn Output(OutputProps { moment, on_seek }: &OutputProps) -> Html {
    let (output, position) = (&moment.run.story.output, moment.scene.position);
    let (shown, limit) = (output.count(position), moment.limit());
    let to_come = output.count(limit) - shown;
    let sizes = output.sizes_back(moment.recording(), position);
    let totals = sizes.take(LATEST_PRINTS).scan(0, |total, size| {
        *total += size;
        Some(*total)
    });
    let latest = totals
        .take_while(|&total| total <= LATEST_BYTES)
        .count()
        .max(1);
    let scroller = use_node_ref();
    use_effect_with((scroller.clone(), shown), |(scroller, _)| {
        if let Some(scroller) = scroller.cast::<Element>() {
            scroller.set_scroll_top(scroller.scroll_height());
        }
    });
    html! {
        <div class="output" ref={scroller}>
            if shown > latest {
                <p class="empty-note">
                    { format!("Go back to see {}.", counted(shown - latest, "earlier print")) }
                </p>
            }
            for passage in output.passages(moment.recording(), position, latest) {
                <div class={classes!("passage", passage.to_stderr.then_some("stderr"))}>
                    <button class="link" title="Go to the step that printed this"
                        onclick={on_seek.reform(move |_| passage.position)}>
                        { moment.recording().chip.name_of(passage.core) }
                        if passage.to_stderr { <br />{ "stderr" } }
                    </button>
                    <pre>{ tail(&passage.text) }</pre>
                </div>
            }
            if shown == 0 || to_come > 0 {
                <p class="empty-note">
                    if shown == 0 { { "Nothing has been printed by this step. " } }
                    if to_come > 0 {
                        <button class="link" onclick={on_seek.reform(move |_| limit)}>
                            { format!("Skip ahead to see {}", counted(to_come, "more print")) }
                        </button>
                    }
                </p>
            }
        </div>
    }
}

fn tail(text: &str) -> String {
    match text.char_indices().nth_back(LATEST_BYTES) {
        Some((start, _)) => format!("…{}", &text[start..]),
        None => text.to_owned(),
    }
}
