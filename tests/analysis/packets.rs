//! NewMadeleine's layer, over each machine.

use underpass::analysis::{Depth, Layer, Playhead};
use underpass::run::Job;

use crate::{Shown, example};

const MACHINES: [&str; 3] = ["cluster", "scc", "cell"];

fn with(id: &str, settings: &[(&str, &str)]) -> Job {
    let mut job = example(id);
    for (key, value) in settings {
        job.settings.set(key, value).unwrap();
    }
    job
}

/// The layers of the events at which Step stops, with this many layers opened.
fn layers_stepped(shown: &Shown, opened: usize, depth: Depth) -> Vec<Layer> {
    let mut playhead = Playhead {
        opened,
        depth,
        ..Playhead::default()
    };
    let mut layers = Vec::new();
    while !playhead.at_limit(&shown.story) {
        playhead.forward(&shown.story);
        layers.extend(Layer::of(
            &shown.recording.events[playhead.position - 1].kind,
        ));
    }
    layers.sort();
    layers.dedup();
    layers
}

#[test]
fn step_passes_over_the_chip_until_it_is_opened() {
    for machine in MACHINES {
        let shown = Shown::of(&with("packets", &[("machine", machine)]));
        let both = [Layer::Chip, Layer::Packets];
        assert_eq!(shown.story.layers, [Layer::Packets, Layer::Chip]);
        assert_eq!(layers_stepped(&shown, 0, Depth::Protocol), [Layer::Packets]);
        assert_eq!(layers_stepped(&shown, 1, Depth::Protocol), both);
        assert_eq!(layers_stepped(&shown, 0, Depth::Memory), both);
    }
    assert_eq!(Shown::example("ping-pong").story.layers, [Layer::Chip]);
}
