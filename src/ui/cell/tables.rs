//! The library's tables on a card: envelope slots, the status array, and the allocator's list.

use itertools::Itertools;
use yew::prelude::*;

use super::View;
use super::card::{nothing, row};
use crate::analysis::cell::Node;
use crate::trace::cell::{Cargo, CellEvent, Dma, Letter, full_name};
use crate::trace::{Bytes, Rank};
use crate::ui::text::counted;

/// With more ids than this, they go without their numbers.
const MOST_NUMBERED: u8 = 12;
/// The list is drawn over at least this much of the pool.
const LEAST_SPAN: u32 = 4096;

impl View<'_> {
    fn cargo(&self) -> Option<Cargo> {
        match self.step()? {
            CellEvent::Memcpy { cargo, .. } | CellEvent::DmaDone(Dma { cargo, .. }) => Some(cargo),
            _ => None,
        }
    }

    /// The slot of `owner`'s queue for `sender` that this step is about.
    fn touched_slot(&self, owner: Rank, sender: Rank) -> Option<u8> {
        let step = self.step()?;
        let posts =
            matches!(step, CellEvent::SlotChosen { .. }) || self.cargo() == Some(Cargo::Envelope);
        match (step, self.scene.core(sender).posting) {
            (CellEvent::Matched { from, slot, .. }, _)
                if from == sender && self.moment.is_actor(owner) =>
            {
                slot
            }
            (_, Some((to, slot, _))) if posts && to == owner && self.moment.is_actor(sender) => {
                Some(slot)
            }
            _ => None,
        }
    }

    /// The id of `rank`'s that this step is about.
    fn touched_id(&self, rank: Rank) -> Option<u8> {
        match (self.step()?, self.cargo()) {
            (CellEvent::IdTaken { mid, .. } | CellEvent::Allocated { mid, .. }, _)
                if self.moment.is_actor(rank) =>
            {
                Some(mid)
            }
            (_, Some(Cargo::Release(mid))) if self.scene.pair[1] == rank => Some(mid),
            _ => None,
        }
    }

    /// Its queue for `sender`, and a count of what waits elsewhere.
    pub(super) fn queue(&self, owner: Rank, sender: Rank) -> Html {
        let core = self.scene.core(owner);
        let touched = self.touched_slot(owner, sender);
        let slots = (0..).zip(&core.queues[sender.index()]);
        let others = Rank::all(core.queues.len())
            .filter(|&other| other != sender)
            .filter_map(|other| {
                let count = core.queues[other.index()].iter().flatten().count();
                (count > 0).then(|| {
                    (
                        count,
                        format!("{} from {}", counted(count, "envelope"), full_name(other)),
                    )
                })
            });
        let aside = core.set_aside.iter().map(|(from, &count)| {
            (
                count as usize,
                format!("{count} from rank {from} set aside"),
            )
        });
        let (counts, places): (Vec<_>, Vec<_>) = others.chain(aside).unzip();
        let contents = html! {
            <>
                for (index, letter) in slots { { slot(index, *letter, touched == Some(index)) } }
                if !counts.is_empty() {
                    <span class="more" title={format!("Also waiting: {}", places.iter().join(", "))}>
                        { format!("+{}", counts.iter().sum::<usize>()) }
                    </span>
                }
            </>
        };
        let about = format!(
            "The eight envelope slots that {} fills. Each shows its message’s tag.",
            full_name(sender)
        );
        row(format!("From {sender}"), &about, contents)
    }

    pub(super) fn ids(&self, rank: Rank) -> Html {
        let (count, outstanding) = (
            self.scene.setup.message_ids,
            &self.scene.core(rank).outstanding,
        );
        let touched = self.touched_id(rank);
        let id = |mid: u8| {
            let busy = outstanding.contains(&mid);
            let class = classes!(
                "id",
                busy.then_some("up"),
                (touched == Some(mid)).then_some("current")
            );
            let about = format!("Message id {mid}: outstanding = {}", u8::from(busy));
            html! { <span {class} title={about}>if count <= MOST_NUMBERED { { mid } }</span> }
        };
        let contents = html! {
            <>
                <span class={classes!("ids", (count > 48).then_some("dense"))}>{ for (0..count).map(id) }</span>
                <span class="none">{ format!("{} out", outstanding.len()) }</span>
            </>
        };
        row(
            "Ids",
            "The status array. An id is outstanding from the send until the receiver clears it.",
            contents,
        )
    }

    pub(super) fn buffers(&self, rank: Rank) -> Html {
        let (nodes, pool) = (&self.scene.core(rank).nodes, self.scene.setup.pool_bytes);
        let about = format!(
            "Its {} for buffered sends, in main memory, and the allocator’s list in order of address.",
            Bytes(pool)
        );
        let Some(last) = nodes.last() else {
            return row("Buffers", &about, nothing("none allocated"));
        };
        let span = (last.offset + last.bytes)
            .next_power_of_two()
            .max(LEAST_SPAN)
            .min(pool);
        let touched = self.touched_id(rank);
        let block = |&Node {
                         mid,
                         offset,
                         bytes,
                         released,
                     }: &Node| {
            let percent = |bytes: u32| 100.0 * f64::from(bytes) / f64::from(span);
            let style = format!(
                "left: {:.2}%; width: {:.2}%",
                percent(offset),
                percent(bytes)
            );
            let state = if released {
                "released, and still listed until the next allocation"
            } else {
                "held"
            };
            let class = classes!(
                "node",
                released.then_some("released"),
                (touched == Some(mid)).then_some("current")
            );
            html! {
                <span {class} {style} title={format!("Id {mid}: {} at offset {offset}, {state}", Bytes(bytes))}>
                    <span>{ format!("id {mid}") }</span>
                </span>
            }
        };
        let scale = if span < 10_240 {
            Bytes(span).to_string()
        } else {
            format!("{} KiB", span >> 10)
        };
        let contents = html! {
            <>
                <span class="pool">{ for nodes.iter().map(block) }</span>
                <span class="none">{ scale }if span < pool { { "…" } }</span>
            </>
        };
        row("Buffers", &about, contents)
    }
}

fn slot(index: u8, letter: Option<Letter>, current: bool) -> Html {
    let class = classes!("slot", letter.map(|_| "up"), current.then_some("current"));
    let (text, about) = match letter {
        None => (String::new(), "free".to_owned()),
        Some(Letter {
            bytes,
            mid,
            tag,
            comm,
            special,
        }) => (
            if special {
                "S".to_owned()
            } else {
                tag.to_string()
            },
            format!(
                "{}tag {tag}, {}, communicator {comm}, message id {mid}",
                if special { "special, " } else { "" },
                Bytes(bytes)
            ),
        ),
    };
    html! { <span {class} title={format!("Slot {index}: {about}")}>{ text }</span> }
}
