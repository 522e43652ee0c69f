//! What the program has printed by a given position.

use crate::trace::{EventKind, Printed, Rank, Recording};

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
    pub(super) fn new(recording: &Recording) -> Self {
        let mut positions = vec![recording.events.len(); recording.output.len()];
        for (position, event) in (1..).zip(&recording.events) {
            if event.kind == EventKind::Print
                && let Ok(index) = (recording.output).binary_search_by_key(&event.turn, |p| p.turn)
            {
                positions[index] = position;
            }
        }
        let mut prints: Vec<_> = positions.into_iter().zip(0..).collect();
        prints.sort_unstable();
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

    /// The `latest` prints up to `position`, joined into passages.
    pub fn passages(&self, recording: &Recording, position: usize, latest: usize) -> Vec<Passage> {
        let count = self.count(position);
        let prints = &self.0[count.saturating_sub(latest)..count];
        let printed = |&(_, index): &(usize, usize)| &recording.output[index];
        let stream = |print| (printed(print).core, printed(print).to_stderr);
        let passages = prints.chunk_by(|a, b| {
            (printed(a).core, printed(a).to_stderr) == (printed(b).core, printed(b).to_stderr)
        });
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
