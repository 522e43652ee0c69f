//! Where the learner is in a run, and where a step leads.

use super::{Depth, Layer, Story};
use crate::trace::Recording;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Playhead {
    pub position: usize,
    pub depth: Depth,
    /// How many layers down the learner has gone.
    pub opened: usize,
    /// The last position that may be shown, while a prediction is open.
    pub horizon: Option<usize>,
}

impl Playhead {
    /// The furthest position that can be reached.
    pub fn limit(&self, story: &Story) -> usize {
        let end = story.stops(0, Depth::Memory).count();
        self.horizon.map_or(end, |horizon| horizon.min(end))
    }

    pub fn at_limit(&self, story: &Story) -> bool {
        self.position >= self.limit(story)
    }

    /// The layer that the learner has opened.
    pub fn layer(&self, story: &Story) -> Layer {
        story
            .layers
            .get(self.opened)
            .copied()
            .unwrap_or(Layer::Chip)
    }

    /// The layer to draw: the opened one, unless the current event lies below it.
    pub fn shown_layer(&self, story: &Story, recording: &Recording) -> Layer {
        let opened = self.layer(story);
        self.layer_of_event(opened, recording)
            .map_or(opened, |layer| layer.min(opened))
    }

    /// Opens the layer of the current event, if it has one.
    pub fn open_current(&mut self, story: &Story, recording: &Recording) {
        let current = self.layer_of_event(story.layers[0], recording);
        self.open(story, current);
    }

    /// Opens a layer, if the run has it.
    pub fn open(&mut self, story: &Story, wanted: Option<Layer>) {
        self.opened = story
            .layers
            .iter()
            .position(|&layer| Some(layer) == wanted)
            .unwrap_or(self.opened);
    }

    /// From an event below the opened layer, goes back to that layer's latest step.
    pub fn surface(&mut self, story: &Story, recording: &Recording) {
        if self.shown_layer(story, recording) < self.layer(story) {
            let stops = story.stops(self.opened, Depth::Protocol);
            self.position = stops.end_of(stops.before(self.position)).unwrap_or(0);
        }
    }

    /// It counts as `above`’s if that layer retells it.
    fn layer_of_event(&self, above: Layer, recording: &Recording) -> Option<Layer> {
        let kind = &recording.events.get(self.position.checked_sub(1)?)?.kind;
        match above.retells(kind) {
            true => Some(above),
            false => Layer::of(kind),
        }
    }

    /// The number of the current step at this depth: 0 before the first.
    pub fn step(&self, story: &Story) -> usize {
        self.step_at(story, self.position)
    }

    /// How many steps can be reached at this depth.
    pub fn steps(&self, story: &Story) -> usize {
        self.step_at(story, self.limit(story))
    }

    pub fn seek(&mut self, story: &Story, position: usize) {
        self.position = position.min(self.limit(story));
    }

    pub fn go_to_step(&mut self, story: &Story, step: usize) {
        let stops = story.stops(self.opened, self.depth);
        self.seek(story, stops.end_of(step).unwrap_or(usize::MAX));
    }

    pub fn forward(&mut self, story: &Story) {
        let stops = story.stops(self.opened, self.depth);
        let passed = stops.before(self.position + 1);
        self.go_to_step(story, passed + 1);
    }

    pub fn back(&mut self, story: &Story) {
        self.go_to_step(story, self.step(story).saturating_sub(1));
    }

    /// A position between two stops is part of the step that ends at the later one.
    fn step_at(&self, story: &Story, position: usize) -> usize {
        let stops = story.stops(self.opened, self.depth);
        stops.before(position) + usize::from(position > 0)
    }
}
