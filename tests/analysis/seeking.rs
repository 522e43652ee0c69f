//! Any way of reaching a position shows the same thing.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed, TestRunner};
use underpass::analysis::scc::{Card, Line};
use underpass::analysis::{ChipScene, Depth, Playhead, Scene, Story};
use underpass::trace::{EventKind, Rank};

use crate::Shown;

const PING_PONG: &str = "for (int i = 0; i < 1600; i++) {
    if (me == i % 2) RCCE_send(data, 1 + i % 400 * 31, 1 - me); else RCCE_recv(data, 1 + i % 400 * 31, 1 - me);
}";

fn card(shown: &Shown, scene: &Scene, rank: u8) -> Card {
    let ChipScene::Scc(chip) = &scene.chip else {
        panic!("the run is on the SCC")
    };
    Card::new(scene, chip, &shown.recording.names, Rank(rank), 3)
}

#[test]
fn a_scene_far_into_a_run_shows_the_last_write_of_each_flag() {
    let shown = Shown::program(2, PING_PONG);
    assert!(shown.end() > 40_000);
    let config = Config {
        cases: 64,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    };
    let check = |position: usize| {
        let scene = shown.story.scene(&shown.recording, position);
        let past = shown.recording.events.range(..position);
        prop_assert_eq!(scene.event, past.clone().next_back());
        for rank in 0..2 {
            for view in card(&shown, &scene, rank).flags {
                let written = past.clone().rev().find_map(|event| match event.kind {
                    EventKind::FlagWrite {
                        flag, owner, value, ..
                    } if (flag, owner) == (view.flag, Rank(rank)) => Some(value),
                    _ => None,
                });
                prop_assert_eq!(view.value, written.unwrap_or(0));
            }
        }
        Ok(())
    };
    let positions = prop_oneof![0..=shown.end(), 4090..4100usize];
    TestRunner::new(config).run(&positions, check).unwrap();
}

#[test]
fn a_scene_owes_nothing_to_later_events() {
    let shown = Shown::example("pipelined");
    for position in 0..=shown.end() {
        let mut cut = shown.recording.clone();
        cut.events.truncate(position);
        assert_eq!(
            Story::new(&cut).scene(&cut, position),
            shown.story.scene(&shown.recording, position)
        );
    }
}

#[test]
fn cards_follow_a_piece_from_put_to_get() {
    let shown = Shown::example("pipelined");
    let after = |start: &str| {
        let position =
            (0..=shown.end()).find(|&position| shown.sentence(position).starts_with(start));
        shown.story.scene(&shown.recording, position.unwrap())
    };
    let unread = |scene: &Scene| {
        let ChipScene::Scc(chip) = &scene.chip else {
            panic!("the run is on the SCC")
        };
        chip.core(Rank(0))
            .lines
            .iter()
            .filter(|&&line| line == Line::Unread)
            .count()
    };
    let put = after("Core 0 puts piece 2 of 3");
    assert_eq!(
        card(&shown, &put, 0).holding,
        "Holds piece 2: bytes 8,128 to 16,255"
    );
    assert_eq!(card(&shown, &put, 1).doing, "polls sent[0]");
    assert_eq!(
        (unread(&put), card(&shown, &put, 1).received),
        (254, Some((8128, 20_000)))
    );
    let got = after("Core 1 gets piece 2 of 3");
    assert_eq!(
        card(&shown, &got, 0).holding,
        "Core 1 has read piece 2 of 3"
    );
    assert_eq!(
        (unread(&got), card(&shown, &got, 1).received),
        (0, Some((16_256, 20_000)))
    );
}

#[test]
fn a_core_that_finds_a_lock_taken_waits_for_it() {
    let shown = Shown::example("counter");
    let doing = |start: &str| {
        let position =
            (0..=shown.end()).find(|&position| shown.sentence(position).starts_with(start));
        card(
            &shown,
            &shown.story.scene(&shown.recording, position.unwrap()),
            1,
        )
        .doing
    };
    assert_eq!(doing("Core 0 frees lock 0"), "waits for lock 0");
    assert_eq!(doing("Core 1 takes lock 0"), "in RCCE_acquire_lock");
}

#[test]
fn back_retraces_step_at_every_depth() {
    let shown = Shown::example("barrier");
    for depth in Depth::ALL {
        let mut playhead = Playhead {
            depth,
            position: shown.end(),
            ..Playhead::default()
        };
        let stops = shown.stops(depth);
        assert_eq!(playhead.steps(&shown.story), stops.len());
        for (index, &stop) in stops.iter().enumerate().rev() {
            assert_eq!(
                (playhead.position, playhead.step(&shown.story)),
                (stop, index + 1)
            );
            playhead.back(&shown.story);
        }
        assert_eq!(playhead.position, 0);
    }
    assert_eq!(shown.stops(Depth::Memory).len(), shown.end());
}

#[test]
fn nothing_passes_a_horizon_that_lies_between_two_stops() {
    let shown = Shown::example("ping-pong");
    let calls = shown.stops(Depth::Call);
    let horizon = calls[2] - 1;
    let mut playhead = Playhead {
        opened: 0,
        depth: Depth::Call,
        position: calls[1],
        horizon: Some(horizon),
    };
    playhead.forward(&shown.story);
    assert_eq!(playhead.position, horizon);
    playhead.go_to_step(&shown.story, 99);
    assert_eq!(
        (playhead.position, playhead.steps(&shown.story)),
        (horizon, 3)
    );
    playhead.back(&shown.story);
    assert_eq!(playhead.position, calls[1]);
}

#[test]
fn output_appears_at_its_step_and_joins_by_core() {
    let shown = Shown::program(
        2,
        r#"if (me) { printf("a"); printf("b\n"); } RCCE_barrier(&RCCE_COMM_WORLD); if (!me) puts("c");"#,
    );
    let texts = |position| -> Vec<_> {
        let passages = shown.story.output.passages(&shown.recording, position, 10);
        passages
            .into_iter()
            .map(|passage| (passage.core.0, passage.text))
            .collect()
    };
    let first = shown
        .recording
        .events
        .iter()
        .position(|event| event.kind == EventKind::Print)
        .unwrap();
    assert_eq!(texts(first), []);
    assert_eq!(texts(first + 1), [(1, "a".to_owned())]);
    assert_eq!(
        texts(shown.end()),
        [(1, "ab\n".to_owned()), (0, "c\n".to_owned())]
    );
}
