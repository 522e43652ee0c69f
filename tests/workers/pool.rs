use gloo_timers::future::TimeoutFuture;
use js_sys::Uint8Array;
use underpass::run::pool::isolation;
use underpass::run::{Order, Probe, RunError};
use underpass::trace::{Ending, Rank};
use wasm_bindgen_test::wasm_bindgen_test;

use crate::fingerprint;
use crate::support::{clean, job, pool};

const RING: &str = include_str!("../engine/programs/ring.c");

#[wasm_bindgen_test]
async fn two_workers_move_the_bytes_through_the_shared_buffer() {
    assert_eq!(isolation(), Ok(()));
    let program = r#"#include <stdio.h>
        #include "RCCE.h"
        int main(int argc, char **argv) {
            RCCE_init(&argc, &argv);
            char text[32];
            if (RCCE_ue() == 0) {
                snprintf(text, 32, "under the pass %d", 6 * 7);
                RCCE_send(text, 32, 1);
            } else {
                RCCE_recv(text, 32, 0);
                puts(text);
            }
            RCCE_finalize();
        }"#;
    let outcome = clean(&job(program, 2)).await;
    assert_eq!(outcome.workers, 2);
    assert_eq!(outcome.recording.stdout(), "under the pass 42\n");
    let shared = Uint8Array::new(&pool().shared_buffer().unwrap()).to_vec();
    assert!(memchr::memmem::find(&shared, b"under the pass 42").is_some());
}

#[wasm_bindgen_test]
async fn one_worker_many_workers_and_native_record_the_same() {
    let mut found = String::new();
    for job in fingerprint::jobs() {
        let many = clean(&job).await;
        let one = pool().run_on(&job, 1).await.unwrap();
        assert_eq!((one.workers, many.workers), (1, job.settings.cores.min(9)));
        assert!(one.recording == many.recording);
        found += &fingerprint::of(&many.recording);
    }
    assert_eq!(found, fingerprint::EXPECTED);
}

#[wasm_bindgen_test]
async fn a_live_run_replays() {
    for cores in [2, 48] {
        let mut job = job(RING, cores);
        job.defines.push(("ROUNDS".into(), "20".into()));
        job.order = Order::Live;
        let live = clean(&job).await;
        assert_eq!(live.workers, cores.min(9));
        assert!(clean(&job.replaying(&live)).await.recording == live.recording);
    }
}

#[wasm_bindgen_test]
async fn a_long_stepped_run_has_one_worker() {
    let mut job = job(RING, 2);
    job.defines.push(("ROUNDS".into(), "2000".into()));
    let outcome = clean(&job).await;
    assert_eq!(outcome.workers, 1);
    assert_eq!(outcome.recording.stdout(), "1\n");
}

#[wasm_bindgen_test]
async fn stop_ends_an_endless_loop_and_the_next_run_works() {
    let program = "#include \"RCCE.h\"\nint main(void) { for (long i = 0;; i++); }";
    for order in [Order::ByTime, Order::Live] {
        for delay in [0, 30, 300] {
            let mut endless = job(program, 2);
            endless.settings.set("work_limit", "100000").unwrap();
            endless.order = order.clone();
            let pool = pool();
            let stop = async {
                TimeoutFuture::new(delay).await;
                pool.stop();
            };
            let (outcome, ()) = futures_util::future::join(pool.run(&endless), stop).await;
            assert_eq!(outcome.unwrap().recording.ending, Ending::Stopped);
            assert_eq!(clean(&job(RING, 2)).await.recording.stdout(), "1\n");
        }
    }
}

#[wasm_bindgen_test]
async fn a_compile_error_comes_back_with_its_line() {
    let job = job("int main(void) {\n  return nothing;\n}", 2);
    let diagnostics = pool().diagnose(&job).await;
    assert_eq!(diagnostics[0].line, 2);
    assert_eq!(pool().run(&job).await, Err(RunError::Compile(diagnostics)));
}

#[wasm_bindgen_test]
async fn inspecting_replays_up_to_the_step() {
    let job = job(RING, 2);
    let outcome = clean(&job).await;
    let recording = &outcome.recording;
    for (steps, holds_message) in [(0, false), (recording.events.len(), true)] {
        let probe = Probe::new(recording, steps, Rank(1));
        let snapshot = pool().inspect(&job.replaying(&outcome), probe).await;
        assert_eq!(snapshot.unwrap().memory[4000] == b'b', holds_message);
    }
}
