//! A report's long lists travel ahead of it in parts, so that neither side holds all their bytes
//! twice, and the page can pause between parts.

use std::borrow::Cow;
use std::mem::take;

use js_sys::Uint8Array;
use serde::{Deserialize, Serialize};

use crate::run::share::{Report, Stint};
use crate::trace::Printed;
use crate::trace::events::{Entry, Shape};
use crate::trace::pace::pause;

const ITEMS_A_PART: usize = 4096;
/// Entries need no decoding.
const ENTRIES_A_PART: usize = 32_768;

#[derive(Serialize, Deserialize)]
pub enum Part<'a> {
    /// The lengths of the four lists: growing one would copy it.
    Room([usize; 4]),
    Shapes(Cow<'a, [Shape]>),
    Entries(#[serde(with = "serde_bytes")] &'a [u8]),
    Output(Cow<'a, [Printed]>),
    Stints(Cow<'a, [Stint]>),
}

/// Gives the report without its long lists.
pub fn split(mut report: Report, send: impl FnMut(Part)) -> Report {
    let events = take(&mut report.log.events);
    let (output, stints) = (take(&mut report.log.output), take(&mut report.stints));
    let room = [
        events.shapes.len(),
        events.len(),
        output.len(),
        stints.len(),
    ];
    let entries = events
        .entries
        .chunks(ENTRIES_A_PART)
        .map(bytemuck::cast_slice);
    std::iter::once(Part::Room(room))
        .chain(chunks(&events.shapes).map(Part::Shapes))
        .chain(entries.map(Part::Entries))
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
        let events = &mut report.log.events;
        match postcard::from_bytes(&bytes.to_vec())? {
            Part::Room([shapes, entries, output, stints]) => {
                // A deadlock's event is added later.
                events.shapes.reserve_exact(shapes + 1);
                events.entries.reserve_exact(entries + 1);
                report.log.output.reserve_exact(output);
                report.stints.reserve_exact(stints);
            }
            Part::Shapes(shapes) => events.shapes.extend_from_slice(&shapes),
            Part::Entries(bytes) => {
                (events.entries).extend_from_slice(&bytemuck::pod_collect_to_vec::<_, Entry>(bytes))
            }
            Part::Output(output) => report.log.output.extend(output.into_owned()),
            Part::Stints(stints) => report.stints.extend_from_slice(&stints),
        }
        pause().await;
    }
    Ok(report)
}
