//! Keyboard shortcuts, which keep out of the way of typing.

use gloo_events::{EventListener, EventListenerOptions};
use wasm_bindgen::JsCast;
use web_sys::Element;
use yew::prelude::*;

const SHORTCUTS: &[(&[&str], &str)] = &[
    (&["→"], "Step"),
    (&["←"], "Back"),
    (&["Space"], "Play or pause"),
    (&["Home", "End"], "Go to the start or the end"),
    (&["[", "]"], "Play slower or faster"),
    (&["1", "2", "3"], "Step by call, protocol or memory access"),
    (&["+", "−", "0"], "Zoom the timeline in, out, or to fit"),
    (&["W", "T"], "Show who goes next, or the timeline"),
    (&["B"], "Set or clear a breakpoint on this step’s line"),
    (&["F9"], "The same in the editor, at the cursor"),
    (&["N", "Shift+N"], "Go to the next or previous breakpoint"),
    (
        &["↑", "↓"],
        "In a diagram, go from one message or node to the next",
    ),
    (&["Ctrl+Enter"], "Run, also from the editor"),
    (&["Ctrl+Space"], "In the editor, complete a library’s name"),
    (&["Ctrl+I"], "In the editor, explain the name or the call"),
    (&["?"], "Show this list"),
];

/// Emits what `meaning` makes of each key, until the listener is dropped.
///
/// Keys have the names of `KeyboardEvent.key`, with `Ctrl+` in front for Ctrl and Cmd alike.
pub fn listen<T: 'static>(meaning: fn(&str) -> Option<T>, emit: Callback<T>) -> EventListener {
    let options = EventListenerOptions::enable_prevent_default();
    EventListener::new_with_options(&gloo_utils::document(), "keydown", options, move |event| {
        let key = event.dyn_ref().and_then(free_key);
        if let Some(message) = key.as_deref().and_then(meaning) {
            event.prevent_default();
            emit.emit(message);
        }
    })
}

/// The key's name, unless the control that has the focus has a use for it, or a dialog hides the run.
fn free_key(event: &KeyboardEvent) -> Option<String> {
    let key = event.key();
    let within = |selector| {
        let target = event.target_dyn_into::<Element>();
        target.is_some_and(|target| target.closest(selector).is_ok_and(|found| found.is_some()))
    };
    let taken = event.default_prevented()
        || within(".editor, dialog, select, textarea, input:not([type=range])")
        || (key == " " && within("button, summary"));
    // Many keyboards need Alt or AltGr for brackets. With arrows, Alt walks the browser's history.
    match (event.ctrl_key() || event.meta_key(), event.alt_key()) {
        _ if taken => None,
        (_, true) => Some(key).filter(|key| key == "[" || key == "]"),
        (true, false) => Some(format!("Ctrl+{key}")),
        (false, false) => Some(key),
    }
}

pub fn help() -> Html {
    html! {
        <>
            <h2 class="eyebrow">{ "Keyboard" }</h2>
            <dl class="keys">
                for &(keys, action) in SHORTCUTS {
                    <dt>for key in keys { <kbd>{ *key }</kbd> }</dt>
                    <dd>{ action }</dd>
                }
            </dl>
            <p class="hint">
                { "These are off while you type. To leave the editor, press Esc and then Tab." }
            </p>
        </>
    }
}
