//! What the views of multicasts and of one-sided operations are drawn from.

use itertools::{Itertools, iproduct};
use underpass::analysis::multicast::{Layout, Standing};
use underpass::analysis::onesided::reading;
use underpass::course::lessons;
use underpass::run::Job;
use underpass::trace::{EventKind, MulticastEvent, Rank};

use crate::{Shown, example};

fn lesson(id: &str) -> Job {
    let lesson = lessons()
        .into_iter()
        .find(|lesson| lesson.id == id)
        .unwrap();
    lesson.job(&lesson.start)
}

fn with_tree(mut job: Job, tree: &str, nodes: usize) -> Shown {
    job.settings.set("tree", tree).unwrap();
    job.settings.cores = nodes;
    Shown::of(&job)
}

fn told(shown: &Shown) -> String {
    let Shown { recording, story } = shown;
    let is_ours = |kind| matches!(kind, EventKind::Multicast(_) | EventKind::OneSided(_));
    let steps = recording
        .events
        .iter()
        .positions(|event| is_ours(event.kind));
    steps
        .map(|step| story.narrate(recording, &story.scene(recording, step + 1)))
        .join("\n")
}

#[test]
fn the_rounds_are_those_that_the_lessons_and_the_manual_give() {
    let trees = ["flat", "chain", "binary", "k-ary", "binomial", "k-nomial"];
    for (nodes, expected) in [(8, [7, 7, 4, 4, 3, 4]), (32, [31, 31, 8, 8, 5, 7])] {
        let rounds = |tree| {
            with_tree(example("multicast"), tree, nodes)
                .story
                .multicasts
                .casts[0]
                .hops
                .iter()
                .map(|hop| hop.round)
                .max()
        };
        assert_eq!(trees.map(rounds), expected.map(Some));
    }
}

#[test]
fn the_binomial_tree_wins_unless_a_large_body_goes_in_pieces() {
    let nanos = |tree, size: &str, pieces: &str| {
        let mut job = lesson("which-tree");
        job.files[0].text = job.files[0]
            .text
            .replace("1 << 20, PIECES = 1", &format!("{size}, PIECES = {pieces}"));
        let events = with_tree(job, tree, 8).recording.events;
        let last = events.iter().rfind(|event| {
            matches!(
                event.kind,
                EventKind::Multicast(MulticastEvent::Delivered { .. })
            )
        });
        last.unwrap().time.nanos()
    };
    for (tree, size) in iproduct!(
        ["flat", "chain", "binary", "k-ary", "k-nomial"],
        ["8", "1 << 20"]
    ) {
        assert!(
            nanos("binomial", size, "1") < nanos(tree, size, "1"),
            "{tree}, {size}"
        );
    }
    let (flat, chain) = (
        nanos("flat", "1 << 20", "1"),
        nanos("chain", "1 << 20", "1"),
    );
    assert!(flat.abs_diff(chain) < chain / 20);
    assert!(nanos("binomial", "1 << 20", "1").min(nanos("binomial", "1 << 20", "8")) > 2_600_000);
    assert!(nanos("chain", "8", "8") > nanos("chain", "8", "1"));
}

#[test]
fn nodes_stay_apart_legible_and_inside_the_picture() {
    for (tree, nodes) in iproduct!(
        ["flat", "chain", "binary", "binomial", "k-nomial"],
        [2, 8, 13, 24, 64]
    ) {
        let layout = Layout::of(
            &with_tree(example("multicast"), tree, nodes)
                .story
                .multicasts
                .casts[0],
        );
        let radius = layout.radius;
        assert_eq!(layout.centres.len(), nodes);
        assert!(radius >= 7.0, "{tree}, {nodes}");
        for &(x, y) in layout.centres.values() {
            assert!(
                (radius..=Layout::WIDTH - radius).contains(&x)
                    && (radius..=Layout::HEIGHT - radius).contains(&y),
                "{tree}, {nodes}"
            );
        }
    }
}

#[test]
fn a_late_receiver_is_marked_until_it_asks() {
    let shown = Shown::of(&lesson("route"));
    let hops = &shown.story.multicasts.casts[0].hops;
    assert_eq!(
        hops.iter()
            .filter(|hop| hop.is_late)
            .map(|hop| hop.to)
            .collect_vec(),
        [Rank(4)]
    );
    let standings = (0..=shown.recording.events.len()).map(|position| hops[0].standing(position));
    assert_eq!(
        standings.dedup().collect_vec(),
        [
            Standing::Unsent,
            Standing::OnItsWay,
            Standing::Unasked,
            Standing::Delivered
        ]
    );
}

#[test]
fn the_narration_says_when_a_relay_can_act() {
    let background = told(&Shown::of(&lesson("route")));
    assert!(background.contains(
        "Round 2. Node 4 forwards to node 6 and hands it the list [7]. Its program is computing"
    ));
    assert!(!background.contains("in-call"));
    assert!(
        told(&Shown::of(&lesson("late-receivers")))
            .contains("With in-call progress this can happen only inside a call, here nm_sr_recv.")
    );
}

#[test]
fn the_targets_memory_changes_only_when_the_put_is_applied() {
    let shown = Shown::of(&lesson("fence"));
    let history = &shown.story.accesses;
    let put = history.focus(shown.recording.events.len()).unwrap();
    let holds = |position| reading(history.remote(put, position), put.bytes);
    assert_eq!(
        [put.issued, put.completed, put.applied - 1, put.applied].map(holds),
        ["7", "7", "7", "42"]
    );
    assert!(told(&shown).contains("Node 1’s library writes node 0’s 4 B into box."));
}

#[test]
fn bytes_are_read_as_text_or_as_ints() {
    assert_eq!(reading(b"Hello\0\0\0", 8), "“Hello”");
    assert_eq!(reading(b"Hello, w", 13), "“Hello, w…”");
    assert_eq!(reading(&[65, 0, 0, 0, 255, 255, 255, 255], 16), "65, -1…");
    assert_eq!(reading(&[1, 2, 3, 0, 0, 0, 0, 0], 3), "");
}
