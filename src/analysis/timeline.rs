//! Builds the timeline's lanes: each core's activity, then the signals that it owns.

use super::lane::NEVER;
use super::{Activity, Lane, Segment, cell, cluster, multicast, nmad, scc};
use crate::trace::pace::{pause, stretches};
use crate::trace::{Actor, Chip, Direction, Event, EventKind, Phase, Rank, Recording, Time};

/// What a machine says about the time that one of its events took.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Spent {
    On(Activity),
    /// The library has been at it since the core’s previous event.
    SinceLastEvent(Activity),
    /// The core looked in vain, and may keep looking.
    WaitGoesOn,
    WaitEnds,
}

/// `has_driver` if NewMadeleine runs on the chip.
pub(super) async fn lanes(recording: &Recording, has_driver: bool) -> Vec<Lane> {
    let (spent, signals): (fn(&EventKind) -> _, _) = match recording.chip {
        Chip::Scc { .. } => (scc::spent, scc::flag_lanes(recording).await),
        Chip::Cell(_) => (cell::spent, cell::engine_lanes(recording).await),
        Chip::Cluster { .. } => (cluster::spent, Vec::new()),
    };
    let spent = |kind: &EventKind| match kind {
        EventKind::Nmad(event) => nmad::spent(event),
        // NewMadeleine’s driver for the SCC makes no event while it watches for a sender.
        EventKind::Message {
            direction: Direction::Receive,
            phase: Phase::Started,
            ..
        } if has_driver => Some(Spent::WaitEnds),
        _ => spent(kind),
    };
    let spent = recording.events.classes(spent);
    let mut tracks = vec![Track::default(); recording.chip.cores()];
    for indexes in stretches(recording.events.len()) {
        pause().await;
        for track in &mut tracks {
            track.make_room(indexes.start, recording.events.len());
        }
        let (mut index, tracks) = (indexes.start, &mut tracks[..]);
        for event in recording.events.range(indexes) {
            if event.actor != Actor::Hardware {
                tracks[event.core.index()].add(index as u32, &event, spent.at(index));
            }
            index += 1;
        }
    }
    let activities = Rank::all(tracks.len())
        .zip(tracks)
        .map(|(core, track)| Lane {
            core,
            signal: None,
            segments: track.finish(recording),
        });
    let mut lanes: Vec<Lane> = activities
        .chain(multicast::lanes(recording).await)
        .chain(nmad::track_lanes(recording).await)
        .chain(signals)
        .collect();
    lanes.sort_by_key(|lane| lane.core);
    lanes
        .iter_mut()
        .for_each(|lane| lane.segments.shrink_to_fit());
    lanes
}

/// Ways to label a segment of a core's lane, from the fullest to the shortest.
pub fn segment_label(recording: &Recording, segment: &Segment) -> Vec<String> {
    if segment.activity() == Activity::Compute {
        return vec!["compute".to_owned()];
    }
    let event = &recording.events.at(segment.event as usize);
    let mut labels = match (&event.kind, &recording.chip) {
        (EventKind::Nmad(kind), _) => {
            nmad::labels(recording.events.range(..=segment.event as usize), kind)
        }
        (EventKind::Multicast(kind), _) => multicast::labels(kind),
        (kind, Chip::Scc { .. }) => scc::labels(kind, &recording.names),
        (kind, Chip::Cell(_)) => cell::labels(kind),
        (kind, Chip::Cluster { .. }) => cluster::labels(kind),
    };
    if segment.activity() == Activity::Wait {
        labels.push("wait".to_owned());
    }
    labels
}

/// One core's lane in the making.
#[derive(Clone, Default)]
struct Track {
    segments: Vec<Segment>,
    /// The time and the position of its latest event.
    time: Time,
    position: u32,
    in_call: bool,
    exited: bool,
    /// Its latest event, if that was a vain look.
    vain_look: Option<u32>,
}

impl Track {
    #[inline(always)]
    fn add(&mut self, index: u32, event: &Event, spent: Option<Spent>) {
        match spent {
            Some(Spent::WaitEnds | Spent::WaitGoesOn) if self.in_call => {
                self.extend(event.time, Activity::Wait, index, self.position);
            }
            Some(Spent::On(activity)) => {
                self.idle_until(event.began(), index);
                self.extend(event.time, activity, index, index + 1);
            }
            Some(Spent::SinceLastEvent(activity)) if self.in_call && self.vain_look.is_none() => {
                self.extend(event.time, activity, index, index + 1);
            }
            _ => self.idle_until(event.time, index),
        }
        self.position = index + 1;
        match event.kind {
            EventKind::Call { .. } => self.in_call = true,
            EventKind::Return { .. } => self.in_call = false,
            EventKind::Exit { .. } => self.exited = true,
            // A core that is reported as stuck is still waiting.
            EventKind::Finding(_) => return,
            _ => {}
        }
        // The program computes on while its background task looks in vain.
        let waits = spent == Some(Spent::WaitGoesOn) && event.actor == Actor::Program;
        self.vain_look = waits.then_some(index);
    }

    /// The library's own bookkeeping stays blank.
    #[inline(always)]
    fn idle_until(&mut self, end: Time, next_event: u32) {
        match self.vain_look {
            Some(look) => self.extend(end, Activity::Wait, look, self.position),
            None if self.in_call => self.time = self.time.max(end),
            None => self.extend(end, Activity::Compute, next_event, self.position),
        }
    }

    #[inline(always)]
    fn extend(&mut self, end: Time, activity: Activity, event: u32, known_from: u32) {
        let start = self.time;
        if end <= start {
            return;
        }
        self.time = end;
        match self.segments.last_mut() {
            Some(last)
                if matches!(activity, Activity::Wait | Activity::Compute)
                    && (last.activity(), last.end) == (activity, start) =>
            {
                (last.end, last.event) = (end, event);
            }
            _ => (self.segments).push(Segment::known_at(start, end, activity, event, known_from)),
        }
    }

    /// Makes room by the pace so far. Doubling would take twice the memory, which WebAssembly keeps.
    fn make_room(&mut self, done: usize, events: usize) {
        let len = self.segments.len();
        if done > events / 32 && self.segments.capacity() - len < len / 64 {
            let expected = (len as u64 * events as u64 / done as u64) as usize;
            self.segments.reserve_exact(expected - len + expected / 16);
        }
    }

    fn finish(mut self, recording: &Recording) -> Vec<Segment> {
        let last_event = (recording.events.len() as u32).saturating_sub(1);
        match self.vain_look {
            _ if self.exited || recording.events_cut => {}
            Some(_) => self.idle_until(NEVER, last_event),
            None => self.idle_until(recording.time, last_event),
        }
        self.segments
    }
}
