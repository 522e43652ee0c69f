//! Large messages. The sender parks the data and sends
//! an rdv. Once a receive matches and a bulk track is
//! free, the receiver answers with an rtr, and the data
//! crosses straight into its buffer.

use std::ops::Range;
use std::rc::Rc;

use super::gate::Gate;
use super::matching::Destination;
use super::packet::{Chunk, Eagerness, PendingRtr, Wrap};
use super::wire::{Control, Extent, Label};
use super::{Data, Nmad, Request};
use crate::trace::{Holder, NmadEvent, Rank, Track, WrapFlags as F};

/// Registered between two looks at the network.
const PREFETCH_STEP: usize = 256 << 10;
const PAGE_BYTES: usize = 4096;

/// The sender's side.
impl Nmad {
    pub(super) fn announce(&self, to: Rank, packet: &Wrap, chunk: Chunk) {
        let (label, extent) = (chunk.label, chunk.extent);
        self.add_control(packet, label, Control::Rdv(extent), chunk.request.id);
        self.park(to, self.wrap_raw(to, chunk));
    }

    fn park(&self, to: Rank, wrap: Rc<Wrap>) {
        let Chunk { label, extent, .. } = wrap.chunk();
        // The handshake takes a round trip anyway: use it.
        if self.needs_registering(to) && !wrap.has(F::DATA_COPY) {
            self.mark(&wrap, F::PREFETCHING);
            self.hold(&wrap, Holder::Prefetch);
            self.prefetching.borrow_mut().push_back(wrap.clone());
        }
        self.parked
            .borrow_mut()
            .insert((to, label, extent.offset), wrap);
    }

    fn needs_registering(&self, to: Rank) -> bool {
        self.capabilities.register_per_page.is_some() && to != self.core.rank
    }

    /// Tells the network card where some more pages are.
    fn register(&self, wrap: &Wrap, most: usize) {
        let bytes = most.min(wrap.length.get() - wrap.registered.get());
        let per_page = self.capabilities.register_per_page.unwrap_or_default();
        self.core
            .spend(per_page * bytes.div_ceil(PAGE_BYTES) as u64);
        self.core.note_progress();
        wrap.registered.update(|registered| registered + bytes);
    }

    /// Works on the oldest parked wrap.
    #[inline]
    pub(super) fn prefetch(&self) {
        let oldest = self.prefetching.borrow().front().cloned();
        if let Some(wrap) = oldest {
            self.prefetch_more_of(wrap);
        }
    }

    fn prefetch_more_of(&self, wrap: Rc<Wrap>) {
        self.register(&wrap, PREFETCH_STEP);
        if wrap.registered.get() == wrap.length.get() {
            self.prefetching.borrow_mut().pop_front();
            wrap.gate.get().inspect(|&to| self.stir(to));
            self.change(&wrap, F::PREFETCHING, F::PREFETCHED);
            self.release(&wrap, Holder::Prefetch);
        }
    }

    pub(super) fn on_rtr(
        &self,
        from: Rank,
        label: Label,
        track: Track,
        asked: Range<usize>,
        key: Option<u64>,
    ) {
        let Some(wrap) = self.parked.borrow_mut().remove(&(from, label, asked.start)) else {
            return;
        };
        let (gate, chunk) = (self.gate(from), wrap.chunk());
        self.stir(from);
        if track == Track::SMALL {
            // The rdv has asked for the ack already.
            let extent = Extent {
                wants_ack: false,
                ..chunk.extent
            };
            gate.backlog.borrow_mut().submit(Chunk {
                extent,
                eagerness: Eagerness::Invited,
                ..chunk
            });
            return self.release(&wrap, Holder::Core);
        }
        if asked.len() < wrap.length.get() {
            chunk.request.outstanding.update(|count| count + 1);
            self.park(from, self.split(&wrap, from, asked.len()));
        }
        self.mark(&wrap, F::RDV_READY);
        wrap.pending_rtr.set(Some(PendingRtr { track, key }));
        if !can_leave(gate, &wrap) {
            self.emit(NmadEvent::RtrPending {
                wrap: wrap.id.get(),
                track,
            });
        }
        gate.granted.borrow_mut().push(wrap);
    }

    pub(super) async fn send_granted(&self, gate: &Gate) {
        loop {
            let next = gate
                .granted
                .borrow_mut()
                .extract_if(.., |wrap| can_leave(gate, wrap))
                .next();
            let Some((wrap, rtr)) =
                next.and_then(|wrap| Some((wrap.clone(), wrap.pending_rtr.take()?)))
            else {
                return;
            };
            wrap.track.set(rtr.track);
            self.mark(&wrap, F::SEND);
            let data = self.data_to_iovec(&wrap).await;
            if self.needs_registering(gate.peer) {
                self.register(&wrap, usize::MAX);
            }
            self.begin_posting(gate, &wrap).await;
            self.driver_for(gate.peer)
                .send_bulk(&self.core, gate.peer, rtr.track, data, rtr.key)
                .await;
            self.posted(&wrap);
        }
    }
}

fn can_leave(gate: &Gate, wrap: &Wrap) -> bool {
    let idle = |rtr: PendingRtr| gate.sending[rtr.track.index()].borrow().is_none();
    !wrap.has(F::PREFETCHING) && wrap.pending_rtr.get().is_some_and(idle)
}

/// The receiver's side.
impl Nmad {
    /// An rdv has found its receive.
    pub(super) fn on_rdv(&self, from: Rank, request: &Rc<Request>, label: Label, extent: Extent) {
        let Extent {
            offset,
            len,
            is_last,
            ..
        } = extent;
        if is_last && self.settings.strategy.strategy().invites(len) {
            // It will come again as an eager chunk, and be counted then.
            request.outstanding.update(|count| count - len);
            self.matching
                .borrow_mut()
                .unfinished
                .insert((from, label), Destination::Receive(request.clone()));
            return self.answer(
                from,
                label,
                Control::Rtr {
                    track: Track::SMALL,
                    offset,
                    len,
                    key: None,
                },
                request,
            );
        }
        let (request, mut data) = (request.clone(), request.data.slice(offset, len));
        if data.len() < len {
            // What a truncating receive drops must still land somewhere.
            data = data.followed_by(&Data::holding(vec![0; len - data.len()]));
        }
        request.outstanding.update(|count| count - 1);
        let chunk = Chunk {
            request,
            label,
            extent,
            data,
            priority: 0,
            eagerness: Eagerness::Never,
        };
        self.gate(from)
            .accepted
            .borrow_mut()
            .push_back(self.wrap_raw(from, chunk));
        self.stir(from);
    }

    /// Posts waiting buffers on idle tracks, and asks for their data.
    pub(super) async fn receive_accepted(&self, gate: &Gate) {
        let tracks = (1..=self.capabilities.rails).map(Track);
        let idle = || {
            tracks
                .clone()
                .filter(|track| gate.receiving[track.index()].borrow().is_none())
        };
        while let Some(track) = idle().next() {
            let Some(wrap) = gate.accepted.borrow_mut().pop_front() else {
                return;
            };
            let share = self
                .settings
                .strategy
                .strategy()
                .share(wrap.length.get(), idle().count());
            if share < wrap.length.get() {
                let rest = self.split(&wrap, gate.peer, share);
                gate.accepted.borrow_mut().push_front(rest);
            }
            wrap.track.set(track);
            gate.receiving[track.index()].replace(Some(wrap.clone()));
            let data = self.data_to_iovec(&wrap).await;
            self.mark(&wrap, F::RECV);
            self.mark(&wrap, F::POSTING);
            let key = self
                .driver_for(gate.peer)
                .receive_bulk(&self.core, gate.peer, track, data)
                .await;
            self.posted(&wrap);

            let Chunk {
                label,
                extent: Extent { offset, len, .. },
                request,
                ..
            } = wrap.chunk();
            self.answer(
                gate.peer,
                label,
                Control::Rtr {
                    track,
                    offset,
                    len,
                    key,
                },
                &request,
            );
        }
    }

    /// No closing message follows: the last byte is the end.
    pub(super) async fn on_bulk(&self, from: Rank, track: Track) {
        let Some(wrap) = self.gate(from).receiving[track.index()].take() else {
            return;
        };
        let Chunk { request, data, .. } = wrap.chunk();
        self.begin_completion(&wrap);
        self.emit(NmadEvent::PacketReceived {
            wrap: wrap.id.get(),
            from,
            track,
            bytes: data.len() as u32,
        });
        if let Some(flat) = wrap.dynamic.take() {
            self.copy(&flat, &data).await;
        }
        self.count_off(&request, data.len());
        self.end_completion(&wrap);
        self.stir(from);
    }
}
