//! Multicasts on the timeline: a lane for each node, with what it takes in and passes on.

use std::collections::BTreeMap;

use crate::analysis::lane::NEVER;
use crate::analysis::{Activity, Lane, Segment, Signal};
use crate::trace::{self, EventKind, MulticastEvent as Event, Recording, Role};

pub(in crate::analysis) async fn lanes(recording: &Recording) -> Vec<Lane> {
    let mut lanes = BTreeMap::new();
    let wanted = recording
        .events
        .of_kind(|kind| matches!(kind, EventKind::Multicast(_)));
    let take = |index: usize, event: trace::Event| {
        let index = index as u32;
        let activity = match event.kind {
            EventKind::Multicast(Event::Send { .. }) => Some(Activity::Write),
            EventKind::Multicast(Event::Arrived { .. }) => Some(Activity::Read),
            EventKind::Multicast(Event::Landed { .. } | Event::Served { .. }) => None,
            _ => return,
        };
        let lane = lanes.entry(event.core).or_insert_with(|| {
            let about = "Multicast bodies that it takes in, and those that it sends on".to_owned();
            let signal = Signal {
                name: "multicast".to_owned(),
                about,
                is_engine: true,
                known_from: index as usize + 1,
            };
            Lane {
                core: event.core,
                signal: Some(signal),
                segments: Vec::new(),
            }
        });
        if let Some(last) = lane.segments.last_mut() {
            last.end = last.end.min(event.time);
        }
        lane.segments
            .extend(activity.map(|activity| Segment::new(event.time, NEVER, activity, index)));
    };
    wanted.pass(take).await;
    lanes.into_values().collect()
}

pub(in crate::analysis) fn labels(event: &Event) -> Vec<String> {
    match event {
        Event::Send {
            to,
            role: Role::ForwardRecv,
            ..
        } => vec![format!("forward to {to}"), format!("to {to}")],
        Event::Send { to, .. } => vec![format!("to {to}")],
        Event::Arrived { from, .. } => vec![format!("from {from}")],
        _ => Vec::new(),
    }
}
