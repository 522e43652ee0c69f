use js_sys::Uint8Array;
use underpass::run::{Job, Order};
use wasm_bindgen_test::wasm_bindgen_test;

use crate::support::{clean, job, pool};

/// Each of nine ranks sends two messages, with sizes on both sides of the PPE's thresholds.
fn traffic() -> Job {
    let mut job = job(include_str!("../engine/cell/traffic.c"), 9);
    let prelude = Job::new("prelude.h", include_str!("../engine/cell/prelude.h"));
    job.files.extend(prelude.files);
    let message = |index: usize| {
        let (from, size) = (index / 2, [5, 150, 3001][index % 3]);
        format!(
            "{{{from},{},{size},{},{}}},",
            (from + 1) % 9,
            index % 16,
            index % 2
        )
    };
    job.defines
        .push(("PLAN".to_owned(), (0..18).map(message).collect()));
    job
}

#[wasm_bindgen_test]
async fn local_stores_lie_in_the_shared_buffer() {
    let job = job(include_str!("../../lessons/envelope/solution.c"), 3);
    let many = clean(&job).await;
    assert_eq!(many.workers, 3);
    let shared = Uint8Array::new(&pool().shared_buffer().unwrap()).to_vec();
    let copies = memchr::memmem::find_iter(&shared, b"Hello from rank 1").count();
    assert_eq!(copies, 2, "the sender's and the receiver's");
}

#[wasm_bindgen_test]
async fn nine_workers_record_what_one_does() {
    let job = job(include_str!("../../assets/examples/cell-ring.c"), 9);
    let (many, one) = (clean(&job).await, pool().run_on(&job, 1).await.unwrap());
    assert_eq!((many.workers, one.workers), (9, 1));
    assert!(many.recording == one.recording);
}

#[wasm_bindgen_test]
async fn nine_racing_workers_keep_order_and_bytes_and_their_run_replays() {
    let job = Job {
        order: Order::Live,
        ..traffic()
    };
    let live = clean(&job).await;
    assert_eq!(
        (live.workers, live.recording.stdout()),
        (9, "18".to_owned())
    );
    assert!(clean(&job.replaying(&live)).await.recording == live.recording);
}
