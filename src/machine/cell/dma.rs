//! A core's side of DMA: giving commands, and asking after their tag groups.

use std::mem::offset_of;
use std::panic::Location;

use super::command::{ELEMENT_BYTES, Piece, check_list};
use super::engine::{Engine, Order, State, depth};
use super::{CellCore, Command, Extent, cost};
use crate::machine::{Caller, TurnGuard};
use crate::trace::cell::{CellEvent, Dma, Look, Queue};
use crate::trace::{Poll, Time};

/// Which tag groups of a mask must be idle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TagWait {
    Immediate,
    Any,
    All,
}

impl CellCore {
    /// An SPE's own queue.
    pub fn queue(&self) -> Queue {
        Queue {
            spe: self.rank,
            proxy: false,
        }
    }

    /// Returns once the command is in its queue, having waited for room there. No byte has moved.
    #[track_caller]
    pub fn issue(&self, command: Command) -> impl Future<Output = ()> {
        let caller = Location::caller();
        async move {
            self.issue_at(caller, command).await;
        }
    }

    /// Gives the transfers that the command is known to make.
    pub(super) async fn issue_at(&self, caller: Caller, command: Command) -> Vec<Piece> {
        let queue = command.queue;
        let pieces = self.pieces_of(&command).await;
        let (next_element, more) = match command.extent {
            Extent::Bytes(_) => (0, 0),
            Extent::List { at, bytes } => (at + ELEMENT_BYTES as u32, bytes / ELEMENT_BYTES - 1),
        };
        let time = cost::issue(queue);
        self.repeat_until(async || {
            let turn = self.turn(time).await;
            let mut engine = Engine::new(&self.chip, &turn, queue, self.clock());
            let Some(slot) = engine.free_slot() else {
                self.look_for_room(caller, &turn, queue, Poll::NotYet);
                return false;
            };
            let Command {
                op,
                ordering,
                cargo,
                ..
            } = command;
            let (tag, more) = (command.tag as u8, more as u16);
            let dma = Dma {
                queue,
                slot,
                tag,
                op,
                ordering,
                cargo,
                local: 0,
                ea: 0,
                bytes: 0,
                more,
            };
            let (site, began) = (self.site(), self.clock() - time);
            let mut order = Order {
                dma,
                site,
                began,
                next_element,
                stalls: false,
            };
            order.aim_at(pieces[0]);
            engine.push(&order);
            self.emit_access(caller, CellEvent::DmaIssued(order.dma).into(), time);
            self.note_transfers(&command, &pieces);
            true
        })
        .await;
        pieces
    }

    /// Stops the run at an illegal command.
    async fn pieces_of(&self, command: &Command) -> Vec<Piece> {
        let pieces = command
            .check(&self.chip)
            .and_then(|()| match command.extent {
                Extent::Bytes(bytes) => Ok(vec![command.whole(bytes)]),
                Extent::List { at, bytes } => {
                    let list = (at, bytes / ELEMENT_BYTES);
                    check_list(
                        &self.chip,
                        self.shared(),
                        command.queue,
                        list,
                        command.local,
                    )
                }
            });
        self.unless_illegal(pieces).await
    }

    async fn unless_illegal(&self, pieces: Result<Vec<Piece>, String>) -> Vec<Piece> {
        if let Err(rule) = &pieces {
            self.fault(rule).await;
        }
        let pieces = pieces.unwrap_or_default();
        pieces
            .iter()
            .for_each(|piece| self.count_copy(piece.bytes + COMPLETION_IN_BYTES));
        pieces
    }

    fn look_for_room(&self, caller: Caller, turn: &TurnGuard, queue: Queue, poll: Poll) -> u32 {
        let address = self.chip.queue_address(queue) + offset_of!(State, count);
        let free = depth(queue) as u32 - turn.memory().load(address);
        let look = Look::Commands {
            queue,
            free: free as u8,
        };
        self.watch_word(caller, turn, (queue.spe, address, u32::MAX), look, poll);
        self.touch_tags(turn, queue, u32::MAX, false);
        free
    }

    /// How many more commands the queue would take.
    #[track_caller]
    pub fn room_in(&self, queue: Queue) -> impl Future<Output = u32> {
        let caller = Location::caller();
        async move { self.look_for_room(caller, &self.turn(cost::CHANNEL).await, queue, Poll::Asked) }
    }

    /// The idle groups of `mask`, if they are enough for `wait`.
    #[track_caller]
    pub fn poll_tags(
        &self,
        queue: Queue,
        mask: u32,
        wait: TagWait,
    ) -> impl Future<Output = Option<u32>> {
        self.poll_tags_at(Location::caller(), queue, mask, wait)
    }

    async fn poll_tags_at(
        &self,
        caller: Caller,
        queue: Queue,
        mask: u32,
        wait: TagWait,
    ) -> Option<u32> {
        // The look that finds a command done is part of its start-up time.
        let turn = self.turn(Time::ZERO).await;
        let address = self.chip.queue_address(queue) + offset_of!(State, busy);
        let idle = mask & !turn.memory().load(address);
        let poll = match wait {
            TagWait::Immediate => Poll::Asked,
            TagWait::Any if idle != 0 => Poll::Awaited,
            TagWait::All if idle == mask => Poll::Awaited,
            _ => Poll::NotYet,
        };
        let look = Look::Tags { queue, mask, idle };
        if wait == TagWait::Any && mask.count_ones() > 1 {
            self.heed_polls(true);
        }
        self.touch_tags(&turn, queue, mask, poll == Poll::Awaited);
        self.watch_word(caller, &turn, (queue.spe, address, mask), look, poll);
        (poll != Poll::NotYet).then_some(idle)
    }

    #[track_caller]
    pub fn wait_for_tags(
        &self,
        queue: Queue,
        mask: u32,
        wait: TagWait,
    ) -> impl Future<Output = u32> {
        let caller = Location::caller();
        self.repeat_until_some(async move || self.poll_tags_at(caller, queue, mask, wait).await)
    }

    /// The groups in which a list has stalled. Unless it only `asks`, that takes the news.
    pub async fn poll_stalls(&self, asks: bool) -> u32 {
        let (queue, turn) = (self.queue(), self.turn(cost::CHANNEL).await);
        let address = self.chip.queue_address(queue) + offset_of!(State, stalls);
        let tags = turn.memory().load(address);
        let look = Look::Stalls { tags };
        self.touch_tags(&turn, queue, u32::MAX, false);
        if asks || tags == 0 {
            let poll = if asks { Poll::Asked } else { Poll::NotYet };
            self.watch_word(
                Location::caller(),
                &turn,
                (self.rank, address, u32::MAX),
                look,
                poll,
            );
        } else {
            turn.memory().store(address, 0);
            self.emit(CellEvent::Look(look, Poll::Awaited));
        }
        tags
    }

    /// Lets the stalled lists of a tag group go on.
    pub async fn resume_lists(&self, tag: u32) {
        let queue = self.queue();
        let stalled = {
            let turn = self.turn(cost::CHANNEL).await;
            Engine::new(&self.chip, &turn, queue, self.clock()).stalled(tag)
        };
        for order in stalled {
            let rest = (order.next_element, order.dma.more.into());
            let pieces = check_list(&self.chip, self.shared(), queue, rest, order.end());
            let pieces = self.unless_illegal(pieces).await;
            let turn = self.turn(Time::ZERO).await;
            Engine::new(&self.chip, &turn, queue, self.clock()).resume(order);
            let mut resumed = order;
            resumed.aim_at(pieces[0]);
            resumed.dma.more -= 1;
            self.emit(CellEvent::DmaIssued(resumed.dma));
        }
    }
}

/// Completing a transfer takes the host about as long as copying this many bytes.
const COMPLETION_IN_BYTES: usize = 1024;
