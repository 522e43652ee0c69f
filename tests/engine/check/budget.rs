//! A search that is cut off never says safe.

use underpass::run::{Budget, Conclusion, Reduction, check};

use super::accesses::gory;
use crate::mpi::ranks;

const GATHER: &str = "if (me) MPI_Send(&me, 1, MPI_INT, 0, 0, WORLD);
    else for (int i = 1; i < n; i++) { MPI_Recv(a + i, 1, MPI_INT, MPI_ANY_SOURCE, 0, WORLD, IGNORE); }";

fn schedules(schedules: u64) -> Budget {
    Budget {
        schedules,
        ..Budget::default()
    }
}

#[test]
fn at_the_limit_it_has_spent_the_rest_on_random_schedules() {
    let locking = gory(5, "RCCE_acquire_lock(0); RCCE_release_lock(0);");
    for lab in [ranks(6, GATHER), locking] {
        let checked = lab.search(schedules(40), Reduction::PartialOrder);
        assert_eq!(checked.schedules, 40);
        let summary = checked.summary();
        assert!(
            summary.contains("stopped at the limit of 40 schedules"),
            "{summary}"
        );
    }
}

#[test]
fn random_schedules_find_what_lies_beyond_the_limit() {
    let body = format!("{GATHER} if (!me) assert(a[1] != 4 && a[1] != 5);");
    let checked = ranks(8, &body).search(schedules(80), Reduction::PartialOrder);
    assert!(checked.counterexample().is_some() && checked.schedules > 60);
}

#[test]
fn it_reports_progress_and_can_be_stopped() {
    let mut heard = Vec::new();
    let listen = |progress: underpass::run::Progress| {
        heard.push(progress.schedules);
        progress.schedules < 30
    };
    let checked = check(&ranks(8, GATHER).job, Budget::default(), listen).unwrap();
    assert_eq!(
        checked.conclusion,
        Conclusion::Inconclusive("It was stopped.".to_owned())
    );
    assert!(heard.is_sorted() && heard.len() > 2 && checked.schedules < 100);
}

#[test]
fn messages_that_pile_up_only_because_a_wildcard_is_held_are_no_finding() {
    let body = "static char large[60000];
        for (int i = 0; i < 40; i++)
            if (me) MPI_Send(large, sizeof large, MPI_CHAR, 0, 0, WORLD);
            else MPI_Recv(large, sizeof large, MPI_CHAR, MPI_ANY_SOURCE, 0, WORLD, IGNORE);";
    let lab = ranks(2, body).set("unexpected_limit", 1);
    let summary = lab.search(schedules(10), Reduction::PartialOrder).summary();
    assert!(
        summary.starts_with("Inconclusive. Messages filled"),
        "{summary}"
    );
}

#[test]
fn an_endless_program_is_inconclusive() {
    let endless = ranks(2, "for (;;) x++;").set("work_limit", 5);
    assert!(
        matches!(endless.check().conclusion, Conclusion::Inconclusive(why) if why.contains("work_limit"))
    );
}
