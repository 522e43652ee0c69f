use underpass::analysis::{Activity, Lane, Window, segment_label};
use underpass::course::EXAMPLES;
use underpass::run::Order;

use crate::Shown;

const TWO_PIECES: &str = "if (me == 0) RCCE_send(data, 16256, 1); else RCCE_recv(data, 16256, 0);";

fn labels(shown: &Shown, lane: &Lane, limit: usize) -> Vec<String> {
    let blocks = lane.blocks(Window::whole(shown.recording.time), 1e6, limit);
    let long = blocks.iter().filter(|block| block.right - block.left > 3e4);
    long.map(|block| segment_label(&shown.recording, &block.segment).remove(0))
        .collect()
}

#[test]
fn the_two_cores_of_a_transfer_take_turns() {
    let shown = Shown::program(2, TWO_PIECES);
    let [sender, ready, receiver, sent] = shown.story.lanes.as_slice() else {
        panic!("two cores and two flags make four lanes");
    };
    assert_eq!(
        labels(&shown, sender, shown.end()),
        [
            "put piece 1 of 2",
            "wait for ready[1]",
            "put piece 2 of 2",
            "wait for ready[1]"
        ]
    );
    assert_eq!(
        labels(&shown, receiver, shown.end()),
        [
            "wait for sent[0]",
            "get piece 1 of 2",
            "wait for sent[0]",
            "get piece 2 of 2"
        ]
    );
    for (lane, name) in [(ready, "ready[1]"), (sent, "sent[0]")] {
        assert_eq!(
            (
                lane.signal.as_ref().unwrap().name.as_str(),
                lane.segments.len()
            ),
            (name, 2)
        );
    }
}

#[test]
fn a_copy_does_not_show_before_its_step() {
    let shown = Shown::program(2, TWO_PIECES);
    let receiver = &shown.story.lanes[2];
    let get = receiver
        .segments
        .iter()
        .find(|segment| segment.activity() == Activity::Read)
        .unwrap();
    assert_eq!(
        labels(&shown, receiver, get.event as usize),
        ["wait for sent[0]"]
    );
}

#[test]
fn a_deadlocked_core_waits_past_the_end() {
    let shown = Shown::program(2, "RCCE_send(data, 32, 1 - me);");
    for lane in shown
        .story
        .lanes
        .iter()
        .filter(|lane| lane.signal.is_none())
    {
        let last = lane.segments.last().unwrap();
        assert_eq!(last.activity(), Activity::Wait);
        assert!(last.end > shown.recording.time);
    }
}

#[test]
fn segments_are_in_order_under_any_schedule() {
    for (example, seed) in EXAMPLES
        .iter()
        .flat_map(|example| (0..3).map(move |seed| (example, seed)))
    {
        let mut job = example.job();
        job.order = Order::Seeded(seed);
        for lane in Shown::of(&job).story.lanes {
            let ordered = lane
                .segments
                .is_sorted_by(|a, b| a.end <= b.start && a.known_from() <= b.known_from());
            assert!(ordered, "{} with seed {seed}", example.id);
        }
    }
}

#[test]
fn a_long_lane_costs_no_more_blocks_than_columns() {
    let shown = Shown::program(
        2,
        "for (int i = 0; i < 2000; i++) if (me) RCCE_recv(data, 32, 0); else RCCE_send(data, 32, 1);",
    );
    for lane in &shown.story.lanes {
        let blocks = lane.blocks(Window::whole(shown.recording.time), 300.0, shown.end());
        assert!(lane.segments.len() >= 2000);
        assert!(
            (200..=301).contains(&blocks.len()),
            "{} blocks",
            blocks.len()
        );
    }
}
