//! `underpass check`.

use clap::Args;
use indicatif::{ProgressBar, ProgressStyle};
use thousands::Separable;
use underpass::run::report::{self, Verdict};
use underpass::run::{Budget, Checked, Checker, Conclusion, Progress, Reduction, Schedule};

use crate::options::{OrderOptions, RunOptions};
use crate::session::Session;
use crate::status::{Fallible, Status};

/// A longer schedule is left to the report.
const LONGEST_SCHEDULE_SHOWN: usize = 2000;
const OUTPUTS_SHOWN: usize = 3;
const LINES_SHOWN: usize = 8;
const BAR_LENGTH: f32 = 1000.0;

#[derive(Args)]
pub struct CheckOptions {
    #[command(flatten)]
    program: RunOptions,
    /// Give up after this many schedules
    #[arg(long, value_name = "N", default_value_t = Budget::default().schedules, value_parser = clap::value_parser!(u64).range(1..))]
    max_schedules: u64,
    /// Give up after this many million instructions in all schedules together
    #[arg(long, value_name = "N", default_value_t = (Budget::default().work / 1_000_000) as u32, value_parser = clap::value_parser!(u32).range(1..))]
    max_work: u32,
}

pub fn run(options: &CheckOptions) -> Fallible<Status> {
    let mut session = Session::open(&options.program, &OrderOptions::default())?;
    let budget = Budget {
        schedules: options.max_schedules,
        work: u64::from(options.max_work) * 1_000_000,
    };
    let checked = search(&session, budget)?;

    let (counterexample, variant) = (checked.counterexample(), checked.outputs.first());
    let shown = counterexample.map(|failing| &failing.schedule);
    let mut outcome = None;
    if let Some(schedule) = shown.or(variant.map(|it| &it.schedule)) {
        let job = session.job.following(schedule);
        let replay = outcome.insert(session.build.run(&job)?);
        if let Some(failing) = counterexample {
            replay.recording.findings.clone_from(&failing.findings);
        }
        session.show(replay)?;
    }
    session.write_report(|| report::check_as_json(&checked, outcome.as_ref()))?;
    sum_up(&checked);
    Ok(Status::of(Verdict::of_check(&checked)))
}

fn search(session: &Session, budget: Budget) -> Fallible<Checked> {
    let style = ProgressStyle::with_template("{bar:30} {msg}")?;
    let bar = ProgressBar::new(BAR_LENGTH as u64).with_style(style);
    let show = |progress: Progress| {
        let how = if progress.is_random {
            ", now at random"
        } else {
            ""
        };
        let count = progress.schedules.separate_with_commas();
        bar.set_position((progress.spent * BAR_LENGTH) as u64);
        bar.set_message(format!("{count} schedules{how}"));
        true
    };
    let checker = Checker::new(
        &session.build,
        &session.job,
        budget,
        Reduction::PartialOrder,
    );
    let checked = checker.finish(show);
    bar.finish_and_clear();
    Ok(checked?)
}

fn sum_up(checked: &Checked) {
    eprintln!("{}", checked.summary());
    match &checked.conclusion {
        Conclusion::Faulty(failing) => return eprintln!("{}", how_to_replay(&failing.schedule)),
        Conclusion::Inconclusive(_) => {
            eprintln!("Try fewer cores or rounds, or raise --max-schedules and --max-work.")
        }
        Conclusion::Safe => {}
    }
    let Some(note) = checked.output_note() else {
        return;
    };
    eprintln!("{note}");
    for variant in checked.outputs.iter().skip(1).take(OUTPUTS_SHOWN) {
        eprintln!("It can also be:");
        for line in variant.stdout.lines().take(LINES_SHOWN) {
            eprintln!("  | {line}");
        }
        if variant.stdout.lines().nth(LINES_SHOWN).is_some() {
            eprintln!("  | ...");
        }
        eprintln!("  {}", how_to_replay(&variant.schedule));
    }
}

fn how_to_replay(schedule: &Schedule) -> String {
    match schedule.to_string() {
        text if text.len() <= LONGEST_SCHEDULE_SHOWN => {
            format!("To see it, give `underpass run` the same files and --schedule {text}")
        }
        _ => "To see it, add --report FILE, and give `underpass run` --schedule @FILE".to_owned(),
    }
}
