//! What the pictures of all machines have in common.

use itertools::Itertools;
use yew::prelude::*;

use super::icon::{self, icon};

const LABEL_HEIGHT: i32 = 18;
/// The advance of the label's monospaced font, in tenths.
const CHARACTER_WIDTH: i32 = 66;

#[derive(Clone, Copy, PartialEq)]
pub struct Point {
    pub x: i32,
    pub y: i32,
}

impl Point {
    pub fn moved(self, x: i32, y: i32) -> Self {
        Point {
            x: self.x + x,
            y: self.y + y,
        }
    }

    pub fn translation(self) -> String {
        format!("translate({} {})", self.x, self.y)
    }
}

pub fn path_through(points: impl IntoIterator<Item = Point>) -> String {
    let mut points = points.into_iter().map(|Point { x, y }| format!("{x} {y}"));
    format!("M{}", points.join("L"))
}

/// A rounded rectangle of this size around the origin.
pub fn centred_box(size: Point, radius: i32) -> Html {
    let [x, y, width, height, rx] =
        [-size.x / 2, -size.y / 2, size.x, size.y, radius].map(|n| n.to_string());
    html! { <rect {x} {y} {width} {height} {rx} /> }
}

pub fn tooltip(text: String) -> Html {
    html! { <title>{ text }</title> }
}

pub fn cargo_width(label: &str) -> i32 {
    label.chars().count() as i32 * CHARACTER_WIDTH / 10 + 14
}

/// A label that flies along the path `flight`, and stays at its end.
pub fn cargo(label: &str, flight: &str) -> Html {
    html! {
        <g class="cargo" style={format!("offset-path: path('{flight}')")}>
            { centred_box(Point { x: cargo_width(label), y: LABEL_HEIGHT }, LABEL_HEIGHT / 2) }
            <text>{ label }</text>
        </g>
    }
}

/// Lets the keyboard press a shape that stands for a button.
pub fn on_press(action: Callback<()>) -> Callback<KeyboardEvent> {
    Callback::from(move |event: KeyboardEvent| {
        if matches!(event.key().as_str(), "Enter" | " ") {
            event.prevent_default();
            action.emit(());
        }
    })
}

pub fn pin_button(onclick: Callback<MouseEvent>) -> Html {
    html! {
        <button class="pin" title="Let the view follow the action again" {onclick}>
            { "pinned" }{ icon(icon::CROSS) }
        </button>
    }
}
