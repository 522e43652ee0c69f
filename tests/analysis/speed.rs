//! A benchmark: `cargo test --test analysis -- --ignored --nocapture`.

use std::hint::black_box;
use std::time::Instant;

use underpass::analysis::{Story, Window};

use crate::Shown;

#[test]
#[ignore = "a benchmark"]
fn a_million_events_on_48_cores() {
    let shown = Shown::program(
        48,
        "for (int i = 0; i < 1800; i++) {
            if (me % 2 == i % 2) RCCE_send(data, 4096, (me + 1) % n);
            else RCCE_recv(data, 4096, (me + n - 1) % n);
        }
        for (int i = 0; i < 800; i++) RCCE_barrier(&RCCE_COMM_WORLD);",
    );
    assert!(shown.end() >= 1_000_000, "only {} events", shown.end());
    let time = |name: &str, rounds: u32, work: &dyn Fn(usize)| {
        let start = Instant::now();
        (0..rounds as usize).for_each(|round| work(shown.end() / rounds as usize * round));
        println!("{name}: {:?}", start.elapsed() / rounds);
    };
    println!("{} events", shown.end());
    time("index", 3, &|_| {
        drop(black_box(Story::new(&shown.recording)))
    });
    time("seek and narrate", 1000, &|position| {
        drop(black_box(shown.sentence(position)))
    });
    time("48 lanes of 500 columns", 100, &|_| {
        let window = Window::whole(shown.recording.time);
        for lane in shown
            .story
            .lanes
            .iter()
            .filter(|lane| lane.signal.is_none())
        {
            black_box(lane.blocks(window, 500.0, shown.end()));
        }
    });
}
