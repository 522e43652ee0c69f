use underpass::trace::FindingKind::*;

use super::{Twins, assert_correct, assert_twins};
use crate::nodes::{MACHINES, working};
use crate::support::Lab;

/// `remote` is node 1's `box`, and `raised` its `flag`.
fn sharing(body: &str) -> Lab {
    let start =
        "static int box[8], own[8], one = 1; static volatile int flag; static char big[70000];
        nm_sr_request_t r; nm_onesided_request_t op;
        uintptr_t remote = share(1, box), raised = share(1, &flag);";
    working(3, &format!("{start}\n{body}"))
}

#[rustfmt::skip]
const MISTAKES: &[Twins] = &[
    (Race, "nm_onesided_fence", "if (me == 0) {
          nm_onesided_put(os, gate(1), own, 4, remote); // there
          if (!WRONG) nm_onesided_fence(os, gate(1));
          tell(1); }
        if (me == 1) { hear(0); printf(\"%d\", box[0]); } // here"),
    (Race, "which node 0 gets", "if (me == 1) { memset(box, 1, sizeof box); tell(0); } // here
        if (me == 0) { if (!WRONG) hear(1);
          nm_onesided_get(os, gate(1), own, sizeof own, remote); // there
          if (WRONG) hear(1); }"),
    (Race, "its own bytes", "if (me != 1) nm_onesided_put(os, gate(1), own, 16, remote + (WRONG ? 0 : 8 * me)); // here"),
    (BufferInUse, "Node 0 changes", "if (me == 1) nm_sr_recv(s, gate(0), 1, own, 32);
        if (me == 0) { nm_sr_isend(s, gate(1), 1, own, 32, &r); if (!WRONG) nm_sr_swait(s, &r);
          own[0] = 1; // here
          if (WRONG) nm_sr_swait(s, &r); }"),
    (Truncation, "from node 0", "if (me == 0) nm_sr_send(s, gate(1), 1, own, 32); // there
        if (me == 1) nm_sr_recv(s, gate(0), 1, own, WRONG ? 16 : 32); // here"),
    (BadArgument, "nm_coll_dynamic_send", "int to[] = {1, 2, 1};
        if (me) nm_sr_recv(s, gate(0), 1, own, 32);
        else nm_coll_dynamic_send(s, to, NULL, 2 + WRONG, 1, data_of(own, 32)); // here"),
    // One multicast has one tag.
    (Deadlock, "has tag 1", "if (me == 0) to_all(1, own, 32);
        else nm_sr_recv(s, gate(0), WRONG ? me : 1, own, 32); // here"),
    // A relay's buffer is still being forwarded when its data has come.
    (BufferInUse, "pending receive", "if (me == 0) to_all(1, big, sizeof big);
        else { nm_sr_irecv(s, gate(0), 1, big, sizeof big, &r); if (WRONG) usleep(60); else nm_sr_rwait(s, &r);
          big[0] = 1; // here
          if (WRONG) nm_sr_rwait(s, &r); }"),
    (MemoryError, "unexpected_limit", "for (int i = 0; i < 40; i++) {
          if (me == 0) nm_sr_send(s, gate(1), 1, big, 30000); // here
          if (me == 1 && !WRONG) { nm_sr_recv(s, gate(0), 1, big, 30000); tell(0); }
          if (me == 0 && !WRONG) hear(1); }"),
    (Leak, "without calling `nm_launcher_exit`", "if (WRONG) exit(0); // here"),
];

#[rustfmt::skip]
const CORRECT: &[&str] = &[
    // One gate's operations take effect in order, so whoever sees the flag may use the data.
    "if (me == 0) { nm_onesided_put(os, gate(1), own, 32, remote); nm_onesided_put(os, gate(1), &one, 4, raised); }
     if (me == 1) { while (!flag) usleep(1); assert(!box[7]); }
     for (int seen = 0; me == 2 && !seen;) nm_onesided_get(os, gate(1), &seen, 4, raised);
     if (me == 2) nm_onesided_get(os, gate(1), own, 32, remote);",
    "if (me == 1) { usleep(20); memset(box, 1, 32); flag = 1; }
     for (int seen = 0; me != 1 && !seen;) nm_onesided_get(os, gate(1), &seen, 4, raised);
     if (me != 1) { nm_onesided_get(os, gate(1), own, 32, remote); assert(own[7]); }",
    "if (me == 0) { nm_onesided_put(os, gate(1), own, 16, remote); nm_onesided_put(os, gate(1), &one, 4, remote + 28); }
     if (me == 1) { while (!box[7]) nm_sr_progress(s); box[0]++; }",
    // A notice and a queue's item tell of the puts before them, and a multicast passes that on.
    "nm_onesided_target_request_t notice; nm_onesided_queue_id_t queue = nm_onesided_queue_create(os); share(1, NULL);
     if (me == 0) { nm_onesided_iput_with_target(os, gate(1), own, 16, remote, NULL, 0, &op); nm_onesided_req_wait(&op); }
     if (me == 2) { nm_onesided_put(os, gate(1), own, 16, remote + 16); nm_onesided_queue_enqueue(os, gate(1), queue, &one, 4); }
     if (me == 1) { nm_onesided_target_irecv(os, gate(0), NULL, 0, &notice); nm_onesided_target_wait(&notice); box[0]++;
       void *item; while (!(item = nm_onesided_queue_dequeue(os, queue))) {}
       free(item); box[4]++; to_all(1, &one, 4); }
     else { nm_sr_recv(s, gate(1), 1, own, 4); nm_onesided_get(os, gate(1), own, 32, remote); }",
    "if (me == 0) nm_onesided_put(os, gate(1), &one, 4, remote);
     nm_launcher_exit(); assert(box[0] == (me == 1)); exit(0);",
];

#[test]
fn mistakes() {
    assert_twins(|body| sharing(body).set("unexpected_limit", 1), MISTAKES);
}

#[test]
fn correct_ways_to_reach_remote_memory() {
    for machine in MACHINES {
        assert_correct(|body| sharing(body).set("machine", machine), CORRECT);
    }
}
