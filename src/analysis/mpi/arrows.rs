//! What there is to draw of the messages, at a cost that does not grow with the run.

use super::{Message, Traffic};
use crate::analysis::Window;
use crate::trace::{Rank, Recording};

/// The messages that cross a window.
pub struct Arrows<'a> {
    pub messages: Vec<&'a Message>,
    /// Whether some were left out.
    pub is_sample: bool,
}

/// All that one rank has sent to another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Flow {
    pub from: Rank,
    pub to: Rank,
    pub messages: usize,
    pub bytes: u64,
}

impl Traffic {
    /// Of those sent by position `limit`: at most `most` from within the window, and as many
    /// from before it.
    pub fn arrows(
        &self,
        recording: &Recording,
        window: Window,
        limit: usize,
        most: usize,
    ) -> Arrows<'_> {
        let known = &self.messages[..self
            .messages
            .partition_point(|message| message.sent < limit)];
        let sent_before =
            |time| known.partition_point(|message| recording.events.at(message.sent).time < time);
        let (start, end) = (sent_before(window.start), sent_before(window.end()));
        let oldest = self.cleared[..start].partition_point(|&time| time < window.start);
        let parts = [&known[oldest..start], &known[start..end]];
        let sample = parts
            .into_iter()
            .flat_map(|part| part.iter().step_by(part.len().div_ceil(most).max(1)));
        Arrows {
            messages: sample
                .filter(|message| message.end(recording) >= window.start)
                .collect(),
            is_sample: parts.iter().any(|part| part.len() > most),
        }
    }

    /// Who has sent to whom by `position`.
    pub fn flows(&self, position: usize) -> Vec<Flow> {
        let flows = self.pairs.iter().filter_map(|(&(from, to), sends)| {
            let messages = sends.partition_point(|&(sent, _)| sent < position);
            let &(_, bytes) = sends[..messages].last()?;
            Some(Flow {
                from,
                to,
                messages,
                bytes,
            })
        });
        flows.collect()
    }
}
