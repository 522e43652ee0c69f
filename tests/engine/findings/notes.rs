//! What is untidy, but no mistake.

use underpass::run::report::Verdict;

use crate::mpi::ranks;

#[test]
fn unfreed_memory_and_handles_are_notes_at_their_lines() {
    let lab = ranks(
        2,
        "for (int i = 0; i < 3; i++) *(int *)malloc(100) = 1;
        free(realloc(malloc(8), 800));
        MPI_Comm kept, freed; MPI_Comm_dup(WORLD, &kept);
        MPI_Comm_dup(WORLD, &freed); MPI_Comm_free(&freed);
        int *most; MPI_Comm_get_attr(WORLD, MPI_TAG_UB, &most, &x); strerror(2);",
    );
    let recording = lab.clean();
    let notes = recording
        .notes
        .iter()
        .map(|note| (note.site.line, &*note.message));
    assert_eq!(
        notes.collect::<Vec<_>>(),
        [
            (
                lab.line_of("malloc(100)"),
                "3 blocks from this line, 300 B in all, are never given to `free`."
            ),
            (
                lab.line_of("&kept"),
                "This line makes a communicator that is never freed."
            ),
        ]
    );
    assert_eq!(Verdict::of(&recording), Verdict::Ok);
}
