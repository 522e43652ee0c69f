//! The lab against its targets, with each peer measured beside it.

use std::process::Command;

use crate::command_line::{finish, on};
use crate::page::Page;
use crate::program::Program;
use crate::table::{Cells, Table, duration, figure, size, verdict};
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

/// Says whether every row could be measured.
pub fn print() -> bool {
    let mut table = Table::new(&["Work", "Underpass", "Peer", "Ratio", "Target", "Verdict"]);
    on_the_command_line(&mut table);
    let mut page = Page::open();
    running(&mut table, &mut page);
    playing(&mut table, &mut page);
    table.row("Page: first load, Brotli", || {
        within(page.ask(&["firstLoad"]), 1.0, size)
    });
    table.complete
}

fn on_the_command_line(table: &mut Table) {
    for pattern in PATTERNS {
        for ranks in RANKS {
            table.row(&format!("MPI {pattern}, {ranks} ranks"), || {
                let program = mpi(pattern, MESSAGES, ranks);
                let (lab, peer) = race(&program, peers::smpicc(&program)?.1)?;
                Ok(against(lab, "smpirun", peer, 4.0))
            });
        }
    }
    for kernel in KERNELS {
        table.row(&format!("C {kernel}"), || {
            let source = format!("compute/{kernel}.c");
            let program = Program::new(&[&source], &[("SCALE", 100)], "cluster", 1);
            let (lab, peer) = race(&program, peers::gcc(&program)?)?;
            Ok(against(lab, "gcc -O0", peer, 0.1))
        });
    }
}

fn running(table: &mut Table, page: &mut Page) {
    for (pattern, ranks) in PATTERNS.into_iter().zip([2, 16, 16, 64]) {
        let name = format!("Page: MPI {pattern}, {ranks} ranks, recorded");
        table.row(&name, || {
            recorded(page, &mpi(pattern, MESSAGES_IN_THE_PAGE, ranks))
        });
    }
    table.row("Page: Run to a lesson's first step", || first_step(page));
    table.row("Page: live round trip, 32 B", || {
        round_trip(page, 32, 20_000, 20.0)
    });
    table.row("Page: live round trip, 64 KiB", || {
        round_trip(page, 65_536, 2000, 8.0)
    });
    for (name, pattern) in [
        ("12 messages", "ring"),
        ("a gather from any source", "gather"),
    ] {
        table.row(&format!("Page: check {name}, 4 ranks"), || {
            let seconds = page.load(&mpi(pattern, 12, 4), &[])?.ask(&["check"]);
            within(seconds, 1.0, duration)
        });
    }
}

/// The later rows use the run that the first makes.
fn playing(table: &mut Table, page: &mut Page) {
    let name = |what| format!("Page: a million events on 48 cores, {what}");
    table.row(&name("memory"), || {
        let sizes = [("MESSAGES", 48 * 1000), ("AT_ONCE", 1)];
        let program = Program::new(&["interfaces/ircce.c"], &sizes, "scc", 48);
        let before = page.load(&program, &[])?.ask(&["memory"])?;
        page.ask(&["run"])?;
        let millions = page.ask(&["events"])? / 1e6;
        if millions < 1.0 {
            return Err(format!("only {millions} million events"));
        }
        within(Ok((page.ask(&["memory"])? - before) / millions), 64.0, size)
    });
    table.row(&name("a seek"), || {
        within(page.ask(&["seek"]), 0.05, duration)
    });
    table.row(&name("a frame"), || {
        within(page.ask(&["frame"]), 0.008, duration)
    });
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
