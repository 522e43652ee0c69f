//! A multicast across real workers.

use underpass::run::Order;
use underpass::trace::{EventKind, MulticastEvent};
use wasm_bindgen_test::wasm_bindgen_test;

use crate::support::{clean, job};

const PROGRAM: &str = concat!(
    include_str!("../engine/programs/node.h"),
    "void work(void) {
        char *body = filled(300, me == 0);
        if (me == 0) to_all(5, body, 300);
        else nm_sr_recv(s, gate(0), 5, body, 300);
        assert(holds(body, 300, 1));
    }"
);

#[wasm_bindgen_test]
async fn a_multicast_reaches_all_48_cores_of_the_scc() {
    let mut job = job(PROGRAM, 48);
    job.settings.set("machine", "scc").unwrap();
    job.order = Order::Live;
    let outcome = clean(&job).await;
    assert!(outcome.workers > 1);

    let is_delivery = |kind| matches!(kind, EventKind::Multicast(MulticastEvent::Delivered { .. }));
    let deliveries = outcome
        .recording
        .events
        .iter()
        .filter(|event| is_delivery(event.kind));
    let mut served: Vec<_> = deliveries.map(|event| event.core.0).collect();
    served.sort_unstable();
    assert_eq!(served, (1..48).collect::<Vec<_>>());
}
