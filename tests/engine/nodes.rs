//! Programs made of `programs/node.h` and the body of its `work`.

use serde_json::{Map, Value};
use underpass::analysis::export::event_fields;
use underpass::run::Order;
use underpass::trace::Recording;

use crate::support::Lab;

pub const MACHINES: [&str; 3] = ["cluster", "scc", "cell"];

pub fn working(nodes: usize, body: &str) -> Lab {
    with_helpers(nodes, "", body)
}

pub fn with_helpers(nodes: usize, helpers: &str, body: &str) -> Lab {
    let common = include_str!("programs/node.h");
    Lab::new(&format!(
        "{common}{helpers}\nvoid work(void) {{\n{body}\n}}\n"
    ))
    .set("cores", nodes)
}

/// On each machine, with either progress and in several orders, it is clean and prints `expected`.
#[track_caller]
pub fn prints_everywhere(lab: &Lab, expected: &str) {
    let orders = [
        Order::ByTime,
        Order::Seeded(1),
        Order::Seeded(2),
        Order::Seeded(3),
        Order::Live,
    ];
    for (machine, progress, order) in
        itertools::iproduct!(MACHINES, ["background", "in-call"], orders)
    {
        let lab = lab
            .clone()
            .set("machine", machine)
            .set("progress", progress);
        let recording = lab.order(order.clone()).run();
        let context = format!("{machine}, {progress}, {order:?}: {:?}", recording.ending);
        assert_eq!(recording.findings, [], "{context}");
        assert_eq!(recording.stdout(), expected, "{context}");
    }
}

/// The exported events of one kind.
pub fn events(recording: &Recording, kind: &str) -> Vec<Map<String, Value>> {
    let all = (0..recording.events.len()).map(|step| event_fields(recording, step));
    all.filter(|fields| fields["kind"] == kind).collect()
}
