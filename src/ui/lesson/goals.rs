//! An exercise's goals, and the verdict on the learner's program.

use std::rc::Rc;

use yew::prelude::*;

use super::prose::{Reply, phrase};
use crate::course::{Failure, Grade, Lesson, Standing};
use crate::run::Job;
use crate::ui::ShownRun;
use crate::ui::draft::program;
use crate::ui::text::{counted, with_backticks};

#[derive(PartialEq, Properties)]
pub struct GoalsProps {
    pub lesson: Rc<Lesson>,
    pub attempt: Option<Rc<ShownRun>>,
    pub grade: Option<Rc<Grade>>,
    pub on_show: Callback<Job>,
}

#[component]
pub fn Goals(props: &GoalsProps) -> Html {
    let grade = props.grade.as_deref();
    let goals = props
        .lesson
        .exercise()
        .into_iter()
        .flat_map(|all| &all.goals);
    let rows = goals.enumerate().map(|(index, goal)| {
        let standing = grade.and_then(|grade| grade.goals.get(index));
        row(phrase(&goal.text, None), standing)
    });
    let clean = html! { "In every schedule, all cores finish with no fault" };
    html! {
        <div class="goals" role="group" aria-label="Goals">
            <p class="eyebrow">{ "Goals" }</p>
            <ul>
                { for rows }
                { row(clean, grade.map(|grade| &grade.clean)) }
            </ul>
            <div aria-live="polite">{ verdict(props) }</div>
            { props.attempt.as_ref().and_then(|run| caveat(props, &run.job)).map(aside) }
        </div>
    }
}

fn row(text: Html, standing: Option<&Standing>) -> Html {
    let (class, sign, label, note) = match standing {
        None | Some(Standing::Unjudged) => ("unjudged", "", "Not checked:", None),
        Some(Standing::Met) => ("met", "✓", "Met:", None),
        Some(Standing::Missed(instead)) => ("missed", "✗", "Missed:", Some(instead)),
        Some(Standing::Inconclusive(why)) => ("undecided", "?", "Inconclusive:", Some(why)),
    };
    html! {
        <li {class}>
            <span class="sign" role="img" aria-label={label}>{ sign }</span>
            <div>
                { text }
                if let Some(note) = note {
                    <p class="instead">{ with_backticks(note) }</p>
                }
            </div>
        </li>
    }
}

fn aside(text: &str) -> Html {
    html! { <p class="lesson-aside">{ with_backticks(text) }</p> }
}

fn verdict(props: &GoalsProps) -> Html {
    let Some(grade) = &props.grade else {
        return aside(match props.attempt {
            Some(_) => "Checking…",
            None => "Each run of your program is checked.",
        });
    };
    match &grade.failure {
        Some(failure) => html! {
            <Reply key="unsolved" class="wrong">
                <strong>{ "Not yet. " }</strong>{ lead_to(failure, props) }
            </Reply>
        },
        None if grade.passed() => html! {
            <Reply key="solved" class="right">
                <strong>{ "Solved. " }</strong>
                { format!("Every order of events is covered, by {}. ", counted(grade.schedules as usize, "schedule")) }
                { grade.timing.as_ref().map(|timing| with_backticks(&timing.to_string())) }
            </Reply>
        },
        None => html! {
            <Reply key="undecided" class="undecided">
                <strong>{ "Inconclusive. " }</strong>
                { "No run went wrong, but the lab could not try them all. \
                   Less polling and fewer races leave it fewer to try." }
            </Reply>
        },
    }
}

fn lead_to(failure: &Failure, props: &GoalsProps) -> Html {
    let shown = props.attempt.as_ref().map(|run| &run.job);
    let is_plain = shown.is_some_and(|job| *job == props.lesson.job(program(job)));
    // Only the graded run has the lab's own bytes in its buffers.
    let looks_the_same = failure.circumstances.is_none() && failure.job.input.secrets.is_empty();
    let job = failure.job.clone();
    html! {
        <>
            { failure.circumstances.as_ref().map(|when| with_backticks(&format!("It goes wrong {when}. "))) }
            if shown == Some(&job) {
                { "That run is on the stage. Step through it to see why." }
            } else if is_plain && looks_the_same {
                { "Step through the run to see why." }
            } else {
                <button class="link" onclick={props.on_show.reform(move |_| job.clone())}>
                    { "Show the run that fails" }
                </button>
            }
        </>
    }
}

/// How the run on the stage differs from what was graded.
fn caveat(props: &GoalsProps, shown: &Job) -> Option<&'static str> {
    let failure = props
        .grade
        .as_ref()
        .and_then(|grade| grade.failure.as_ref());
    if shown.files.len() > 1 {
        Some("Only the first file is graded and handed in.")
    } else if failure.is_some_and(|failure| failure.job == *shown) {
        None
    } else {
        let is_changed = shown.settings != props.lesson.settings;
        is_changed.then_some("Goals are checked with the lesson’s own settings.")
    }
}
