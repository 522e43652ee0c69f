//! On small random programs, the reduced search finds exactly what the unreduced one does.

use std::collections::{BTreeSet, VecDeque};

use itertools::Itertools;
use proptest::prelude::*;
use underpass::run::{Budget, Conclusion, Order, Reduction};
use underpass::trace::Ending;

use super::accesses::gory;
use super::{outputs, sorted_lines};
use crate::mpi::ranks;
use crate::scc::program;
use crate::support::{Lab, seeded};

const CORES: usize = 3;

/// All that the program can print, unless it can go wrong.
fn outcomes(lab: &Lab, reduction: Reduction) -> Option<BTreeSet<String>> {
    let checked = lab.search(Budget::default(), reduction);
    match &checked.conclusion {
        Conclusion::Safe => Some(outputs(&checked)),
        Conclusion::Faulty(_) => None,
        Conclusion::Inconclusive(why) => panic!("{why}"),
    }
}

fn compare(lab: &Lab) -> Result<(), TestCaseError> {
    let reduced = outcomes(lab, Reduction::PartialOrder);
    let text = &lab.job.files[0].text;
    prop_assert_eq!(&reduced, &outcomes(lab, Reduction::None), "{}", text);
    covers_seeds(lab, reduced, 8)
}

/// Seeded runs know nothing of the search, and must show nothing that it has not `found`.
fn covers_seeds(
    lab: &Lab,
    found: Option<BTreeSet<String>>,
    seeds: u64,
) -> Result<(), TestCaseError> {
    let text = &lab.job.files[0].text;
    for (all, seed) in found.iter().cartesian_product(0..seeds) {
        let run = lab.clone().order(Order::Seeded(seed)).run();
        prop_assert!(
            run.findings.is_empty() && run.ending == Ending::Finished,
            "{}",
            text
        );
        prop_assert!(all.contains(&sorted_lines(&run.stdout())), "{}", text);
    }
    Ok(())
}

/// Gives each core its statements, after which it prints `seen`.
fn body(statements: impl IntoIterator<Item = (usize, String)>) -> String {
    let guarded = |(core, statement)| format!("if (me == {core}) {{ {statement} }}\n");
    let statements: String = statements.into_iter().map(guarded).collect();
    format!("{statements} printf(\"%d:%d\\n\", me, seen);")
}

#[derive(Clone, Copy, Debug)]
struct Message {
    from: usize,
    to: usize,
    tag: usize,
    any_source: bool,
    any_tag: bool,
    style: usize,
}

fn messages(most: usize) -> impl Strategy<Value = Vec<Message>> {
    let parts = (0..CORES, 1..CORES, 0..2usize, 0..4, 0..3, 0..6usize);
    let message = parts.prop_map(|(to, distance, tag, source, any_tag, style)| Message {
        from: (to % 2 + distance) % CORES,
        to: to % 2,
        tag,
        any_source: source > 0,
        any_tag: any_tag > 0,
        style,
    });
    prop::collection::vec(message, 2..=most)
}

impl Message {
    fn wish(&self) -> String {
        let or_any = |any, name: &str, own: usize| {
            if any {
                name.to_owned()
            } else {
                own.to_string()
            }
        };
        let source = or_any(self.any_source, "MPI_ANY_SOURCE", self.from);
        format!(
            "{source}, {}, WORLD",
            or_any(self.any_tag, "MPI_ANY_TAG", self.tag)
        )
    }

    /// A message carries its number, and a send does not wait.
    fn statements(&self, number: usize, style: usize) -> [(usize, String); 2] {
        let (Message { to, tag, .. }, wish) = (self, self.wish());
        let send = format!(
            "b[{number}] = {number}; MPI_Isend(b + {number}, 1, MPI_INT, {to}, {tag}, WORLD, all + {number});"
        );
        let receive = format!("MPI_Recv(&x, 1, MPI_INT, {wish}, IGNORE); SEE(x);");
        let start = format!("MPI_Irecv(a + {number}, 1, MPI_INT, {wish}, all + {number});");
        let receive = match style {
            1 => start,
            2 => format!("{start} MPI_Test(all + {number}, &y, IGNORE); SEE(y);"),
            3 => format!("MPI_Iprobe({wish}, &y, &s); SEE(y ? 1 + s.MPI_SOURCE : 0); {receive}"),
            4 => format!("{start} MPI_Waitany(8, all, &y, IGNORE); SEE(y);"),
            _ => receive,
        };
        [(self.from, send), (self.to, receive)]
    }
}

fn mpi_program(messages: &[Message], blocking: bool) -> Lab {
    let statements = (1..).zip(messages).flat_map(|(number, message)| {
        message.statements(number, if blocking { 0 } else { message.style })
    });
    let end = "MPI_Waitall(8, all, MPI_STATUSES_IGNORE); for (int i = 0; i < 8; i++) if (a[i]) SEE(a[i]);";
    let ends = (0..CORES).map(|core| (core, end.to_owned()));
    let start = "unsigned seen = 0; MPI_Request all[8]; for (int i = 0; i < 8; i++) all[i] = MPI_REQUEST_NULL;";
    ranks(CORES, &format!("{start}\n{}", body(statements.chain(ends))))
        .define("SEE(value)", "(seen = 10 * seen + (value))")
}

/// MPI's rules for blocking receives, with no engine: all that `mpi_program` can print.
#[derive(Clone, Default)]
struct Model {
    /// What each core has still to do: a message's number, and whether to send it.
    scripts: [VecDeque<(usize, bool)>; CORES],
    sent: Vec<usize>,
    seen: [usize; CORES],
}

impl Model {
    fn explore(mut self, messages: &[Message], found: &mut BTreeSet<String>) -> Option<()> {
        for script in &mut self.scripts {
            while let Some((number, _)) = script.pop_front_if(|(_, sends)| *sends) {
                self.sent.push(number);
            }
        }
        let mut moves = Vec::new();
        for &(number, _) in self.scripts.iter().filter_map(VecDeque::front) {
            let wish = messages[number];
            let fits = |&sent: &usize| {
                let Message { from, to, tag, .. } = messages[sent];
                to == wish.to
                    && (wish.any_source || from == wish.from)
                    && (wish.any_tag || tag == wish.tag)
            };
            let oldest = self
                .sent
                .iter()
                .copied()
                .filter(fits)
                .unique_by(|&sent| messages[sent].from);
            moves.extend(oldest.map(|sent| (wish.to, sent)));
        }
        if moves.is_empty() {
            found.insert(
                (0..CORES)
                    .map(|core| format!("{core}:{}", self.seen[core]))
                    .join("\n"),
            );
            return self.scripts.iter().all(VecDeque::is_empty).then_some(());
        }
        moves.into_iter().try_for_each(|(core, taken)| {
            let mut next = self.clone();
            next.scripts[core].pop_front();
            next.sent.retain(|&sent| sent != taken);
            next.seen[core] = 10 * next.seen[core] + taken + 1;
            next.explore(messages, found)
        })
    }
}

fn flag_statement() -> impl Strategy<Value = (usize, String)> {
    let parts = (0..CORES, 0..9, prop::sample::select(&["f", "g"][..]));
    parts.prop_map(|(core, kind, flag)| {
        let statement = match kind {
            0 | 1 => format!("RCCE_flag_write(&{flag}, SET, 0);"),
            2 => format!("RCCE_flag_write(&{flag}, UNSET, 0);"),
            3 | 4 => format!("seen = 10 * seen + 1 + look({flag}, 0);"),
            5 => format!("if (look(f, 0)) RCCE_flag_write(&g, SET, 0); else seen += {core};"),
            6 => "RCCE_acquire_lock(0); seen = 10 * seen + (*word)++; RCCE_release_lock(0);"
                .to_owned(),
            7 => "while (*word < 1) {} seen = 10 * seen + *word;".to_owned(),
            _ => return (0, format!("RCCE_wait_until({flag}, SET);")),
        };
        (core, statement)
    })
}

/// Two SPEs put their ranks into two words of the PPE's, which reads them.
fn dma_statement() -> impl Strategy<Value = (usize, String)> {
    (1..CORES, 0..6, 0..2usize).prop_map(|(core, kind, word)| match kind {
        0..=2 => {
            let put = if kind == 2 { "mfc_putf" } else { "mfc_put" };
            (
                core,
                format!("{put}(own, words_at + {}, 4, 0, 0, 0);", 16 * word),
            )
        }
        3 => (core, "spu_write_out_mbox(me);".to_owned()),
        4 => (
            0,
            format!("seen = 10 * seen + spe_out_mbox_status({core});"),
        ),
        _ => (0, format!("seen = 10 * seen + words[{}];", 4 * word)),
    })
}

/// A first run finds the words' address, so that no message orders the cores.
fn dma_program(statements: Vec<(usize, String)>) -> Lab {
    let waits = (1..CORES).map(|core| {
        (
            core,
            "mfc_write_tag_mask(1); mfc_read_tag_status_all();".to_owned(),
        )
    });
    let text = format!(
        "#include <stdio.h>\n#include <imoc.h>\n#include <spu_mfcio.h>\n\
         static volatile int words[8] __attribute__((aligned(128)));\n\
         static int own[4] __attribute__((aligned(128)));\n\
         int main(int argc, char **argv) {{ int me, seen = 0;\n\
         MOC_Init(&argc, &argv); MOC_Comm_rank(MOC_COMM_WORLD, &me); own[0] = me;\n\
         if (argc > 1) return printf(\"%lu\", me ? 0 : IMOC_ea((void *)words)) * MOC_Finalize();\n\
         uint64_t words_at = AT;\n{}\nMOC_Finalize(); }}",
        body(statements.into_iter().chain(waits))
    );
    let lab = Lab::new(&text).set("cores", CORES);
    let mut asking = lab.clone().define("AT", 0);
    asking.job.settings.args.push("where".to_owned());
    let address = asking
        .clean()
        .output
        .into_iter()
        .find(|printed| printed.core.0 == 0);
    lab.define("AT", String::from_utf8(address.unwrap().bytes).unwrap())
}

/// Each message is received blocking, or started and then tested or only waited for.
fn ircce_program(messages: &[Message]) -> Lab {
    let statements = (1..).zip(messages).flat_map(|(number, message)| {
        let Message { from, to, style, .. } = *message;
        let start = format!("iRCCE_irecv(in + 32 * {number}, 32, {from}, &r{number});");
        let receive = match style {
            0 => format!("{start} iRCCE_irecv_wait(&r{number});"),
            1 => format!("{start} seen = 10 * seen + 1 + (iRCCE_irecv_test(&r{number}, NULL) == iRCCE_SUCCESS);"),
            _ => start,
        };
        [(from, format!("iRCCE_isend(out, 32, {to}, &s{number});")), (to, receive)]
    });
    let ends = (0..CORES).map(|core| {
        (
            core,
            "iRCCE_isend_wait(NULL); iRCCE_irecv_wait(NULL);".to_owned(),
        )
    });
    program(&format!("int seen = 0; {}", body(statements.chain(ends)))).set("cores", CORES)
}

// The libraries' own accesses make these too long for the unreduced search.
proptest! {
    #![proptest_config(seeded(12))]

    #[test]
    fn with_dma_and_mailboxes(statements in prop::collection::vec(dma_statement(), 4..8)) {
        let lab = dma_program(statements);
        covers_seeds(&lab, outcomes(&lab, Reduction::PartialOrder), 150)?;
    }

    #[test]
    fn with_ircce_requests(messages in messages(3)) {
        let lab = ircce_program(&messages);
        covers_seeds(&lab, outcomes(&lab, Reduction::PartialOrder), 150)?;
    }
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn wildcard_receives_end_in_all_the_ways_that_mpi_allows(messages in messages(6)) {
        let mut model = Model::default();
        for (number, message) in messages.iter().enumerate() {
            model.scripts[message.from].push_back((number, true));
            model.scripts[message.to].push_back((number, false));
        }
        let mut found = BTreeSet::new();
        let expected = model.explore(&messages, &mut found).map(|()| found);
        prop_assert_eq!(outcomes(&mpi_program(&messages, true), Reduction::PartialOrder), expected);
    }

    #[test]
    fn with_tests_probes_and_waitany(messages in messages(3)) {
        compare(&mpi_program(&messages, false))?;
    }

    #[test]
    fn with_flags_locks_and_polling(statements in prop::collection::vec(flag_statement(), 3..7)) {
        compare(&gory(CORES, &body(statements)))?;
    }
}
