//! An arrow a message, from its sending to the end of its receive.

use yew::prelude::*;

use super::frame::Frame;
use crate::analysis::mpi::Message;
use crate::trace::{Bytes, Recording};
use crate::ui::drawing::on_press;

/// `tabindex` is absent for a second drawing of an arrow, which the keyboard passes by.
pub fn arrow(
    recording: &Recording,
    frame: &Frame,
    message: &Message,
    tabindex: Option<&'static str>,
    on_open: &Callback<usize>,
) -> Html {
    let x_of = |index: usize| frame.x(recording.events.at(index).time);
    let received = message.received.filter(|&index| index < frame.limit);
    let (left, right) = (x_of(message.sent), received.map_or(frame.edge(), x_of));
    let (from, to) = (frame.y(message.from), frame.y(message.to));
    // It joins the sides of the two bars that face each other.
    let side = frame.bar() / 2.0 * if to > from { 1.0 } else { -1.0 };
    let (line, slope) = if message.from == message.to {
        let (y, middle) = (from + side, left.midpoint(right));
        let line = format!(
            "M{left:.1} {y:.1}Q{middle:.1} {:.1} {right:.1} {y:.1}",
            y + 3.0 * side
        );
        (line, (-3.0 * side).atan2(right - middle))
    } else {
        let line = format!("M{left:.1} {:.1}L{right:.1} {:.1}", from + side, to - side);
        (line, (to - from - 2.0 * side).atan2(right - left))
    };
    let tip = if message.from == message.to {
        to + side
    } else {
        to - side
    };
    let size = (frame.row() / 24.0).clamp(0.5, 1.0);
    let head = format!(
        "translate({right:.1} {tip:.1}) rotate({:.0}) scale({size:.1})",
        slope.to_degrees()
    );
    let class = classes!(
        "arrow",
        if message.tag.is_some() {
            "own"
        } else {
            "inner"
        },
        received.is_none().then_some("unreceived")
    );
    let position = message.opens_at(frame.limit);
    let onclick = on_open.reform(move |click: MouseEvent| {
        click.stop_propagation();
        position
    });
    let onkeydown = on_press(on_open.reform(move |()| position));
    html! {
        <g {class} role={tabindex.map(|_| "button")} {tabindex} {onclick} {onkeydown}>
            <title>{ describe(recording, message, received) }</title>
            <path class="reach" d={line.clone()} />
            <path class="shaft" d={line} />
            if received.is_some() { <path class="head" d="M0 0l-8 -3.5v7z" transform={head} /> }
        </g>
    }
}

fn describe(recording: &Recording, message: &Message, received: Option<usize>) -> String {
    let time = |index: usize| recording.events.at(index).time;
    let parts = [
        Some(format!("Rank {} to rank {}", message.from, message.to)),
        Some(Bytes(message.bytes).to_string()),
        message
            .function
            .map(|function| recording.names.text(function).to_owned()),
        message.tag.map(|tag| format!("tag {tag}")),
        received.map(|index| format!("received after {}", time(index) - time(message.sent))),
    ];
    parts.into_iter().flatten().collect::<Vec<_>>().join(" · ")
}
