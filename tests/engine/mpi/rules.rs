//! Rules of the standard that the coursework does not reach.

use underpass::trace::EventKind::Nmad;
use underpass::trace::FindingKind::BadArgument;
use underpass::trace::NmadEvent::SendSubmitted;

use super::{program, ranks};
use crate::nmad::MACHINES;
use crate::support::{Lab, assert_says};

#[test]
fn messages_do_not_overtake_and_contexts_do_not_mix() {
    ranks(2, r#"static int large[20000]; MPI_Comm one, two; MPI_Comm_dup(WORLD, &one); MPI_Comm_dup(WORLD, &two);
        if (me == 0) {
            MPI_Isend(a, 1, MPI_INT, 1, 9, one, &rs[0]); MPI_Isend(large, 20000, MPI_INT, 1, 2, two, &rs[1]);
            MPI_Isend(a, 1, MPI_INT, 1, 1, two, &rs[2]); MPI_Bcast(&x, 1, MPI_INT, 0, two); MPI_Waitall(3, rs, IGNORE);
        } else {
            for (int i = 0; i < 3; i++)
                MPI_Recv(large, 20000, MPI_INT, MPI_ANY_SOURCE, MPI_ANY_TAG, i < 2 ? two : one, &s), printf("%d", s.MPI_TAG);
            MPI_Bcast(&x, 1, MPI_INT, 0, two);
        }"#).always_prints("219");
}

#[test]
fn events_show_the_programs_tag() {
    let run = ranks(
        1,
        "MPI_Sendrecv(a, 1, MPI_INT, 0, 42, b, 1, MPI_INT, 0, 42, WORLD, &s);",
    )
    .clean();
    let tags = run.events.iter().filter_map(|event| match event.kind {
        Nmad(SendSubmitted { tag, .. }) => Some(u64::from(tag)),
        _ => None,
    });
    assert_eq!(tags.collect::<Vec<_>>(), [42]);
}

#[test]
fn a_freed_request_type_or_communicator_still_does_its_work() {
    ranks(2, r#"MPI_Datatype t; MPI_Comm c; MPI_Comm_dup(WORLD, &c); MPI_Type_vector(2, 1, 2, MPI_INT, &t); MPI_Type_commit(&t);
        if (me == 0) {
            a[0] = 4, a[2] = 2; MPI_Issend(a, 1, t, 1, 0, c, &r);
            MPI_Request_free(&r); MPI_Type_free(&t); MPI_Comm_free(&c);
            MPI_Recv(NULL, 0, MPI_INT, 1, 0, WORLD, &s); a[0] = 0;
        } else {
            MPI_Recv(a, 2, MPI_INT, 0, 0, c, &s); MPI_Send(NULL, 0, MPI_INT, 0, 0, WORLD); printf("%d%d", a[0], a[1]);
        }"#).always_prints("42");
}

#[test]
fn a_buffered_send_needs_room_until_it_has_left() {
    let lab = ranks(2, "static char room[2 * (4 + MPI_BSEND_OVERHEAD)]; MPI_Buffer_attach(room, sizeof room);
        for (x = 0; x < COUNT; x++) MPI_Bsend(&x, 1, MPI_INT, 1 - me, 0, WORLD);
        for (x = 0; x < COUNT; x++) MPI_Recv(&y, 1, MPI_INT, 1 - me, 0, WORLD, &s), assert(x == y);").set("eager_limit", 0);
    lab.clone().define("COUNT", 2).clean();
    assert_says(
        &lab.define("COUNT", 3).finds(BadArgument, "MPI_Bsend"),
        "only 0 of the attached buffer's 200",
    );
}

#[test]
fn types_are_measured_as_the_standard_says() {
    let measure = r#"void show(MPI_Datatype t) {
        int size; MPI_Aint lb, extent, true_lb, true_extent;
        MPI_Type_size(t, &size); MPI_Type_get_extent(t, &lb, &extent); MPI_Type_get_true_extent(t, &true_lb, &true_extent);
        printf("%d %ld %ld %ld %ld\n", size, lb, extent, true_lb, true_extent); }"#;
    let body = "MPI_Datatype pair, t;
        MPI_Type_create_struct(2, (int[]){1, 1}, (MPI_Aint[]){0, 8}, (MPI_Datatype[]){MPI_DOUBLE, MPI_CHAR}, &pair); show(pair);
        MPI_Type_vector(3, 1, -2, pair, &t); show(t);
        MPI_Type_struct(3, (int[]){1, 1, 1}, (MPI_Aint[]){-3, 0, 6}, (MPI_Datatype[]){MPI_LB, MPI_INT, MPI_UB}, &t);
        MPI_Type_contiguous(2, t, &t); show(t);
        MPI_Type_create_subarray(2, (int[]){4, 5}, (int[]){2, 3}, (int[]){1, 1}, MPI_ORDER_FORTRAN, MPI_INT, &t); show(t);
        MPI_Type_contiguous(0, MPI_INT, &t); show(t); show(MPI_SHORT_INT);
        MPI_Type_contiguous(2, MPI_INT, &t); MPI_Type_commit(&t);
        MPI_Sendrecv(a, 3, MPI_INT, 0, 0, b, 2, t, 0, 0, MPI_COMM_SELF, &s);
        MPI_Get_count(&s, t, &x); MPI_Get_elements(&s, t, &y); assert(x == MPI_UNDEFINED && y == 3);";
    assert_eq!(
        program(measure, body, 1).clean().stdout(),
        "9 0 16 0 9\n27 -64 80 -64 73\n8 -3 18 0 13\n24 0 80 20 40\n0 0 0 0 0\n6 0 8 0 8\n"
    );
}

#[test]
fn dimensions_are_balanced() {
    let lab = ranks(
        1,
        r#"int nodes[] = {1, 7, 16, 36, 48, 72};
        for (int i = 0; i < 6; i++) {
            int two[2] = {0}, three[3] = {0}; MPI_Dims_create(nodes[i], 2, two); MPI_Dims_create(nodes[i], 3, three);
            printf("%dx%d %dx%dx%d, ", two[0], two[1], three[0], three[1], three[2]);
        }
        a[1] = 3; MPI_Dims_create(6, 3, a); printf("%dx%dx%d", a[0], a[1], a[2]);"#,
    );
    assert_eq!(
        lab.clean().stdout(),
        "1x1 1x1x1, 7x1 7x1x1, 4x4 4x2x2, 6x6 4x3x3, 8x6 4x4x3, 9x8 6x4x3, 2x3x1"
    );
}

#[test]
fn the_environment_answers() {
    let lab = ranks(
        2,
        r#"char text[MPI_MAX_PROCESSOR_NAME]; MPI_Info info; MPI_Comm node; double z[2] = {1, 2};
        MPI_Initialized(&x); MPI_Finalized(&y); assert(x && !y);
        MPI_Info_create(&info); MPI_Info_set(info, "k", "old"); MPI_Info_set(info, "k", "newer"); MPI_Info_get_nkeys(info, &x);
        MPI_Info_get(info, "k", 3, text, &y); assert(x == 1 && y && !strcmp(text, "new"));
        MPI_Comm_split_type(WORLD, MPI_COMM_TYPE_SHARED, 0, info, &node); MPI_Comm_size(node, &x); assert(x == 1);
        MPI_Comm_get_name(WORLD, text, &x); assert(!strcmp(text, "MPI_COMM_WORLD"));
        MPI_Allreduce(MPI_IN_PLACE, z, 1, MPI_C_DOUBLE_COMPLEX, MPI_PROD, WORLD); assert(z[0] == -3 && z[1] == 4);
        MPI_Get_processor_name(text, &x); if (me) printf("%s %d", text, x);"#,
    );
    assert_eq!(lab.clean().stdout(), "core1 5");
}

#[test]
fn the_less_common_forms_work_on_every_machine() {
    let lab = Lab::new(include_str!("../programs/mpi_less_common.c")).set("cores", 3);
    for machine in MACHINES {
        lab.clone().set("machine", machine).always_prints("done\n");
    }
}

#[test]
fn a_timeout_of_seconds_expires_before_the_polling_is_called_endless() {
    let body = r#"double start = MPI_Wtime();
        while (!me && !x && MPI_Wtime() - start < 5) MPI_Iprobe(1, 0, WORLD, &x, IGNORE);
        if (!me) printf("%.0f", MPI_Wtime() - start);"#;
    assert_eq!(ranks(2, body).clean().stdout(), "5");
}
