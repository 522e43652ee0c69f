//! Messages that come before their receive. Eager data
//! stays in its packet, whose wrap is held until then.

use std::ops::Range;
use std::rc::Rc;

use smallvec::SmallVec;

use super::matching::Destination;
use super::order::Claim;
use super::packet::Wrap;
use super::wire::{Extent, Label};
use super::{Data, Envelope, Nmad, Pattern, Request};
use crate::trace::{Ending, FindingKind, Holder, NmadEvent, WrapFlags as F};

/// About what the library's own records of one message take.
const BOOKKEEPING_BYTES: usize = 400;

pub(super) struct Arrival {
    pub envelope: Envelope,
    pub label: Label,
    parts: SmallVec<[Part; 1]>,
    /// Present instead of parts for a multicast.
    claim: Option<Rc<Claim>>,
}

struct Part {
    extent: Extent,
    /// Absent for an rdv, whose bytes are still at the sender.
    eager: Option<(Data, Rc<Wrap>)>,
}

impl Arrival {
    pub fn new(envelope: Envelope, label: Label) -> Self {
        Self {
            envelope,
            label,
            parts: SmallVec::new(),
            claim: None,
        }
    }

    pub fn claimed(envelope: Envelope, label: Label, claim: Rc<Claim>) -> Self {
        Self {
            claim: Some(claim),
            ..Self::new(envelope, label)
        }
    }

    /// The memory that it holds outside any packet.
    pub fn overhead(&self) -> usize {
        BOOKKEEPING_BYTES + self.claim.as_ref().map_or(0, |_| self.envelope.size)
    }

    pub fn is_eager(&self) -> bool {
        self.parts.iter().all(|part| part.eager.is_some())
    }

    pub fn wraps(&self) -> impl Iterator<Item = &Rc<Wrap>> {
        self.parts
            .iter()
            .filter_map(|part| Some(&part.eager.as_ref()?.1))
    }
}

impl Nmad {
    /// The oldest message that has come and fits. It stays.
    pub fn find_message(&self, pattern: &Pattern) -> Option<Envelope> {
        let matching = self.matching.borrow();
        matching
            .find(pattern)
            .map(|number| matching.unexpected[&number].envelope)
    }

    /// The first chunk of that message, if it came eagerly.
    pub fn peek(&self, pattern: &Pattern) -> Option<Data> {
        let matching = self.matching.borrow();
        let first = matching.unexpected[&matching.find(pattern)?]
            .parts
            .first()?;
        first.eager.as_ref().map(|(data, _)| data.clone())
    }

    pub(super) fn shelve(&self, arrival: Arrival, is_next: bool) -> u64 {
        let Envelope {
            from,
            tag,
            size,
            origin,
        } = arrival.envelope;
        self.matching.borrow_mut().held_bytes += arrival.overhead();
        let number = match is_next {
            true => self.matching.borrow_mut().shelve(arrival),
            false => self.hold_back(arrival),
        };
        self.wake_listeners();
        let (send, bytes, tag) = (origin.request, size as u32, tag.value.into());
        self.emit(NmadEvent::MessageUnexpected {
            from,
            send,
            bytes,
            tag,
        });
        number
    }

    /// Adds a chunk to the unexpected message `number`.
    pub(super) async fn keep(
        &self,
        number: u64,
        extent: Extent,
        payload: Option<SmallVec<[Range<usize>; 1]>>,
        wrap: &Rc<Wrap>,
        packet: &[u8],
    ) {
        let mut eager = None;
        if let Some(payload) = payload {
            let kept = self.pin(wrap, packet).await;
            let blocks = payload
                .iter()
                .flat_map(|block| kept.parts(block.start, block.len()));
            eager = Some((blocks.collect(), wrap.clone()));
        }
        let envelope = self
            .matching
            .borrow_mut()
            .unexpected
            .get_mut(&number)
            .map(|arrival| {
                arrival.parts.push(Part { extent, eager });
                arrival.envelope.size = extent.offset + extent.len;
                arrival.envelope
            });
        if let Some(envelope) = envelope {
            self.check_flood(envelope).await;
        }
    }

    /// Gives the packet's bytes, which now outlive its decoding.
    async fn pin(&self, wrap: &Wrap, packet: &[u8]) -> Data {
        self.hold(wrap, Holder::Unexpected);
        if let Some(kept) = wrap.dynamic.borrow().clone() {
            return kept;
        }
        let kept = self.allocate(packet.len()).await;
        kept.write(&self.core, 0, packet).await;
        if wrap.has(F::BUF_RECV) {
            // The driver needs its buffer for the next packet.
            self.mark(wrap, F::BUF_MIRROR);
        }
        wrap.dynamic.replace(Some(kept.clone()));
        self.matching.borrow_mut().held_bytes += packet.len();
        wrap.destructor.set(Some(|nmad, wrap| {
            nmad.matching.borrow_mut().held_bytes -= wrap.length.get()
        }));
        kept
    }

    /// The receive has come: each chunk goes on as if new.
    pub(super) async fn take_unexpected(&self, request: &Rc<Request>, arrival: Arrival) {
        self.matching.borrow_mut().held_bytes -= arrival.overhead();
        let Arrival {
            envelope,
            label,
            parts,
            claim,
        } = arrival;
        if let Some(claim) = claim {
            request.matched.set(Some(envelope));
            claim.receive.get_or_init(|| request.clone());
            return self.complete(&claim.matched);
        }
        self.pair(request, envelope, true);
        if let Some(rest) = self
            .matching
            .borrow_mut()
            .unfinished
            .get_mut(&(envelope.from, label))
        {
            *rest = Destination::Receive(request.clone());
        }
        for Part { extent, eager } in parts {
            self.admit(request, label, extent).await;
            let Some((data, wrap)) = eager else {
                self.on_rdv(envelope.from, request, label, extent);
                continue;
            };
            self.copy(&data, &request.data.slice(extent.offset, extent.len))
                .await;
            self.release(&wrap, Holder::Unexpected);
            self.count_off(request, extent.len + 1);
        }
    }

    pub(super) async fn check_flood(&self, Envelope { from, origin, .. }: Envelope) {
        if self.matching.borrow().held_bytes <= (self.settings.unexpected_limit as usize) << 20 {
            return;
        }
        if self.is_asking() {
            let limit = "Messages filled the setting `unexpected_limit` while a wildcard \
                waited for the schedule to choose among them.";
            return self.core.halt(Ending::Limit(limit.to_owned())).await;
        }
        let message = format!(
            "{} holds {} messages that it has not asked for, which fill its limit of {} MiB (the \
             setting `unexpected_limit`). The last came from core {from} at this line. Receive them \
             sooner, or send synchronously so that the sender cannot run ahead.",
            self.core.title(),
            self.matching.borrow().unexpected.len(),
            self.settings.unexpected_limit,
        );
        self.core
            .report_at(origin.site, FindingKind::MemoryError, message, Vec::new());
        self.core.halt(Ending::Halted).await
    }
}
