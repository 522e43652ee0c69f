//! Each core's current line in the editor.

use std::collections::BTreeMap;

use crate::trace::{Rank, Site};
use crate::ui::Moment;
use crate::ui::editor::{LineMark, Tone};

/// At a finding, the lines that take part in it are marked as faults.
fn places(moment: &Moment) -> BTreeMap<Rank, (Site, Tone)> {
    let (scene, recording) = (&moment.scene, moment.recording());
    let mut places = BTreeMap::<Rank, (Site, Tone)>::new();
    for (rank, core) in Rank::all(scene.cores.len()).zip(&scene.cores) {
        if moment.is_actor(rank) {
            places.insert(rank, (core.site, Tone::Current));
        } else if !core.exited {
            places.insert(rank, (core.site, Tone::Core));
        }
    }
    if let Some(finding) = moment.run.story.finding_at(recording, scene.position) {
        let witnesses = finding
            .witnesses
            .iter()
            .map(|witness| (witness.core, witness.site));
        for (rank, site) in witnesses.chain([(finding.core, finding.site)]) {
            places.insert(rank, (site, Tone::Fault));
        }
    }
    places
}

/// The file of this step, or of its finding.
pub fn file_in_focus(moment: &Moment) -> Option<String> {
    let finding = moment
        .run
        .story
        .finding_at(moment.recording(), moment.scene.position);
    let core = finding
        .map(|finding| finding.core)
        .or(moment.scene.actor())?;
    moment
        .run
        .file_of(places(moment).get(&core)?.0)
        .map(str::to_owned)
}

pub fn of_cores(moment: &Moment, file: &str) -> Vec<LineMark> {
    let mut lines = BTreeMap::<u32, (Vec<Rank>, Tone)>::new();
    for (rank, (site, tone)) in places(moment) {
        if moment.run.file_of(site) == Some(file) {
            let (ranks, strongest) = lines.entry(site.line).or_insert((Vec::new(), tone));
            ranks.push(rank);
            if tone != Tone::Core {
                *strongest = tone;
            }
        }
    }
    let mark = |(line, (ranks, tone)): (u32, (Vec<Rank>, Tone))| LineMark {
        line,
        label: moment.run.names_of(&ranks),
        tone,
    };
    lines.into_iter().map(mark).collect()
}
