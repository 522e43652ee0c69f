//! Barriers, broadcasts, reductions and communicators.

use underpass::trace::FindingKind::Deadlock;

use super::program;
use crate::support::assert_says;

#[test]
fn every_type_reduces_with_every_operation() {
    let lab = program(
        r#"int ops[] = {RCCE_SUM, RCCE_MIN, RCCE_MAX, RCCE_PROD};
        for (int i = 0; i < 4; i++) {
            TYPE mine[2] = {me + 1, -me}, all[2];
            RCCE_allreduce((char *)mine, (char *)all, 2, CODE, ops[i], RCCE_COMM_WORLD);
            if (me == 3) printf("%d,%d ", (int)all[0], (int)all[1]);
        }"#,
    );
    for name in ["int", "long", "float", "double"] {
        let code = format!("RCCE_{}", name.to_uppercase());
        let lab = lab.clone().define("TYPE", name).define("CODE", code);
        lab.set("cores", 4).always_prints("10,-6 1,-3 4,0 24,0 ");
    }
}

#[test]
fn reduce_overwrites_the_input_of_the_root() {
    program(
        r#"int mine = me + 1, sum;
        RCCE_reduce((char *)&mine, (char *)&sum, 1, RCCE_INT, RCCE_SUM, 0, RCCE_COMM_WORLD);
        if (me == 0) printf("%d %d", sum, mine);"#,
    )
    .set("cores", 4)
    .always_prints("10 4");
}

#[test]
fn barriers_put_48_cores_in_order() {
    program(
        r#"RCCE_bcast(out, 9000, 5, RCCE_COMM_WORLD);
        for (int turn = 47; turn > 44; turn--) {
            if (me == turn) printf("%d%c ", me, out[8999]);
            BARRIER;
        }"#,
    )
    .set("cores", 48)
    .always_prints("47f 46f 45f ");
}

#[test]
fn a_split_communicator_has_its_own_ranks() {
    program(
        r#"RCCE_COMM half;
        int two = 2, size, rank, mine = me, sum;
        RCCE_comm_split(parity, &two, &half);
        RCCE_comm_size(half, &size);
        RCCE_comm_rank(half, &rank);
        RCCE_allreduce((char *)&mine, (char *)&sum, 1, RCCE_INT, RCCE_SUM, half);
        RCCE_bcast(out, 40, 1, half);
        if (me % 2) RCCE_barrier(&half);
        if (me == 13) printf("%d of %d: %d %c", rank, size, sum, out[39]);"#,
    )
    .set("cores", 15)
    .always_prints("6 of 7: 49 d");
}

#[test]
fn a_barrier_names_the_core_that_never_comes() {
    let lab = program("if (me != 2) BARRIER;").set("cores", 4);
    assert_says(&lab.finds(Deadlock, "me != 2"), "core 2 to reach");
}
