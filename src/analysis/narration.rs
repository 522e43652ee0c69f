//! One sentence a step. Steps that every machine has are told here, the rest by their layer.

use itertools::Itertools;

use super::depth::CROWD;
use super::sentence::{code, sentence, strong};
use super::{
    ChipScene, Layer, Scene, Sentence, Story, cell, cluster, mpi, multicast, nmad, onesided, scc,
};
use crate::trace::{Chip, Event, EventKind, Finding, FindingKind, Printed, Rank, Recording};

/// More of a print than this would not fit beside the rest of its sentence.
const QUOTED_CHARACTERS: usize = 70;

pub(super) fn narrate(story: &Story, recording: &Recording, scene: &Scene) -> Sentence {
    let Some(event) = &scene.event else {
        return opening(recording);
    };
    let is_mpi = story.layers[0] == Layer::Mpi;
    let core = &match is_mpi {
        true => format!("Rank {}", event.core),
        false => recording.chip.title_of(event.core),
    };
    match event.kind {
        EventKind::Print => print(core, story.output.at(recording, scene.position)),
        EventKind::Finding(kind) => finding(kind, story.finding_at(recording, scene.position)),
        EventKind::Exit { status } => exit(core, event, status, scene),
        EventKind::Multicast(kind) => {
            multicast::narrate(recording, &story.multicasts, scene, event, kind)
        }
        EventKind::OneSided(kind) => {
            onesided::narrate(recording, &story.accesses, scene, event, kind)
        }
        _ => in_its_layer(story, recording, scene, event).then(company(
            &recording.chip,
            event,
            scene,
            is_mpi,
        )),
    }
}

fn in_its_layer(story: &Story, recording: &Recording, scene: &Scene, event: &Event) -> Sentence {
    let layer = match event.kind {
        EventKind::Call { function } | EventKind::Return { function, .. } => {
            Layer::of_function(recording.names.text(function))
        }
        kind => Layer::of(&kind).unwrap_or(Layer::Chip),
    };
    match (layer, &scene.chip) {
        (Layer::Mpi, _) => mpi::narrate(&story.traffic, recording, scene, event),
        (Layer::Packets | Layer::OneSided | Layer::Multicast, _) => {
            nmad::narrate(recording, scene, event)
        }
        (Layer::Chip, ChipScene::Scc(chip)) => scc::narrate(recording, scene, chip, event),
        (Layer::Chip, ChipScene::Cell(chip)) => cell::narrate(recording, scene, chip, event),
        (Layer::Chip, ChipScene::Cluster(chip)) => cluster::narrate(recording, chip, event),
    }
}

/// One step can stand for the same call on many cores.
fn company(chip: &Chip, event: &Event, scene: &Scene, is_mpi: bool) -> Sentence {
    let EventKind::Call { function } = event.kind else {
        return Sentence::default();
    };
    let alike = |&rank: &Rank| {
        let core = scene.core(rank);
        rank != event.core && (core.call, core.site) == (Some(function), event.site)
    };
    let others = Rank::all(scene.cores.len()).filter(alike).collect_vec();
    match others.len() + 1 {
        ..CROWD => Sentence::default(),
        // The sentence has named this rank's own peer, so the others do not do just the same.
        _ if is_mpi => sentence![format!(
            " {} other ranks are in the same call.",
            others.len()
        )],
        _ => sentence![format!(
            " So do {}.",
            core_list(&others).replace("cores", chip.plural())
        )],
    }
}

fn opening(recording: &Recording) -> Sentence {
    if recording.events.is_empty() {
        return sentence!["No core called the library or printed, so this run has no steps."];
    }
    let (chip, plural) = (&recording.chip, recording.chip.plural());
    let cores = match chip.cores() {
        1 => format!("{} is about to start the", chip.title_of(Rank(0))),
        2 => format!("Both {plural} are about to start the same"),
        count => format!("All {count} {plural} are about to start the same"),
    };
    sentence![
        format!("{cores} program. Press "),
        strong("Step"),
        " to see what happens first."
    ]
}

fn print(core: &str, printed: Option<&Printed>) -> Sentence {
    let text = String::from_utf8_lossy(printed.map_or(&[], |printed| &printed.bytes));
    let mut characters = text.trim().chars();
    let mut quote: String = characters.by_ref().take(QUOTED_CHARACTERS).collect();
    if quote.is_empty() {
        return sentence![format!("{core} prints blank space.")];
    }
    if characters.next().is_some() {
        quote.push('…');
    }
    sentence![format!("{core} prints: "), code(quote)]
}

fn finding(kind: FindingKind, finding: Option<&Finding>) -> Sentence {
    let message = finding.map_or("", |finding| &finding.message);
    sentence![strong(format!("{}. ", finding_title(kind)))].then(Sentence::with_backticks(message))
}

fn exit(core: &str, event: &Event, status: i32, scene: &Scene) -> Sentence {
    if status != 0 {
        return sentence![format!(
            "{core} ends with status {status}, which reports a failure."
        )];
    }
    if scene.cores.iter().all(|core| core.exited) {
        return sentence![
            format!("{core} is the last to reach the end of its program: "),
            strong(format!("the run is over after {}", event.time)),
            "."
        ];
    }
    sentence![format!("{core} reaches the end of its program.")]
}

pub fn finding_title(kind: FindingKind) -> &'static str {
    match kind {
        FindingKind::Deadlock => "Deadlock",
        FindingKind::Race => "Race",
        FindingKind::BufferInUse => "Buffer in use",
        FindingKind::Truncation => "Truncation",
        FindingKind::Mismatch => "Mismatch",
        FindingKind::Leak => "Leak",
        FindingKind::BadArgument => "Bad argument",
        FindingKind::DmaFault => "DMA fault",
        FindingKind::MemoryError => "Memory error",
        FindingKind::ProgramFailed => "Program failed",
    }
}

/// Names ascending ranks briefly: `core 3`, `cores 0–2, 7`, or `12 cores` if they are scattered.
pub fn core_list(ranks: &[Rank]) -> String {
    let runs: Vec<_> = ranks.chunk_by(|a, b| a.0 + 1 == b.0).collect();
    let name = |run: &&[Rank]| match run {
        [first, _, .., last] => format!("{first}–{last}"),
        _ => run.iter().join(", "),
    };
    match (ranks, runs.len()) {
        ([only], _) => format!("core {only}"),
        (_, ..=2) => format!("cores {}", runs.iter().map(name).join(", ")),
        _ => format!("{} cores", ranks.len()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_list_of_cores_stays_short() {
        let list = |ranks: &[u8]| core_list(&ranks.iter().copied().map(Rank).collect_vec());
        assert_eq!(list(&[3]), "core 3");
        assert_eq!(list(&[0, 1]), "cores 0, 1");
        assert_eq!(list(&[0, 1, 2, 7]), "cores 0–2, 7");
        assert_eq!(list(&[0, 2, 4, 6]), "4 cores");
    }
}
