//! The Pajé format, for ViTE and `pj_dump`. Cores and their lanes are containers; times are seconds.

use std::collections::HashSet;

use itertools::Itertools;

use super::{Entry, TraceFile};
use crate::analysis::Activity;
use crate::trace::{Rank, Time};

/// The kinds of line that the file uses, each with its fields.
#[derive(Clone, Copy, Debug, strum::VariantArray)]
enum Line {
    DefineContainerType,
    DefineStateType,
    DefineEventType,
    DefineLinkType,
    DefineEntityValue,
    CreateContainer,
    DestroyContainer,
    PushState,
    PopState,
    NewEvent,
    StartLink,
    EndLink,
}

impl Line {
    fn fields(self) -> &'static str {
        match self {
            Line::DefineContainerType | Line::DefineStateType | Line::DefineEventType => {
                "Alias Type Name"
            }
            Line::DefineLinkType => "Alias Type StartContainerType EndContainerType Name",
            Line::DefineEntityValue => "Type Name Color",
            Line::CreateContainer => "Time Alias Type Container Name",
            Line::DestroyContainer => "Time Type Name",
            Line::PushState | Line::NewEvent => "Time Type Container Value",
            Line::PopState => "Time Type Container",
            Line::StartLink => "Time Type Container Value StartContainer Key Size",
            Line::EndLink => "Time Type Container Value EndContainer Key",
        }
    }

    fn definition(self) -> String {
        let field = |name| match name {
            "Time" => "% Time date".to_owned(),
            "Color" => "% Color color".to_owned(),
            "Size" => "% Size int".to_owned(),
            _ => format!("% {name} string"),
        };
        let fields = self.fields().split(' ').map(field).join("\n");
        format!(
            "%EventDef Paje{self:?} {}\n{fields}\n%EndEventDef\n",
            self as u8
        )
    }

    fn with(self, fields: &str) -> String {
        format!("{} {fields}\n", self as u8)
    }

    fn at(self, time: Time, fields: &str) -> String {
        let (seconds, nanos) = (time.nanos() / 1_000_000_000, time.nanos() % 1_000_000_000);
        format!("{} {seconds}.{nanos:09} {fields}\n", self as u8)
    }
}

const TYPES: [(Line, &str); 7] = [
    (Line::DefineContainerType, "R 0 Run"),
    (Line::DefineContainerType, "C R Core"),
    (Line::DefineContainerType, "L C Lane"),
    (Line::DefineStateType, "F C Call"),
    (Line::DefineStateType, "A L Activity"),
    (Line::DefineEventType, "N C Note"),
    (Line::DefineLinkType, "M R C C Link"),
];

pub(super) fn text<'a>(file: &'a TraceFile) -> impl Iterator<Item = String> + 'a {
    let chip = &file.recording.chip;
    // Each with its alias, type, parent and name.
    let mut containers = vec![("r".to_owned(), "R", "0".to_owned(), "Run".to_owned())];
    for core in Rank::all(chip.cores()) {
        containers.push((format!("c{core}"), "C", "r".to_owned(), chip.title_of(core)));
    }
    for (index, lane) in file.lanes.iter().enumerate() {
        let name = format!(
            "{}: {}",
            chip.title_of(lane.core),
            TraceFile::lane_name(lane)
        );
        containers.push((format!("l{index}"), "L", format!("c{}", lane.core), name));
    }
    let created = containers.iter().map(|(alias, kind, parent, name)| {
        let fields = format!("{alias} {kind} {parent} {}", quoted(name));
        Line::CreateContainer.at(Time::ZERO, &fields)
    });
    let lines = <Line as strum::VariantArray>::VARIANTS.iter();
    let head: String = (lines.map(|line| line.definition()))
        .chain(TYPES.map(|(line, fields)| line.with(fields)))
        .chain(created)
        .collect();
    let destroyed = containers
        .into_iter()
        .rev()
        .map(|(alias, kind, ..)| Line::DestroyContainer.at(file.end(), &format!("{kind} {alias}")));
    let mut values = Values::default();
    let entries = file.entries.iter();
    std::iter::once(head)
        .chain(entries.map(move |&(time, entry)| lines_of(file, &mut values, time, entry)))
        .chain(destroyed)
}

fn lines_of(file: &TraceFile, values: &mut Values, time: Time, entry: Entry) -> String {
    let mut valued = |line: Line, kind, container: String, name: &str, activity, rest: &str| {
        let name = quoted(name);
        values.define(kind, &name, activity)
            + &line.at(time, &format!("{kind} {container} {name}{rest}"))
    };
    match entry {
        Entry::Call { event, .. } | Entry::Note { event } => {
            let (line, kind, activity) = match entry {
                Entry::Call { .. } => (Line::PushState, 'F', Activity::Write),
                _ => (Line::NewEvent, 'N', Activity::Compute),
            };
            let core = format!("c{}", file.recording.events.at(event as usize).core);
            valued(line, kind, core, &file.name_of(event), activity, "")
        }
        Entry::Return(core) => Line::PopState.at(time, &format!("F c{core}")),
        Entry::Begin { lane, segment } => {
            let (segment, label) = file.segment(lane, segment);
            let lane = format!("l{lane}");
            valued(Line::PushState, 'A', lane, &label, segment.activity(), "")
        }
        Entry::End { lane } => Line::PopState.at(time, &format!("A l{lane}")),
        Entry::Departure(key) | Entry::Arrival(key) => {
            let link = file.links[key as usize];
            let (line, rest) = match entry {
                Entry::Departure(_) => (
                    Line::StartLink,
                    format!(" c{} {key} {}", link.from, link.bytes),
                ),
                _ => (Line::EndLink, format!(" c{} {key}", link.to)),
            };
            let (run, name) = ("r".to_owned(), link.kind.to_string());
            valued(line, 'M', run, &name, Activity::Control, &rest)
        }
    }
}

/// The values that have been given a colour.
#[derive(Default)]
struct Values(HashSet<(char, String)>);

impl Values {
    /// Empty from the second time on.
    fn define(&mut self, kind: char, name: &str, activity: Activity) -> String {
        let colour = match activity {
            Activity::Compute => "0.79 0.64 0.15",
            Activity::Wait => "0.83 0.82 0.78",
            Activity::Write => "0.04 0.39 0.66",
            Activity::Read => "0.0 0.47 0.35",
            Activity::Control => "0.54 0.29 0.62",
        };
        match self.0.insert((kind, name.to_owned())) {
            true => Line::DefineEntityValue.with(&format!("{kind} {name} \"{colour}\"")),
            false => String::new(),
        }
    }
}

/// The format has no escapes.
fn quoted(text: &str) -> String {
    let plain = text.replace('"', "'").replace(char::is_control, " ");
    format!("\"{plain}\"")
}
