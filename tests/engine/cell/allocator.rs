//! IMOC_bmalloc, against a model that is a plain map of the pool.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use super::{cell, events, numbers};

const POOL: usize = 1024;
const IDS: usize = 8;

/// Gives the offset, or -1.
fn first_fit(owners: &mut [Option<usize>; POOL / 16], size: usize, mid: usize) -> f64 {
    let lines = size.max(1).div_ceil(16);
    let Some(start) = owners
        .windows(lines)
        .position(|gap| gap.iter().all(Option::is_none))
    else {
        return -1.0;
    };
    owners[start..start + lines].fill(Some(mid));
    (start * 16) as f64
}

proptest! {
    #![proptest_config(Config { cases: 48, rng_seed: RngSeed::Fixed(3), failure_persistence: None, ..Config::default() })]

    /// Each step releases an id as a receiver would, and then may allocate for it.
    #[test]
    fn blocks_are_the_lowest_fit_never_overlap_and_all_come_back(
        rank in 0..2,
        steps in prop::collection::vec((0..IDS, prop::option::weighted(0.7, 0..400usize)), 1..60),
    ) {
        let mut owners = [None; POOL / 16];
        let (mut calls, mut expected) = (String::new(), Vec::new());
        let release_all = (0..IDS).map(|mid| (mid, None));
        for (mid, size) in steps.into_iter().chain(release_all).chain([(0, Some(POOL))]) {
            owners.iter_mut().for_each(|owner| *owner = owner.filter(|&owner| owner != mid));
            calls += &format!("IMOC_put(b, IMOC_status_ea(me, {mid}) + 12, 1);");
            if let Some(size) = size {
                calls += &format!("at = IMOC_bmalloc({size}, {mid}); printf(\"%ld \", at ? (long)(at - pool) : -1L);");
                expected.push(first_fit(&mut owners, size, mid));
            }
        }
        let body = format!(
            "if (me == {rank}) {{ uint64_t at, pool = IMOC_bmalloc(1, 0); assert(pool % 16 == 0);
             IMOC_put(b, IMOC_status_ea(me, 0) + 12, 1); {calls} }}"
        );
        prop_assert_eq!(expected.last(), Some(&0.0));
        prop_assert_eq!(numbers(&cell(2, &body).set("buffer_space", "1024").clean()), expected);
    }
}

#[test]
fn released_space_is_reclaimed_only_by_the_next_allocation() {
    let body = "if (me) { MOC_Bsend(a, 600, MOC_BYTE, 0, 0, WORLD); assert(MOC_Bsend(a, 600, MOC_BYTE, 0, 0, WORLD) == MOC_ERR_BUFFER);
            usleep(200); MOC_Bsend(a, 600, MOC_BYTE, 0, 0, WORLD); }
        else { usleep(100); for (int i = 0; i < 2; i++) MOC_Recv(b, 600, MOC_BYTE, 1, 0, WORLD, &status); }";
    let recording = cell(2, body).set("buffer_space", "1024").clean();
    let reclaimed = events(&recording, "reclaimed");
    assert_eq!(reclaimed.len(), 1);
    assert!(reclaimed[0]["time_ns"].as_u64().unwrap() > 200_000);
}
