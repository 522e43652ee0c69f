use itertools::Itertools;
use underpass::analysis::scc::Movement;
use underpass::analysis::{Depth, Span};
use underpass::course::EXAMPLES;
use underpass::run::Order;

use crate::{Shown, assert_in_order};

#[track_caller]
fn assert_told(shown: &Shown, expected: &[&str]) {
    assert_in_order(&shown.sentences(Depth::Protocol), expected);
}

#[test]
fn at_protocol_depth_a_piece_is_eight_steps() {
    let shown = Shown::program(
        2,
        "if (me) RCCE_recv(data, 20000, 0); else RCCE_send(data, 20000, 1);",
    );
    let sentences = shown.sentences(Depth::Protocol);
    let second_piece = sentences
        .iter()
        .skip(2 + 8)
        .take(8)
        .map(|sentence| sentence.split(' ').take(3).join(" "));
    assert_eq!(
        second_piece.collect_vec(),
        [
            "Core 0 puts",
            "Core 0 raises",
            "Core 1 sees",
            "Core 1 clears",
            "Core 1 gets",
            "Core 1 raises",
            "Core 0 sees",
            "Core 0 clears"
        ]
    );
    assert_eq!(
        sentences[11],
        "Core 0 raises sent[0] in core 1’s MPB: piece 2 of 3 is there to be read."
    );
    assert_eq!(
        shown.stops(Depth::Call).len(),
        5,
        "two calls, two returns and the end"
    );
}

#[test]
fn a_padded_tail_counts_its_real_bytes() {
    let shown = Shown::program(
        2,
        "if (me) RCCE_recv(data, 33, 0); else RCCE_send(data, 33, 1);",
    );
    assert_told(
        &shown,
        &[
            "it now has 32 B of 33 B",
            "piece 2 of 2 (1 B) in its own MPB, padded",
            "the whole message",
        ],
    );
}

#[test]
fn the_label_on_the_mesh_gives_the_same_size_as_the_sentence() {
    let recording = Shown::example("ring").recording;
    let mut movements =
        (recording.events.iter()).filter_map(|event| Movement::of(&event, &recording.names));
    assert!(movements.any(|movement| movement.label == "get 4 B"));
}

#[test]
fn a_pipelined_receiver_is_told_of_each_piece_in_turn_however_far_ahead_the_sender_is() {
    for seed in 0..20 {
        let mut job = crate::example("pipelined");
        job.order = Order::Seeded(seed);
        let sentences = Shown::of(&job).sentences(Depth::Protocol);
        let seen = sentences
            .iter()
            .filter_map(|sentence| sentence.split_once("has put piece "));
        let pieces = seen.map(|(_, rest)| &rest[..6]).collect_vec();
        assert_eq!(
            pieces[3..],
            ["1 of 5", "2 of 5", "3 of 5", "4 of 5", "5 of 5"],
            "seed {seed}"
        );
    }
}

#[test]
fn a_queued_request_names_the_one_ahead_and_codes_have_their_names() {
    let shown = Shown::program(
        3,
        "iRCCE_SEND_REQUEST s1, s2, s3;
        if (me == 0) {
            iRCCE_isend(data, 32, 1, &s1); iRCCE_isend(data, 64, 2, &s2); iRCCE_isend(data, 8, 2, &s3);
            iRCCE_isend_test(&s2, NULL);
            iRCCE_isend_cancel(&s3, NULL); iRCCE_isend_cancel(&s3, NULL);
            iRCCE_isend_wait(&s2);
        } else RCCE_recv(data, 32 * me, 0);",
    );
    assert_told(
        &shown,
        &[
            "iRCCE_isend returns iRCCE_PENDING",
            "send s2 of 64 B to core 2 is queued behind its send s1 of 32 B to core 1",
            "iRCCE_isend returns iRCCE_RESERVED at once",
            "send s2 of 64 B to core 2 cannot move: it is still behind its send s1",
            "send s3 of 8 B to core 2 is cancelled",
            "iRCCE_isend_cancel returns iRCCE_NOT_ENQUEUED",
            "iRCCE_isend_wait returns iRCCE_SUCCESS",
        ],
    );
}

#[test]
fn a_message_to_oneself_is_announced_not_acknowledged() {
    let shown = Shown::program(
        2,
        "iRCCE_SEND_REQUEST s;
        if (me) { iRCCE_isend(data, 32, 1, &s); RCCE_recv(data + 32, 32, 1); iRCCE_isend_wait(&s); }",
    );
    assert_told(
        &shown,
        &["raises sent[1] in its own MPB: the message is there to be read"],
    );
}

#[test]
fn barriers_locks_caches_and_findings_are_explained() {
    assert_told(
        &Shown::example("counter"),
        &[
            "takes lock 0",
            "writes 4 B",
            "frees lock 0",
            "flips gather",
            "core 2 has reached the barrier",
            "flips release",
        ],
    );
    assert_told(
        &Shown::example("stale-line"),
        &["loads 0", "reads a stale 0", "invalidates", "loads 42"],
    );
    assert_told(
        &Shown::program(2, "RCCE_send(data, 32, 1 - me);"),
        &["Deadlock. Core 0 waits for core 1, which waits for core 0"],
    );
    assert_told(
        &Shown::program(2, "RCCE_send(data, 32, 9);"),
        &["1234324: no core has that rank"],
    );
}

#[test]
fn the_same_call_on_many_cores_is_one_step() {
    let sentences = Shown::example("ring").sentences(Depth::Protocol);
    assert_eq!(
        sentences[1],
        "Core 47 calls RCCE_recv to receive 4 B from core 46. So do cores 1–46."
    );
}

#[test]
fn printed_backticks_are_not_markup() {
    let shown = Shown::program(2, r#"if (me) puts("a `b` <i>c</i>");"#);
    let scene = shown
        .story
        .scene(&shown.recording, shown.stops(Depth::Call)[0]);
    let spans = shown.story.narrate(&shown.recording, &scene).0;
    assert_eq!(spans.last(), Some(&Span::Code("a `b` <i>c</i>".to_owned())));
}

#[test]
fn every_step_of_every_example_has_a_sentence_that_fits_two_lines() {
    for example in EXAMPLES {
        for sentence in Shown::of(&example.job()).sentences(Depth::Memory) {
            assert!((20..=150).contains(&sentence.chars().count()), "{sentence}");
            assert!(!sentence.contains('?'), "a name is missing in: {sentence}");
        }
    }
}
