//! iRCCE's requests, their return codes, and wait lists.

use super::program;
use crate::support::Lab;

#[test]
fn a_program_prints_what_it_printed_on_the_original() {
    Lab::new(include_str!("../programs/ircce_codes.c"))
        .always_prints(include_str!("../programs/ircce_codes.out"));
}

#[test]
fn one_call_at_a_time_gives_the_codes_of_the_original() {
    let dialogue = r#"
        #define ON(core, calls) if (me == core) { calls } BARRIER;
        #define IS(call, code) assert((call) == (code));
        iRCCE_SEND_REQUEST s4, *which;
        iRCCE_RECV_REQUEST *none;
        iRCCE_WAIT_LIST list;
        int flag;
        ON(0, IS(iRCCE_isend(out, 0, 1, &s1), 0) IS(iRCCE_isend(out, 32, 2, &s1), 1234324))
        ON(0, IS(iRCCE_isend(out, 33, 1, &s1), -1) IS(s1.label, 2))
        ON(0, IS(iRCCE_isend(out, 32, 1, &s2), -2) IS(iRCCE_isend(out, 0, 1, &s3), -2))
        ON(0, IS(iRCCE_isend_test(&s2, &flag), -2) IS(flag, 0))
        ON(0, IS(iRCCE_isend_cancel(&s1, &flag), -1) IS(flag, 0))
        ON(0, IS(iRCCE_isend_cancel(&s3, &flag), 0) IS(flag, 1))
        ON(0, IS(iRCCE_isend_cancel(&s3, NULL), -3) IS(iRCCE_isend_test(&s3, NULL), -2))
        ON(1, IS(iRCCE_irecv(in, 33, 0, &r1), -1) IS(r1.label, 3) IS(r1.started, 1))
        ON(1, IS(iRCCE_irecv(in + 64, 32, 0, &r2), -2) IS(iRCCE_irecv_cancel(&r1, NULL), -1))
        ON(0, IS(iRCCE_isend_test(&s1, NULL), -1) IS(s1.label, 3))
        ON(1, IS(iRCCE_irecv_push(), 0) IS(r1.finished, 1) IS(r2.finished, 0))
        ON(0, IS(iRCCE_isend_push(), 0) IS(s2.label, 0))
        ON(1, IS(iRCCE_irecv_test(&r2, NULL), -1))
        ON(0, IS(iRCCE_isend_test(NULL, NULL), -1))
        ON(1, IS(iRCCE_irecv_test(&r2, &flag), 0) IS(flag, 1))
        ON(0, IS(iRCCE_isend_test(&s2, NULL), 0))
        ON(0, IS(iRCCE_isend_cancel(&s2, NULL), -3) IS(iRCCE_isend_cancel(NULL, NULL), -3))
        ON(1, IS(iRCCE_irecv(in, 32, 0, &r3), -1) IS(iRCCE_irecv_cancel(&r3, NULL), 0))
        ON(0, IS(iRCCE_isend(out, 32, 1, &s4), -1))
        ON(1, IS(iRCCE_irecv(in, 32, 0, &r3), 0))
        ON(0, IS(iRCCE_isend_wait(&s4), 0) iRCCE_init_wait_list(&list);)
        ON(0, IS(iRCCE_test_any(&list, &which, &none), -1) IS(iRCCE_test_all(&list, NULL), 0))
        ON(0, iRCCE_add_to_wait_list(&list, &s4, NULL);)
        ON(0, IS(iRCCE_test_any(&list, &which, &none), 0) IS(which, &s4) IS(none, NULL))
        ON(0, puts("done");)"#;
    program(dialogue).always_prints("done\n");
}

#[test]
fn the_program_can_read_a_request() {
    program(
        r#"if (me == 0) {
            RCCE_isend(out, 20001, 1, &s1);
            RCCE_isend(out, 5, 1, &s2);
            printf("%zu %zu %d %d %zu %d\n", s1.size, s1.chunk, s1.dest, s1.label, s1.wsize, s1.finished);
            assert(s1.privbuf == out && s1.next == &s2 && !s2.next);
            assert(s1.combuf == RCCE_comm_buffer[0] + 64 && s1.sent->flag_addr != s1.ready->flag_addr);
        }
        BARRIER;
        if (me == 0) {
            RCCE_isend_wait(NULL);
            printf("%d %zu %d %d\n", s1.label, s1.wsize, s1.finished, s2.finished);
        } else {
            RCCE_irecv(in, 20001, 0, &r1);
            RCCE_irecv(in + 20001, 5, 0, NULL);
            assert(r1.source == 0 && r1.finished && strlen(in) == 20006);
        }"#,
    )
    .always_prints("20001 8128 1 1 0 0\n3 16256 1 1\n");
}

#[test]
fn wait_any_hands_back_each_request_once() {
    program(
        r#"if (me == 0) {
            iRCCE_WAIT_LIST list;
            iRCCE_SEND_REQUEST *send;
            iRCCE_RECV_REQUEST *receive;
            iRCCE_init_wait_list(&list);
            iRCCE_isend(out, 9000, 1, &s1);
            iRCCE_irecv(in, 9000, 1, &r1);
            iRCCE_irecv(in + 9000, 100, 2, &r2);
            iRCCE_add_to_wait_list(&list, &s1, &r1);
            iRCCE_add_to_wait_list(&list, NULL, &r2);
            int seen = 0;
            while (list.first) {
                iRCCE_wait_any(&list, &send, &receive);
                assert(!send != !receive);
                seen += send ? 1 : 10 * receive->source;
            }
            printf("%d %c%c\n", seen, in[8999], in[9099]);
        } else {
            RCCE_send(out, me == 1 ? 9000 : 100, 0);
            if (me == 1) RCCE_recv(in, 9000, 0);
        }"#,
    )
    .set("cores", 3)
    .always_prints("31 bc\n");
}

#[test]
fn recv_test_takes_a_message_only_once_it_is_sent() {
    program(
        r#"int done = 1;
        if (me == 1) RCCE_recv_test(in, 9000, 0, &done), printf("%d ", done);
        BARRIER;
        if (me == 0) RCCE_send(out, 9000, 1);
        while (!done) RCCE_recv_test(in, 9000, 0, &done);
        if (me == 1) printf("%zu", strlen(in));"#,
    )
    .always_prints("0 9000");
}

#[test]
fn a_wait_list_follows_its_queue_and_the_programs_own_changes_to_its_links() {
    program(
        r#"if (me == 0) {
            iRCCE_WAIT_LIST list, copy;
            iRCCE_SEND_REQUEST *send;
            iRCCE_RECV_REQUEST r[6], *done;
            iRCCE_init_wait_list(&list);
            for (int i = 0; i < 6; i++) iRCCE_irecv(in + 32 * i, 32, 1, &r[i]);
            for (int i = 5; i >= 0; i--) iRCCE_add_to_wait_list(&list, NULL, &r[i]);
            for (int i = 0; i < 2; i++) iRCCE_wait_any(&list, &send, &done), printf("%d ", (int)(done - r));
            iRCCE_irecv_wait(NULL);
            list.first->next = list.first->next->next;
            iRCCE_wait_any(&list, &send, &done), printf("%d ", (int)(done - r));
            copy = list;
            while (copy.first) iRCCE_wait_any(&copy, &send, &done), printf("%d ", (int)(done - r));
        } else {
            usleep(100);
            for (int i = 0; i < 6; i++) RCCE_send(out, 32, 0);
        }"#,
    )
    .always_prints("0 1 5 3 2 ");
}
