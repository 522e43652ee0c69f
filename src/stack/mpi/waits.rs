//! What a blocked rank waits for, for a deadlock's report.

use itertools::Itertools;

use super::Mpi;
use super::collective::{Collective, Kind};
use super::communicator::place_in;
use super::note::Note;
use super::operation::{Operation, Work};
use super::point_to_point::{Message, Mode, Peer};
use super::window::{GRANT, lock_number};
use crate::machine::{Cause, Reason, Whom};
use crate::trace::Difference;

impl Mpi {
    /// Empty if only the library below knows.
    pub fn describe_wait(&self) -> Vec<Reason> {
        if self.nmad.is_leaving() {
            let text = "for the other ranks to reach `MPI_Finalize`";
            return vec![Reason::new(Cause::Leaving, Whom::Nobody, text)];
        }
        let awaited = self.awaited.borrow();
        let unfinished = awaited
            .iter()
            .filter(|each| each.request.is_none() || !each.is_over());
        unfinished.filter_map(|each| self.describe(each)).collect()
    }

    fn describe(&self, operation: &Operation) -> Option<Reason> {
        match &operation.work {
            Work::Receive(message) => self.describe_receive(message),
            Work::Collective(collective) => Some(describe_collective(collective, &operation.work)),
            _ if operation.request.is_none() => None,
            Work::Send(message, mode) => {
                let why = match mode {
                    Mode::Synchronous => "a synchronous send",
                    _ if self.nmad.settings.eager_limit == 0 => "with no buffering, every send",
                    _ => "a message this large",
                };
                let text = format!(
                    "for {} to receive {} with {} ({why} waits for its receive)",
                    message.peer_title(),
                    message.buffer.amount(),
                    message.tag_title(),
                );
                Some(Reason::new(Cause::Send, whom(message), text))
            }
            Work::Window { comm, peer, deed } => {
                let text = format!("for {} to {deed}", comm.title_of(*peer));
                Some(match *deed {
                    GRANT => {
                        Reason::new(Cause::Lock, Whom::HolderOf(lock_number(comm, *peer)), text)
                    }
                    _ => Reason::new(Cause::Epoch, comm.group[*peer], text),
                })
            }
        }
    }

    /// Absent for a receive from nobody.
    fn describe_receive(&self, message: &Message) -> Option<Reason> {
        let near_miss =
            self.nmad
                .near_miss(&message.pattern()?, Difference::Communicator, |envelope| {
                    Note::beside(envelope).function().is_none()
                });
        let (peer, tag, comm) = (message.peer_title(), message.tag_title(), &message.comm);
        let text = format!("for a message from {peer} with {tag}");
        let sender = |core| comm.title_of(place_in(&comm.group, core).unwrap_or_default());
        Some(Reason::new(Cause::Receive, whom(message), text).nearly(near_miss, sender))
    }
}

fn whom(message: &Message) -> Whom {
    match message.peer {
        Peer::Rank(rank) => message.comm.group[rank].into(),
        Peer::Any => Whom::AnyOf(message.comm.group.to_vec()),
        Peer::Nobody => Whom::Nobody,
    }
}

fn describe_collective(collective: &Collective, work: &Work) -> Reason {
    let (pending, comm) = (collective.pending.borrow(), &collective.comm);
    let absent = pending.iter().filter(|each| !each.request.is_over());
    let absent = absent.map(|each| each.peer).sorted().dedup();
    let titles = absent.clone().map(|rank| comm.title_of(rank)).join(", ");
    let cause = match collective.note.get().kind() {
        Some(Kind::Barrier) => Cause::Barrier,
        _ => Cause::Collective,
    };
    Reason::new(
        cause,
        Whom::AllOf(absent.map(|rank| comm.group[rank]).collect()),
        format!("for {titles} to take part in {}", work.title()),
    )
}
