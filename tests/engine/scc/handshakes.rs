//! Chunks, pieces and flag writes, as counted on the original library.

use underpass::trace::{EventKind, Recording};

use super::program;

const BLOCKING: (&str, &str) = ("RCCE_send(out, SIZE, 1)", "RCCE_recv(in, SIZE, 0)");
const QUEUED: (&str, &str) = (
    "iRCCE_isend(out, SIZE, 1, &s1), iRCCE_isend_wait(&s1)",
    "iRCCE_irecv(in, SIZE, 0, &r1), iRCCE_irecv_wait(&r1)",
);
const PIPELINED: (&str, &str) = ("iRCCE_send(out, SIZE, 1)", "iRCCE_recv(in, SIZE, 0)");

fn transfer((send, receive): (&str, &str), size: usize, cores: usize) -> Recording {
    let body = format!(
        "if (me == 0) {send};
         if (me == 1) {{ {receive}; assert(strlen(in) == SIZE); }}"
    );
    let lab = program(&body).define("SIZE", size);
    lab.set("cores", cores).clean()
}

/// The size of each put. Each must come with one get and four flag writes, two of them remote.
fn pieces(recording: &Recording) -> Vec<u16> {
    let (mut puts, mut gets, mut local, mut remote) = (Vec::new(), Vec::new(), 0, 0);
    for event in &recording.events {
        match event.kind {
            EventKind::MpbPut(put) => puts.push(put.bytes),
            EventKind::MpbGet(get) => gets.push(get.bytes),
            EventKind::FlagWrite { owner, .. } if owner == event.core => local += 1,
            EventKind::FlagWrite { .. } => remote += 1,
            _ => {}
        }
    }
    assert_eq!(puts, gets);
    assert_eq!((local, remote), (2 * puts.len(), 2 * puts.len()));
    puts
}

#[test]
fn the_chunk_shrinks_as_flags_take_more_lines() {
    let cores = [2, 15, 16, 31, 32, 47, 48];
    let chunks = cores.map(|cores| pieces(&transfer(BLOCKING, 9000, cores))[0]);
    assert_eq!(chunks, [8128, 8128, 8096, 8096, 8064, 8064, 8032]);
}

#[test]
fn a_message_is_full_chunks_then_whole_lines_then_a_padded_tail() {
    for (cores, chunk, rests) in [(2, 8128, [64, 3744, 512]), (48, 8032, [160, 3936, 1280])] {
        let after = |chunks, rest| [vec![chunk; chunks], vec![rest]].concat();
        let table = [
            (0, vec![]),
            (1, vec![32]),
            (31, vec![32]),
            (32, vec![32]),
            (33, vec![32, 32]),
            (4096, vec![4096]),
            (8000, vec![8000]),
            (8192, after(1, rests[0])),
            (20000, after(2, rests[1])),
            (65536, after(8, rests[2])),
        ];
        for (size, expected) in table {
            assert_eq!(pieces(&transfer(BLOCKING, size, cores)), expected);
            assert_eq!(pieces(&transfer(QUEUED, size, cores)), expected);
        }
    }
}

#[test]
fn pipelining_halves_each_full_chunk() {
    for (cores, half) in [(2, 4064), (48, 4016)] {
        let sizes = [0, 1, 31, 32, 33, 4096, 8000, 8192, 20000, 65536];
        let all = sizes.map(|size| pieces(&transfer(PIPELINED, size, cores)));
        let counts = all.each_ref().map(Vec::len);
        assert_eq!(counts, [0, 1, 1, 1, 2, 1, 1, 3, 5, 17]);
        assert_eq!(all[9][..16], [half; 16]);
    }
}

#[test]
fn one_piece_is_put_sent_cleared_got_and_acknowledged() {
    let recording = transfer(BLOCKING, 32, 2);
    let steps = recording.events.iter().filter_map(|event| {
        let step = match event.kind {
            EventKind::MpbPut(put) => format!("put@{}", put.owner),
            EventKind::MpbGet(get) => format!("get@{}", get.owner),
            EventKind::FlagWrite {
                flag, owner, value, ..
            } => format!("{}@{owner}={value}", flag.label(&recording.names)),
            _ => return None,
        };
        Some(format!("{}: {step}", event.core))
    });
    assert_eq!(
        steps.collect::<Vec<_>>(),
        [
            "0: put@0",
            "0: sent[0]@1=1",
            "1: sent[0]@1=0",
            "1: get@0",
            "1: ready[1]@0=1",
            "0: ready[1]@0=0"
        ]
    );
}
