use std::cell::OnceCell;

use serde_json::{Map, Value};
use thousands::Separable;

use crate::analysis::export::event_fields;
use crate::trace::Recording;

/// Pages are matched on the page's own thread, which a longer run would hold up.
const MOST_EVENTS: usize = 20_000;

/// A run, with its events in the form that lessons name them by: that of `--events`.
pub struct Evidence<'a> {
    pub(super) recording: &'a Recording,
    /// The reference program's run of the same case.
    pub(super) reference: Option<Box<Evidence<'a>>>,
    /// Filled on demand: a large run that is only timed needs none.
    fields: Vec<OnceCell<Map<String, Value>>>,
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
        Ok(Self::beside(recording, None))
    }

    /// For graded runs, whose length has a limit of its own.
    pub(super) fn beside(recording: &'a Recording, reference: Option<&'a Recording>) -> Self {
        Self {
            recording,
            reference: reference.map(|reference| Box::new(Self::beside(reference, None))),
            fields: vec![OnceCell::new(); recording.events.len()],
        }
    }

    pub(super) fn fields(&self, step: usize) -> &Map<String, Value> {
        self.fields[step].get_or_init(|| event_fields(self.recording, step))
    }
}
