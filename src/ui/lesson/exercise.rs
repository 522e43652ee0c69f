//! An exercise's card: its goals, its hints and the way to its solution.

use std::rc::Rc;

use yew::prelude::*;

use super::goals::Goals;
use super::hand_in::HandInForm;
use super::judge::use_grade;
use super::prose::{Reply, phrase};
use super::solution::SolutionDialog;
use crate::course::{Lesson, Prose};
use crate::run::Job;
use crate::ui::ShownRun;
use crate::ui::draft::program;

#[derive(PartialEq, Properties)]
pub struct ExerciseProps {
    pub lesson: Rc<Lesson>,
    /// The run of what the learner has written, which is judged as it arrives.
    pub attempt: Option<Rc<ShownRun>>,
    pub hints_shown: usize,
    pub on_hint: Callback<()>,
    pub on_solved: Callback<()>,
    pub on_show: Callback<Job>,
    pub on_run_solution: Callback<()>,
}

#[component]
pub fn ExerciseCard(props: &ExerciseProps) -> Html {
    let attempt = props.attempt.as_ref();
    let text = attempt.map(|run| AttrValue::from(program(&run.job).to_owned()));
    let grade = use_grade(&props.lesson, text.clone(), &props.on_solved);
    let solution_open = use_state(|| false);
    let Some(exercise) = props.lesson.exercise() else {
        return Html::default();
    };
    let hint = |(index, hint): (usize, &Prose)| {
        html! {
            <Reply class="nudge">
                <strong>{ format!("Hint {}. ", index + 1) }</strong>{ phrase(hint, None) }
            </Reply>
        }
    };
    let set_open = |open| {
        let solution_open = solution_open.clone();
        Callback::from(move |()| solution_open.set(open))
    };
    html! {
        <>
            <Goals lesson={props.lesson.clone()} attempt={props.attempt.clone()}
                grade={grade.clone()} on_show={&props.on_show} />
            <div aria-live="polite">
                { for exercise.hints.iter().enumerate().take(props.hints_shown).map(hint) }
            </div>
            if !grade.as_ref().is_some_and(|grade| grade.passed()) && props.hints_shown < exercise.hints.len() {
                <button class="button lesson-help" onclick={props.on_hint.reform(|_| ())}>
                    { format!("Hint {} of {}", props.hints_shown + 1, exercise.hints.len()) }
                </button>
            } else if props.lesson.solution.is_some() {
                <button class="button lesson-help" onclick={set_open(true).reform(|_| ())}>
                    { "Show the solution" }
                </button>
            }
            if let (Some(program), Some(grade)) = (text, &grade) {
                <HandInForm lesson={props.lesson.clone()} {program} mark={grade.mark()} />
            }
            if *solution_open {
                <SolutionDialog
                    lesson={props.lesson.clone()}
                    on_run={props.on_run_solution.clone()}
                    on_close={set_open(false)}
                />
            }
        </>
    }
}
