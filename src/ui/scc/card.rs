//! A core's card: its flags, the lines of its MPB, and what it is doing.

use std::ops::Range;

use itertools::Itertools;
use thousands::Separable;
use yew::prelude::*;

use super::View;
use crate::analysis::scc::{Card, FlagView, Line, flag_purpose};
use crate::machine::scc::{LINE_BYTES, MPB_BYTES};
use crate::stack::rcce::payload_start;
use crate::trace::{Bytes, Rank};
use crate::ui::drawing::{pin_button, tooltip};
use crate::ui::text::counted;

/// So that a row is 1 KiB.
const LINES_A_ROW: usize = 32;
const ROWS: usize = MPB_BYTES / LINE_BYTES / LINES_A_ROW;

impl View<'_> {
    pub(super) fn card(&self, place: usize, rank: Rank, room_for_flags: usize) -> Html {
        let names = &self.moment.recording().names;
        let card = Card::new(&self.moment.scene, self.scene, names, rank, room_for_flags);
        let mut more = card.more_raised.iter().map(|flag| flag.label(names));
        // Refilling a card is cheaper than making one. Only a pinned card has a focus to keep.
        let key = if self.pinned == Some(rank) {
            usize::MAX
        } else {
            place
        };
        html! {
            <article {key} class={classes!("card", self.moment.is_actor(rank).then_some("acting"))}
                aria-label={format!("Core {rank} and its MPB")}>
                <header>
                    <h3>{ format!("Core {rank}") }</h3>
                    <span title={card.doing.clone()}>{ &card.doing }</span>
                </header>
                <div class="caption">
                    <span title="Its message passing buffer: the flags, and 256 lines of 32 B. Any core can read and write it.">
                        { "MPB, 8 KiB" }
                    </span>
                    if self.pinned == Some(rank) {
                        { pin_button(self.on_pin.reform(move |_| rank)) }
                    } else if self.is_displaced() {
                        <span title="The program knows a core by its rank. A setting says where on the chip it sits.">
                            { self.seat(rank) }
                        </span>
                    }
                </div>
                <div class="flags">
                    for view in &card.flags { { self.flag(rank, view) } }
                    if !card.more_raised.is_empty() {
                        <span class="more" title={format!("Also up: {}", more.join(", "))}>
                            { format!("+{}", card.more_raised.len()) }
                        </span>
                    }
                </div>
                { self.lines(rank, card.touched) }
                <footer>
                    <p title={card.holding.clone()}>{ &card.holding }</p>
                    if let Some((received, total)) = card.received {
                        <p class="received">
                            { format!("Received {} of {}", received.separate_with_commas(), Bytes(total)) }
                            <progress value={received.to_string()} max={total.to_string()} />
                        </p>
                    }
                </footer>
            </article>
        }
    }

    fn flag(&self, owner: Rank, view: &FlagView) -> Html {
        let label = view.flag.label(&self.moment.recording().names);
        let class = classes!(
            "flag",
            (view.value != 0).then_some("up"),
            view.current.then_some("current")
        );
        let before = view.previous.map(|previous| format!("{previous}→"));
        html! {
            <span {class} title={flag_purpose(view.flag, owner)}>
                <span class="flag-name">{ label }</span>
                <span class="flag-value">{ before }{ view.value }</span>
            </span>
        }
    }

    fn lines(&self, rank: Rank, touched: Range<usize>) -> Html {
        let lines = &self.scene.core(rank).lines;
        let reserved = payload_start(self.placement.len()) / LINE_BYTES;
        let group = |class: &'static str, about: &str, indexes: Vec<usize>| {
            let about = format!(
                "{} of {LINE_BYTES} B in this 8 KiB MPB: {about}",
                counted(indexes.len(), "line")
            );
            html! { <path {class} d={cells(indexes)}>{ tooltip(about) }</path> }
        };
        let those = |state| {
            let positions = lines.iter().positions(|&line| line == state);
            positions
                .filter(|&index| index >= reserved || state != Line::Empty)
                .collect()
        };
        html! {
            <svg class="lines" viewBox={format!("0 0 {} {}", LINES_A_ROW * 10 - 2, ROWS * 6 - 1)}
                preserveAspectRatio="none" role="img" aria-label="The lines of the MPB">
                { group("reserved", "set aside for flags", (0..reserved).collect()) }
                { group("empty", "never written", those(Line::Empty)) }
                { group("unread", "written, and not read yet", those(Line::Unread)) }
                { group("read", "already read, and free to be overwritten", those(Line::Read)) }
                <g><path key={self.moment.scene.position} class="touched" d={cells(touched)} /></g>
            </svg>
        }
    }
}

fn cells(lines: impl IntoIterator<Item = usize>) -> String {
    let cell = |line| {
        format!(
            "M{} {}h8v5h-8z",
            line % LINES_A_ROW * 10,
            line / LINES_A_ROW * 6
        )
    };
    lines.into_iter().map(cell).collect()
}
