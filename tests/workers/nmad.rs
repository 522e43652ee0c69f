use underpass::run::Order;
use wasm_bindgen_test::wasm_bindgen_test;

use crate::support::{clean, job, pool};

#[wasm_bindgen_test]
async fn each_driver_carries_eager_and_large_messages_between_two_workers() {
    for machine in ["cluster", "scc", "cell"] {
        let mut job = job(include_str!("../engine/programs/nm_packets.c"), 2);
        job.settings.set("machine", machine).unwrap();
        let stepped = clean(&job).await;
        assert_eq!(stepped.workers, 2, "{machine}");
        assert!(stepped.recording == pool().run_on(&job, 1).await.unwrap().recording);

        job.order = Order::Live;
        let live = clean(&job).await;
        assert!(clean(&job.replaying(&live)).await.recording == live.recording);
        for outcome in [stepped, live] {
            let expected = include_str!("../engine/programs/nm_packets.out");
            assert_eq!(outcome.recording.stdout(), expected, "{machine}");
        }
    }
}
