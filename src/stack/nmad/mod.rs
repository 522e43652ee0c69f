//! NewMadeleine: messages become records, a strategy packs records into packets, and a driver
//! carries the packets over whichever machine this is.
//!
//! A *gate* is a peer. Its small track carries headers and eager data; large messages first agree
//! on a rendezvous there, and then cross a bulk track with no header at all.
//!
//! - [`data`], [`request`]: what a program hands over.
//! - [`send`], [`receive`], [`rendezvous`]: the protocol. [`matching`] pairs messages with receives.
//! - [`packet`]: packet wraps. [`wire`]: their bytes. [`strategy`]: what goes into each.
//! - [`driver`]: one for each machine. [`progress`]: what keeps it all moving.
//! - [`rpc`]: calls with a header. [`onesided`] and [`multicast`] are built on it.

mod chosen;
pub mod data;
mod deliveries;
pub mod driver;
mod gate;
mod inspect;
pub mod matching;
pub mod multicast;
pub mod onesided;
mod order;
pub mod packet;
mod progress;
mod receive;
mod rendezvous;
pub mod request;
pub mod rpc;
mod send;
mod shutdown;
pub mod strategy;
mod tasks;
mod unexpected;
mod waits;
pub mod wire;

use std::cell::{Cell, RefCell};
use std::collections::VecDeque;
use std::rc::Rc;

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use crate::machine::{CoreSet, Launcher};
use crate::trace::{EventKind, NmadEvent, Rank, Time};
pub use data::Data;
use driver::{Capabilities, Completion, Driver, Loopback};
use gate::Gate;
pub use inspect::PacketBytes;
use matching::Matching;
pub use matching::{Envelope, Pattern, Tag};
use multicast::tree::Tree;
use packet::{Pool, Wrap};
pub use request::Request;
pub use send::Outgoing;
use strategy::StrategyKind;
use tasks::Tasks;
use wire::Label;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct NmadSettings {
    pub strategy: StrategyKind,
    /// A larger message of the program's waits for its receive, even if it would fit a packet.
    pub eager_limit: u32,
    /// Whether messages move while the program computes, or only inside library calls.
    pub background: bool,
    /// How many MiB a core may hold for messages that no receive wants yet.
    pub unexpected_limit: u32,
    /// The route of a multicast.
    pub tree: Tree,
}

impl Default for NmadSettings {
    fn default() -> Self {
        Self {
            strategy: StrategyKind::Aggreg,
            eager_limit: 65_536,
            background: true,
            unexpected_limit: 64,
            tree: Tree::default(),
        }
    }
}

/// One core's copy of the library.
pub struct Nmad {
    pub core: Launcher,
    pub settings: NmadSettings,
    driver: Box<dyn Driver>,
    loopback: Loopback,
    capabilities: Capabilities,
    /// Empty between laps, and kept for its room.
    completions: Cell<Vec<Completion>>,
    pool: Pool,
    gates: Vec<Gate>,
    /// The gates that may have something to post.
    stirred: Cell<CoreSet>,
    /// The receive that is always posted on the small tracks, for whichever gate speaks first.
    listener: RefCell<Option<Rc<Wrap>>>,
    matching: RefCell<Matching>,
    held: RefCell<chosen::Held>,
    /// The last sequence number used for each gate and tag.
    sent: RefCell<FxHashMap<(Rank, Tag), u32>>,
    /// Large sends that wait for an rtr, by the offset at which each starts.
    parked: RefCell<FxHashMap<(Rank, Label, usize), Rc<Wrap>>>,
    prefetching: RefCell<VecDeque<Rc<Wrap>>>,
    awaiting_ack: RefCell<FxHashMap<(Rank, Label), Rc<Request>>>,
    requests_made: Cell<u32>,
    tasks: Tasks,
    ledger: shutdown::Ledger,
    last_lap: Cell<Time>,
    /// What the program is blocked on, for a deadlock's report.
    awaited: RefCell<Vec<Rc<Request>>>,
    probing: Cell<Option<Pattern>>,
    /// The latest packet to arrive, while the inspector is looking.
    last_packet: RefCell<Option<PacketBytes>>,
}

impl Nmad {
    pub fn new(core: Launcher, settings: NmadSettings, driver: Box<dyn Driver>) -> Self {
        Self {
            gates: Rank::all(core.cores())
                .map(|peer| Gate::new(peer, settings.strategy))
                .collect(),
            capabilities: driver.capabilities(),
            loopback: Loopback::default(),
            completions: Cell::default(),
            pool: Pool::default(),
            stirred: Cell::default(),
            listener: RefCell::default(),
            matching: RefCell::default(),
            held: RefCell::default(),
            sent: RefCell::default(),
            parked: RefCell::default(),
            prefetching: RefCell::default(),
            awaiting_ack: RefCell::default(),
            requests_made: Cell::default(),
            tasks: Tasks::default(),
            ledger: shutdown::Ledger::default(),
            last_lap: Cell::default(),
            awaited: RefCell::default(),
            probing: Cell::default(),
            last_packet: RefCell::default(),
            core,
            settings,
            driver,
        }
    }

    #[inline]
    fn gate(&self, peer: Rank) -> &Gate {
        &self.gates[peer.index()]
    }

    /// Notes that a gate has something to post, which the next push will do.
    #[inline]
    fn stir(&self, peer: Rank) {
        self.stirred.update(|gates| gates.with(peer));
    }

    /// A core's messages to itself never reach the machine.
    fn driver_for(&self, peer: Rank) -> &dyn Driver {
        if peer == self.core.rank {
            &self.loopback
        } else {
            &*self.driver
        }
    }

    /// Memory of the library's own: main memory, where a core has little.
    pub async fn allocate(&self, len: usize) -> Data {
        self.driver.allocate(&self.core, len).await
    }

    /// Copies one piece of data into another of at least its length, and charges the time.
    pub async fn copy(&self, from: &Data, to: &Data) {
        self.spend_on_copy(from.len());
        from.copy_to(&self.core, to).await;
    }

    fn spend_on_copy(&self, bytes: usize) {
        self.core
            .spend(self.capabilities.copy_per_byte * bytes as u64);
    }

    #[inline]
    #[track_caller]
    fn emit(&self, event: NmadEvent) {
        self.core.emit(EventKind::Nmad(event));
    }
}
