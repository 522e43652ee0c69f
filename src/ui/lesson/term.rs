//! A word of the glossary, which explains itself under the pointer or the keyboard's focus.

use gloo_events::{EventListener, EventListenerOptions, EventListenerPhase};
use gloo_utils::{document, document_element};
use wasm_bindgen::JsCast;
use web_sys::Element;
use yew::prelude::*;

use crate::course::Term;

#[derive(PartialEq, Properties)]
pub struct TermProps {
    pub term: &'static Term,
    /// The term as the text spells it.
    pub text: AttrValue,
}

#[component]
pub fn GlossaryTerm(props: &TermProps) -> Html {
    let word = use_node_ref();
    // The tip's place in the window. It is fixed there, so that the scrolling column cannot clip it.
    let place = use_state_eq(|| None);
    let show = {
        let (word, place) = (word.clone(), place.setter());
        Callback::from(move |()| place.set(word.cast::<Element>().map(|word| beside(&word))))
    };
    let hide = {
        let place = place.setter();
        Callback::from(move |()| place.set(None))
    };
    let (follow, dismiss) = (show.clone(), hide.clone());
    use_effect_with(place.is_some(), move |is_shown| {
        let listeners = is_shown.then(|| while_shown(follow, dismiss));
        move || drop(listeners)
    });
    html! {
        <span class="term" tabindex="0" ref={word} aria-description={props.term.means.as_str()}
            onmouseenter={show.reform(|_| ())} onfocus={show.reform(|_| ())}
            onmouseleave={hide.reform(|_| ())} onblur={hide.reform(|_| ())}>
            { &props.text }
            if let Some(style) = (*place).clone() {
                <span class="term-tip" role="tooltip" {style}>
                    <strong>{ &props.term.name }</strong>{ &props.term.means }
                </span>
            }
        </span>
    }
}

fn while_shown(follow: Callback<()>, dismiss: Callback<()>) -> [EventListener; 2] {
    // Scrolling does not bubble.
    let capture = EventListenerOptions {
        phase: EventListenerPhase::Capture,
        passive: true,
    };
    [
        EventListener::new_with_options(&document(), "scroll", capture, move |_| follow.emit(())),
        EventListener::new(&document(), "keydown", move |event| {
            let key = event.dyn_ref().map(KeyboardEvent::key);
            if key.as_deref() == Some("Escape") {
                dismiss.emit(());
            }
        }),
    ]
}

/// Below a word in the upper half of the window, and above any other.
fn beside(word: &Element) -> String {
    let rect = word.get_bounding_client_rect();
    let height = f64::from(document_element().client_height());
    let edge = if rect.top() < height / 2.0 {
        format!("top: {}px", rect.bottom())
    } else {
        format!("bottom: {}px", height - rect.top())
    };
    format!("--word-left: {}px; {edge}", rect.left())
}
