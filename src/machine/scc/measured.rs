//! What was measured on a real SCC. The costs in `cost.rs` are fitted to these figures.

/// One way to send, as the table below has a column for each.
pub const WAYS: [&str; 3] = [
    "RCCE, plain copies",
    "RCCE, tuned copies",
    "iRCCE, pipelined",
];

pub const CREDIT: &str = "Real SCC: ping-pong of cores 0 and 1 at 533/800/800 MHz, from the iRCCE \
                          distribution. The model is fitted to these figures.";

/// Bytes, and half a round trip in µs for each of the [`WAYS`].
/// From `doc/iRCCE_PingPong_results.txt` in the iRCCE distribution.
pub const PING_PONG: [(usize, [f64; 3]); 13] = [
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
