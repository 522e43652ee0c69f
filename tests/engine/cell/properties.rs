//! Random traffic among nine ranks keeps its order and its bytes.

use itertools::Itertools;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use underpass::run::Order;

use super::cell;

/// Few senders and receivers get most of it, so that queues fill.
fn rank() -> impl Strategy<Value = u32> {
    prop_oneof![0..2u32, 0..9u32]
}

fn message() -> impl Strategy<Value = String> {
    let size = prop_oneof![4 => 0..40u32, 2 => 100..3000u32, 1 => 16_000..20_000u32];
    let fields = (rank(), rank(), size, 0..16u32, 0..2u32);
    fields.prop_map(|(from, to, size, skew, how)| format!("{{{from},{to},{size},{skew},{how}}}"))
}

proptest! {
    #![proptest_config(Config { cases: 32, rng_seed: RngSeed::Fixed(3), failure_persistence: None, ..Config::default() })]

    #[test]
    fn messages_arrive_intact_and_in_order_under_random_schedules_and_live(
        plan in prop::collection::vec(message(), 1..150),
        seed in any::<u64>(),
        ids in prop::sample::select(&["2", "32"]),
        threshold in prop::sample::select(&["0", "156", "100000"]),
    ) {
        let mut lab = cell(9, "").set("message_ids", ids).set("buffer_space", "30000");
        lab = lab.set("memcpy_get_threshold", threshold).set("memcpy_put_threshold", threshold);
        lab.job.files[0].text = include_str!("traffic.c").to_owned();
        lab.job.defines.push(("PLAN".to_owned(), plan.iter().join(",")));
        for order in [Order::ByTime, Order::Seeded(seed), Order::Live] {
            lab.job.order = order;
            prop_assert_eq!(lab.clean().stdout(), plan.len().to_string());
        }
    }
}
