//! Moving the keyboard's focus: past long stretches of the page, and among the shapes of a picture.

use gloo_utils::document;
use wasm_bindgen::prelude::*;
use web_sys::Element;
use yew::prelude::*;

/// The first stops of the Tab key. They are buttons, because a link's fragment names the topic.
pub fn skip_buttons() -> Html {
    let places = [
        ("Skip to the guide", ".guide"),
        ("Skip to the player", ".controls .primary"),
        ("Skip to the code", ".workbench [role=tab]"),
    ];
    html! {
        <nav class="skips" aria-label="Skip">
            for (name, selector) in places {
                <button class="button" onclick={move |_| move_to(selector, true)}>{ name }</button>
            }
        </nav>
    }
}

/// For a new topic, whose views have replaced the one that had the focus.
pub fn recover() {
    gloo_utils::window().scroll_to_with_x_and_y(0.0, 0.0);
    if document().active_element() == document().body().map(Element::from) {
        move_to(".guide", false);
    }
}

/// Of a picture's many buttons, Tab stops at the first alone.
pub fn tab_index(is_first: bool) -> &'static str {
    if is_first { "0" } else { "-1" }
}

/// ↑ and ↓ lead to the others. ← and → go on stepping.
pub fn rove(event: KeyboardEvent) {
    let by = match event.key().as_str() {
        "ArrowUp" => -1,
        "ArrowDown" => 1,
        _ => return,
    };
    event.prevent_default();
    move_among_shapes(&event.target_unchecked_into(), by);
}

#[wasm_bindgen(raw_module = "./editor.js")]
extern "C" {
    #[wasm_bindgen(js_name = moveFocusTo)]
    fn move_to(selector: &str, scroll: bool);

    #[wasm_bindgen(js_name = showStartOf)]
    pub fn show_start_of(pane: &Element);

    #[wasm_bindgen(js_name = moveFocusAmongShapes)]
    fn move_among_shapes(shape: &Element, by: i32);
}
