//! Drivers carry packets between gates. The core above them knows no machine.
//!
//! No method waits for a peer: what cannot be done now is done by a later poll. Otherwise two
//! cores that send to each other could wait for ever, with nothing wrong in their program.

mod cluster;
mod ircce;
mod loopback;
mod moc;

use async_trait::async_trait;

use super::Data;
use crate::machine::Core;
use crate::trace::{Rank, Time, Track};
pub use cluster::ClusterDriver;
pub use ircce::IrcceDriver;
pub(super) use loopback::Loopback;
pub use moc::MocDriver;

#[derive(Clone, Copy, Debug, Default)]
pub struct Capabilities {
    /// There is one bulk track for each.
    pub rails: u8,
    /// Whether it can send blocks that do not lie together.
    pub gathers: bool,
    /// The size of the buffers that it lends, if small packets must be in one. At least 2 KiB.
    pub lent_buffer: Option<usize>,
    /// What it costs to tell the network card of one page, if that is needed.
    pub register_per_page: Option<Time>,
    /// What the core pays to copy within its own memory.
    pub copy_per_byte: Time,
}

pub enum Completion {
    /// The track is free again, and so is the memory that was sent.
    Sent { to: Rank, track: Track },
    /// Packets from one gate come in order.
    Packet { from: Rank, bytes: Vec<u8> },
    /// The posted buffer is full.
    Bulk { from: Rank, track: Track },
}

/// Each track of each gate has one send and one receive at a time.
#[async_trait(?Send)]
pub trait Driver {
    fn capabilities(&self) -> Capabilities;
    async fn send_packet(&self, core: &Core, to: Rank, packet: Vec<u8>);
    /// Says where the next bulk data from a gate belongs. It may give a key for the rtr to carry.
    async fn receive_bulk(&self, core: &Core, from: Rank, track: Track, into: Data) -> Option<u64>;
    async fn send_bulk(&self, core: &Core, to: Rank, track: Track, data: Data, key: Option<u64>);
    /// Moves what can move, and adds to `done`.
    /// If nothing could, the core's polls show what to sleep on.
    async fn poll(&self, core: &Core, done: &mut Vec<Completion>);

    /// Memory for the library to keep data in.
    async fn allocate(&self, _core: &Core, len: usize) -> Data {
        Data::holding(vec![0; len])
    }
}
