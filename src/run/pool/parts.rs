//! A report's long lists travel ahead of it in parts, so that neither side holds all their bytes
//! twice, and the page can pause between parts.

use std::borrow::Cow;
use std::mem::take;

use js_sys::Uint8Array;
use serde::{Deserialize, Serialize};

use crate::run::share::{Report, Stint};
use crate::trace::pace::pause_if;
use crate::trace::{Event, Printed};

const ITEMS_A_PART: usize = 4096;

#[derive(Serialize, Deserialize)]
pub enum Part<'a> {
    /// The lengths of the three lists: growing one would copy it.
    Room([usize; 3]),
    Events(Cow<'a, [Event]>),
    Output(Cow<'a, [Printed]>),
    Stints(Cow<'a, [Stint]>),
}

/// Gives the report without its long lists.
pub fn split(mut report: Report, send: impl FnMut(Part)) -> Report {
    let events = take(&mut report.log.events);
    let (output, stints) = (take(&mut report.log.output), take(&mut report.stints));
    std::iter::once(Part::Room([events.len(), output.len(), stints.len()]))
        .chain(chunks(&events).map(Part::Events))
        .chain(chunks(&output).map(Part::Output))
        .chain(chunks(&stints).map(Part::Stints))
        .for_each(send);
    report
}

fn chunks<T: Clone>(list: &[T]) -> impl Iterator<Item = Cow<'_, [T]>> {
    list.chunks(ITEMS_A_PART).map(Cow::Borrowed)
}

pub async fn join(mut report: Report, parts: Vec<Uint8Array>) -> postcard::Result<Report> {
    for bytes in parts {
        match postcard::from_bytes(&bytes.to_vec())? {
            Part::Room([events, output, stints]) => {
                // A deadlock's event is added later.
                report.log.events.reserve_exact(events + 1);
                report.log.output.reserve_exact(output);
                report.stints.reserve_exact(stints);
            }
            Part::Events(events) => report.log.events.extend_from_slice(&events),
            Part::Output(output) => report.log.output.extend(output.into_owned()),
            Part::Stints(stints) => report.stints.extend_from_slice(&stints),
        }
        pause_if(true).await;
    }
    Ok(report)
}
