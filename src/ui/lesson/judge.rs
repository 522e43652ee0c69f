//! Grades the learner's program in the background, just as `underpass grade` would.

use std::cell::Cell;
use std::rc::Rc;

use yew::prelude::*;

use crate::course::{Grade, Lab, Lesson};
use crate::run::pool::Pool;
use crate::run::{Budget, Checked, Job, Outcome, RunError};
use crate::ui::app::WORKER_URL;

thread_local! {
    /// Workers of its own, so that grading neither holds up the learner's runs nor stops with them.
    static POOL: Pool = Pool::new(WORKER_URL);
}

/// One grading, until a newer program makes it pointless.
struct Workers {
    pool: Pool,
    is_wanted: Cell<bool>,
}

impl Workers {
    fn go_on(&self) -> Result<(), RunError> {
        let unwanted = || RunError::Refused("The program has changed.".to_owned());
        self.is_wanted.get().then_some(()).ok_or_else(unwanted)
    }
}

impl Lab for Workers {
    async fn run(&self, job: &Job) -> Result<Outcome, RunError> {
        self.go_on()?;
        self.pool.run_on(job, 1).await
    }

    async fn check(&self, job: &Job, budget: Budget) -> Result<Checked, RunError> {
        self.go_on()?;
        self.pool.check(job, budget, |_| ()).await
    }
}

/// The grade of `program`, once it is known.
#[hook]
pub fn use_grade(
    lesson: &Rc<Lesson>,
    program: Option<AttrValue>,
    on_solved: &Callback<()>,
) -> Option<Rc<Grade>> {
    let graded = use_state(|| None::<(AttrValue, Rc<Grade>)>);
    let (lesson, setter, on_solved) = (lesson.clone(), graded.setter(), on_solved.clone());
    use_effect_with(program.clone(), move |program| {
        let grading = program.clone().map(|program| {
            let workers = Rc::new(Workers {
                pool: POOL.with(Pool::clone),
                is_wanted: Cell::new(true),
            });
            let lab = workers.clone();
            yew::platform::spawn_local(async move {
                let grade = lesson.grade_in(&*lab, &program).await;
                if let Some(grade) = grade.filter(|_| lab.is_wanted.get()) {
                    if grade.passed() {
                        on_solved.emit(());
                    }
                    setter.set(Some((program, Rc::new(grade))));
                }
            });
            workers
        });
        move || {
            if let Some(workers) = grading {
                workers.is_wanted.set(false);
                workers.pool.stop();
            }
        }
    });
    let (text, grade) = graded.as_ref()?;
    (Some(text) == program.as_ref()).then(|| grade.clone())
}
