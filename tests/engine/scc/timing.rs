//! The cost model against the real chip.

use underpass::machine::scc::measured::PING_PONG;

use crate::support::Lab;

/// The calls, the copies, and the column of the table.
const WAYS: [(&str, &str, usize); 4] = [
    ("blocking", "plain", 0),
    ("blocking", "tuned", 1),
    ("queued", "tuned", 1),
    ("pipelined", "tuned", 2),
];

fn ping_pong(calls: &str, copy: &str) -> Lab {
    let lab = Lab::new(include_str!("../programs/ping_pong.c"));
    lab.define("CALLS", calls).set("copy", copy)
}

fn half_round_trips(mut lab: Lab, sizes: impl Iterator<Item = usize>) -> Vec<f64> {
    lab.job.settings.args = sizes.map(|size| size.to_string()).collect();
    let text = lab.clean().stdout();
    text.lines().map(|line| line.parse().unwrap()).collect()
}

#[test]
fn ping_pong_is_near_the_chip() {
    for (calls, copy, column) in WAYS {
        for rounds in [1, 10] {
            let lab = ping_pong(calls, copy).define("ROUNDS", rounds);
            let model = half_round_trips(lab, PING_PONG.iter().map(|row| row.0));
            assert_eq!(model.len(), PING_PONG.len());
            for ((size, chip), model) in PING_PONG.into_iter().zip(model) {
                let tolerance = if size <= 4096 { 0.10 } else { 0.25 };
                assert!(
                    (model / chip[column] - 1.0).abs() < tolerance,
                    "{calls}, {copy}, {size} B, {rounds} rounds: {model} µs"
                );
            }
        }
    }
}

#[test]
fn time_grows_smoothly_with_size() {
    let sizes = || std::iter::successors(Some(32), |size| Some(size + size / 256 * 32 + 32));
    let sizes = || sizes().take_while(|&size| size < 1 << 20);
    for (calls, copy, _) in WAYS {
        let times = half_round_trips(ping_pong(calls, copy).define("ROUNDS", 2), sizes());
        for ((smaller, size), pair) in sizes().zip(sizes().skip(1)).zip(times.windows(2)) {
            // Only full chunks are pipelined, so completing one saves time at a stroke.
            let least = if calls == "pipelined" && smaller / 8128 < size / 8128 {
                0.8
            } else {
                1.0
            };
            let growth = pair[1] / pair[0];
            assert!(
                (least..1.6).contains(&growth),
                "{calls}, {copy}, {size} B: {growth}"
            );
        }
    }
}

#[test]
fn distance_adds_what_it_adds_on_the_chip() {
    // Full round trips of 32 B over 0, 1, 2, 4 and 8 hops, read off a published plot.
    let mut nearer = 0.0;
    for (core, chip) in [(1, 5.2), (2, 5.3), (4, 5.35), (8, 5.4), (47, 5.55)] {
        let lab = ping_pong("blocking", "plain").set("placement", format!("0,{core}"));
        let model = 2.0 * half_round_trips(lab, [32].into_iter())[0];
        assert!(
            model > nearer && (model / chip - 1.0).abs() < 0.10,
            "core {core}: {model}"
        );
        nearer = model;
    }
}
