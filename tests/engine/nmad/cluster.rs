//! The cluster's times.

use underpass::trace::Time;

use super::lab;
use crate::support::Lab;

/// Half of one round trip between the first and the last node, in nanoseconds.
fn one_way(len: usize, set_up: impl Fn(Lab) -> Lab) -> u64 {
    let body = "char *b = malloc(LEN);
                for (int i = 0; i < ROUNDS; i++) {
                  if (me == 0) nm_sr_send(s, gate[n - 1], 1, b, LEN), nm_sr_recv(s, gate[n - 1], 1, b, LEN);
                  if (me == n - 1) nm_sr_recv(s, gate[0], 1, b, LEN), nm_sr_send(s, gate[0], 1, b, LEN);
                }";
    let time = |rounds| {
        set_up(lab(body).define("LEN", len).define("ROUNDS", rounds))
            .clean()
            .time
    };
    (time(3) - time(1)).nanos() / 4
}

#[track_caller]
fn assert_near(found: u64, expected: u64) {
    assert!(
        found.abs_diff(expected) * 20 <= expected,
        "{found} is not within 5% of {expected}"
    );
}

#[test]
fn the_defaults_are_near_the_figures_for_myrinet() {
    assert_near(one_way(4, |lab| lab), 2690);
    assert_near(one_way(4 << 20, |lab| lab), (4 << 20) * 1000 / 1220);
}

#[test]
fn each_setting_costs_what_it_says() {
    let base = one_way(4, |lab| lab);
    assert_near(one_way(4, |lab| lab.set("latency", 11_800)) - base, 10_000);
    assert_near(one_way(4, |lab| lab.set("overhead", 5300)) - base, 10_000);
    assert_near(
        one_way(1 << 20, |lab| lab.set("bandwidth", 100)),
        (1 << 20) * 10,
    );
    // The ends of 20 nodes are neighbours on a ring, and five switches apart in a tree.
    assert_near(
        one_way(4, |lab| lab.set("cores", 20).set("network", "ring")),
        base,
    );
    assert_near(
        one_way(4, |lab| lab.set("cores", 20).set("network", "tree")) - base,
        4 * 1800,
    );
    let computing = |speeds| {
        lab("if (me == 1) for (volatile int i = 0; i < 100000; i++) {}")
            .set("speeds", speeds)
            .clean()
            .time
            .nanos()
    };
    assert_near(computing("1000,250"), 4 * computing("250,1000"));
}

#[test]
fn only_shared_links_make_transfers_wait_for_each_other() {
    let halves = "static char b[1 << 20];
                  if (me < 4) nm_sr_send(s, gate[me + 4], 1, b, sizeof b); else nm_sr_recv(s, gate[me - 4], 1, b, sizeof b);";
    let time = |network| {
        lab(halves)
            .set("cores", 8)
            .set("network", network)
            .clean()
            .time
    };
    let alone = Time::from_nanos((1 << 20) * 1000 / 1220);
    assert_near(time("crossbar").nanos(), alone.nanos());
    for network in ["backbone", "tree", "ring"] {
        assert!(time(network) > alone * 4, "{network}: {}", time(network));
    }
}
