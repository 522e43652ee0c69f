//! The lines and kinds of event at which Play stops.

use std::collections::BTreeSet;
use std::rc::Rc;

use itertools::Itertools;
use yew::Callback;

use crate::analysis::{Breakpoint, Happening, breaks};
use crate::trace::Site;
use crate::ui::{Moment, ShownRun};

/// Each a file's name and a line of it.
pub type Lines = Rc<BTreeSet<(String, u32)>>;

#[derive(Default)]
pub struct Breakpoints {
    pub lines: Lines,
    pub kinds: BTreeSet<Happening>,
    /// The latest question about the run on the stage, and its answer.
    stops: (Vec<Breakpoint>, Vec<usize>),
}

/// What the editors need to show breakpoints, and to change those of a file.
#[derive(Clone, PartialEq)]
pub struct Gutter {
    pub lines: Lines,
    pub on_change: Callback<(String, Vec<u32>)>,
}

pub fn lines_in(lines: &Lines, file: &str) -> Vec<u32> {
    let own = lines.iter().filter(|(name, _)| name == file);
    own.map(|&(_, line)| line).collect()
}

/// Absent for a file that the run did not have.
pub fn on_line(run: &ShownRun, (file, line): &(String, u32)) -> Option<Breakpoint> {
    let file = run.recording().files.iter().position(|name| name == file)?;
    Some(Breakpoint::Line(Site {
        file: file as u16,
        line: *line,
    }))
}

impl Gutter {
    pub fn lines_in(&self, file: &str) -> Vec<u32> {
        lines_in(&self.lines, file)
    }
}

impl Breakpoints {
    pub fn set_lines(&mut self, file: &str, lines: Vec<u32>) {
        let all = Rc::make_mut(&mut self.lines);
        all.retain(|(name, _)| name != file);
        all.extend(lines.into_iter().map(|line| (file.to_owned(), line)));
    }

    pub fn toggle_line_of(&mut self, moment: &Moment) {
        let site = moment
            .scene
            .event
            .map(|event| event.site)
            .unwrap_or_default();
        if let Some(file) = moment.run.file_of(site) {
            toggle(Rc::make_mut(&mut self.lines), (file.to_owned(), site.line));
        }
    }

    pub fn toggle_kind(&mut self, kind: Happening) {
        toggle(&mut self.kinds, kind);
    }

    pub fn forget_run(&mut self) {
        self.stops = Default::default();
    }

    /// The positions at which `run` stops, in order. Lines mean nothing once it has been `edited`.
    pub fn stops(&mut self, run: &ShownRun, edited: bool) -> &[usize] {
        let lines = self.lines.iter().filter(|_| !edited);
        let wanted = (lines.filter_map(|line| on_line(run, line)))
            .chain(self.kinds.iter().copied().map(Breakpoint::Kind))
            .collect_vec();
        if wanted != self.stops.0 {
            let positions = breaks(run.recording(), &wanted).into_iter().kmerge();
            self.stops = (wanted, positions.collect());
        }
        &self.stops.1
    }
}

fn toggle<T: Ord>(set: &mut BTreeSet<T>, item: T) {
    if !set.remove(&item) {
        set.insert(item);
    }
}
