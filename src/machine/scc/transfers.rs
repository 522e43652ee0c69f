//! Copies between private memory and an MPB. The core itself moves every line.

use std::panic::Location;

use super::cache::fetched;
use super::{LINE_BYTES, Place, SccCore};
use crate::machine::races::Signal;
use crate::machine::{Access, Address, Caller, Role, Spot, Touch};
use crate::trace::{EventKind, Piece, Rank, Site, Transfer};

/// One piece of a message: where it is in private memory, and where it goes in the sender's MPB.
#[derive(Clone, Copy, Debug)]
pub struct Portion {
    pub private: Address,
    pub offset: usize,
    pub len: usize,
    pub piece: Piece,
    /// The line that started the message.
    pub site: Site,
}

impl Portion {
    /// A tail shorter than a line is padded to a whole one.
    fn padded_len(&self) -> usize {
        self.len.max(LINE_BYTES)
    }
}

/// Bytes of an MPB that a copy touches.
#[derive(Clone, Copy)]
struct Span {
    owner: Rank,
    offset: usize,
    len: usize,
    portion: Option<Portion>,
}

impl Span {
    fn of(owner: Rank, portion: Portion) -> Self {
        Span {
            owner,
            offset: portion.offset,
            len: portion.padded_len(),
            portion: Some(portion),
        }
    }

    fn transfer(self) -> Transfer {
        let piece = self.portion.map(|portion| portion.piece);
        Transfer {
            owner: self.owner,
            offset: self.offset as u16,
            bytes: self.len as u16,
            piece,
        }
    }

    /// The size of the private buffer, which decides the cache that it is in.
    fn footprint(self) -> usize {
        self.portion
            .map_or(self.len, |portion| portion.piece.total as usize)
    }

    fn first_portion(self) -> Option<Portion> {
        self.portion.filter(|portion| portion.piece.start == 0)
    }
}

impl SccCore {
    /// Copies a piece into this core's own MPB.
    #[track_caller]
    pub fn put(&self, portion: Portion) -> impl Future<Output = ()> {
        let caller = Location::caller();
        async move {
            let mut bytes = self.staging.take();
            bytes.resize(portion.padded_len(), 0);
            bytes[portion.len..].fill(0);
            self.read_buffer(portion.private, &mut bytes[..portion.len])
                .await;
            self.drop_cached_lines();
            self.write_span(caller, Span::of(self.rank, portion), &bytes)
                .await;
            self.staging.replace(bytes);
        }
    }

    /// Copies a piece out of its sender's MPB.
    #[track_caller]
    pub fn get(&self, portion: Portion) -> impl Future<Output = ()> {
        let span = Span::of(portion.piece.peer, portion);
        self.drop_cached_lines();
        self.read_span(Location::caller(), span, portion.private, portion.len)
    }

    /// The program's own copy into any MPB.
    #[track_caller]
    pub fn copy_in(&self, owner: Rank, offset: usize, bytes: &[u8]) -> impl Future<Output = ()> {
        let span = Span {
            owner,
            offset,
            len: bytes.len(),
            portion: None,
        };
        let caller = Location::caller();
        async move {
            self.check_bounds(Place::Mpb { owner, offset }, span.len)
                .await;
            self.write_span(caller, span, bytes).await;
        }
    }

    /// The program's own copy out of any MPB. Lines that are cached come from the cache.
    #[track_caller]
    pub fn copy_out(
        &self,
        owner: Rank,
        offset: usize,
        len: usize,
        target: Address,
    ) -> impl Future<Output = ()> {
        let span = Span {
            owner,
            offset,
            len,
            portion: None,
        };
        let caller = Location::caller();
        async move {
            self.check_bounds(Place::Mpb { owner, offset }, len).await;
            self.read_span(caller, span, target, len).await;
        }
    }

    /// Drops every cached MPB line, as part of a library call.
    pub fn drop_cached_lines(&self) {
        self.cache.borrow_mut().invalidate();
    }

    /// A program may poll the first or last line of its own copy to learn that it has landed.
    pub(super) fn line_signal(address: usize) -> Signal {
        Signal::at(address - address % LINE_BYTES, 8)
    }

    async fn write_span(&self, caller: Caller, span: Span, bytes: &[u8]) {
        let Span {
            owner, offset, len, ..
        } = span;
        let time = self
            .chip
            .copies
            .time(Access::Write, len, span.footprint(), self.hops_to(owner));
        self.count_copy(len);
        let turn = self.turn(time).await;
        let address = self.chip.mpb(owner) + offset;
        self.check_for_unread_piece(owner, offset..offset + len);
        turn.memory().write(address, bytes);
        turn.wrote_to(owner.index());
        turn.touch(|| Touch::new(Spot::bytes(address, len), Access::Write, Role::Plain));
        self.emit_access(caller, EventKind::MpbPut(span.transfer()), time);
        self.check_for_race(owner.index(), offset..offset + len, Access::Write);
        if let Some(first) = span.first_portion() {
            self.declare_length(first.piece, first.site);
        }
        if span.portion.is_none() {
            self.cache.borrow_mut().write(address, bytes);
            self.races.release(Self::line_signal(address));
            self.races.release(Self::line_signal(address + len - 1));
        }
    }

    async fn read_span(&self, caller: Caller, span: Span, target: Address, keep: usize) {
        let Span {
            owner, offset, len, ..
        } = span;
        let time = self
            .chip
            .copies
            .time(Access::Read, len, span.footprint(), self.hops_to(owner));
        self.count_copy(len);
        let turn = self.turn(time).await;
        let address = self.chip.mpb(owner) + offset;
        turn.touch(|| Touch::new(fetched(address, len), Access::Read, Role::Plain));
        let for_shared_target = {
            let mut cache = self.cache.borrow_mut();
            let bytes = cache.read(turn.memory(), address..address + len);
            let shared = Place::of(target).map(|place| (place, bytes[..keep].to_vec()));
            if shared.is_none() {
                self.deliver(target, &bytes[..keep]);
            }
            shared
        };
        self.emit_access(caller, EventKind::MpbGet(span.transfer()), time);
        self.check_for_race(owner.index(), offset..offset + len, Access::Read);
        if let Some(first) = span.first_portion() {
            self.check_length(first.piece, first.site);
        }
        drop(turn);
        if let Some((place, bytes)) = for_shared_target {
            Box::pin(self.store(place, &bytes, false)).await;
        }
    }
}
