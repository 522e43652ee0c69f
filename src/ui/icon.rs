//! Small line drawings. They are not letters, so they stay out of a button's name.

use yew::prelude::*;

pub const BACK: &str = "M13 8H3m4-4L3 8l4 4";
pub const STEP: &str = "M3 8h10M9 4l4 4-4 4";
pub const PLAY: &str = "M5 3v10l8-5z";
pub const PAUSE: &str = "M5.5 3.5v9m5-9v9";
pub const STOP: &str = "M4 4h8v8H4z";
pub const DOWN: &str = "m4 6 4 4 4-4";
pub const PLUS: &str = "M3.5 8h9M8 3.5v9";
pub const MINUS: &str = "M3.5 8h9";
pub const FIT: &str = "M2 4v8m12-8v8M4.5 8h7";
pub const PULSE: &str = "M1.5 12H5V4h6v8h3.5";
pub const CHECK: &str = "m3 8.5 3.5 3.5L13 4.5";
pub const CROSS: &str = "m4 4 8 8m0-8-8 8";
pub const OPEN: &str = "M2 12.5v-9h4l1.5 2H14v7z";
pub const DOWNLOAD: &str = "M8 2.5V10M5 7l3 3 3-3M3 13.5h10";
pub const RENAME: &str = "m2.5 13.5.8-3.3L11 2.5l2.5 2.5-7.7 7.7z";

/// A button that shows only a drawing.
pub fn icon_button(
    path: &'static str,
    name: impl Into<AttrValue>,
    onclick: Callback<MouseEvent>,
) -> Html {
    let name = name.into();
    html! { <button class="icon-button" aria-label={&name} title={&name} {onclick}>{ icon(path) }</button> }
}

pub fn icon(path: &'static str) -> Html {
    html! { <svg class="icon" viewBox="0 0 16 16" aria-hidden="true"><path d={path} /></svg> }
}
