//! A core's card: what it is doing, its memory, the library's tables and its DMA commands.

use itertools::Itertools;
use yew::prelude::*;

use super::View;
use crate::machine::cell::capacity;
use crate::trace::cell::{Dma, Mailbox, Ordering, PPE, processor};
use crate::trace::{Bytes, Rank};
use crate::ui::drawing::pin_button;

/// More tag groups than this are counted, not shown.
const MOST_GROUPS: usize = 2;

pub(super) fn row(name: impl Into<String>, about: &str, contents: Html) -> Html {
    html! { <><dt title={about.to_owned()}>{ name.into() }</dt><dd>{ contents }</dd></> }
}

pub(super) fn nothing(text: &str) -> Html {
    html! { <span class="none">{ text }</span> }
}

impl View<'_> {
    /// `partner` is the core on the other card.
    pub(super) fn card(&self, rank: Rank, partner: Rank) -> Html {
        let recording = self.moment.recording();
        let (state, title) = (self.moment.scene.core(rank), recording.chip.title_of(rank));
        let doing = match state.call.map(|call| recording.names.text(call)) {
            _ if state.exited => "finished".to_owned(),
            Some(call) => format!("in {call}"),
            None => String::new(),
        };
        html! {
            <article key={rank.0} class={classes!("card", "cell-card", self.moment.is_actor(rank).then_some("acting"))}
                aria-label={title.clone()}>
                <header>
                    <h3>{ title }</h3>
                    <span title={doing.clone()}>{ doing }</span>
                    if self.pinned == Some(rank) { { pin_button(self.on_pin.reform(move |_| rank)) } }
                </header>
                <dl>
                    { row("Memory", "Where its variables lie. An SPE has a local store of 256 KiB.", self.memory_map(rank)) }
                    { self.queue(rank, partner) }
                    { self.ids(rank) }
                    { self.buffers(rank) }
                    { row("DMA", "Its commands that have not completed, by tag group.", self.commands(rank)) }
                </dl>
            </article>
        }
    }

    fn commands(&self, rank: Rank) -> Html {
        let issuer = |dma: &Dma| if dma.queue.proxy { PPE } else { dma.queue.spe };
        let own = self.scene.commands.iter().filter(|dma| issuer(dma) == rank);
        let by_group = own
            .sorted_by_key(|dma| (dma.queue, dma.tag))
            .copied()
            .collect_vec();
        let groups = by_group
            .chunk_by(|a, b| (a.queue, a.tag) == (b.queue, b.tag))
            .collect_vec();
        let mail = self.mail(rank);
        html! {
            <>
                if groups.is_empty() { { nothing("no command pending") } }
                { for groups.iter().take(MOST_GROUPS).map(|commands| group(commands, groups.len() == 1)) }
                if groups.len() > MOST_GROUPS {
                    <span class="more" title={groups[MOST_GROUPS..].iter().map(|commands| about(commands)).join("\n")}>
                        { format!("+{}", groups.len() - MOST_GROUPS) }
                    </span>
                }
                { mail }
            </>
        }
    }

    fn mail(&self, rank: Rank) -> Html {
        let counts = self.scene.core(rank).mail;
        let boxes = [
            (Mailbox::Inbound, "in"),
            (Mailbox::Outbound, "out"),
            (Mailbox::Interrupting, "intr"),
        ];
        let held = boxes
            .into_iter()
            .zip(counts)
            .filter(|&(_, count)| count > 0);
        html! {
            for ((mailbox, name), count) in held {
                <span class="more" title={format!("Words in its {}", mailbox.name())}>
                    { format!("{name} {count}/{}", capacity(mailbox)) }
                </span>
            }
        }
    }
}

fn describe(dma: &Dma) -> String {
    let (op, bytes) = (dma.op.name(), Bytes(dma.bytes.into()));
    match (dma.ordering, dma.more) {
        (Ordering::QueueBarrier, _) => "barrier".to_owned(),
        (_, more @ 1..) => format!("{op} list of {}", u32::from(more) + 1),
        (Ordering::Fence, _) => format!("{op}f {bytes}"),
        (Ordering::Barrier, _) => format!("{op}b {bytes}"),
        (Ordering::Unordered, _) => format!("{op} {bytes}"),
    }
}

fn about(commands: &[Dma]) -> String {
    let Dma { tag, queue, .. } = commands[0];
    let kind = if queue.proxy { "proxy queue" } else { "queue" };
    format!(
        "Tag {tag} in {}’s {kind}: {}",
        processor(queue.spe),
        commands.iter().map(describe).join(", ")
    )
}

fn group(commands: &[Dma], has_room: bool) -> Html {
    let text = match commands {
        [only] if !has_room => only.op.name().to_owned(),
        [_] | [_, _] if has_room => commands.iter().map(describe).join(", "),
        _ if has_room => format!("{} and {} more", describe(&commands[0]), commands.len() - 1),
        _ => format!("×{}", commands.len()),
    };
    html! {
        <span class="tag-group" title={about(commands)}>
            <b>{ format!("tag {}", commands[0].tag) }</b>{ text }
        </span>
    }
}
