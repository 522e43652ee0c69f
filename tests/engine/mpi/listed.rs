//! The manual's list, the headers and the library agree.

use std::collections::BTreeSet;

use underpass::run::run;
use underpass::trace::Ending;

use super::ranks;

const MANUAL: &str = include_str!("../../../docs/mpi.md");
const HEADER: &str = include_str!("../../../assets/include/mpi.h");
const UNSUPPORTED: &str = include_str!("../../../assets/include/mpi_unsupported.h");

fn declared_in(header: &str) -> BTreeSet<&str> {
    let code = header.lines().filter(|line| !line.starts_with(['#', 't']));
    let words = code.flat_map(|line| line.split(' '));
    words
        .filter_map(|word| Some(word.strip_prefix("MPI_")?.split_once('(')?.0))
        .collect()
}

/// How many of these functions draw a warning when a program names them.
fn warnings_for(functions: &BTreeSet<&str>) -> usize {
    let names: Vec<_> = functions
        .iter()
        .map(|name| format!("(void *)MPI_{name}"))
        .collect();
    let lab = ranks(
        1,
        &format!("void *all[] = {{\n{}}}; x = !all[0];", names.join(",\n")),
    );
    let warnings = run(&lab.job).unwrap().warnings;
    warnings
        .iter()
        .filter(|warning| warning.message.contains("does not support"))
        .count()
}

#[test]
fn the_manual_lists_exactly_the_calls_that_work() {
    let section = MANUAL
        .split("\n## ")
        .find(|section| section.starts_with("Calls"))
        .unwrap();
    let rows = section.lines().filter(|line| line.starts_with('|'));
    let listed: BTreeSet<_> = rows
        .flat_map(|row| row.split('`').skip(1).step_by(2))
        .collect();
    assert_eq!(listed, declared_in(HEADER));
    assert_eq!(warnings_for(&listed), 0);
}

#[test]
fn every_other_call_draws_a_warning() {
    for name in declared_in(UNSUPPORTED)
        .into_iter()
        .collect::<Vec<_>>()
        .chunks(10)
    {
        assert_eq!(
            warnings_for(&name.iter().copied().collect()),
            name.len(),
            "{name:?}"
        );
    }
}

#[test]
fn such_a_call_stops_the_run_only_if_it_is_reached() {
    let body =
        r#"MPI_File f; if (n > 1) MPI_File_open(WORLD, "x", MPI_MODE_RDONLY, MPI_INFO_NULL, &f);"#;
    ranks(1, body).clean();
    let ending = ranks(2, body).run().ending;
    assert!(
        matches!(&ending, Ending::CannotRun(why) if why.contains("MPI_File_open")),
        "{ending:?}"
    );
}
