//! An exercise's solution, with its new lines marked.

use std::rc::Rc;

use yew::prelude::*;

use crate::course::{Lesson, Program};
use crate::ui::dialog::use_modal;
use crate::ui::editor::{Editor, LineMark, Tone};

#[derive(PartialEq, Properties)]
pub struct SolutionProps {
    pub lesson: Rc<Lesson>,
    pub on_run: Callback<()>,
    pub on_close: Callback<()>,
}

/// Shows the solution over the page, and leaves the learner's editor alone.
#[component]
pub fn SolutionDialog(props: &SolutionProps) -> Html {
    let (dialog, close) = use_modal();
    let run = {
        let (on_run, close) = (props.on_run.clone(), close.clone());
        move |_| {
            on_run.emit(());
            close.emit(());
        }
    };
    let solution = props.lesson.text_of(Program::Solution);
    html! {
        <dialog class="dialog solution" aria-label="Solution" ref={dialog} onclose={props.on_close.reform(|_| ())}>
            <h2>{ "One solution" }</h2>
            <div class="solution-code">
                <Editor
                    text={solution.to_owned()}
                    label="The solution’s code"
                    read_only=true
                    marks={new_lines(&props.lesson.start, solution)}
                />
            </div>
            <footer class="lesson-footer">
                <p class="lesson-aside">{ "If you run it, your own version is kept." }</p>
                <button class="button" onclick={run}>{ "Try it" }</button>
                <button class="button primary" onclick={close.reform(|_| ())}>{ "Close" }</button>
            </footer>
        </dialog>
    }
}

fn new_lines(start: &str, solution: &str) -> Vec<LineMark> {
    let is_new = |text: &str| start.lines().all(|old| old != text);
    let new = (1..).zip(solution.lines()).filter(|(_, text)| is_new(text));
    new.map(|(line, _)| LineMark {
        line,
        label: "new".to_owned(),
        tone: Tone::Current,
    })
    .collect()
}
