//! An SPE's DMA engine. Its queues live in shared memory, and its commands complete as actions.

use bytemuck::{Pod, Zeroable, bytes_of, bytes_of_mut};
use serde::{Deserialize, Serialize};

use super::command::{ELEMENT_BYTES, Piece, Precedence};
use super::touches::touch_completion;
use super::{CellChip, Ea, LINE_BYTES, cost};
use crate::machine::{Action, DeviceTurn, Devices, SharedMemory, TurnGuard};
use crate::trace::cell::{CellEvent, Dma, Ordering, PPE, Queue};
use crate::trace::{Rank, Site, Time};

const SLOTS: usize = 16;
const ORDER_BYTES: usize = 64;
const QUEUE_BYTES: usize = size_of::<State>() + SLOTS * ORDER_BYTES;
pub(super) const BYTES: usize = 2 * QUEUE_BYTES;
/// For each direction of a ramp: when it has served all its transfers, and when the single lines.
pub(super) const RAMP_BYTES: usize = 32;

/// How many commands a queue holds (`spu_csa.h` of Linux).
pub fn depth(queue: Queue) -> usize {
    if queue.proxy { SLOTS / 2 } else { SLOTS }
}

/// The PPE's commands may use only the lower half (`dma.c` of libspe2).
pub fn tag_count(queue: Queue) -> u32 {
    if queue.proxy { 16 } else { 32 }
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct State {
    /// The tag groups that have a command in the queue.
    pub busy: u32,
    pub count: u32,
    /// The tag groups in which a list has stalled since the program last asked.
    pub stalls: u32,
    /// The first `count` are in use, oldest first.
    entries: [Entry; SLOTS],
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Entry {
    slot: u8,
    tag: u8,
    ordering: u8,
    stage: u8,
}

const HELD: u8 = 0;
const MOVING: u8 = 1;
const STALLED: u8 = 2;

impl Entry {
    fn ordering(self) -> Ordering {
        Ordering::from_repr(self.ordering).unwrap_or(Ordering::Unordered)
    }
}

/// All that the engine knows of a command. For a list, `dma` is the present element.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) struct Order {
    pub dma: Dma,
    pub site: Site,
    pub began: Time,
    /// Where the next element of its list lies.
    pub next_element: u32,
    pub stalls: bool,
}

impl Order {
    pub fn aim_at(&mut self, piece: Piece) {
        (self.dma.local, self.dma.ea) = (piece.local, piece.ea.0 as u32);
        (self.dma.bytes, self.stalls) = (piece.bytes as u16, piece.stalls);
    }

    pub fn end(&self) -> u32 {
        self.dma.local.saturating_add(self.dma.bytes.into())
    }

    fn source_and_target(&self) -> (Ea, Ea) {
        let Dma {
            queue,
            op,
            local,
            ea,
            ..
        } = self.dma;
        op.ends(Ea::home(queue.spe).plus(local as usize), Ea(ea.into()))
    }
}

/// One queue, for the length of a turn.
pub(super) struct Engine<'a> {
    chip: &'a CellChip,
    turn: &'a TurnGuard<'a>,
    queue: Queue,
    now: Time,
    pub state: State,
}

impl CellChip {
    pub(super) fn queue_address(&self, queue: Queue) -> usize {
        self.engines + queue.spe.index() * BYTES + usize::from(queue.proxy) * QUEUE_BYTES
    }
}

impl<'a> Engine<'a> {
    pub fn new(chip: &'a CellChip, turn: &'a TurnGuard<'a>, queue: Queue, now: Time) -> Self {
        let mut state = State::zeroed();
        turn.memory()
            .read(chip.queue_address(queue), bytes_of_mut(&mut state));
        Self {
            chip,
            turn,
            queue,
            now,
            state,
        }
    }

    fn memory(&self) -> &SharedMemory {
        self.turn.memory()
    }

    fn entries(&self) -> &[Entry] {
        &self.state.entries[..self.state.count as usize]
    }

    pub fn free_slot(&self) -> Option<u8> {
        (0..depth(self.queue) as u8)
            .find(|&slot| self.entries().iter().all(|entry| entry.slot != slot))
    }

    fn order_address(&self, slot: u8) -> usize {
        self.chip.queue_address(self.queue) + size_of::<State>() + usize::from(slot) * ORDER_BYTES
    }

    fn order(&self, slot: u8) -> Order {
        let mut bytes = [0; ORDER_BYTES];
        self.memory().read(self.order_address(slot), &mut bytes);
        postcard::from_bytes(&bytes).expect("the slot holds an order")
    }

    fn keep(&self, order: &Order) {
        let mut bytes = [0; ORDER_BYTES];
        postcard::to_slice(order, &mut bytes).expect("an order fits its slot");
        self.memory()
            .write(self.order_address(order.dma.slot), &bytes);
    }

    pub fn push(&mut self, order: &Order) {
        let Dma {
            slot,
            tag,
            ordering,
            ..
        } = order.dma;
        self.keep(order);
        self.state.entries[self.state.count as usize] = Entry {
            slot,
            tag,
            ordering: ordering as u8,
            stage: HELD,
        };
        self.state.count += 1;
        self.settle();
    }

    /// The lists of this group that wait for the program.
    pub fn stalled(&self, tag: u32) -> Vec<Order> {
        let entries = self.entries().iter();
        let stalled = entries.filter(|entry| entry.stage == STALLED && u32::from(entry.tag) == tag);
        stalled.map(|entry| self.order(entry.slot)).collect()
    }

    /// Goes on with the next element of a list.
    pub fn resume(&mut self, mut order: Order) {
        let mut piece = Piece::listed(
            self.chip,
            self.memory(),
            self.queue,
            order.next_element,
            order.end(),
        );
        // Only a program that changed the list too late gets here, and it has been told so.
        if piece.check(self.chip).is_err() {
            piece.bytes = 0;
        }
        order.aim_at(piece);
        order.next_element += ELEMENT_BYTES as u32;
        order.dma.more -= 1;
        order.began = self.now;
        self.keep(&order);
        self.set_stage(order.dma.slot, MOVING);
        // The engine works ahead through a list, so only the first element pays the start-up.
        self.start(&order, false);
        self.settle();
    }

    fn set_stage(&mut self, slot: u8, stage: u8) {
        let index = self.index_of(slot);
        self.state.entries[index].stage = stage;
    }

    fn index_of(&self, slot: u8) -> usize {
        let index = self.entries().iter().position(|entry| entry.slot == slot);
        index.expect("the command is in the queue")
    }

    /// Starts every command that no fence or barrier holds any longer, and stores the queue.
    pub fn settle(&mut self) {
        for index in 0..self.state.count as usize {
            let entry = self.state.entries[index];
            let mut precedence = Precedence::of(entry.tag, entry.ordering());
            let mut earlier = self.state.entries[..index].iter().rev();
            if entry.stage == HELD
                && !earlier.any(|old| precedence.follows(old.tag, old.ordering()))
            {
                self.state.entries[index].stage = MOVING;
                self.start(&self.order(entry.slot), true);
            }
        }
        self.state.busy = self
            .entries()
            .iter()
            .fold(0, |busy, entry| busy | 1 << entry.tag);
        self.memory()
            .write(self.chip.queue_address(self.queue), bytes_of(&self.state));
        self.turn.wrote_to(self.queue.spe.index());
    }

    /// Start-ups overlap, but each ramp serves its transfers one after another.
    fn start(&self, order: &Order, pays_start_up: bool) {
        let (source, target) = order.source_and_target();
        let bytes = order.dma.bytes.into();
        let (start_up, flow) = cost::dma(self.queue, source.owner(), bytes);
        let mut due = self.now + flow;
        if bytes > 0 {
            due = due.max(self.occupy(source.owner(), false, bytes));
            due = due.max(self.occupy(target.owner(), true, bytes));
        }
        if pays_start_up {
            due += start_up;
        } else {
            due = due.max(self.now + cost::on_ramp(LINE_BYTES));
        }
        let Queue { spe, proxy } = self.queue;
        let action = u32::from_le_bytes([order.dma.slot, proxy.into(), spe.0, 0]);
        self.turn.schedule(Action(action), due);
    }

    /// Gives the time at which the ramp has served the transfer. Main memory has one channel for
    /// both directions. A single line slips in between the lines of larger transfers.
    fn occupy(&self, ramp: Rank, inward: bool, bytes: usize) -> Time {
        let direction = usize::from(inward && ramp != PPE);
        let clocks = self.chip.ramps + ramp.index() * RAMP_BYTES + direction * RAMP_BYTES / 2;
        let advance = |clock| {
            let free = Time(self.memory().load_wide(clock)).max(self.now) + cost::on_ramp(bytes);
            self.memory().store_wide(clock, free.0);
            free
        };
        let all_served = advance(clocks);
        if bytes <= LINE_BYTES {
            advance(clocks + 8)
        } else {
            all_served
        }
    }

    fn finish(&mut self, order: Order) {
        let Dma {
            slot, tag, more, ..
        } = order.dma;
        if more == 0 {
            let index = self.index_of(slot);
            self.state.entries.copy_within(index + 1.., index);
            self.state.count -= 1;
        } else if order.stalls {
            self.set_stage(slot, STALLED);
            self.state.stalls |= 1 << tag;
        } else {
            return self.resume(order);
        }
        self.settle();
    }
}

impl Devices for CellChip {
    fn complete(&self, action: Action, turn: &DeviceTurn) {
        let [slot, proxy, spe, _] = action.0.to_le_bytes();
        let queue = Queue {
            spe: Rank(spe),
            proxy: proxy == 1,
        };
        let mut engine = Engine::new(self, turn, queue, turn.time);
        let order = engine.order(slot);
        let (source, target) = order.source_and_target();
        self.copy(turn, target, source, order.dma.bytes.into());
        self.touch_copy(
            turn,
            target,
            source,
            order.dma.bytes.into(),
            order.dma.cargo,
        );
        touch_completion(turn, queue, order.dma.tag);
        let issuer = if queue.proxy { PPE } else { queue.spe };
        let event = CellEvent::DmaDone(order.dma).into();
        turn.emit(issuer, order.site, event, turn.time - order.began);
        engine.finish(order);
    }
}
