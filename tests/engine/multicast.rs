//! Dynamic multicast, from C.

use proptest::prelude::*;
use strum::VariantArray;
use underpass::run::Order;
use underpass::trace::{EventKind, FindingKind, MulticastEvent, Recording, TreeShape};

use crate::nodes::{MACHINES, events, prints_everywhere, with_helpers, working};
use crate::support::{Lab, assert_says, seeded};

fn sends(recording: &Recording) -> Vec<String> {
    let sends = events(recording, "multicast_send");
    let mut sends: Vec<_> = sends
        .iter()
        .map(|send| {
            format!(
                "{}>{} {} {}",
                send["core"],
                send["to"],
                send["nodes"],
                send["role"].as_str().unwrap()
            )
        })
        .collect();
    sends.sort();
    sends
}

#[test]
fn priorities_shape_the_binomial_tree_on_every_machine() {
    let lab = working(
        8,
        r#"
        int list[] = {1, 2, 3, 4, 5, 6, 7}, prios[] = {7, 6, 5, 4, 3, 2, 1};
        char text[64] = "tile";
        if (me == 0) nm_coll_dynamic_send(s, list, prios, 7, 9, data_of(text, 64));
        else nm_sr_recv(s, gate(0), 9, text, 64);"#,
    );
    for machine in MACHINES {
        assert_eq!(
            sends(&lab.clone().set("machine", machine).clean()),
            [
                "0>1 [5,3,7] INITIAL_SEND",
                "0>2 [6] FORWARD_INITIAL",
                "0>4 [] FORWARD_INITIAL",
                "1>3 [7] FORWARD_RECV",
                "1>5 [] FORWARD_RECV",
                "2>6 [] FORWARD_RECV",
                "3>7 [] FORWARD_RECV"
            ]
        );
    }
}

/// The nodes in `LATE` receive late. Each overwrites its buffer at once.
const BROADCAST: &str = r#"
    char *body = filled(SIZE, me == ROOT);
    if (me == ROOT) to_all(5, body, SIZE);
    else {
      if (LATE >> me & 1) usleep(300);
      nm_sr_recv(s, me % 2 ? gate(ROOT) : NM_ANY_GATE, 5, body, SIZE);
      assert(holds(body, SIZE, 1));
    }
    memset(body, 0, SIZE);"#;

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn each_recipient_gets_the_body_exactly_once(
        (machine, nodes) in prop_oneof![3 => (Just("cluster"), 2..=64usize), 1 => (Just("scc"), 2..=16usize), 1 => (Just("cell"), 2..=9usize)],
        shape in prop::sample::select(TreeShape::VARIANTS),
        k in 2..7u8,
        size in prop_oneof![0..600usize, 600..5000usize, 16_000..17_000usize, 65_400..66_000usize],
        strategy in prop::sample::select(&["default", "aggreg", "prio", "split_balance"][..]),
        progress in prop::sample::select(&["background", "in-call"][..]),
        (root, late, seed) in (0..64usize, any::<u64>(), prop::option::of(any::<u64>())),
    ) {
        let lab = working(nodes, BROADCAST).define("SIZE", size).define("ROOT", root % nodes).define("LATE", format!("{late}ull"));
        let lab = lab.set("machine", machine).set("tree", shape).set("tree_k", k).set("strategy", strategy).set("progress", progress);
        let recording = lab.order(seed.map_or(Order::ByTime, Order::Seeded)).clean();

        // A node's rounds go on from the one in which it was reached.
        let (mut round, mut delivered, mut sent) = (vec![0; nodes], vec![0; nodes], 0);
        for event in &recording.events {
            let core = event.core.index();
            match event.kind {
                EventKind::Multicast(MulticastEvent::Send { to, .. }) => {
                    round[core] += 1;
                    round[to.index()] = round[core];
                    sent += 1;
                }
                EventKind::Multicast(MulticastEvent::Delivered { .. }) => delivered[core] += 1,
                _ => {}
            }
        }
        prop_assert_eq!(sent, nodes - 1);
        prop_assert_eq!(delivered, (0..nodes).map(|node| usize::from(node != root % nodes)).collect::<Vec<_>>());
        if shape == TreeShape::Binomial {
            prop_assert_eq!(round.into_iter().max(), Some(nodes.next_power_of_two().ilog2()));
        }
    }
}

#[test]
fn plain_and_multicast_messages_of_one_tag_keep_their_order() {
    let lab = working(
        6,
        r#"
        int len[] = {8, 8, 70000, 8, 0, 70000, 8, 8};
        if (me == 3) usleep(2000);
        for (int i = 0; i < 8; i++) {
          char *body = filled(len[i], me ? 99 : i);
          if (me) nm_sr_recv(s, gate(0), 5, body, len[i]);
          else if (i % 2 == 0) to_all(5, body, len[i]);
          else for (int to = nodes - 1; to > 0; to--) nm_sr_send(s, gate(to), 5, body, len[i]);
          assert(holds(body, len[i], i));
          free(body);
        }"#,
    )
    .set("tree", "chain");
    prints_everywhere(&lab, "");
    assert!(!events(&lab.clean(), "multicast_overtook").is_empty());
}

#[test]
fn every_node_is_a_root_at_once_and_receives_in_reverse() {
    let lab = working(
        5,
        r#"
        char *mine = filled(3000, me), *theirs = malloc(3000);
        to_all(1, mine, 3000);
        to_all(2, mine, 10);
        for (int root = nodes - 1; root >= 0; root--)
          for (int tag = 2; tag >= 1 && root != me; tag--) {
            nm_sr_recv(s, gate(root), tag, theirs, 3000);
            assert(holds(theirs, tag == 1 ? 3000 : 10, root));
          }"#,
    );
    prints_everywhere(&lab, "");
    prints_everywhere(&lab.set("eager_limit", 0), "");
}

#[test]
fn a_receive_and_a_probe_name_the_root_not_the_relay() {
    let lab = working(
        3,
        r#"
        char text[32] = "abc";
        nm_sr_request_t request;
        nm_gate_t from;
        nm_len_t len;
        if (me == 0) { to_all(5, text, 4); return; }
        while (nm_sr_probe(s, NM_ANY_GATE, &from, 5, NM_TAG_MASK_FULL, NULL, &len)) {}
        assert(from == gate(0) && len == 4);
        nm_sr_irecv(s, NM_ANY_GATE, 5, text, 32, &request);
        nm_sr_rwait(s, &request);
        nm_sr_request_get_size(&request, &len);
        assert(nm_sr_request_get_gate(&request) == gate(0) && len == 4);"#,
    );
    prints_everywhere(&lab.set("tree", "chain"), "");
}

#[test]
fn a_relay_forwards_while_its_program_computes_only_with_background_progress() {
    let lab = working(
        3,
        r#"
        int value = 7;
        if (me == 1) usleep(1000);
        if (me == 0) to_all(5, &value, 4);
        else nm_sr_recv(s, gate(0), 5, &value, 4);
        if (me) printf("%d", me);"#,
    )
    .set("tree", "chain");
    let forward = |recording: &Recording| events(recording, "multicast_send").remove(1);

    let background = lab.clean();
    assert_eq!(background.stdout(), "21");
    assert_eq!(forward(&background)["actor"], "background");
    assert_eq!(
        events(&background, "multicast_arrived")[0]["role"],
        "PENDING"
    );

    let in_call = lab.set("progress", "in-call").clean();
    assert!(forward(&in_call)["time_ns"].as_u64() > Some(1_000_000));
    assert_eq!(
        events(&in_call, "multicast_arrived")[0]["role"],
        "USER_RECV"
    );
}

const CALLBACKS: &str = r#"
    char *landed;
    int over;
    void sent(void *name) { over++; }
    void from_coop(struct nm_data_s *data, nm_len_t len, void *name) {
      landed = malloc(len);
      nm_data_contiguous_build(data, landed, len);
      printf("%s: multicast of %d\n", (char *)name, (int)len);
    }
    void plain(nm_sr_request_t *request, void *name) {
      nm_len_t len;
      nm_sr_request_get_size(request, &len);
      printf("%s: plain of %d\n", (char *)name, (int)len);
    }
    void ended(void *name) { printf("%s: %s\n", (char *)name, landed); over++; }"#;

#[test]
fn callbacks_tell_a_multicast_from_a_plain_message() {
    let lab = with_helpers(
        2,
        CALLBACKS,
        r#"
        char room[8];
        int one = 1;
        nm_sr_request_t request;
        if (me == 0) {
          nm_coll_dynamic_isend(s, &one, NULL, 1, 5, data_of("longer than the room", 21), NULL, sent, NULL);
          while (!over) nm_sr_progress(s);
          nm_sr_send(s, gate(1), 5, "short", 6);
          return;
        }
        usleep(DELAY);
        nm_coll_dynamic_irecv(s, 0, 5, data_of(room, 8), NULL, from_coop, ended, plain, "first");
        while (!over) nm_sr_progress(s);
        landed = room;
        nm_coll_dynamic_irecv(s, -1, 5, data_of(room, 8), &request, from_coop, ended, plain, "second");
        nm_sr_rwait(s, &request);
        assert(over == 2);"#,
    );
    for delay in [0, 500] {
        prints_everywhere(
            &lab.clone().define("DELAY", delay),
            "first: multicast of 21\nfirst: longer than the room\nsecond: plain of 6\nsecond: short\n",
        );
    }
}

#[test]
fn a_callback_may_not_wait() {
    let lab = with_helpers(
        2,
        "void waits(void *arg) { hear(1); }",
        "if (me == 0) nm_coll_dynamic_isend(s, NULL, NULL, 0, 5, data_of(s, 0), NULL, waits, NULL);",
    );
    assert_says(
        &lab.finds(FindingKind::BadArgument, "void hear"),
        "callback",
    );
}

fn sending(list: &str, count: i32) -> Lab {
    working(
        4,
        &format!(
            "int list[8] = {{{list}}};\nif (me == 0) nm_coll_dynamic_send(s, list, NULL, {count}, 5, data_of(list, 8)); // here"
        ),
    )
}

#[test]
fn an_empty_list_completes_at_once() {
    assert_eq!(sends(&sending("0", 0).clean()), [""; 0]);
}

#[test]
fn a_wrong_list_is_a_bad_argument_and_sends_nothing() {
    for (list, count, words) in [
        ("1, 2, 1", 3, "node 1 twice"),
        ("1, 4", 2, "no rank 4"),
        ("-1", 1, "no rank -1"),
        ("2, 0", 2, "root itself"),
        ("1", -1, "-1 nodes"),
        ("1, 2, 3, 3", i32::MAX, "twice"),
    ] {
        assert_says(
            &sending(list, count).finds(FindingKind::BadArgument, "// here"),
            words,
        );
        assert_eq!(sends(&sending(list, count).run()), [""; 0]);
    }
}

#[test]
fn a_multicast_that_nobody_receives_is_a_leak_at_the_roots_line() {
    let lab = sending("1, 2, 3", 3).set("tree", "chain");
    let findings = lab.run().findings;
    assert_eq!(findings.len(), 3);
    assert!(
        findings
            .iter()
            .all(|finding| (finding.kind, finding.site.line)
                == (FindingKind::Leak, lab.line_of("// here")))
    );
}

#[test]
fn a_body_longer_than_the_receive_is_truncation() {
    let lab = working(
        2,
        "char text[9];\nusleep(me * DELAY);\nif (me == 0) to_all(5, text, 9);\nelse nm_sr_recv(s, gate(0), 5, text, 8); // here",
    );
    for delay in [0, 500] {
        lab.clone()
            .define("DELAY", delay)
            .finds(FindingKind::Truncation, "// here");
    }
}

#[test]
fn the_root_may_not_touch_a_body_that_is_still_being_sent() {
    let lab = working(
        2,
        r#"
        int one = 1, value = 3;
        nm_sr_request_t request;
        if (me == 1) { nm_sr_recv(s, gate(0), 5, &value, 4); return; }
        nm_coll_dynamic_isend(s, &one, NULL, 1, 5, data_of(&value, 4), &request, NULL, NULL);
        value = 4; // here
        nm_sr_swait(s, &request);"#,
    );
    lab.finds(FindingKind::BufferInUse, "// here");
}
