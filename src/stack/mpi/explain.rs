//! Mistakes that only show between ranks, in MPI's words.

use super::basic::Element;
use super::collective::Collective;
use super::communicator::place_in;
use super::note::Note;
use super::operation::Work;
use super::point_to_point::{Message, Peer};
use super::{Buffer, Class, Communicator, Mpi, Result};
use crate::machine::Origin;
use crate::stack::nmad::Envelope;
use crate::trace::{Bytes, Ending, FindingKind, Site, Witness};

/// Such as "3 × `int`".
pub fn amount(bytes: usize, element: Element) -> String {
    match element {
        Element::Byte | Element::Mixed => Bytes(bytes as u32).to_string(),
        _ => format!("{} × `{element}`", bytes / element.size()),
    }
}

fn contents(envelope: &Envelope) -> String {
    amount(envelope.size, Note::beside(envelope).element())
}

fn sender(envelope: &Envelope, doing: String) -> Witness {
    Witness {
        core: envelope.from,
        site: envelope.origin.site,
        doing,
    }
}

impl Buffer {
    pub fn amount(&self) -> String {
        amount(self.data.len(), self.element)
    }
}

impl Communicator {
    /// Its ranks need not be those of `MPI_COMM_WORLD`, which are the cores' numbers.
    pub fn title_of(&self, rank: usize) -> String {
        match self.group[rank] {
            core if core.index() == rank => format!("rank {rank}"),
            core => format!("rank {rank} (world rank {core})"),
        }
    }

    fn title_of_sender(&self, envelope: &Envelope) -> String {
        self.title_of(place_in(&self.group, envelope.from).unwrap_or_default())
    }
}

impl Message {
    pub(super) fn peer_title(&self) -> String {
        match self.peer {
            Peer::Rank(rank) => self.comm.title_of(rank),
            Peer::Any => "any rank".to_owned(),
            Peer::Nobody => "`MPI_PROC_NULL`".to_owned(),
        }
    }

    pub(super) fn tag_title(&self) -> String {
        self.tag
            .map_or_else(|| "any tag".to_owned(), |tag| format!("tag {tag}"))
    }
}

impl Work {
    /// Such as "the send to rank 1 with tag 0".
    pub fn title(&self) -> String {
        match self {
            Work::Send(message, _) => format!(
                "the send to {} with {}",
                message.peer_title(),
                message.tag_title()
            ),
            Work::Receive(message) => format!(
                "the receive from {} with {}",
                message.peer_title(),
                message.tag_title()
            ),
            Work::Window { comm, peer, .. } => format!("the access to {}", comm.title_of(*peer)),
            Work::Collective(collective) => {
                format!("`{}`", collective.note.get().function().unwrap_or_default())
            }
        }
    }
}

impl Mpi {
    pub(super) fn check_arrival(
        &self,
        message: &Message,
        site: Site,
        envelope: &Envelope,
    ) -> Result {
        let (core, buffer) = (&self.nmad.core, &message.buffer);
        let fits = envelope.size <= buffer.data.len();
        let suits = envelope.size == 0 || buffer.element.accepts(Note::beside(envelope).element());
        if fits && suits {
            return Ok(());
        }
        let (from, line, sent) = (
            message.comm.title_of_sender(envelope),
            envelope.origin.site.line,
            contents(envelope),
        );
        let witness = sender(envelope, format!("sends {sent}"));
        let facts = format!(
            "Rank {} receives into {}, but {from} sends {sent} at line {line}.",
            core.rank,
            buffer.amount()
        );
        if fits {
            let advice = "Both must name the same datatype: MPI converts nothing.";
            core.report_at(
                site,
                FindingKind::Mismatch,
                format!("{facts} {advice}"),
                vec![witness],
            );
            return Ok(());
        }
        let mut error = Class::Truncate.because(format!(
            "{facts} Raise the receive's count, or ask `MPI_Probe` for the size first."
        ));
        error.between = Some((site, witness));
        Err(error)
    }

    /// A ready send needs its receive to be posted first in every schedule, not only in this one.
    pub(super) fn check_readiness(&self, posted: u32, site: Site, envelope: &Envelope) {
        let (core, from, origin) = (&self.nmad.core, envelope.from, envelope.origin);
        let was_known = || core.order(|order| order.was_known_to(posted, from, origin.request));
        if !Note::beside(envelope).is_ready_send() || was_known() != Some(false) {
            return;
        }
        let message = format!(
            "Rank {from} makes a ready send, but nothing ensures that rank {} has posted its receive \
             at line {} by then. Use `MPI_Send`, or post an `MPI_Irecv` and tell the sender first.",
            core.rank, site.line
        );
        let receiver = Witness {
            core: core.rank,
            site,
            doing: "posts the receive".to_owned(),
        };
        core.report_for(
            (from, origin.site),
            FindingKind::Race,
            message,
            vec![receiver],
        );
    }

    /// Serves the others until all have come this far, and reports what nobody has received.
    pub async fn finalize(&self) {
        self.detach().await;
        let core = &self.nmad.core;
        for envelope in self.nmad.leave().await {
            let (me, from, tag) = (core.rank, envelope.from, envelope.tag.value);
            let (kind, message) = match Note::beside(&envelope).function() {
                Some(function) => (
                    FindingKind::Mismatch,
                    format!(
                        "Rank {me} takes no part in the `{function}` that rank {from} calls at this line. \
                         Every rank of the communicator must call it, and with the same root."
                    ),
                ),
                None => (
                    FindingKind::Leak,
                    format!(
                        "Rank {me} never receives the {} with tag {tag} that rank {from} sends at this line. \
                         Is a receive missing, or does it name another tag, source or communicator?",
                        contents(&envelope)
                    ),
                ),
            };
            core.report_at(envelope.origin.site, kind, message, Vec::new());
        }
    }
}

impl Collective {
    pub(super) async fn check_agreement(&self, into: &Buffer, envelope: &Envelope) {
        let (ours, theirs) = (self.note.get(), Note::beside(envelope));
        // In a flood of messages, the notes are lost.
        let theirs = if theirs == Note::default() {
            ours
        } else {
            theirs
        };
        let (problem, rule) = if !ours.is_same_call(theirs) {
            let other = theirs.function().unwrap_or_default();
            (
                format!("calls `{other}`"),
                "All ranks must call the same collectives in the same order.",
            )
        } else if ours.root != theirs.root {
            (
                format!("names root {}, not {}", theirs.root, ours.root),
                "All ranks must name the same root.",
            )
        } else if ours.op != theirs.op {
            (
                "names another operation".to_owned(),
                "All ranks must name the same one.",
            )
        } else if envelope.size != into.data.len()
            || (envelope.size > 0 && !into.element.accepts(theirs.element()))
        {
            let problem = format!(
                "sends {} where this rank expects {}",
                contents(envelope),
                into.amount()
            );
            (
                problem,
                "The amounts must be equal, and a count is for one rank's share, not for all.",
            )
        } else {
            return;
        };
        let (core, from) = (&self.nmad.core, self.comm.title_of_sender(envelope));
        let (function, line) = (
            ours.function().unwrap_or_default(),
            envelope.origin.site.line,
        );
        let message = format!(
            "Rank {} calls `{function}`, but {from}, at line {line}, {problem}. {rule}",
            core.rank
        );
        core.report_at(
            self.nmad.site(),
            FindingKind::Mismatch,
            message,
            vec![sender(envelope, problem)],
        );
        core.halt(Ending::Halted).await
    }

    pub(super) async fn check_own_share(&self, own: &Buffer, into: &Buffer) {
        let origin = Origin {
            site: self.nmad.site(),
            request: 0,
            note: self.note.get().carrying(own.element),
        };
        let envelope = Envelope {
            from: self.nmad.core.rank,
            tag: self.tag,
            size: own.data.len(),
            origin,
        };
        self.check_agreement(into, &envelope).await;
    }
}
