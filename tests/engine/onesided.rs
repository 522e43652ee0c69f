//! One-sided operations, from C.

use proptest::prelude::*;
use underpass::run::Order;
use underpass::trace::{FindingKind, Rank};

use crate::nodes::{MACHINES, prints_everywhere, working};
use crate::support::{assert_says, seeded};

/// Node 0 puts, and then says so in a plain message.
const PUT_THEN_TELL: &str = r#"
    static char target[SIZE];
    uintptr_t remote = share(1, target);
    if (me == 1) {
      hear(0);
      printf("%d", target[SIZE - 1]);
      return;
    }
    char *ones = memset(malloc(SIZE), 1, SIZE);
    nm_onesided_put(os, gate(1), ones, SIZE, remote);
    if (FENCE) nm_onesided_fence(os, gate(1));
    tell(1);"#;

fn seen(machine: &str, size: usize, fence: u8) -> Vec<String> {
    let lab = working(2, PUT_THEN_TELL)
        .set("machine", machine)
        .define("SIZE", size)
        .define("FENCE", fence);
    let mut seen: Vec<_> = (0..40)
        .map(|seed| lab.clone().order(Order::Seeded(seed)).run().stdout())
        .collect();
    seen.sort();
    seen.dedup();
    seen
}

#[test]
fn without_a_fence_some_schedule_reads_the_old_value() {
    // On the SCC a send is over only once its receiver has taken it, which leaves the put far ahead.
    for machine in ["cluster", "cell"] {
        assert_eq!(seen(machine, 4, 0), ["0", "1"], "{machine}");
    }
}

#[test]
fn with_a_fence_no_schedule_does() {
    for (machine, size) in itertools::iproduct!(MACHINES, [4, 70_000]) {
        assert_eq!(seen(machine, size, 1), ["1"], "{machine}, {size}");
    }
}

proptest! {
    #![proptest_config(seeded(32))]

    /// Each node checks what it gets against a copy of its own of what it has put.
    #[test]
    fn operations_to_one_gate_take_effect_in_order(
        machine in prop::sample::select(&MACHINES[..]),
        strategy in prop::sample::select(&["default", "aggreg", "prio", "split_balance"][..]),
        eager_limit in prop::sample::select(&[0, 100, 65_536][..]),
        steps in prop::collection::vec((any::<bool>(), 0..1000usize, prop_oneof![0..20usize, 0..1000usize]), 1..10),
        seed in any::<u64>(),
    ) {
        let table: String = steps.iter().map(|(is_put, at, len)| format!("{{{}, {at}, {len}}},", u8::from(*is_put))).collect();
        let lab = working(2, &format!(r#"
            static char window[2000], model[2000], *local[10], *expected[10];
            int steps[][3] = {{{table}}}, count = sizeof steps / sizeof *steps;
            nm_onesided_request_t requests[10];
            uintptr_t bases[] = {{share(0, window), share(1, window)}};
            for (int i = 0; i < count; i++) {{
              int at = steps[i][1], len = steps[i][2];
              local[i] = filled(len, i + me);
              if (steps[i][0]) memcpy(model + at, local[i], len);
              expected[i] = memcpy(malloc(len + 1), model + at, len);
              if (steps[i][0]) nm_onesided_iput(os, gate(!me), local[i], len, bases[!me] + at, &requests[i]);
              else nm_onesided_iget(os, gate(!me), local[i], len, bases[!me] + at, &requests[i]);
            }}
            nm_onesided_fence(os, gate(!me));
            for (int i = 0; i < count; i++) assert(!memcmp(local[i], expected[i], steps[i][2]));"#));
        lab.set("machine", machine).set("strategy", strategy).set("eager_limit", eager_limit).order(Order::Seeded(seed)).clean();
    }
}

#[test]
fn scattered_data_goes_to_and_comes_from_one_remote_block() {
    let lab = working(
        2,
        r#"
        static char window[8];
        uintptr_t remote = share(1, window);
        if (me == 1) return;
        char from[] = "ab..cd..ef", back[] = "........";
        struct nm_data_s gathered, scattered;
        nm_data_strided_build(&gathered, from, 2, 4, 3);
        nm_data_strided_build(&scattered, back, 3, 4, 2);
        nm_onesided_request_t put, get, fence, *both[] = {&put, &get};
        nm_onesided_iput_data(os, gate(1), &gathered, remote, &put);
        nm_onesided_iget_data(os, gate(1), &scattered, remote, &get);
        nm_onesided_req_wait_all(both, 2);
        nm_onesided_ifence(os, gate(1), &fence);
        assert(nm_onesided_req_test(&fence) == -NM_EAGAIN);
        while (nm_onesided_req_test(&fence) != NM_ESUCCESS) {}
        nm_onesided_req_wait(&fence);
        puts(back);"#,
    );
    prints_everywhere(&lab, "abc.def.\n");
}

#[test]
fn a_node_can_be_its_own_target() {
    let lab = working(
        2,
        r#"
        int value = 5, place = 0, back = 0;
        nm_onesided_put(os, gate(me), &value, 4, (uintptr_t)&place);
        nm_onesided_get(os, gate(me), &back, 4, (uintptr_t)&place);
        assert(place == 5 && back == 5);"#,
    );
    prints_everywhere(&lab, "");
}

#[test]
fn a_program_that_polls_its_own_memory_sees_the_put() {
    let lab = working(
        2,
        r#"
        static volatile int flag;
        int one = 1;
        uintptr_t remote = share(1, &flag);
        if (me == 0) { usleep(200); nm_onesided_put(os, gate(1), &one, 4, remote); }
        else { while (!flag) {} puts("seen"); }"#,
    );
    for (machine, order) in itertools::iproduct!(MACHINES, [Order::ByTime, Order::Seeded(1)]) {
        assert_eq!(
            lab.clone()
                .set("machine", machine)
                .order(order)
                .clean()
                .stdout(),
            "seen\n"
        );
    }
}

#[test]
fn a_queue_keeps_each_origins_items_in_order() {
    let lab = working(
        4,
        r#"
        nm_onesided_queue_id_t unused = nm_onesided_queue_create(os), queue = nm_onesided_queue_create(os);
        assert(nm_onesided_queue_dequeue(os, queue) == NULL);
        share(0, NULL);
        int next[4] = {0};
        for (int i = 0; me && i < 3; i++) {
          int item[300] = {me, i};
          nm_onesided_request_t request;
          if (i == 1) nm_onesided_queue_enqueue(os, gate(0), queue, item, 8);
          else nm_onesided_queue_ienqueue(os, gate(0), queue, item, sizeof item, &request), nm_onesided_req_wait(&request);
        }
        for (int taken = 0; me == 0 && taken < 9;) {
          int *item = nm_onesided_queue_dequeue(os, queue);
          if (!item) continue;
          assert(item[1] == next[item[0]]++);
          free(item);
          taken++;
        }
        assert(nm_onesided_queue_dequeue(os, unused) == NULL);"#,
    );
    prints_everywhere(&lab, "");
}

#[test]
fn a_target_request_completes_after_the_access() {
    let lab = working(
        3,
        r#"
        static char window[70000];
        uintptr_t remote = share(0, window);
        nm_onesided_request_t request;
        if (me == 1) nm_onesided_iput_with_target(os, gate(0), filled(69000, 3), 69000, remote + 8, "put", 4, &request);
        if (me == 2) nm_onesided_iget_with_target(os, gate(0), window, 6, remote + 1, "get", 4, &request);
        if (me) { nm_onesided_req_wait(&request); return; }
        for (int turn = 0; turn < 2; turn++) {
          char notice[16];
          nm_onesided_target_request_t target;
          nm_onesided_target_irecv(os, turn ? NM_ANY_GATE : gate(1), notice, 16, &target);
          nm_onesided_target_wait(&target);
          assert(holds(window + 8, 69000, 3) && nm_onesided_target_get_source(&target) == gate(turn + 1));
          printf("%s %d %d\n", notice, (int)(nm_onesided_target_get_addr(&target) - remote), (int)nm_onesided_target_get_size(&target));
        }"#,
    );
    prints_everywhere(&lab, "put 8 69000\nget 1 6\n");
}

#[test]
fn a_wrong_address_or_queue_is_found_at_the_origin_and_writes_nothing() {
    let cases = [
        (
            "nm_onesided_put(os, gate(1), text, 9, remote)",
            FindingKind::MemoryError,
        ),
        (
            "nm_onesided_put(os, gate(1), text, 4, 0)",
            FindingKind::MemoryError,
        ),
        (
            "nm_onesided_put(os, gate(1), text, 4, -1)",
            FindingKind::MemoryError,
        ),
        (
            "nm_onesided_put(os, gate(1), text, 4, freed)",
            FindingKind::MemoryError,
        ),
        (
            "nm_onesided_get(os, gate(1), text, 8, remote + 4)",
            FindingKind::MemoryError,
        ),
        (
            "nm_onesided_queue_enqueue(os, gate(1), 0, text, 4)",
            FindingKind::BadArgument,
        ),
        (
            "nm_onesided_queue_enqueue(os, gate(1), -1, text, 4)",
            FindingKind::BadArgument,
        ),
    ];
    for ((call, kind), machine) in itertools::iproduct!(cases, MACHINES) {
        let lab = working(
            2,
            &format!(
                r#"
            static char window[8] = "intact";
            char text[] = "scribbled", *gone = malloc(8);
            free(gone);
            uintptr_t remote = share(1, window), freed = share(1, gone);
            if (me == 1) {{ hear(0); puts(window); return; }}
            {call}; // here
            nm_onesided_fence(os, gate(1));
            puts(text);
            tell(1);"#
            ),
        )
        .set("machine", machine);
        assert_eq!(lab.finds(kind, "// here").core, Rank(0), "{call}");
        assert_eq!(lab.run().stdout(), "scribbled\nintact\n", "{call}");
    }
}

#[test]
fn misused_requests_are_found() {
    let start = "int value = 0; nm_onesided_request_t request = {0}; nm_onesided_target_request_t target;\n";
    let get = "nm_onesided_iget(os, gate(me), &value, 4, (uintptr_t)&nodes, &request);";
    for (body, kind, words) in [
        (format!("{get}\nprintf(\"%d\", value); // here"), FindingKind::BufferInUse, "pending get"),
        ("nm_onesided_ifence(os, gate(0), &request); // here".to_owned(), FindingKind::Leak, "fence"),
        ("nm_onesided_req_wait(&request); // here".to_owned(), FindingKind::BadArgument, "never started"),
        ("nm_onesided_queue_dequeue(os, 3); // here".to_owned(), FindingKind::BadArgument, "no queue 3"),
        ("nm_onesided_finalize(os);\nnm_onesided_fence(os, gate(0)); // here".to_owned(), FindingKind::BadArgument, "finalize"),
        ("nm_onesided_target_irecv(os, NM_ANY_GATE, NULL, 0, &target);\nnm_onesided_target_wait(&target); // here".to_owned(), FindingKind::Deadlock, "_with_target"),
    ] {
        assert_says(&working(2, &format!("{start}{body}")).finds(kind, "// here"), words);
    }
}
