//! Which two cores, message and wrap the picture is about.

use super::{MessageId, Scene, Wrap, WrapId, depth};
use crate::analysis::Depth;
use crate::trace::{Event, EventKind, NmadEvent, Rank};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Focus {
    /// Of the message, even while an rtr goes the other way.
    pub sender: Rank,
    pub receiver: Rank,
    pub message: Option<MessageId>,
    pub wrap: Option<WrapId>,
}

impl Focus {
    pub(super) fn between(sender: Rank, receiver: Rank) -> Self {
        Focus {
            sender,
            receiver,
            message: None,
            wrap: None,
        }
    }

    pub fn has(&self, core: Rank) -> bool {
        self.sender == core || self.receiver == core
    }
}

impl Scene {
    /// What to show at `event`. A pinned core stays in view, and so does the one that acts.
    pub fn focus(&self, event: Option<&Event>, pinned: Option<Rank>) -> Focus {
        let of_event = event.and_then(|event| match &event.kind {
            EventKind::Nmad(kind) => Some(self.focus_of(event.core, kind)),
            EventKind::Finding(_) => self.node(event.core).focus,
            _ => None,
        });
        let focus = of_event.unwrap_or(self.focus);
        match pinned.or(event.map(|event| event.core)) {
            Some(core) if !focus.has(core) => self
                .node(core)
                .focus
                .unwrap_or(Focus::between(core, self.other_than(core))),
            _ => focus,
        }
    }

    pub(super) fn follow(&mut self, core: Rank, event: &NmadEvent) {
        if depth(event) < Depth::Memory {
            self.focus = self.focus_of(core, event);
            self.nodes[core.index()].focus = Some(self.focus);
        }
    }

    fn focus_of(&self, core: Rank, event: &NmadEvent) -> Focus {
        let message = |id: Option<MessageId>| self.message(id?);
        let (message, wrap) = match *event {
            NmadEvent::SendSubmitted { request, .. } => {
                (message(self.subject_of(core, request)), None)
            }
            NmadEvent::ReceivePosted { from, .. } => {
                let focus = Focus::between(from.unwrap_or(self.other_than(core)), core);
                return Focus {
                    wrap: self.still_in_view(focus),
                    ..focus
                };
            }
            NmadEvent::RequestDone { request, .. } => {
                let message = message(self.subject_of(core, request));
                let is_send = |id| {
                    id == MessageId {
                        from: core,
                        request,
                    }
                };
                (
                    message,
                    message.and_then(|message| {
                        if is_send(message.id) {
                            message.wrap
                        } else {
                            message.arrived_in
                        }
                    }),
                )
            }
            NmadEvent::MessageUnexpected { from, send, .. }
            | NmadEvent::MessageMatched { from, send, .. } => {
                let message = message(Some(MessageId {
                    from,
                    request: send,
                }));
                (message, message.and_then(|message| message.arrived_in))
            }
            NmadEvent::WrapAllocated { wrap, .. }
            | NmadEvent::WrapChanged { wrap, .. }
            | NmadEvent::WrapHeld { wrap, .. }
            | NmadEvent::RecordPacked { wrap, .. }
            | NmadEvent::WrapFilled { wrap, .. }
            | NmadEvent::WrapSplit { wrap, .. }
            | NmadEvent::PacketPosted { wrap, .. }
            | NmadEvent::PacketReceived { wrap, .. }
            | NmadEvent::RecordUnpacked { wrap, .. }
            | NmadEvent::RtrPending { wrap, .. } => {
                let id = WrapId { core, number: wrap };
                (message(self.wrap(id).and_then(Wrap::message)), Some(id))
            }
        };
        let gate = wrap.and_then(|id| self.wrap(id)?.gate);
        let focus = match (message, gate) {
            (Some(message), _) => Focus {
                message: Some(message.id),
                ..Focus::between(message.id.from, message.to)
            },
            (None, Some(gate)) => Focus::between(core, gate),
            (None, None) if self.focus.has(core) => Focus {
                message: None,
                ..self.focus
            },
            (None, None) => Focus::between(self.other_than(core), core),
        };
        Focus {
            wrap: wrap.or(self.still_in_view(focus)),
            ..focus
        }
    }

    /// The wrap of the step before stays while it lives, if it is between the same two cores.
    fn still_in_view(&self, focus: Focus) -> Option<WrapId> {
        let wrap = self.wrap(self.focus.wrap?)?;
        let belongs = focus.has(wrap.id.core) && wrap.gate.is_some_and(|gate| focus.has(gate));
        (belongs && wrap.holders().next().is_some()).then_some(wrap.id)
    }

    /// A core to show beside one whose peer is not known.
    fn other_than(&self, core: Rank) -> Rank {
        let mut in_view = [self.focus.sender, self.focus.receiver].into_iter();
        in_view.find(|&other| other != core).unwrap_or(core)
    }
}
