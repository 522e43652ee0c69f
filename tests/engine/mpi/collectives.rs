//! Every algorithm, for every number of ranks and every root, against the plain definition.

use underpass::trace::EventKind::Nmad;
use underpass::trace::NmadEvent::SendSubmitted;

use super::{program, ranks};

/// Strings of digits, joined: the result spells out the order of the operands.
const JOIN: &str = "typedef struct { char flag; long digits; int places; } Text;
    void join(void *in, void *inout, int *len, MPI_Datatype *type) {
        for (Text *l = in, *r = inout; l < (Text *)in + *len; l++, r++)
            r->digits += l->digits << 4 * r->places, r->places += l->places;
    }
    long upto(int ranks) { long digits = 0; for (int i = 1; i <= ranks; i++) digits = digits << 4 | i; return digits; }";

/// With `NONBLOCKING` defined, `DO` makes the same call in its I form.
const DO: &str = "#if NONBLOCKING
    #define DO(blocking, nonblocking, ...) (MPI_##nonblocking(__VA_ARGS__, WORLD, &r), MPI_Wait(&r, IGNORE))
    #else
    #define DO(blocking, nonblocking, ...) MPI_##blocking(__VA_ARGS__, WORLD)
    #endif";

fn for_every_size(functions: &str, body: &str) {
    for size in (1..=9).chain([13]) {
        for (nonblocking, eager_limit) in [(0, 0), (1, 1024)] {
            let lab = program(&format!("{DO}\n{functions}"), body, size);
            lab.define("NONBLOCKING", nonblocking)
                .set("eager_limit", eager_limit)
                .clean();
        }
    }
}

#[test]
fn reductions_keep_the_order_of_ranks() {
    for_every_size(JOIN, "MPI_Datatype t; MPI_Op op; Text mine[13], got[13];
        MPI_Type_create_struct(2, (int[]){1, 1}, (MPI_Aint[]){8, 16}, (MPI_Datatype[]){MPI_LONG, MPI_INT}, &t);
        MPI_Type_create_resized(t, 0, sizeof(Text), &t); MPI_Type_commit(&t); MPI_Op_create(join, 0, &op);
        for (int i = 0; i < 13; i++) mine[i] = (Text){0, me + 1, 1}, got[i] = (Text){7, -1, 0};
        DO(Exscan, Iexscan, mine, got, 2, t, op); assert(got[1].digits == (me ? upto(me) : -1));
        DO(Scan, Iscan, mine, got, 2, t, op); assert(got[1].digits == upto(me + 1));
        DO(Allreduce, Iallreduce, mine, got, 2, t, op); assert(got[1].digits == upto(n) && got[1].flag == 7);
        for (int root = 0; root < n; root++) {
            got[0] = mine[0]; x = me;
            DO(Reduce, Ireduce, me == root ? MPI_IN_PLACE : mine, me == root ? got : NULL, 1, t, op, root);
            DO(Reduce, Ireduce, &x, &y, 1, MPI_INT, MPI_SUM, root);
            assert(me != root || (got[0].digits == upto(n) && y == n * (n - 1) / 2));
        }
        DO(Reduce_scatter_block, Ireduce_scatter_block, MPI_IN_PLACE, mine, 1, t, op); assert(mine[0].digits == upto(n));");
}

#[test]
fn shares_reach_their_places() {
    for_every_size("", "int all[13], back[13], ones[13], reversed[13];
        for (int i = 0; i < n; i++) ones[i] = 1, reversed[i] = n - 1 - i;
        for (int root = 0; root < n; root++) {
            for (int i = 0; i < n; i++) all[i] = me == root ? 100 * root + i : -1;
            DO(Scatterv, Iscatterv, all, ones, reversed, MPI_INT, &x, 1, MPI_INT, root); assert(x == 100 * root + n - 1 - me);
            back[me] = x;
            DO(Gather, Igather, me == root ? MPI_IN_PLACE : &x, 1, MPI_INT, back, 1, MPI_INT, root);
            for (int i = 0; me == root && i < n; i++) assert(back[i] == all[n - 1 - i]);
            DO(Scatter, Iscatter, all, 1, MPI_INT, me == root ? MPI_IN_PLACE : &x, 1, MPI_INT, root); assert(me == root || x == 100 * root + me);
        }
        DO(Allgatherv, Iallgatherv, &me, 1, MPI_INT, all, ones, reversed, MPI_INT);
        for (int i = 0; i < n; i++) assert(all[i] == n - 1 - i), all[i] = 100 * me + i;
        DO(Alltoall, Ialltoall, MPI_IN_PLACE, 0, MPI_DATATYPE_NULL, all, 1, MPI_INT);
        for (int i = 0; i < n; i++) assert(all[i] == 100 * i + me);");
}

#[test]
fn a_broadcast_takes_the_tree_that_is_set() {
    let lab = ranks(
        9,
        "x = me; MPI_Bcast(&x, 1, MPI_INT, 4, WORLD); assert(x == 4);",
    );
    for (tree, sends_of_root) in [("flat", 8), ("chain", 1), ("binary", 2), ("binomial", 4)] {
        let events = lab.clone().set("tree", tree).clean().events;
        let sends = events
            .iter()
            .filter(|event| event.core.0 == 4 && matches!(event.kind, Nmad(SendSubmitted { .. })));
        assert_eq!(sends.count(), sends_of_root, "{tree}");
    }
}

#[test]
fn nobody_leaves_a_barrier_before_the_last_has_come() {
    for_every_size(
        "#include <unistd.h>",
        "for (int late = 0; late < n; late++) {
        if (me == late) usleep(1000);
        double came = MPI_Wtime(); MPI_Barrier(WORLD); double left = MPI_Wtime();
        MPI_Bcast(&came, 1, MPI_DOUBLE, late, WORLD); assert(left >= came); }",
    );
}
