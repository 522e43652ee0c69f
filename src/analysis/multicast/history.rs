//! Each multicast of a run as a tree of hops, with the positions at which things happened to them.

use rustc_hash::FxHashMap;

use crate::trace::{
    self, EventKind, MulticastEvent as Event, Rank, Recording, Role, Route, ShownTag, TreeShape,
};

/// The position of what never happened.
const NEVER: usize = usize::MAX;

#[derive(Debug)]
pub struct Cast {
    pub root: Rank,
    pub tree: TreeShape,
    pub tag: ShownTag,
    pub bytes: u32,
    pub route: Route,
    /// In the order in which they were sent.
    pub hops: Vec<Hop>,
}

/// One message, and what its receiver did with it.
#[derive(Debug)]
pub struct Hop {
    pub from: Rank,
    pub to: Rank,
    /// From 1. A node sends once a round, beginning in the round after it was reached.
    pub round: usize,
    pub role: Role,
    pub route: Route,
    /// Whether it came before the program's receive.
    pub is_late: bool,
    pub sent: usize,
    pub arrived: usize,
    pub delivered: usize,
}

/// How far a hop has got.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Standing {
    Unsent,
    OnItsWay,
    /// The library has it, and the program has not asked.
    Unasked,
    /// It is in the program's buffer, whose receive is not over.
    Arrived,
    Delivered,
}

impl Hop {
    pub fn standing(&self, position: usize) -> Standing {
        match position {
            _ if position >= self.delivered => Standing::Delivered,
            _ if position >= self.arrived && self.is_late => Standing::Unasked,
            _ if position >= self.arrived => Standing::Arrived,
            _ if position >= self.sent => Standing::OnItsWay,
            _ => Standing::Unsent,
        }
    }
}

/// What the latest multicast event was about.
#[derive(Clone, Copy)]
pub struct Focus<'a> {
    pub cast: &'a Cast,
    pub hop: Option<&'a Hop>,
}

/// A cast, and one of its hops unless the root is meant.
type Place = (usize, Option<usize>);

#[derive(Debug, Default)]
pub struct History {
    pub casts: Vec<Cast>,
    /// By position.
    steps: Vec<(usize, Place)>,
}

impl History {
    pub async fn new(recording: &Recording) -> Self {
        let mut history = History::default();
        // Each node's part in a cast with its latest round, and the sends that have not arrived.
        let mut duties = FxHashMap::<(Rank, u32), (Place, usize)>::default();
        let mut flying = FxHashMap::<(Rank, u32), Place>::default();
        let wanted = recording
            .events
            .of_kind(|kind| matches!(kind, EventKind::Multicast(_)));
        let take = |index: usize, event: trace::Event| {
            let position = index + 1;
            let (EventKind::Multicast(kind), core) = (event.kind, event.core) else {
                return;
            };
            let casts = &mut history.casts;
            let place = match kind {
                Event::Begun {
                    cast,
                    tree,
                    route,
                    bytes,
                    tag,
                } => {
                    let place = (casts.len(), None);
                    casts.push(Cast {
                        root: core,
                        tree,
                        tag,
                        bytes,
                        route,
                        hops: Vec::new(),
                    });
                    duties.insert((core, cast), (place, 0));
                    Some(place)
                }
                Event::Send {
                    cast,
                    send,
                    to,
                    role,
                    route,
                    ..
                } => duties.get_mut(&(core, cast)).map(|((index, _), round)| {
                    *round += 1;
                    let hops = &mut casts[*index].hops;
                    let place = (*index, Some(hops.len()));
                    hops.push(Hop {
                        from: core,
                        to,
                        round: *round,
                        role,
                        route,
                        is_late: false,
                        sent: position,
                        arrived: NEVER,
                        delivered: NEVER,
                    });
                    flying.insert((core, send), place);
                    place
                }),
                Event::Arrived {
                    cast,
                    send,
                    from,
                    role,
                    ..
                } => flying.remove(&(from, send)).inspect(|&place| {
                    if let Some(hop) = hop_at(casts, place) {
                        (hop.arrived, hop.is_late) = (position, role == Role::Pending);
                        duties.insert((core, cast), (place, hop.round));
                    }
                }),
                Event::Delivered { cast, .. } => duties.get(&(core, cast)).map(|&(place, _)| {
                    hop_at(casts, place)
                        .into_iter()
                        .for_each(|hop| hop.delivered = position);
                    place
                }),
                Event::Landed { cast } | Event::Served { cast } => {
                    duties.get(&(core, cast)).map(|&(place, _)| place)
                }
                Event::Overtook { .. } => None,
            };
            history.steps.extend(place.map(|place| (position, place)));
        };
        wanted.pass(take).await;
        history
    }

    /// Absent before the first multicast.
    pub fn focus(&self, position: usize) -> Option<Focus<'_>> {
        let passed = self.steps.partition_point(|&(at, _)| at <= position);
        let &(_, (cast, hop)) = self.steps[..passed].last()?;
        let cast = &self.casts[cast];
        Some(Focus {
            cast,
            hop: hop.map(|hop| &cast.hops[hop]),
        })
    }
}

fn hop_at(casts: &mut [Cast], (cast, hop): Place) -> Option<&mut Hop> {
    casts[cast].hops.get_mut(hop?)
}
