//! The search over all schedules.

mod accesses;
mod budget;
mod messages;
mod reduction;

use std::collections::BTreeSet;

use itertools::Itertools;
use underpass::course::EXAMPLES;
use underpass::run::{
    Budget, Build, Checked, Checker, Conclusion, Counterexample, Reduction, Schedule,
};
use underpass::trace::FindingKind;

use crate::mpi::programs::coursework;
use crate::support::Lab;

/// A core prints whole lines that name it, so their order does not matter.
fn sorted_lines(stdout: &str) -> String {
    stdout.lines().sorted().join("\n")
}

fn outputs(checked: &Checked) -> BTreeSet<String> {
    let variants = checked.outputs.iter();
    variants.map(|it| sorted_lines(&it.stdout)).collect()
}

#[test]
fn coursework_and_the_examples_show_no_mistake() {
    let budget = Budget {
        schedules: 40,
        ..Budget::default()
    };
    let coursework = coursework().into_iter();
    let coursework = coursework.map(|(path, lab)| (format!("{path:?}"), lab));
    let examples = EXAMPLES.iter().map(|example| {
        let mut job = example.job();
        job.settings.cores = job.settings.cores.min(4);
        (example.id.to_owned(), Lab { job })
    });
    for (name, lab) in coursework.chain(examples) {
        let checked = lab.search(budget, Reduction::PartialOrder);
        assert_eq!(checked.counterexample(), None, "{name}");
    }
}

impl Lab {
    #[track_caller]
    fn search(&self, budget: Budget, reduction: Reduction) -> Checked {
        let build = Build::new(&self.job).unwrap_or_else(|error| panic!("{error}"));
        let checker = Checker::new(&build, &self.job, budget, reduction);
        checker.finish(|_| true).unwrap()
    }

    #[track_caller]
    fn check(&self) -> Checked {
        self.search(Budget::default(), Reduction::PartialOrder)
    }

    fn replaying(&self, schedule: &Schedule) -> Lab {
        let Schedule { settings, order } = schedule.to_string().parse().unwrap();
        let mut lab = self.clone().order(order);
        lab.job.settings = settings;
        lab
    }

    /// Each output that it reports must replay.
    #[track_caller]
    fn safe(&self) -> Checked {
        let checked = self.check();
        assert_eq!(checked.conclusion, Conclusion::Safe);
        for variant in &checked.outputs {
            let replay = self.replaying(&variant.schedule).clean();
            assert_eq!(replay.stdout(), variant.stdout);
        }
        checked
    }

    #[track_caller]
    fn can_print(&self, expected: &[&str]) {
        assert_eq!(outputs(&self.safe()).iter().collect_vec(), expected);
    }

    /// The default order shows nothing, and the check finds a schedule that replays.
    #[track_caller]
    fn hides(&self, kind: FindingKind, text: &str) -> Counterexample {
        self.clean();
        let checked = self.check();
        let Some(failing) = checked.counterexample() else {
            panic!("{}", checked.summary());
        };
        self.replaying(&failing.schedule).finds(kind, text);
        failing.clone()
    }
}
