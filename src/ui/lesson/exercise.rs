use std::cell::Cell;
use std::rc::Rc;

use yew::prelude::*;

use super::prose::{Reply, phrase};
use super::solution::SolutionDialog;
use crate::course::{Grade, Grading, Lesson, Prose, Standing};
use crate::run::Job;
use crate::run::pool::Pool;
use crate::ui::ShownRun;
use crate::ui::draft::program;
use crate::ui::text::with_backticks;

#[derive(PartialEq, Properties)]
pub struct ExerciseProps {
    pub lesson: Rc<Lesson>,
    /// The run of what the learner has written, which is judged as it arrives.
    pub attempt: Option<Rc<ShownRun>>,
    pub pool: Pool,
    pub hints_shown: usize,
    pub on_hint: Callback<()>,
    pub on_solved: Callback<()>,
    pub on_run_solution: Callback<()>,
}

#[component]
pub fn ExerciseCard(props: &ExerciseProps) -> Html {
    let grade = use_grade(props);
    let solution_open = use_state(|| false);
    let Some(exercise) = props.lesson.exercise() else {
        return Html::default();
    };
    let grade = grade.as_ref();
    let goals = exercise.goals.iter().enumerate().map(|(index, goal)| {
        goal_row(
            phrase(&goal.text, None),
            grade.map(|grade| &grade.goals[index]),
        )
    });
    let clean = html! { "Every core finishes, and the lab finds no fault" };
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
            <div class="goals" role="group" aria-label="Goals">
                <p class="eyebrow">{ "Goals" }</p>
                <ul>
                    { for goals }
                    { goal_row(clean, grade.map(|grade| &grade.clean)) }
                </ul>
                <div aria-live="polite">{ verdict(grade, props.attempt.is_some()) }</div>
                if props.attempt.as_ref().is_some_and(|run| run.job != lesson_job(&props.lesson, run)) {
                    <p class="lesson-aside">{ "Goals are checked with the lesson’s own settings." }</p>
                }
            </div>
            <div aria-live="polite">
                { for exercise.hints.iter().enumerate().take(props.hints_shown).map(hint) }
            </div>
            if !grade.is_some_and(Grade::passed) && props.hints_shown < exercise.hints.len() {
                <button class="button lesson-help" onclick={props.on_hint.reform(|_| ())}>
                    { format!("Hint {} of {}", props.hints_shown + 1, exercise.hints.len()) }
                </button>
            } else {
                <button class="button lesson-help" onclick={set_open(true).reform(|_| ())}>
                    { "Show the solution" }
                </button>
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

/// The grade of the current attempt, once its further runs are done.
#[hook]
fn use_grade(props: &ExerciseProps) -> Option<Grade> {
    let graded = use_state(|| None::<(Rc<ShownRun>, Grade)>);
    let (lesson, pool) = (props.lesson.clone(), props.pool.clone());
    let (setter, on_solved) = (graded.setter(), props.on_solved.clone());
    use_effect_with(props.attempt.clone(), move |attempt| {
        let wanted = Rc::new(Cell::new(true));
        if let Some(attempt) = attempt.clone() {
            let wanted = wanted.clone();
            yew::platform::spawn_local(async move {
                if let Some(grade) = judge(&lesson, &attempt, &pool, &wanted).await {
                    if grade.passed() {
                        on_solved.emit(());
                    }
                    setter.set(Some((attempt, grade)));
                }
            });
        }
        move || wanted.set(false)
    });
    let (run, grade) = graded.as_ref()?;
    (Some(run) == props.attempt.as_ref()).then(|| grade.clone())
}

async fn judge(
    lesson: &Lesson,
    attempt: &ShownRun,
    pool: &Pool,
    wanted: &Cell<bool>,
) -> Option<Grade> {
    let job = lesson_job(lesson, attempt);
    let mut grading = Grading::new(lesson.exercise()?, &job);
    // Above all, an endless loop that the learner has just stopped must not start again.
    if attempt.job == job {
        grading.record(Ok(&attempt.outcome));
    }
    while let Some(job) = grading.next_job() {
        let result = pool.run(job).await;
        if !wanted.get() {
            return None;
        }
        grading.record(result.as_ref());
    }
    Some(grading.finish())
}

fn lesson_job(lesson: &Lesson, run: &ShownRun) -> Job {
    lesson.job(program(&run.job))
}

fn goal_row(text: Html, standing: Option<&Standing>) -> Html {
    let (class, sign, label) = match standing {
        None | Some(Standing::Unjudged) => ("unjudged", "", "Not checked:"),
        Some(Standing::Met) => ("met", "✓", "Met:"),
        Some(Standing::Missed(_)) => ("missed", "✗", "Missed:"),
    };
    html! {
        <li {class}>
            <span class="sign" role="img" aria-label={label}>{ sign }</span>
            <div>
                { text }
                if let Some(Standing::Missed(instead)) = standing {
                    <p class="instead">{ with_backticks(instead) }</p>
                }
            </div>
        </li>
    }
}

fn verdict(grade: Option<&Grade>, attempted: bool) -> Html {
    let aside = |text| html! { <p class="lesson-aside">{ text }</p> };
    match grade {
        None if attempted => aside("Checking…"),
        None => aside("Each run of your program is checked."),
        Some(grade) if grade.passed() => html! {
            <Reply key="solved" class="right">
                <strong>{ "Solved. " }</strong>
                { format!("It held in {} runs, with the cores moving in different orders.", grade.runs) }
            </Reply>
        },
        Some(grade) => html! {
            <Reply key="unsolved" class="wrong">
                <strong>{ "Not yet. " }</strong>
                if let Some(circumstances) = &grade.circumstances {
                    { with_backticks(&format!("It goes wrong {circumstances}.")) }
                } else {
                    { "Step through the run to see why." }
                }
            </Reply>
        },
    }
}
