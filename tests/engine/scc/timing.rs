//! The cost model against the real chip.

use crate::support::Lab;

/// Half a round trip in µs, from the iRCCE distribution: plain copies, tuned copies, pipelined.
const CHIP: [(usize, [f64; 3]); 13] = [
    (1, [2.86, 2.16, 2.26]),
    (32, [2.70, 2.06, 2.06]),
    (128, [4.14, 2.90, 2.95]),
    (512, [10.32, 6.33, 6.30]),
    (1024, [18.31, 10.77, 10.84]),
    (2048, [34.31, 19.80, 19.79]),
    (4096, [69.19, 38.45, 37.72]),
    (8192, [167.02, 79.25, 60.63]),
    (16384, [684.80, 194.07, 128.45]),
    (65536, [3136.66, 774.01, 438.05]),
    (131072, [6338.69, 1544.91, 853.90]),
    (262144, [18914.31, 4941.98, 3340.16]),
    (1048576, [184163.90, 29258.40, 17365.64]),
];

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
            let model = half_round_trips(lab, CHIP.iter().map(|row| row.0));
            assert_eq!(model.len(), CHIP.len());
            for ((size, chip), model) in CHIP.into_iter().zip(model) {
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
