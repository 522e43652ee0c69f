//! The lesson pane: one page at a time, kept in step with the run on the stage.

mod challenge;
mod exercise;
mod goals;
mod hand_in;
mod judge;
mod notice;
mod page;
mod prediction;
mod prose;
mod solution;
mod term;

use std::rc::Rc;

use web_sys::Element;
use yew::prelude::*;

use super::{ShownRun, storage};
use crate::course::{Fit, Lesson, Page, Program, Progress, Reading};
use crate::run::Job;
use crate::trace::EventKind;

#[derive(PartialEq, Properties)]
pub struct LessonProps {
    pub lesson: Rc<Lesson>,
    /// The text in the editor, which may not have been run yet.
    pub program: AttrValue,
    pub run: Option<Rc<ShownRun>>,
    pub position: usize,
    /// The same run, or a fork of it.
    pub on_stage: Option<Rc<ShownRun>>,
    /// Opens the list of who goes next.
    pub on_choose: Callback<()>,
    /// When it grows, the open prediction is answered.
    pub reveals: usize,
    pub on_seek: Callback<usize>,
    /// The last position that may show, while a prediction is open.
    pub on_horizon: Callback<Option<usize>>,
    /// Puts a program in the editor and runs it, with the lesson's settings.
    pub on_load: Callback<Job>,
    /// Puts a run on the stage, and leaves the editor and the settings alone.
    pub on_show: Callback<Job>,
    pub on_next: Option<Callback<()>>,
}

/// Must be keyed by the lesson, of which a corrected copy has the same id.
pub struct LessonPane {
    progress: Progress,
    reading: Option<Reading>,
    /// A position that the pane asked for. Reaching it is not the learner moving on.
    sought: Option<usize>,
    scroller: NodeRef,
}

pub enum Action {
    /// A run has come on the stage.
    Read,
    Turn(usize),
    Choose(usize),
    Hint,
    Solved,
    Load(Program),
    TakeBack,
    StartOver,
}

impl Component for LessonPane {
    type Message = Action;
    type Properties = LessonProps;

    fn create(context: &Context<Self>) -> Self {
        context.link().send_message(Action::Read);
        Self {
            progress: saved_progress(&context.props().lesson),
            reading: None,
            sought: None,
            scroller: NodeRef::default(),
        }
    }

    fn update(&mut self, context: &Context<Self>, action: Action) -> bool {
        let props = context.props();
        let lesson = &*props.lesson;
        self.catch_up(lesson);
        let mut target = None;
        match action {
            Action::Read => {
                let read = |run: &ShownRun| Reading::new(lesson, &run.job, run.recording());
                self.reading = props.run.as_deref().map(read);
                target = match &props.run {
                    Some(run) if self.page(lesson).exercise.is_some() => first_fault(run),
                    _ => self.opening_position(lesson),
                };
            }
            Action::Turn(page) => {
                let keeps_its_run = lesson.share_settings(self.progress.page(lesson), page);
                self.turn_to(&lesson.pages[page]);
                if let Some(scroller) = self.scroller.cast::<Element>() {
                    super::focus::show_start_of(&scroller);
                }
                if keeps_its_run {
                    target = self.opening_position(lesson);
                } else {
                    self.reading = None;
                    props.on_load.emit(self.job(lesson, &props.program));
                }
            }
            Action::StartOver => {
                self.progress.start_over();
                context.link().send_message(Action::Turn(0));
                context.link().send_message(Action::Load(Program::Start));
            }
            Action::Choose(choice) => {
                let page = self.page(lesson);
                self.progress.choose(page, choice);
                if !self.progress.is_open(page) {
                    target = self.fit(lesson).and_then(|fit| fit.reveal);
                }
            }
            Action::Hint => self.progress.hints_shown += 1,
            Action::Solved => self.progress.solved = true,
            Action::Load(program) => {
                self.progress.set_aside(lesson, &props.program);
                props
                    .on_load
                    .emit(self.job(lesson, lesson.text_of(program)));
            }
            Action::TakeBack => {
                if let Some(program) = self.progress.take_back(lesson, &props.program) {
                    props.on_load.emit(self.job(lesson, &program));
                }
            }
        }
        self.publish(props);
        if let Some(position) = target {
            self.sought = Some(position).filter(|&position| position != props.position);
            props.on_seek.emit(position);
        }
        true
    }

    fn changed(&mut self, context: &Context<Self>, old: &LessonProps) -> bool {
        let props = context.props();
        if props.run != old.run {
            context.link().send_message(Action::Read);
        } else if props.reveals != old.reveals {
            let right = self.page(&props.lesson).right_choice();
            context
                .link()
                .send_message_batch(right.map(Action::Choose).into_iter().collect());
        } else if props.position != old.position
            && self.sought.take() != Some(props.position)
            && let Some(reading) = &self.reading
            && let Some(page) =
                reading.follow(&props.lesson, &self.progress, old.position, props.position)
        {
            self.catch_up(&props.lesson);
            self.turn_to(&props.lesson.pages[page]);
            self.publish(props);
        }
        true
    }

    fn view(&self, context: &Context<Self>) -> Html {
        self.view_page(context)
    }
}

impl LessonPane {
    fn page<'a>(&self, lesson: &'a Lesson) -> &'a Page {
        &lesson.pages[self.progress.page(lesson)]
    }

    fn job(&self, lesson: &Lesson, program: &str) -> Job {
        lesson.job_at(self.progress.page(lesson), program)
    }

    fn fit(&self, lesson: &Lesson) -> Option<&Fit> {
        self.reading.as_ref()?.fit(self.progress.page(lesson)).ok()
    }

    /// An exercise leaves the run where it is.
    fn opening_position(&self, lesson: &Lesson) -> Option<usize> {
        let fit = self.fit(lesson)?;
        self.page(lesson).exercise.is_none().then_some(fit.position)
    }

    /// Comes before every change, because another tab may have this lesson open.
    fn catch_up(&mut self, lesson: &Lesson) {
        if let Some(saved) = storage::load(&storage_key(lesson)) {
            self.progress.catch_up(saved);
        }
    }

    fn turn_to(&mut self, page: &Page) {
        self.progress.turn_to(page);
        if let Some(scroller) = self.scroller.cast::<Element>() {
            scroller.set_scroll_top(0);
        }
    }

    /// Tells the player and the browser's storage what the progress now is.
    fn publish(&self, props: &LessonProps) {
        let horizon = |reading: &Reading| reading.horizon(&props.lesson, &self.progress);
        props
            .on_horizon
            .emit(self.reading.as_ref().and_then(horizon));
        storage::save(&storage_key(&props.lesson), &self.progress);
    }
}

/// An attempt at an exercise opens where it went wrong.
fn first_fault(run: &ShownRun) -> Option<usize> {
    let is_finding = |kind: &EventKind| matches!(kind, EventKind::Finding(_));
    let (step, _) = run.recording().events.of_kind(is_finding).next()?;
    Some(step + 1)
}

pub fn saved_progress(lesson: &Lesson) -> Progress {
    storage::load(&storage_key(lesson)).unwrap_or_default()
}

fn storage_key(lesson: &Lesson) -> String {
    format!("{}{}", crate::course::work::PROGRESS, lesson.id)
}
