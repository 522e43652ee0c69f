//! A run as a file for other viewers: Chrome's trace JSON, and Pajé.
//!
//! Both are written from one list of entries in order of time. Each core has a row for its calls,
//! and one for each of its lanes in the timeline.

mod chrome;
mod paje;

use super::links::{Link, links};
use super::{Activity, Lane, Segment, Story, finding_title, segment_label};
use crate::trace::{EventKind, Rank, Recording, Time};

/// A print is named by its start.
const LONGEST_NOTE: usize = 120;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Chrome,
    Paje,
}

impl Format {
    pub fn of_file(name: &str) -> Option<Self> {
        let (_, ending) = name.rsplit_once('.')?;
        let mut formats = [Format::Chrome, Format::Paje].into_iter();
        formats.find(|format| ending.eq_ignore_ascii_case(format.extension()))
    }

    pub fn extension(self) -> &'static str {
        match self {
            Format::Chrome => "json",
            Format::Paje => "paje",
        }
    }
}

pub struct TraceFile<'a> {
    recording: &'a Recording,
    lanes: &'a [Lane],
    links: Vec<Link>,
    entries: Vec<(Time, Entry)>,
}

/// Its numbers are indexes of events, lanes with their segments, links and prints.
#[derive(Clone, Copy)]
enum Entry {
    Call { event: u32, until: Time },
    Return(Rank),
    Begin { lane: u32, segment: u32 },
    End { lane: u32 },
    Departure(u32),
    Arrival(u32),
    Note { event: u32 },
}

impl<'a> TraceFile<'a> {
    pub async fn new(recording: &'a Recording, story: &'a Story) -> Self {
        let mut file = TraceFile {
            recording,
            lanes: &story.lanes,
            links: links(recording).await,
            entries: Vec::new(),
        };
        let end = file.end();
        let mut entries = calls_and_notes(recording, end);
        for (lane, Lane { segments, .. }) in (0..).zip(file.lanes) {
            for (segment, Segment { start, end: to, .. }) in (0..).zip(segments) {
                entries.push((end.min(*start), Entry::Begin { lane, segment }));
                entries.push((end.min(*to), Entry::End { lane }));
            }
        }
        let links = || (0..).zip(&file.links);
        entries.extend(links().map(|(index, link)| (link.start, Entry::Departure(index))));
        entries.extend(links().map(|(index, link)| (link.end, Entry::Arrival(index))));
        // A stable sort, which only has to merge: each lane is in order already.
        entries.sort_by_key(|(time, _)| *time);
        file.entries = entries;
        file
    }

    /// The file's text, in small pieces.
    pub fn text(&self, format: Format) -> Box<dyn Iterator<Item = String> + '_> {
        match format {
            Format::Chrome => Box::new(chrome::text(self)),
            Format::Paje => Box::new(paje::text(self)),
        }
    }

    /// Where whatever never ended is cut off.
    fn end(&self) -> Time {
        match self.recording.events.last() {
            Some(last) if self.recording.events_cut => last.time,
            _ => self.recording.time,
        }
    }

    fn lane_name(lane: &Lane) -> &str {
        (lane.signal.as_ref()).map_or("activity", |signal| &signal.name)
    }

    /// A segment with its label.
    fn segment(&self, lane: u32, segment: u32) -> (Segment, String) {
        let lane = &self.lanes[lane as usize];
        let segment = lane.segments[segment as usize];
        let label = match &lane.signal {
            Some(signal) if !signal.is_engine => Some(format!("{} is up", signal.name)),
            _ => segment_label(self.recording, &segment).into_iter().next(),
        };
        let label = label.unwrap_or_else(|| activity_name(segment.activity()).to_owned());
        (segment, label)
    }

    /// The function that an event calls, what it prints, or what it finds.
    fn name_of(&self, event: u32) -> String {
        let (recording, event) = (self.recording, &self.recording.events.at(event as usize));
        match event.kind {
            EventKind::Call { function } => recording.names.text(function).to_owned(),
            EventKind::Finding(kind) => finding_title(kind).to_owned(),
            _ => {
                let found = (recording.output).binary_search_by_key(&event.turn, |p| p.turn);
                let bytes = found.map_or(&[][..], |index| &recording.output[index].bytes);
                let text = String::from_utf8_lossy(bytes);
                let start = text.trim().chars().take(LONGEST_NOTE);
                "print: ".chars().chain(start).collect()
            }
        }
    }
}

fn activity_name(activity: Activity) -> &'static str {
    match activity {
        Activity::Compute => "compute",
        Activity::Wait => "wait",
        Activity::Write => "write",
        Activity::Read => "read",
        Activity::Control => "control",
    }
}

/// A callback's calls lie within the call that runs it. A call that never returns lasts to `end`.
fn calls_and_notes(recording: &Recording, end: Time) -> Vec<(Time, Entry)> {
    let mut entries = Vec::new();
    let mut open = vec![Vec::new(); recording.chip.cores()];
    for (index, event) in (0..).zip(&recording.events) {
        let calls = &mut open[event.core.index()];
        let entry = match event.kind {
            EventKind::Call { .. } => {
                calls.push(entries.len());
                Entry::Call {
                    event: index,
                    until: end,
                }
            }
            EventKind::Return { .. } => {
                let call = calls.pop().map(|call| &mut entries[call]);
                let Some((_, Entry::Call { until, .. })) = call else {
                    continue;
                };
                *until = event.time;
                Entry::Return(event.core)
            }
            EventKind::Print | EventKind::Finding(_) => Entry::Note { event: index },
            _ => continue,
        };
        entries.push((event.time, entry));
    }
    for (core, calls) in Rank::all(open.len()).zip(open) {
        entries.extend(calls.iter().map(|_| (end, Entry::Return(core))));
    }
    entries
}
