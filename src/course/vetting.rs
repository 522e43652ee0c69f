//! Holds a lesson to its real runs, for `underpass lesson check` and the course's own tests.

use itertools::Itertools;

use super::{Challenge, Evidence, Folder, Lesson, LessonError, Mark, Page, Program};
use crate::analysis::{Depth, Grain, Story};
use crate::c::Diagnostic;
use crate::run::{Build, Job, Junction, RunError, run};
use crate::trace::{Printed, Recording};

impl Lesson {
    /// All that is wrong with a lesson that could be read.
    pub fn vet(&self) -> Vec<LessonError> {
        let mut problems = self.vet_programs();
        if problems.is_empty() {
            problems.extend(self.vet_pages());
            problems.extend(self.vet_exercise());
        }
        problems
    }

    /// The compiler's errors and warnings.
    pub fn vet_programs(&self) -> Vec<LessonError> {
        let programs = [
            (Folder::START, Some(&self.start)),
            (Folder::SOLUTION, self.solution.as_ref()),
            (Folder::REFERENCE, self.reference.as_ref()),
        ];
        let mut problems = Vec::new();
        for (file, program) in programs {
            let locate = |found: Diagnostic| LessonError {
                line: found.line as usize,
                ..LessonError::of_file(file, found.message)
            };
            match program.map(|program| run(&self.job(program))) {
                None => {}
                Some(Ok(outcome)) => problems.extend(outcome.warnings.into_iter().map(locate)),
                Some(Err(RunError::Compile(all))) => problems.extend(all.into_iter().map(locate)),
                Some(Err(error)) => problems.push(LessonError::of_file(file, error.to_string())),
            }
        }
        problems
    }

    /// Each page must be true of its run, and open no earlier than the page before it ends.
    pub fn vet_pages(&self) -> Vec<LessonError> {
        let (mut problems, mut previous) = (Vec::new(), None);
        for (index, page) in self.pages.iter().enumerate() {
            let program = self.program_of(index);
            if page.exercise.is_some() || (program == Program::Solution && self.solution.is_none())
            {
                previous = None;
                continue;
            }
            previous = previous.filter(|_| self.share_settings(index.saturating_sub(1), index));
            let job = self.job_at(index, self.text_of(program));
            let fit = record(&job).and_then(|recording| {
                let evidence = Evidence::new(&recording).map_err(|error| error.to_string())?;
                page.fit(&evidence).map_err(|misfit| misfit.to_string())
            });
            match fit {
                Ok(fit) if let Some(challenge) = &page.challenge => {
                    let tried = challenge.try_way(&job, self.depth, fit.position);
                    problems.extend(tried.err().map(|why| problem(page, &why)));
                    previous = None;
                }
                Ok(fit) if previous <= Some(fit.position) => {
                    previous = fit.reveal.or(Some(fit.position));
                }
                Ok(_) => problems.push(problem(page, "it opens earlier than the page before")),
                Err(why) => problems.push(problem(page, &why)),
            }
        }
        problems
    }

    /// The solution must pass, and programs that do none of the work must fail.
    pub fn vet_exercise(&self) -> Vec<LessonError> {
        let Some(page) = self.pages.iter().find(|page| page.exercise.is_some()) else {
            return Vec::new();
        };
        let Some(solution) = &self.solution else {
            let why = "without a solution.c, nothing shows that the exercise can be solved";
            return vec![problem(page, why)];
        };
        let mut problems = Vec::new();
        if let Some(grade) = self.grade(solution).filter(|grade| !grade.passed()) {
            let (mark, reason) = (grade.mark(), grade.reason());
            problems.push(format!("the grade of solution.c is “{mark}”. {reason}"));
        }
        let output = record(&self.job(solution)).map_or(Vec::new(), |run| run.output);
        for (what, program) in [
            ("start.c", self.start.as_str()),
            ("an empty program", &only_printing(&[])),
            (
                "a program that only prints the answer",
                &only_printing(&output),
            ),
        ] {
            if self.grade(program).map(|grade| grade.mark()) != Some(Mark::Failed) {
                problems.push(format!("{what} misses none of the goals"));
            }
        }
        problems.iter().map(|why| problem(page, why)).collect()
    }
}

impl Challenge {
    /// Makes the moves of its way, from `position` in the run of `job`. The error is for its author.
    fn try_way(&self, job: &Job, depth: Depth, mut position: usize) -> Result<(), String> {
        let explain = |error: RunError| error.to_string();
        let build = Build::new(job).map_err(explain)?;
        let mut outcome = build.run(job).map_err(explain)?;
        if self.is_met_by(&outcome.recording) {
            return Err("the challenge is met with no choice at all".to_owned());
        }
        let layer = Story::new(&outcome.recording).layers[0];
        for words in &self.way {
            let replay = job.replaying(&outcome);
            let junction = Junction::new(&outcome.recording, position, Grain { layer, depth });
            let crossroads = junction.survey(&build, &replay).map_err(explain)?;
            let offered = crossroads.moves.iter().map(|it| it.intent.to_string());
            let Some(index) = offered.clone().position(|offer| offer == *words) else {
                let offered = itertools::join(offered, "”, “");
                return Err(format!(
                    "“{words}” is not among the moves, which are “{offered}”"
                ));
            };
            let chosen = &crossroads.moves[index];
            if let Some(after) = crossroads.taken_in(&outcome.recording, chosen) {
                position = after;
            } else {
                outcome = build
                    .run(&crossroads.fork(&replay, chosen))
                    .map_err(explain)?;
                position = chosen.position_in(&outcome.recording);
            }
        }
        match self.is_met_by(&outcome.recording) {
            true => Ok(()),
            false => Err("the challenge’s `way` does not meet its `checks`".to_owned()),
        }
    }
}

fn record(job: &Job) -> Result<Recording, String> {
    let outcome = run(job).map_err(|error| error.to_string())?;
    Ok(outcome.recording)
}

fn problem(page: &Page, why: &str) -> LessonError {
    LessonError {
        line: page.line,
        ..LessonError::of_file(Folder::TEXT, format!("page “{}”: {why}", page.title))
    }
}

/// It is written in MPI, which runs on every machine.
fn only_printing(output: &[Printed]) -> String {
    let print = |printed: &Printed| {
        let escaped = printed.bytes.iter().map(|byte| format!("\\{byte:03o}"));
        let (core, text) = (printed.core, escaped.collect::<String>());
        format!("if (me == {core}) fputs(\"{text}\", stdout);")
    };
    let prints = output.iter().filter(|printed| !printed.to_stderr);
    format!(
        "#include <mpi.h>\n#include <stdio.h>\n\
         int main(void) {{ int me; MPI_Init(0, 0); MPI_Comm_rank(MPI_COMM_WORLD, &me);\n\
         {}\nreturn MPI_Finalize(); }}\n",
        prints.map(print).join("\n")
    )
}
