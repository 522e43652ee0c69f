//! Each core's current line in the editor.

use std::collections::BTreeMap;

use crate::analysis::core_list;
use crate::trace::{Rank, Site};
use crate::ui::Moment;
use crate::ui::editor::{LineMark, Tone};

/// At a finding, the lines that take part in it are marked as faults.
pub fn of_cores(moment: &Moment) -> Vec<LineMark> {
    let (scene, recording) = (&moment.scene, moment.recording());
    let mut places = BTreeMap::<Rank, (Site, Tone)>::new();
    for (rank, core) in Rank::all(scene.cores.len()).zip(&scene.cores) {
        if scene.actor() == Some(rank) {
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

    let program = &moment.run.job.files[0].name;
    let mut lines = BTreeMap::<u32, (Vec<Rank>, Tone)>::new();
    for (rank, (site, tone)) in places {
        if site.line > 0 && recording.files.get(usize::from(site.file)) == Some(program) {
            let (ranks, strongest) = lines.entry(site.line).or_insert((Vec::new(), tone));
            ranks.push(rank);
            if tone != Tone::Core {
                *strongest = tone;
            }
        }
    }
    let mark = |(line, (ranks, tone)): (u32, (Vec<Rank>, Tone))| LineMark {
        line,
        label: match (&recording.chip, &ranks[..]) {
            (chip, &[only]) => chip.name_of(only),
            (chip, _) => core_list(&ranks).replace("cores", chip.plural()),
        },
        tone,
    };
    lines.into_iter().map(mark).collect()
}
