//! The lab against its targets, with each peer measured beside it.

use std::process::Command;

use crate::command_line::{finish, on};
use crate::page::Page;
use crate::program::Program;
use crate::table::{Table, duration, figure, size, verdict};
use crate::{Measured, best, peers};

const PATTERNS: [&str; 4] = ["ring", "farm", "halo", "alltoall"];
const RANKS: [u32; 3] = [2, 16, 64];
const MESSAGES: u32 = 100_000;
/// About a million events, which fits a recording.
const MESSAGES_IN_THE_PAGE: u32 = 20_000;
const KERNELS: [&str; 6] = [
    "matrices",
    "sieve",
    "recursion",
    "jacobi",
    "structs",
    "qsort",
];

type Cells = Measured<Vec<String>>;

/// Says whether every row could be measured.
pub fn print() -> bool {
    let mut table = Table::new(&["Work", "Underpass", "Peer", "Ratio", "Target", ""]);
    on_the_command_line(&mut table);
    let mut page = Page::open();
    running_in_the_page(&mut table, &mut page);
    playing(&mut table, &mut page);
    table.complete
}

fn on_the_command_line(table: &mut Table) {
    for (pattern, ranks) in PATTERNS
        .iter()
        .flat_map(|each| RANKS.map(|ranks| (each, ranks)))
    {
        let program = mpi(pattern, MESSAGES, ranks);
        let times = peers::smpicc(&program).and_then(|(_, peer)| race(&program, peer));
        let cells = times.map(|(lab, peer)| against(lab, "smpirun", peer, 4.0));
        table.row(&format!("MPI {pattern}, {ranks} ranks"), cells);
    }
    for kernel in KERNELS {
        let source = format!("compute/{kernel}.c");
        let program = Program::new(&[&source], &[("SCALE", 100)], "cluster", 1);
        let times = peers::gcc(&program).and_then(|peer| race(&program, peer));
        let cells = times.map(|(lab, peer)| against(lab, "gcc -O0", peer, 0.1));
        table.row(&format!("C {kernel}"), cells);
    }
}

fn running_in_the_page(table: &mut Table, page: &mut Page) {
    for (pattern, ranks) in PATTERNS.into_iter().zip([2, 16, 16, 64]) {
        let program = mpi(pattern, MESSAGES_IN_THE_PAGE, ranks);
        let name = format!("Page: MPI {pattern}, {ranks} ranks, recorded");
        table.row(&name, recorded(page, &program));
    }
    table.row("Page: Run to a lesson's first step", first_step(page));
    for (name, bytes, rounds, target) in [("32 B", 32, 20_000, 20.0), ("64 KiB", 65_536, 2000, 8.0)]
    {
        let name = format!("Page: live round trip, {name}");
        table.row(&name, round_trip(page, bytes, rounds, target));
    }
}

fn playing(table: &mut Table, page: &mut Page) {
    let sizes = [("MESSAGES", 48 * 1100), ("AT_ONCE", 1)];
    let program = Program::new(&["interfaces/ircce.c"], &sizes, "scc", 48);
    let memory = page.load(&program, &[]).and_then(|page| {
        let before = page.ask(&["memory"])?;
        page.ask(&["run"])?;
        match page.ask(&["events"])? / 1e6 {
            millions @ 1.0.. => Ok((page.ask(&["memory"])? - before) / millions),
            millions => Err(format!("only {millions} million events")),
        }
    });
    let name = "Page: memory for a million events";
    table.row(name, within(memory, 64.0, size));
    let name = "Page: a seek in a million events";
    table.row(name, within(page.ask(&["seek"]), 0.05, duration));
    let name = "Page: a frame, playing 48 cores";
    table.row(name, within(page.ask(&["frame"]), 0.008, duration));
}

fn mpi(pattern: &str, messages: u32, ranks: u32) -> Program {
    let source = format!("mpi/{pattern}.c");
    Program::new(&[&source], &[("MESSAGES", messages)], "cluster", ranks)
}

/// The lab's seconds and the peer's. Both must print the same.
fn race(program: &Program, mut peer: Command) -> Measured<(f64, f64)> {
    let mut printed = None;
    let mut time = |command: &mut Command| {
        best(|| {
            let run = finish(command)?;
            match printed.get_or_insert_with(|| run.stdout.clone()) {
                first if *first == run.stdout => Ok(run.seconds),
                first => Err(format!("one prints {first} and the other {}", run.stdout)),
            }
        })
    };
    Ok((time(&mut on(program, "run"))?, time(&mut peer)?))
}

fn recorded(page: &mut Page, program: &Program) -> Cells {
    let (_, mut peer) = peers::smpicc(program)?;
    let peer = best(|| Ok(finish(&mut peer)?.seconds))?;
    let lab = page.load(program, &[])?.run()?;
    Ok(against(lab, "smpirun", peer, 2.0))
}

fn first_step(page: &mut Page) -> Cells {
    let source = "../../lessons/first-mpi/solution.c";
    let program = Program::new(&[source], &[], "cluster", 4);
    let peer = best(|| {
        let (compiling, mut run) = peers::smpicc(&program)?;
        Ok(compiling + finish(&mut run)?.seconds)
    })?;
    page.load(&program, &[])?;
    // A worker keeps its last build, so each run is of a new text.
    let lab = best(|| page.ask(&["edit"]).and_then(|_| page.ask(&["run"])))?;
    Ok(against(lab, "smpicc and smpirun", peer, 2.0))
}

fn round_trip(page: &mut Page, bytes: u32, rounds: u32, target: f64) -> Cells {
    let sizes = [("BYTES", bytes), ("ROUNDS", rounds)];
    let program = Program::new(&["ping_pong.c"], &sizes, "scc", 2);
    let unrecorded = ["Order", "live", "Event limit", "1"];
    let lab = page.load(&program, &unrecorded)?.run()? / f64::from(rounds);
    let peer = best(|| page.ask(&["postMessage", &bytes.to_string(), "2000"]))?;
    Ok(against(lab, "postMessage", peer, target))
}

/// `target` is the least speed-up that will do.
fn against(lab: f64, name: &str, peer: f64, target: f64) -> Vec<String> {
    let ratio = |speedup: f64| match speedup {
        1.0.. => format!("{}× faster", figure(speedup).trim_end_matches(".0")),
        _ => format!("{}× slower", figure(1.0 / speedup).trim_end_matches(".0")),
    };
    vec![
        duration(lab),
        format!("{name}: {}", duration(peer)),
        ratio(peer / lab),
        ratio(target),
        verdict(peer / lab >= target),
    ]
}

fn within(value: Measured, most: f64, show: fn(f64) -> String) -> Cells {
    let (value, none) = (value?, String::new);
    Ok(vec![
        show(value),
        none(),
        none(),
        show(most),
        verdict(value <= most),
    ])
}
