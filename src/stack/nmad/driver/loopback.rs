//! A core's messages to itself.

use std::cell::RefCell;

use async_trait::async_trait;

use super::{Capabilities, Completion, Driver};
use crate::machine::Core;
use crate::machine::cluster::MAX_RAILS;
use crate::stack::nmad::Data;
use crate::trace::{Rank, Track};

#[derive(Default)]
pub struct Loopback {
    done: RefCell<Vec<Completion>>,
    posted: [RefCell<Data>; 1 + MAX_RAILS],
}

impl Loopback {
    pub fn has_news(&self) -> bool {
        !self.done.borrow().is_empty()
    }
}

#[async_trait(?Send)]
impl Driver for Loopback {
    fn capabilities(&self) -> Capabilities {
        Capabilities::default()
    }

    async fn send_packet(&self, _: &Core, to: Rank, bytes: Vec<u8>) {
        let sent = Completion::Sent {
            to,
            track: Track::SMALL,
        };
        self.done
            .borrow_mut()
            .extend([sent, Completion::Packet { from: to, bytes }]);
    }

    async fn receive_bulk(&self, _: &Core, _: Rank, track: Track, into: Data) -> Option<u64> {
        self.posted[track.index()].replace(into);
        None
    }

    async fn send_bulk(&self, core: &Core, to: Rank, track: Track, data: Data, _: Option<u64>) {
        data.copy_to(core, &self.posted[track.index()].take()).await;
        self.done.borrow_mut().extend([
            Completion::Sent { to, track },
            Completion::Bulk { from: to, track },
        ]);
    }

    async fn poll(&self, _: &Core, done: &mut Vec<Completion>) {
        done.append(&mut self.done.borrow_mut());
    }
}
