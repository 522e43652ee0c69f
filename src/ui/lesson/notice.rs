//! What the pane says when the program is not the one that the page is about.

use yew::prelude::*;

use super::{Action, LessonPane};
use crate::course::Program;

impl LessonPane {
    /// The program that this page needs, if it does not describe the run on the stage.
    fn needed_program(&self, context: &Context<Self>) -> Option<Program> {
        let lesson = &context.props().lesson;
        let index = self.progress.page(lesson);
        let misfit = self.reading.as_ref()?.fit(index).is_err();
        (misfit && self.page(lesson).exercise.is_none()).then(|| lesson.program_of(index))
    }

    pub(super) fn view_notice(&self, context: &Context<Self>) -> Html {
        let Some(program) = self.needed_program(context) else {
            return Html::default();
        };
        if program == Program::Solution && context.props().lesson.solution.is_none() {
            let text = "This page follows a solution of the exercise. It opens once yours fits it.";
            return html! { <div class="lesson-notice">{ text }</div> };
        }
        let (text, offer) = match program {
            Program::Start => (
                "With your changes, the run no longer has the moment that this page describes.",
                "Run the lesson’s program",
            ),
            Program::Solution => (
                "This page follows the exercise’s solution, and this run does not go that way.",
                "Run the solution",
            ),
        };
        let onclick = context.link().callback(move |_| Action::Load(program));
        html! {
            <div class="lesson-notice">
                <p>{ text }</p>
                <button class="button" {onclick}>{ offer }</button>
                <p class="lesson-aside">{ "Your own version is kept." }</p>
            </div>
        }
    }

    pub(super) fn ran_the_start(&self) -> bool {
        self.reading.as_ref().and_then(|reading| reading.program) == Some(Program::Start)
    }

    pub(super) fn view_program_links(&self, context: &Context<Self>) -> Html {
        let (props, link) = (context.props(), context.link());
        let lesson = &props.lesson;
        let index = self.progress.page(lesson);
        let ran_another = self.reading.is_some() && !self.ran_the_start();
        let restorable = lesson.program_of(index) == Program::Start
            && (props.program != lesson.start || ran_another)
            && self.needed_program(context).is_none();
        // The last lesson has this in its footer.
        let finished = index + 1 == lesson.pages.len() && props.on_next.is_some();
        html! {
            <div class="lesson-links">
                if restorable {
                    <button onclick={link.callback(|_| Action::Load(Program::Start))}>
                        { "Restore the lesson’s program" }
                    </button>
                }
                if self.progress.has_set_aside() {
                    <button onclick={link.callback(|_| Action::TakeBack)}>
                        { "Return to my program" }
                    </button>
                }
                if finished {
                    <button onclick={link.callback(|_| Action::StartOver)}>{ "Start over" }</button>
                }
            </div>
        }
    }
}
