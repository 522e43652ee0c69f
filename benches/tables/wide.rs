//! Every interface on every machine, and what ten times as much of each thing costs.

use crate::Measured;
use crate::command_line::{cost, on};
use crate::page::Page;
use crate::program::Program;
use crate::table::{Cells, Table, duration, figure, size, verdict};

/// Growth by ten, and by half as much again for caches, logarithms and noise.
const LINEAR: f64 = 15.0;

pub const EVERY_MACHINE: &[&str] = &["cluster", "scc", "cell"];
const INTERFACES: [(&str, &[&str], &[&str]); 6] = [
    ("iRCCE", &["interfaces/ircce.c"], &["scc"]),
    ("MOC", &["interfaces/moc.c"], &["cell"]),
    (
        "Send/receive",
        &["interfaces/node.h", "interfaces/sendrecv.c"],
        EVERY_MACHINE,
    ),
    (
        "One-sided",
        &["interfaces/node.h", "interfaces/onesided.c"],
        EVERY_MACHINE,
    ),
    (
        "Multicast",
        &["interfaces/node.h", "interfaces/multicast.c"],
        EVERY_MACHINE,
    ),
    ("MPI", &["interfaces/mpi.c"], EVERY_MACHINE),
];

#[derive(Clone, Copy)]
struct Load {
    messages: u32,
    ranks: u32,
    pending: u32,
    lines: u32,
}

/// Says whether every row could be measured.
pub fn print(page: &mut Page) -> bool {
    let headings = [
        "Work",
        "1×",
        "10× messages",
        "10× ranks",
        "10× pending",
        "10× lines",
        "Linear",
    ];
    let mut table = Table::new(&headings);
    for (interface, sources, machines) in INTERFACES {
        for &machine in machines {
            let program = |load: Load| {
                let sizes = [("MESSAGES", load.messages), ("AT_ONCE", load.pending)];
                Program::new(sources, &sizes, machine, load.ranks).padded(load.lines)
            };
            table.row(&format!("Native: {interface}, {machine}"), || {
                growth(loads(interface, machine, 12_000), |load| {
                    cost(&on(&program(load), "run"))
                })
            });
            table.row(&format!("Page: {interface}, {machine}"), || {
                growth(loads(interface, machine, 2000), |load| {
                    let page = page.load(&program(load), &[])?;
                    Ok([page.run()?, page.ask(&["memory"])?])
                })
            });
        }
    }
    table.complete
}

/// The small load, and then each of its sizes times ten. More ranks or requests bring more messages.
fn loads(interface: &str, machine: &str, messages: u32) -> [Load; 5] {
    let (ranks, most_ranks) = if machine == "cell" { (2, 9) } else { (4, 40) };
    // MOC has few message ids.
    let pending = if interface == "MOC" { 3 } else { 50 };
    let small = Load {
        messages,
        ranks,
        pending,
        lines: 1000,
    };
    let messages = 10 * small.messages;
    [
        small,
        Load { messages, ..small },
        Load {
            messages,
            ranks: most_ranks,
            ..small
        },
        Load {
            messages,
            pending: 10 * pending,
            ..small
        },
        Load {
            lines: 10 * small.lines,
            ..small
        },
    ]
}

/// The first load's seconds and MiB, as `measure` gives them, and the others' as multiples.
pub fn growth<T>(
    loads: impl IntoIterator<Item = T>,
    mut measure: impl FnMut(T) -> Measured<[f64; 2]>,
) -> Cells {
    let mut loads = loads.into_iter();
    let [time, memory] = measure(loads.next().expect("the small load comes first"))?;
    let mut cells = vec![format!("{}, {}", duration(time), size(memory))];
    let mut worst: f64 = 0.0;
    for load in loads {
        let [more_time, more_memory] = measure(load)?;
        let (slower, larger) = (more_time / time, more_memory / memory);
        cells.push(format!("{}×, {}×", figure(slower), figure(larger)));
        worst = worst.max(slower).max(larger);
    }
    cells.push(verdict(worst <= LINEAR));
    Ok(cells)
}
