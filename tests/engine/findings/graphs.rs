//! The wait-for graph, in each interface.

use underpass::run::{report, run};
use underpass::trace::{Difference, Rank, WaitGraph};

use crate::cell::cell;
use crate::mpi::ranks;
use crate::nodes::working;
use crate::scc::program;
use crate::support::Lab;

fn graph(lab: &Lab) -> WaitGraph {
    lab.run().findings.pop().unwrap().graph.unwrap()
}

fn numbers(cores: &[Rank]) -> Vec<u8> {
    cores.iter().map(|core| core.0).collect()
}

#[test]
fn the_cycle_leaves_out_those_who_only_wait_for_it() {
    let from = "me == 3 ? 1 : me + 1";
    for lab in [
        program(&format!("RCCE_recv(in, 32, {from});")).set("cores", 4),
        cell(
            4,
            &format!("MOC_Recv(a, 1, MOC_INT, {from}, 0, WORLD, &status);"),
        ),
        working(4, &format!("hear({from});")),
        ranks(
            4,
            &format!("MPI_Recv(a, 1, MPI_INT, {from}, 0, WORLD, &s);"),
        ),
    ] {
        let graph = graph(&lab);
        let on: Vec<_> = graph.waits.iter().map(|wait| numbers(&wait.on)).collect();
        assert_eq!(on, [[1], [2], [3], [1]]);
        assert_eq!(numbers(&graph.cycle), [1, 2, 3]);
        assert!(graph.advice.contains("is receiving"), "{graph:?}");
        assert_eq!(lab.run().findings[0].core, Rank(1));
    }
}

#[test]
fn a_wildcard_makes_no_cycle() {
    let graph = graph(&ranks(
        3,
        "MPI_Recv(a, 1, MPI_INT, me ? 0 : MPI_ANY_SOURCE, 0, WORLD, &s);",
    ));
    assert_eq!(numbers(&graph.waits[0].on_any), [1, 2]);
    assert_eq!(graph.cycle, []);
}

#[test]
fn the_report_has_the_message_that_nearly_matched() {
    for (send, differs_in) in [
        (
            "if (me == 1) MPI_Send(a, 1, MPI_INT, 0, 4, WORLD);",
            Difference::Tag,
        ),
        (
            "if (me == 2) MPI_Send(a, 1, MPI_INT, 0, 3, WORLD);",
            Difference::Source,
        ),
        (
            "if (me == 1) MPI_Send(a, 1, MPI_INT, 0, 3, copy);",
            Difference::Communicator,
        ),
    ] {
        let body = format!(
            "MPI_Comm copy; MPI_Comm_dup(WORLD, &copy);\n{send}\n\
             if (me == 0) MPI_Recv(a, 1, MPI_INT, 1, 3, WORLD, &s);"
        );
        let lab = ranks(3, &body);
        let report = report::as_json(&run(&lab.job).unwrap());
        let graph = &report["findings"][0]["graph"];
        let miss = &graph["waits"][0]["near_miss"];
        assert_eq!(miss["differs_in"], differs_in.to_string());
        assert_eq!(miss["line"], lab.line_of(send));
        assert_eq!(graph["ended"], serde_json::json!([1, 2]));
    }
}
