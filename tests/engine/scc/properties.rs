//! What holds for any traffic under any schedule.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use underpass::run::{Build, Job, Order, Probe, Schedule, run};
use underpass::trace::{EventKind, Flag, Rank};

use super::program;
use crate::fingerprint;
use crate::support::Lab;

/// Every core goes down one list of messages, and plays its part in each.
const TRAFFIC: &str = r#"
    enum { BLOCKING, QUEUED, PIPELINED };
    struct { int from, to, size, send, receive; } plan[] = { PLAN };
    enum { COUNT = sizeof plan / sizeof *plan };
    iRCCE_SEND_REQUEST sends[COUNT];
    iRCCE_RECV_REQUEST receives[COUNT];
    char *data[COUNT];
    for (int m = 0; m < COUNT; m++) {
        int from = plan[m].from, to = plan[m].to, size = plan[m].size;
        char *bytes = data[m] = calloc(size + 1, 1);
        if (me == from) for (int i = 0; i < size; i++) bytes[i] = (i + 7 * m) % 251;
        int how = me == from ? plan[m].send : me == to ? plan[m].receive : -1;
        if (how == BLOCKING || how == PIPELINED) iRCCE_isend_wait(NULL), iRCCE_irecv_wait(NULL);
        if (how == BLOCKING) me == from ? RCCE_send(bytes, size, to) : RCCE_recv(bytes, size, from);
        if (how == PIPELINED) me == from ? iRCCE_send(bytes, size, to) : iRCCE_recv(bytes, size, from);
        if (how == QUEUED) me == from ? iRCCE_isend(bytes, size, to, sends + m)
                                      : iRCCE_irecv(bytes, size, from, receives + m);
    }
    iRCCE_isend_wait(NULL), iRCCE_irecv_wait(NULL);
    for (int m = 0; m < COUNT; m++) {
        if (me != plan[m].to) continue;
        for (int i = 0; i < plan[m].size; i++) assert(data[m][i] == (char)((i + 7 * m) % 251));
        assert(data[m][plan[m].size] == 0);
        printf("%d\n", m);
    }"#;

/// A program, and how many messages it sends.
fn traffic() -> impl Strategy<Value = (Job, usize)> {
    let size = prop_oneof![0..70, 8000..8200, 0..26_000];
    let calls = prop_oneof![3 => (0..2, 0..2), 1 => Just((2, 2))];
    let messages = prop::collection::vec((0..48, 0..47, size, calls), 1..10);
    (prop_oneof![4 => 2..6, 1 => 6..=48], messages).prop_map(|(cores, messages)| {
        let entry = |(from, skip, size, (send, receive)): &(i32, i32, i32, (i32, i32))| {
            let to = (from + 1 + skip % (cores - 1)) % cores;
            format!("{{{}, {to}, {size}, {send}, {receive}}},", from % cores)
        };
        let plan: String = messages.iter().map(entry).collect();
        let lab = program(TRAFFIC).define("PLAN", plan).set("cores", cores);
        (lab.job, messages.len())
    })
}

fn order() -> impl Strategy<Value = Order> {
    prop_oneof![1 => Just(Order::ByTime), 3 => any::<u64>().prop_map(Order::Seeded)]
}

proptest! {
    #![proptest_config(Config {
        cases: 48,
        rng_seed: RngSeed::Fixed(48),
        failure_persistence: None,
        ..Config::default()
    })]

    #[test]
    fn every_byte_arrives_in_order((job, messages) in traffic(), order in order()) {
        let checked = Lab { job }.order(order).clean().stdout().lines().count();
        prop_assert_eq!(checked, messages);
    }

    #[test]
    fn threads_change_nothing((job, _) in traffic(), order in order(), workers in 2..=9usize) {
        let job = Job { order, ..job };
        let build = Build::new(&job).unwrap();
        let (one, many) = (build.run_on(&job, 1).unwrap(), build.run_on(&job, workers).unwrap());
        prop_assume!(many.workers > 1);
        prop_assert!(one.recording == many.recording);
    }

    #[test]
    fn a_live_run_replays_from_its_text((job, _) in traffic()) {
        let live = run(&Job { order: Order::Live, ..job.clone() }).unwrap();
        prop_assert_eq!(&live.recording.findings, &[]);
        let Schedule { settings, order } = live.schedule.to_string().parse().unwrap();
        let replay = run(&Job { settings, order, ..job }).unwrap();
        prop_assert!(replay.recording == live.recording);
    }
}

#[test]
fn a_probe_sees_the_flags_that_the_events_have_written() {
    /// After the dummy line and the barrier's two flags.
    const SENT: usize = 34;
    for order in [Order::ByTime, Order::Seeded(3)] {
        let job = Lab::new(include_str!("../programs/ring.c"))
            .order(order)
            .job;
        let build = Build::new(&job).unwrap();
        let recording = build.run(&job).unwrap().recording;
        let mut sent = [[0; 2]; 2];
        for (step, event) in recording.events.iter().enumerate() {
            if let EventKind::FlagWrite {
                flag: Flag::Sent(rank),
                owner,
                value,
                ..
            } = event.kind
            {
                sent[owner.index()][rank.index()] = value;
            }
            for core in Rank::all(2) {
                let probe = Probe::new(&recording, step + 1, core);
                let memory = probe.look(&build, &job).unwrap().memory;
                assert_eq!(memory[SENT..][..2], sent[core.index()], "step {step}");
            }
        }
    }
}

#[test]
fn native_runs_have_the_fingerprints_that_a_browser_must_match() {
    let of = |job| fingerprint::of(&Lab { job }.clean());
    let found = fingerprint::jobs().map(of).concat();
    assert!(
        found == fingerprint::EXPECTED,
        "if the change is meant, programs/ring.fingerprints becomes:\n{found}"
    );
}
