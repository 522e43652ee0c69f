//! A whole run in a few figures, to set beside another's.

use super::links::{Totals, links};
use super::{Activity, Story};
use crate::trace::pace::pause_at;
use crate::trace::{EventKind, NmadEvent, Recording, Time};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Digest {
    pub time: Time,
    pub traffic: Option<Totals>,
    pub packets: usize,
    /// The time that a core spends on each, on average.
    pub computing: Time,
    pub waiting: Time,
}

impl Digest {
    pub async fn new(recording: &Recording, story: &Story) -> Self {
        let (mut computing, mut waiting) = (Time::ZERO, Time::ZERO);
        let cores = story.lanes.iter().filter(|lane| lane.signal.is_none());
        for (index, segment) in cores.flat_map(|lane| &lane.segments).enumerate() {
            pause_at(index).await;
            let length = segment.end.min(recording.time) - segment.start;
            match segment.activity() {
                Activity::Compute => computing += length,
                Activity::Wait => waiting += length,
                _ => {}
            }
        }
        let is_packet =
            |kind: &EventKind| matches!(kind, EventKind::Nmad(NmadEvent::PacketPosted { .. }));
        let packets = recording.events.of_kind(is_packet).count();
        let mean = |total: Time| Time(total.0 / recording.chip.cores() as u64);
        Digest {
            time: recording.time,
            traffic: Totals::of(&links(recording).await),
            packets,
            computing: mean(computing),
            waiting: mean(waiting),
        }
    }
}
