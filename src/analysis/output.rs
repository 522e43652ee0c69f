//! What the program has printed by a given position.

use crate::trace::pace::pause_at;
use crate::trace::{Event, EventKind, Printed, Rank, Recording};

/// For each print in order of steps: the position that shows it, and its index in the recording.
#[derive(Debug)]
pub struct Output(Vec<(usize, usize)>);

/// What one core printed to one stream with nobody in between.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Passage {
    pub core: Rank,
    pub to_stderr: bool,
    pub text: String,
    /// The position of its last print.
    pub position: usize,
}

impl Output {
    /// A print made after the log was full has no event, and belongs to the end.
    pub(super) async fn new(recording: &Recording) -> Self {
        let output = &recording.output;
        let mut prints = Vec::with_capacity(output.len());
        let mut has_event = vec![false; output.len()];
        let wanted = recording.events.of_kind(|kind| *kind == EventKind::Print);
        let take = |step: usize, event: Event| {
            if let Ok(index) = output.binary_search_by_key(&event.turn, |print| print.turn) {
                has_event[index] = true;
                prints.push((step + 1, index));
            }
        };
        wanted.pass(take).await;
        for (index, has_event) in has_event.into_iter().enumerate() {
            pause_at(index).await;
            if !has_event {
                prints.push((recording.events.len(), index));
            }
        }
        Output(prints)
    }

    /// How many prints have happened by `position`.
    pub fn count(&self, position: usize) -> usize {
        self.0.partition_point(|&(shown, _)| shown <= position)
    }

    /// The print made by the step before `position`.
    pub(super) fn at<'a>(&self, recording: &'a Recording, position: usize) -> Option<&'a Printed> {
        let &(shown, index) = self.0.get(self.count(position.checked_sub(1)?))?;
        (shown == position).then(|| &recording.output[index])
    }

    /// The sizes of the prints up to `position`, from the latest back.
    pub fn sizes_back(
        &self,
        recording: &Recording,
        position: usize,
    ) -> impl Iterator<Item = usize> {
        let prints = self.0[..self.count(position)].iter().rev();
        prints.map(|&(_, index)| recording.output[index].bytes.len())
    }

    /// The `latest` prints up to `position`, joined into passages.
    pub fn passages(&self, recording: &Recording, position: usize, latest: usize) -> Vec<Passage> {
        let count = self.count(position);
        let prints = &self.0[count.saturating_sub(latest)..count];
        let printed = |&(_, index): &(usize, usize)| &recording.output[index];
        let stream = |print: &_| (printed(print).core, printed(print).to_stderr);
        let passages = prints.chunk_by(|a, b| stream(a) == stream(b));
        passages
            .map(|prints| {
                let (core, to_stderr) = stream(&prints[0]);
                let bytes = prints.iter().flat_map(|print| &printed(print).bytes);
                Passage {
                    core,
                    to_stderr,
                    text: String::from_utf8_lossy(&bytes.copied().collect::<Vec<_>>()).into_owned(),
                    position: prints[prints.len() - 1].0,
                }
            })
            .collect()
    }
}
