//! Scenes, sentences and lanes, made from real runs.

mod breakpoints;
mod examples;
mod experiments;
mod forks;
mod lanes;
mod mpi;
mod multicast;
mod narration;
mod packets;
mod seeking;
mod trace_files;

use underpass::analysis::{Depth, Playhead, Story};
use underpass::course::EXAMPLES;
use underpass::run::{Job, run};
use underpass::trace::Recording;

struct Shown {
    recording: Recording,
    story: Story,
}

impl Shown {
    fn of(job: &Job) -> Self {
        let recording = run(job).unwrap_or_else(|error| panic!("{error}")).recording;
        let story = Story::new(&recording);
        Self { recording, story }
    }

    fn example(id: &str) -> Self {
        Self::of(&example(id))
    }

    /// Runs `body` with `me`, `n` and the buffer `data` in scope.
    fn program(cores: usize, body: &str) -> Self {
        let text = format!(
            "#include \"iRCCE.h\"\nchar data[40000];\nint main(int argc, char **argv) {{\n\
             RCCE_init(&argc, &argv); iRCCE_init(); int me = RCCE_ue(), n = RCCE_num_ues();\n\
             {body}\nreturn RCCE_finalize(); }}"
        );
        let mut job = Job::new("program.c", &text);
        job.settings.cores = cores;
        Self::of(&job)
    }

    fn end(&self) -> usize {
        self.recording.events.len()
    }

    fn sentence(&self, position: usize) -> String {
        let scene = self.story.scene(&self.recording, position);
        self.story.narrate(&self.recording, &scene).to_string()
    }

    /// Where pressing Step again and again leads.
    fn stops(&self, depth: Depth) -> Vec<usize> {
        let mut playhead = Playhead {
            depth,
            ..Playhead::default()
        };
        let mut stops = Vec::new();
        while !playhead.at_limit(&self.story) {
            playhead.forward(&self.story);
            stops.push(playhead.position);
        }
        stops
    }

    fn sentences(&self, depth: Depth) -> Vec<String> {
        self.stops(depth)
            .into_iter()
            .map(|position| self.sentence(position))
            .collect()
    }
}

fn example(id: &str) -> Job {
    EXAMPLES
        .iter()
        .find(|example| example.id == id)
        .unwrap()
        .job()
}

/// Each of `expected` is part of a later sentence than the one before.
#[track_caller]
fn assert_in_order(sentences: &[String], expected: &[&str]) {
    let mut rest = sentences.iter();
    for part in expected {
        assert!(
            rest.any(|sentence| sentence.contains(part)),
            "no {part:?} in {sentences:#?}"
        );
    }
}
