use serde_json::{Map, Value};
use thousands::Separable;

use crate::analysis::export::event_fields;
use crate::trace::Recording;

/// Pages and goals are matched on the page's own thread, which a longer run would hold up.
const MOST_EVENTS: usize = 20_000;

/// A run, with its events in the form that lessons name them by: that of `--events`.
pub struct Evidence<'a> {
    pub(super) recording: &'a Recording,
    pub(super) events: Vec<Map<String, Value>>,
}

#[derive(Debug, thiserror::Error)]
#[error(
    "The run has more than {} events, far more than this lesson needs.",
    MOST_EVENTS.separate_with_commas()
)]
pub struct TooLong;

impl<'a> Evidence<'a> {
    pub fn new(recording: &'a Recording) -> Result<Self, TooLong> {
        if recording.events.len() > MOST_EVENTS || recording.events_cut {
            return Err(TooLong);
        }
        let steps = 0..recording.events.len();
        let events = steps.map(|step| event_fields(recording, step)).collect();
        Ok(Self { recording, events })
    }
}
