//! Any mix of machine, strategy, sizes and schedule delivers every byte, in order within a tag.

use std::collections::HashSet;

use proptest::prelude::*;

use underpass::run::{Build, Order};
use underpass::trace::{NmadEvent, Recording};

use super::{MACHINES, events, lab};
use crate::support::{Lab, seeded};

/// Each core posts its part of every message, in the table's order, and then checks what came.
/// A strided buffer uses every other block of `block` bytes.
const EXCHANGE: &str = "
    static const struct { int from, to, tag, len, sync, priority, out_block, in_block, pause; } m[] = { MESSAGES };
    enum { COUNT = sizeof m / sizeof *m };
    static nm_sr_request_t sent[COUNT], got[COUNT];
    unsigned char *in[COUNT];
    struct nm_data_s d;
    #define AT(i, block) ((block) ? (i) / (block) * 2 * (block) + (i) % (block) : (i))
    #define BUILD(buffer, len, block) (block ? nm_data_strided_build(&d, buffer, block, 2 * block, len / block) : nm_data_contiguous_build(&d, buffer, len))
    for (int k = 0; k < COUNT; k++) {
      if (m[k].from == me) {
        unsigned char *out = malloc(AT(m[k].len, m[k].out_block) + 1);
        for (int i = 0; i < m[k].len; i++) out[AT(i, m[k].out_block)] = i * 7 + i / 251 + k;
        BUILD(out, m[k].len, m[k].out_block);
        nm_sr_send_init(s, sent + k); nm_sr_send_pack_data(s, sent + k, &d); nm_sr_send_set_priority(s, sent + k, m[k].priority);
        (m[k].sync ? nm_sr_send_issend : nm_sr_send_isend)(s, sent + k, gate[m[k].to], m[k].tag);
      }
      if (m[k].to == me) {
        usleep(m[k].pause);
        in[k] = malloc(AT(m[k].len, m[k].in_block) + 1);
        BUILD(in[k], m[k].len, m[k].in_block);
        nm_sr_irecv_data(s, gate[m[k].from], m[k].tag, &d, got + k);
      }
    }
    for (int k = COUNT; k--;) {
      if (m[k].from == me) nm_sr_swait(s, sent + k);
      if (m[k].to != me) continue;
      nm_len_t size;
      nm_sr_rwait(s, got + k); nm_sr_request_get_size(got + k, &size);
      assert(size == m[k].len);
      for (int i = 0; i < m[k].len; i++) assert(in[k][AT(i, m[k].in_block)] == (unsigned char)(i * 7 + i / 251 + k));
    }";

const CORES: usize = 4;
const THRESHOLDS: [usize; 9] = [2, 32, 255, 512, 1024, 2002, 4096, 16_296, 65_483];
/// What fits a local store, with both ends on one core.
const BYTES_ON_THE_CELL: usize = 45_000;

#[derive(Clone, Debug)]
struct Message {
    ends: (usize, usize),
    tag: u8,
    len: usize,
    sync: bool,
    priority: i8,
    blocks: [usize; 2],
    pause: u8,
}

fn message() -> impl Strategy<Value = Message> {
    let len = (prop::sample::select(&THRESHOLDS[..]), 0..5usize)
        .prop_map(|(threshold, step)| threshold + step - 2);
    let blocks = prop::array::uniform2(prop::sample::select(&[0, 0, 0, 3, 600, 2048][..]));
    (
        (0..CORES, 0..CORES),
        0..2u8,
        len,
        prop::bool::weighted(0.2),
        -1..2i8,
        blocks,
        prop::sample::select(&[0, 0, 30][..]),
    )
        .prop_map(|(ends, tag, len, sync, priority, blocks, pause)| Message {
            ends,
            tag,
            len,
            sync,
            priority,
            blocks,
            pause,
        })
}

fn exchange(machine: &str, messages: &[Message]) -> Lab {
    let mut budget = if machine == "cell" {
        BYTES_ON_THE_CELL
    } else {
        usize::MAX
    };
    let row = |&Message {
                   ends: (from, to),
                   tag,
                   len,
                   sync,
                   priority,
                   blocks,
                   pause,
               }: &Message| {
        let len = len.min(budget);
        // A strided buffer holds whole blocks, and both ends must agree on the length.
        let unit = blocks
            .into_iter()
            .filter(|&block| block <= len)
            .max()
            .unwrap_or(0);
        let [out, into] = blocks.map(|block| if block == unit { block } else { 0 });
        let len = len - len.checked_rem(unit).unwrap_or(0);
        budget -= len;
        format!(
            "{{{from},{to},{tag},{len},{},{priority},{out},{into},{pause}}}",
            u8::from(sync)
        )
    };
    let table: Vec<_> = messages.iter().map(row).collect();
    lab(EXCHANGE)
        .define("MESSAGES", table.join(","))
        .set("machine", machine)
        .set("cores", CORES)
}

fn leaked_wraps(recording: &Recording) -> usize {
    let mut live = HashSet::new();
    for (event, kind) in events(recording) {
        match kind {
            NmadEvent::WrapAllocated { wrap, .. } => assert!(live.insert((event.core, wrap))),
            NmadEvent::WrapHeld { wrap, left: 0, .. } => assert!(live.remove(&(event.core, wrap))),
            _ => {}
        }
    }
    live.len()
}

fn scenario() -> impl Strategy<Value = (&'static str, Vec<Message>, [&'static str; 4])> {
    let one_of = |options: &'static [&'static str]| prop::sample::select(options);
    let settings = [
        one_of(&["default", "aggreg", "prio", "split_balance"]),
        one_of(&["1", "2"]),
        one_of(&["background", "in-call"]),
        one_of(&["65536", "65536", "0", "300"]),
    ];
    (
        one_of(&MACHINES),
        prop::collection::vec(message(), 1..14),
        settings,
    )
}

fn set_up(
    (machine, messages, [strategy, rails, progress, limit]): (&str, Vec<Message>, [&str; 4]),
) -> Lab {
    exchange(machine, &messages)
        .set("strategy", strategy)
        .set("rails", rails)
        .set("progress", progress)
        .set("eager_limit", limit)
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn every_byte_arrives_in_order_and_no_wrap_is_left(scenario in scenario(), seed in prop::option::weighted(0.7, any::<u64>())) {
        let recording = set_up(scenario).order(seed.map_or(Order::ByTime, Order::Seeded)).clean();
        prop_assert_eq!(leaked_wraps(&recording), 0);
    }
}

proptest! {
    #![proptest_config(seeded(30))]

    #[test]
    fn threads_change_nothing_and_a_live_run_replays(scenario in scenario()) {
        let mut job = set_up(scenario).job;
        let build = Build::new(&job).unwrap();
        let many = build.run_on(&job, CORES).unwrap();
        prop_assume!(many.workers > 1);
        prop_assert!(build.run(&job).unwrap().recording == many.recording);

        job.order = Order::Live;
        let live = build.run(&job).unwrap();
        prop_assert_eq!(&live.recording.findings, &[]);
        prop_assert!(build.run(&job.replaying(&live)).unwrap().recording == live.recording);
    }
}

#[test]
fn everyone_sends_to_everyone_first_on_the_largest_machines() {
    let body = "static char out[1500], in[1500]; static nm_sr_request_t q[64];
                memset(out, me, sizeof out);
                for (int i = 0; i < n; i++) nm_sr_isend(s, gate[i], 1, out, sizeof out, q + i);
                for (int i = 0; i < n; i++) { nm_sr_recv(s, gate[i], 1, in, sizeof in); assert(in[1499] == i); }
                for (int i = 0; i < n; i++) nm_sr_swait(s, q + i);";
    for (machine, cores) in [("cluster", 64), ("scc", 48), ("cell", 9), ("cluster", 1)] {
        let recording = lab(body)
            .set("machine", machine)
            .set("cores", cores)
            .clean();
        assert_eq!(leaked_wraps(&recording), 0);
    }
}

#[test]
fn full_rings_only_delay_senders() {
    let body = "static char b[60000];
                if (me == 0) usleep(5000);
                for (int i = 0; i < 8; i++) {
                  if (me != 0) { b[59999] = i; nm_sr_send(s, gate[0], 1, b, sizeof b); continue; }
                  for (int from = 1; from < n; from++) { nm_sr_recv(s, gate[from], 1, b, sizeof b); assert(b[59999] == i); }
                }";
    lab(body)
        .set("cores", 5)
        .set("progress", "in-call")
        .always_prints("");
}
