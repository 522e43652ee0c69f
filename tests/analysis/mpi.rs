//! MPI's layer, over each machine.

use std::fs;

use underpass::analysis::mpi::Flow;
use underpass::analysis::{Activity, Depth, Layer, Playhead, Window};
use underpass::run::{Job, Order};
use underpass::trace::{Rank, Time};

use crate::{Shown, assert_in_order, example};

const MACHINES: [&str; 3] = ["cluster", "scc", "cell"];
const LATE_RECEIVE: &str = "
    if (me == 0) MPI_Send(data, SIZE, MPI_CHAR, 1, 7, WORLD);
    else { usleep(900); MPI_Recv(data, SIZE, MPI_CHAR, MPI_ANY_SOURCE, 7, WORLD, MPI_STATUS_IGNORE); }";

fn job(cores: usize, body: &str) -> Job {
    let text = format!(
        "#include <mpi.h>\n#include <unistd.h>\n#define WORLD MPI_COMM_WORLD\nchar data[99000];\n\
         int main() {{ int me; MPI_Init(0, 0); MPI_Comm_rank(WORLD, &me);\n{body}\nMPI_Finalize(); }}"
    );
    let mut job = Job::new("program.c", &text);
    job.settings.cores = cores;
    job
}

fn on(machine: &str, mut job: Job) -> Shown {
    job.settings.set("machine", machine).unwrap();
    Shown::of(&job)
}

fn late_receive(machine: &str, size: &str) -> Shown {
    on(machine, job(2, &LATE_RECEIVE.replace("SIZE", size)))
}

/// What the page says at each press of Step, with MPI's layer open.
fn told(shown: &Shown) -> Vec<String> {
    let tell = |position| {
        let scene = shown.story.scene(&shown.recording, position);
        shown
            .story
            .narrate_in(Layer::Mpi, &shown.recording, &scene)
            .to_string()
    };
    shown.stops(Depth::Protocol).into_iter().map(tell).collect()
}

#[track_caller]
fn assert_told(shown: &Shown, expected: &[&str]) {
    assert_in_order(&told(shown), expected);
}

#[test]
fn a_small_send_returns_before_its_receive_and_a_large_one_waits() {
    assert_told(
        &late_receive("cluster", "8"),
        &[
            "Rank 0 calls MPI_Send to send 8 B to rank 1.",
            "Rank 0 hands MPI 8 B for rank 1, with tag 7.",
            "the buffer may be reused, though rank 1 has not received the message yet.",
            "Rank 1 calls MPI_Recv for a message from any rank with tag 7.",
            "Rank 1 has received the 8 B from rank 0.",
            "with 8 B from rank 0 in its buffer.",
        ],
    );
    for machine in MACHINES {
        assert_told(
            &late_receive(machine, "99000"),
            &[
                "the data stays with the sender",
                "Rank 1 calls MPI_Recv",
                "Rank 0 returns from MPI_Send",
            ],
        );
    }
}

#[test]
fn a_send_that_waits_for_its_receive_is_marked_as_waiting() {
    for machine in MACHINES {
        let shown = late_receive(machine, "99000");
        let (midway, end) = (Time::from_nanos(500_000), shown.end());
        assert!(
            shown.story.traffic.lanes[0]
                .segment_at(midway, end)
                .is_some()
        );
        assert!(
            shown.story.traffic.lanes[1]
                .segment_at(midway, end)
                .is_none()
        );
        let doing = shown.story.lanes[0]
            .segment_at(midway, end)
            .map(|segment| segment.activity());
        assert_eq!(doing, Some(Activity::Wait), "{machine}");
    }
}

#[test]
fn step_stays_on_the_diagram_until_an_arrow_is_opened() {
    for machine in MACHINES {
        let shown = on(machine, example("mpi-farm"));
        let (story, recording) = (&shown.story, &shown.recording);
        assert_eq!(story.layers, [Layer::Mpi, Layer::Packets, Layer::Chip]);
        let mut playhead = Playhead::default();
        while !playhead.at_limit(story) {
            playhead.forward(story);
            assert_eq!(playhead.shown_layer(story, recording), Layer::Mpi);
        }
        for message in &story.traffic.messages {
            playhead.seek(story, message.opens_at(shown.end()));
            assert_eq!(playhead.shown_layer(story, recording), Layer::Packets);
            assert_eq!(
                recording.events.at(playhead.position - 1).core,
                message.from
            );
        }
    }
}

#[test]
fn the_matrix_shows_a_broadcast_as_a_binomial_tree() {
    let shown = Shown::of(&job(4, "MPI_Bcast(data, 50, MPI_CHAR, 0, WORLD);"));
    let flow = |(from, to)| Flow {
        from: Rank(from),
        to: Rank(to),
        messages: 1,
        bytes: 50,
    };
    let traffic = &shown.story.traffic;
    assert_eq!(
        traffic.flows(shown.end()),
        [(0, 1), (0, 2), (2, 3)].map(flow)
    );
    assert_eq!(traffic.flows(traffic.messages[1].sent), [flow((0, 2))]);
    assert_told(
        &shown,
        &[
            "Inside MPI_Bcast, rank 2 sends 50 B to rank 3.",
            "having sent 1 message and received 1.",
        ],
    );
}

#[test]
fn arrows_are_few_and_none_comes_from_past_the_horizon() {
    let shown = Shown::of(&job(8, "for (int i = 0; i < 20; i++) MPI_Barrier(WORLD);"));
    let (traffic, recording) = (&shown.story.traffic, &shown.recording);
    let whole = Window::whole(recording.time);
    assert_eq!(traffic.messages.len(), 20 * 8 * 3);
    let sample = traffic.arrows(recording, whole, shown.end(), 50);
    assert!(sample.is_sample && (25..=50).contains(&sample.messages.len()));
    assert_eq!(
        traffic
            .arrows(recording, whole, traffic.messages[10].sent, 50)
            .messages
            .len(),
        10
    );

    let window = whole.zoomed(20.0, 0.5, whole);
    let time = |index: usize| recording.events.at(index).time;
    let crossing = traffic.messages.iter().filter(|message| {
        time(message.sent) < window.end() && time(message.received.unwrap()) >= window.start
    });
    let closer = traffic.arrows(recording, window, shown.end(), 50);
    assert!(!closer.is_sample && !closer.messages.is_empty());
    assert_eq!(closer.messages, crossing.collect::<Vec<_>>());
}

#[test]
fn course_programs_have_whole_arrows_and_a_sentence_a_step() {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/mpi");
    let paths = fs::read_dir(folder)
        .unwrap()
        .map(|entry| entry.unwrap().path());
    for path in paths.filter(|path| path.extension().is_some_and(|extension| extension == "c")) {
        let text = fs::read_to_string(&path).unwrap();
        // Each begins "/* 4 ranks."
        let ranks = text.split(' ').nth(1).unwrap().parse().unwrap();
        let mut job = Job::new("program.c", &text);
        (job.settings.cores, job.order) = (ranks, Order::Seeded(1));
        let shown = Shown::of(&job);
        let (story, recording) = (&shown.story, &shown.recording);
        for message in &story.traffic.messages {
            let received = message
                .received
                .unwrap_or_else(|| panic!("{path:?}: {message:?}"));
            assert!(
                message.sent < received && recording.events.at(received).core == message.to,
                "{path:?}"
            );
        }
        for position in shown.stops(Depth::Protocol).into_iter().take(100) {
            let sentence = story
                .narrate_in(Layer::Mpi, recording, &story.scene(recording, position))
                .to_string();
            assert!(
                (15..=150).contains(&sentence.chars().count()),
                "{path:?}: {sentence}"
            );
        }
    }
}

#[test]
fn the_examples_print_their_results() {
    assert_eq!(
        Shown::example("mpi-pi").recording.stdout(),
        "pi is 3.141593\n"
    );
    assert_eq!(
        Shown::example("mpi-farm").recording.stdout(),
        "Total: 85500\n"
    );
}

#[test]
fn two_findings_of_one_turn_each_lead_to_their_own_step() {
    let body = "MPI_Request a, b; MPI_Irecv(data, 1, MPI_CHAR, 0, 0, WORLD, &a);
        MPI_Irecv(data + 1, 1, MPI_CHAR, 0, 1, WORLD, &b);";
    let Shown { recording, story } = Shown::of(&job(1, body));
    let reached = (story.finding_positions.iter()).map(|&at| story.finding_at(&recording, at));
    assert_eq!(recording.findings.len(), 2);
    assert!(reached.eq(recording.findings.iter().map(Some)));
}
