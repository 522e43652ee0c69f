//! Each one-sided operation of a run, with the positions at which things happened to it.

use rustc_hash::FxHashMap;

use crate::trace::{
    self, EventKind, Head, Name, OneSidedEvent as Event, Operation, Rank, Recording,
};

/// The position of what never happened.
const NEVER: usize = usize::MAX;

#[derive(Debug)]
pub struct Access {
    pub operation: Operation,
    pub origin: Rank,
    pub target: Rank,
    pub bytes: u32,
    pub buffer: Name,
    /// The address and the name of what it reached, unless it never did.
    pub place: Option<(u32, Name)>,
    pub issued: usize,
    pub completed: usize,
    pub reached: usize,
    pub applied: usize,
    pub refused: usize,
    pub noticed: usize,
    pub dequeued: usize,
    /// How the origin's buffer and the target's memory begin, before and after.
    local: [Head; 2],
    remote: [Head; 2],
}

/// Where an operation's message is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flight {
    Out,
    Back,
    Over,
}

impl Access {
    pub fn flight(&self, position: usize) -> Flight {
        let is_answered = matches!(self.operation, Operation::Get | Operation::Fence);
        match position >= self.applied.min(self.refused) {
            false => Flight::Out,
            true if is_answered && position < self.completed => Flight::Back,
            true => Flight::Over,
        }
    }

    pub fn local(&self, position: usize) -> &Head {
        &self.local[usize::from(position >= self.completed)]
    }

    /// What it carries: to the target, or for a get back from it.
    pub fn cargo(&self) -> &Head {
        if self.operation == Operation::Get {
            &self.remote[1]
        } else {
            &self.local[0]
        }
    }
}

#[derive(Debug, Default)]
pub struct History {
    /// In the order in which they were issued.
    accesses: Vec<Access>,
    /// The access that each event is about, by position.
    steps: Vec<(usize, usize)>,
}

impl History {
    pub async fn new(recording: &Recording) -> Self {
        let (mut accesses, mut steps) = (Vec::new(), Vec::new());
        let mut known = FxHashMap::default();
        let wanted = recording
            .events
            .of_kind(|kind| matches!(kind, EventKind::OneSided(_)));
        let take = |index: usize, event: trace::Event| {
            let position = index + 1;
            let EventKind::OneSided(kind) = event.kind else {
                return;
            };
            let key = match kind {
                Event::Issued {
                    op,
                    operation,
                    to,
                    bytes,
                    buffer,
                    head,
                } => {
                    known.insert((event.core, op), accesses.len());
                    let [completed, reached, applied, refused, noticed, dequeued] = [NEVER; 6];
                    accesses.push(Access {
                        operation,
                        origin: event.core,
                        target: to,
                        bytes,
                        buffer,
                        place: None,
                        issued: position,
                        completed,
                        reached,
                        applied,
                        refused,
                        noticed,
                        dequeued,
                        local: [head; 2],
                        remote: Default::default(),
                    });
                    (event.core, op)
                }
                Event::Completed { op, .. } => (event.core, op),
                Event::Reached { op, from, .. }
                | Event::Applied { op, from, .. }
                | Event::Refused { op, from }
                | Event::Noticed { op, from }
                | Event::Dequeued { op, from, .. } => (from, op),
            };
            let Some(&index) = known.get(&key) else {
                return;
            };
            let access: &mut Access = &mut accesses[index];
            match kind {
                Event::Issued { .. } => {}
                Event::Completed { head, .. } => {
                    (access.completed, access.local[1]) = (position, head)
                }
                Event::Reached {
                    address,
                    place,
                    head,
                    ..
                } => {
                    (access.reached, access.place, access.remote) =
                        (position, Some((address, place)), [head; 2]);
                }
                Event::Applied { head, .. } => {
                    (access.applied, access.remote[1]) = (position, head)
                }
                Event::Refused { .. } => access.refused = position,
                Event::Noticed { .. } => access.noticed = position,
                Event::Dequeued { .. } => access.dequeued = position,
            }
            steps.push((position, index));
        };
        wanted.pass(take).await;
        Self { accesses, steps }
    }

    /// The access that the latest one-sided event was about.
    pub fn focus(&self, position: usize) -> Option<&Access> {
        let passed = self.steps.partition_point(|&(at, _)| at <= position);
        self.steps[..passed]
            .last()
            .map(|&(_, index)| &self.accesses[index])
    }

    fn issued_by(&self, position: usize) -> &[Access] {
        &self.accesses[..self
            .accesses
            .partition_point(|access| access.issued <= position)]
    }

    /// Up to `count` in a row from the same origin to the same target: the latest that include `focus`.
    pub fn around(&self, focus: &Access, position: usize, count: usize) -> Vec<&Access> {
        let is_alike =
            |access: &&Access| (access.origin, access.target) == (focus.origin, focus.target);
        let (earlier, later) = self
            .issued_by(position)
            .split_at(self.issued_by(focus.issued).len());
        let later: Vec<_> = later.iter().filter(is_alike).take(count - 1).collect();
        let mut row: Vec<_> = earlier
            .iter()
            .rev()
            .filter(is_alike)
            .take(count - later.len())
            .collect();
        row.reverse();
        row.extend(later);
        row
    }

    /// How the memory that `focus` reaches begins: as the next access to it finds it, until `focus` is applied.
    pub fn remote<'a>(&'a self, focus: &'a Access, position: usize) -> &'a Head {
        if position >= focus.applied {
            return &focus.remote[1];
        }
        let is_due = |access: &&Access| {
            (access.target, access.place) == (focus.target, focus.place)
                && access.applied > position
        };
        let next = self
            .issued_by(position)
            .iter()
            .filter(is_due)
            .min_by_key(|access| access.reached);
        &next.unwrap_or(focus).remote[0]
    }

    /// What is in the queue that `focus` is for, oldest first.
    pub fn queue(&self, focus: &Access, position: usize) -> Vec<&Access> {
        let is_in = |access: &&Access| {
            (access.target, access.place) == (focus.target, focus.place)
                && (access.applied..access.dequeued).contains(&position)
        };
        let mut items: Vec<_> = self.issued_by(position).iter().filter(is_in).collect();
        items.sort_by_key(|item| item.applied);
        items
    }
}
