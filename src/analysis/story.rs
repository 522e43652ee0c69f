//! The indexes over a recording that make any position quick to show.

use rustc_hash::FxHashMap;

use super::depth::crowds;
use super::stops::Stops;
use super::{
    Depth, Keyframes, Lane, Layer, Output, Scene, Sentence, mpi, multicast, narration, onesided,
    timeline,
};
use crate::trace::pace::{at_once, pause};
use crate::trace::{Event, EventKind, Finding, Recording};

/// Its methods take the recording that it was made from.
#[derive(Debug)]
pub struct Story {
    pub keyframes: Keyframes,
    /// From the top down. The last is the chip.
    pub layers: Vec<Layer>,
    /// For each layer and depth, the positions after 0 at which it stops.
    stops: Vec<Stops>,
    /// For each finding, the position that shows it.
    pub finding_positions: Vec<usize>,
    pub lanes: Vec<Lane>,
    /// Empty in a run without MPI.
    pub traffic: mpi::Traffic,
    pub output: Output,
    pub multicasts: multicast::History,
    pub accesses: onesided::History,
}

impl Story {
    pub fn new(recording: &Recording) -> Self {
        at_once(Self::indexing(recording))
    }

    /// The same as a [pass](crate::trace::pace) that pauses.
    pub async fn indexing(recording: &Recording) -> Self {
        let layers = Layer::all_in(recording).await;
        let traffic = match layers[0] {
            Layer::Mpi => mpi::Traffic::new(recording).await,
            _ => mpi::Traffic::default(),
        };
        let (mut stops, crowds) = (Vec::new(), crowds(&recording.events).await);
        for &layer in &layers {
            for depth in Depth::ALL {
                pause().await;
                stops.push(depth.stops(&recording.events, &crowds, layer));
            }
        }
        Story {
            keyframes: Keyframes::new(&recording.chip),
            stops,
            traffic,
            finding_positions: finding_positions(recording).await,
            lanes: timeline::lanes(recording, layers.contains(&Layer::Packets)).await,
            layers,
            output: Output::new(recording).await,
            multicasts: multicast::History::new(recording).await,
            accesses: onesided::History::new(recording).await,
        }
    }

    pub fn scene(&self, recording: &Recording, position: usize) -> Scene {
        let position = position.min(recording.events.len());
        self.keyframes.scene(&recording.events, position)
    }

    /// What happened in the step that led to `scene`, and what it means.
    pub fn narrate(&self, recording: &Recording, scene: &Scene) -> Sentence {
        narration::narrate(self, recording, scene)
    }

    /// The same in the words of the layer that is shown, if it has its own for the step.
    pub fn narrate_in(&self, layer: Layer, recording: &Recording, scene: &Scene) -> Sentence {
        match scene.event.filter(|event| layer.retells(&event.kind)) {
            Some(event) => mpi::narrate(&self.traffic, recording, scene, &event),
            None => self.narrate(recording, scene),
        }
    }

    /// The finding that the step before `position` reports.
    pub fn finding_at<'a>(&self, recording: &'a Recording, position: usize) -> Option<&'a Finding> {
        let event = recording.events.get(position.checked_sub(1)?)?;
        let mut findings = recording.findings.iter();
        findings.find(|finding| reports(&event, finding))
    }

    pub(super) fn stops(&self, opened: usize, depth: Depth) -> &Stops {
        &self.stops[opened.min(self.layers.len() - 1) * Depth::ALL.len() + depth as usize]
    }
}

fn reports(event: &Event, finding: &Finding) -> bool {
    event.kind == EventKind::Finding(finding.kind)
        && (event.site, event.turn) == (finding.site, finding.turn)
}

/// A finding made after the log was full has no event, and belongs to the end.
async fn finding_positions(recording: &Recording) -> Vec<usize> {
    let mut positions = FxHashMap::default();
    let wanted = recording
        .events
        .of_kind(|kind| matches!(kind, EventKind::Finding(_)));
    let take = |index: usize, event: Event| {
        let position = index + 1;
        if let EventKind::Finding(kind) = event.kind {
            positions
                .entry((kind, event.site, event.turn))
                .or_insert(position);
        }
    };
    wanted.pass(take).await;
    let position_of = |finding: &Finding| {
        let found = positions.get(&(finding.kind, finding.site, finding.turn));
        found.copied().unwrap_or(recording.events.len())
    };
    recording.findings.iter().map(position_of).collect()
}
