//! A window over the page, open for as long as it is drawn.

use web_sys::HtmlDialogElement;
use yew::prelude::*;

use super::icon::{self, icon_button};

#[derive(PartialEq, Properties)]
pub struct DialogProps {
    pub title: &'static str,
    pub class: &'static str,
    /// Stands beside the title.
    #[prop_or_default]
    pub bar: Html,
    pub on_close: Callback<()>,
    pub children: Html,
}

/// Opens the `<dialog>` that gets the reference, and gives what closes it.
#[hook]
pub fn use_modal() -> (NodeRef, Callback<()>) {
    let dialog = use_node_ref();
    use_effect_with(dialog.clone(), |dialog| {
        if let Some(dialog) = dialog.cast::<HtmlDialogElement>() {
            dialog.show_modal().expect("the dialog is in the document");
        }
    });
    // Closing it, rather than removing it, hands the focus back to the button that opened it.
    let close = Callback::from({
        let dialog = dialog.clone();
        move |()| dialog.cast().iter().for_each(HtmlDialogElement::close)
    });
    (dialog, close)
}

#[component]
pub fn Dialog(props: &DialogProps) -> Html {
    let (dialog, close) = use_modal();
    html! {
        <dialog class={classes!("dialog", props.class)} aria-label={props.title} ref={dialog}
            onclose={props.on_close.reform(|_| ())}>
            <div class="dialog-bar">
                <h2>{ props.title }</h2>
                { props.bar.clone() }
                { icon_button(icon::CROSS, "Close", close.reform(|_| ())) }
            </div>
            { props.children.clone() }
        </dialog>
    }
}
