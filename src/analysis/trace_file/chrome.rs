//! Chrome's trace event format, which Perfetto opens. A core is a process, and a row a thread.

use std::fmt;

use serde_json::Value;

use super::{Entry, TraceFile, activity_name};
use crate::trace::{Bytes, Rank, Time};

pub(super) fn text<'a>(file: &'a TraceFile) -> impl Iterator<Item = String> + 'a {
    let chip = &file.recording.chip;
    let cores = Rank::all(chip.cores()).map(move |core| {
        let row = Row::calls(core);
        row.named("process", &chip.title_of(core), core.index()) + &row.named("thread", "calls", 0)
    });
    let lanes = file.lanes.iter().enumerate().map(|(index, lane)| {
        Row::lane(file, index as u32).named("thread", TraceFile::lane_name(lane), index + 1)
    });
    // The list opens with an item of its own, so that every other can start with its comma.
    let head = r#"{"displayTimeUnit":"ns","traceEvents":[
{"ph":"M","name":"process_labels","pid":1,"tid":1,"args":{"labels":"modelled by Underpass"}}"#;
    std::iter::once(head.to_owned())
        .chain(cores)
        .chain(lanes)
        .chain((file.entries.iter()).filter_map(|&(time, entry)| items(file, time, entry)))
        .chain(std::iter::once("\n]}\n".to_owned()))
}

fn items(file: &TraceFile, time: Time, entry: Entry) -> Option<String> {
    let step = |event: u32| {
        let found = &file.recording.events.at(event as usize);
        let args = format!(r#""step":{},"line":{}"#, event + 1, found.site.line);
        (Row::calls(found.core), file.name_of(event), args)
    };
    Some(match entry {
        Entry::Call { event, until } => {
            let (row, name, args) = step(event);
            row.slice(&name, "call", time, until, &args)
        }
        Entry::Note { event } => {
            let (row, name, args) = step(event);
            let rest = format!(r#""s":"t","args":{{{args}}}"#);
            row.item("i", &name, "note", time, &rest)
        }
        Entry::Begin { lane, segment } => {
            let (segment, label) = file.segment(lane, segment);
            let (category, until) = (
                activity_name(segment.activity()),
                segment.end.min(file.end()),
            );
            Row::lane(file, lane).slice(&label, category, time, until, "")
        }
        // An arrow needs a slice at each end, and a message may move while its core is in no call.
        Entry::Departure(index) | Entry::Arrival(index) => {
            let link = file.links[index as usize];
            let (phase, core, way, peer) = match entry {
                Entry::Departure(_) => ("s", link.from, "to", link.to),
                _ => ("f", link.to, "from", link.from),
            };
            let (row, kind) = (Row::calls(core), link.kind.to_string());
            let peer = file.recording.chip.name_of(peer);
            let name = format!("{} {way} {peer}", Bytes(link.bytes));
            let args = format!(r#""bytes":{}"#, link.bytes);
            let flow = format!(r#""id":{},"bp":"e""#, index + 1);
            row.slice(&name, &kind, time, time, &args) + &row.item(phase, &kind, &kind, time, &flow)
        }
        Entry::Return(_) | Entry::End { .. } => return None,
    })
}

/// Both numbers start at 1, since viewers take 0 for the kernel's idle task.
#[derive(Clone, Copy)]
struct Row {
    pid: usize,
    tid: usize,
}

impl Row {
    fn calls(core: Rank) -> Self {
        let pid = core.index() + 1;
        Row { pid, tid: pid }
    }

    fn lane(file: &TraceFile, lane: u32) -> Self {
        Row {
            tid: file.recording.chip.cores() + 1 + lane as usize,
            ..Row::calls(file.lanes[lane as usize].core)
        }
    }

    fn named(self, what: &str, name: &str, place: usize) -> String {
        let (Row { pid, tid }, name) = (self, Value::from(name));
        let start = format!(",\n{{\"ph\":\"M\",\"pid\":{pid},\"tid\":{tid},\"name\":\"{what}");
        format!(
            r#"{start}_name","args":{{"name":{name}}}}}{start}_sort_index","args":{{"sort_index":{place}}}}}"#
        )
    }

    fn slice(self, name: &str, category: &str, from: Time, to: Time, args: &str) -> String {
        let length = Micros(to.nanos().saturating_sub(from.nanos()));
        let rest = format!(r#""dur":{length},"args":{{{args}}}"#);
        self.item("X", name, category, from, &rest)
    }

    fn item(self, phase: &str, name: &str, category: &str, time: Time, rest: &str) -> String {
        let (Row { pid, tid }, name, ts) = (self, Value::from(name), Micros(time.nanos()));
        format!(
            ",\n{{\"ph\":\"{phase}\",\"name\":{name},\"cat\":\"{category}\",\"pid\":{pid},\"tid\":{tid},\"ts\":{ts},{rest}}}"
        )
    }
}

/// Whole nanoseconds, written as microseconds: rounding must not make neighbours overlap.
struct Micros(u64);

impl fmt::Display for Micros {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}.{:03}", self.0 / 1000, self.0 % 1000)
    }
}
