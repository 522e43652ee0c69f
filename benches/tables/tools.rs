//! The tools that work on runs, at one size and at ten times that.

use crate::command_line::{cost, on, underpass};
use crate::page::Page;
use crate::program::{Program, scratch};
use crate::table::Table;
use crate::wide::{EVERY_MACHINE, growth};

const EXPORTS: [(&str, &str); 3] = [
    ("--events", "events.jsonl"),
    ("--trace", "trace.json"),
    ("--trace", "trace.paje"),
];

/// Says whether every row could be measured.
pub fn print(page: &mut Page) -> bool {
    let mut table = Table::new(&["Work", "1×", "10×", "Linear"]);
    for &machine in EVERY_MACHINE {
        let ring = |messages| Program::new(&["mpi/ring.c"], &[("MESSAGES", messages)], machine, 4);
        table.row(&format!("Native: check 1,000 messages, {machine}"), || {
            growth([1000, 10_000], |messages| {
                cost(&on(&ring(messages), "check"))
            })
        });
        for (option, file) in EXPORTS {
            table.row(
                &format!("Native: 1,000 messages as {file}, {machine}"),
                || {
                    growth([1000, 10_000], |messages| {
                        cost(
                            on(&ring(messages), "run")
                                .arg(option)
                                .arg(scratch().join(file)),
                        )
                    })
                },
            );
        }
        let mut in_the_page = |messages, words: &[&str]| {
            let page = page.load(&ring(messages), &[])?;
            page.ask(&["run"])?;
            Ok([page.ask(words)?, page.ask(&["memory"])?])
        };
        table.row(&format!("Page: check 1,000 messages, {machine}"), || {
            growth([1000, 10_000], |messages| in_the_page(messages, &["check"]))
        });
        // The page refuses the trace of a much longer run.
        table.row(
            &format!("Page: 200 messages as trace.json, {machine}"),
            || growth([200, 2000], |messages| in_the_page(messages, &["trace"])),
        );
        table.row(&format!("Page: sweep 4 runs, {machine}"), || {
            growth(["4", "40"], |runs| {
                in_the_page(40, &["sweep", "MESSAGES", runs])
            })
        });
    }
    for lesson in ["handshake", "envelope", "first-mpi"] {
        table.row(&format!("Native: grade 4 solutions of `{lesson}`"), || {
            growth([4, 40], |files| {
                let solutions = vec![format!("lessons/{lesson}/solution.c"); files];
                cost(underpass("grade").arg(lesson).args(solutions))
            })
        });
    }
    table.complete
}
