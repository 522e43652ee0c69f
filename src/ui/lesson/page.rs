//! One page of a lesson.

use yew::prelude::*;

use super::challenge::ChallengeCard;
use super::exercise::ExerciseCard;
use super::prediction::prediction_card;
use super::prose::prose;
use super::{Action, LessonPane};
use crate::course::{Page, Program};
use crate::ui::draft::program;

impl LessonPane {
    pub(super) fn view_page(&self, context: &Context<Self>) -> Html {
        let lesson = &context.props().lesson;
        let (index, page) = (self.progress.page(lesson), self.page(lesson));
        let fit = self.fit(lesson);
        // Text about the solution would only puzzle someone who has not found one.
        let readable =
            fit.is_some() || self.progress.solved || lesson.program_of(index) == Program::Start;
        let on_choose = context.link().callback(Action::Choose);
        html! {
            <section class="lesson" aria-label="Lesson">
                <h1 class="spoken">{ &lesson.title }</h1>
                { self.view_pages(context) }
                <div class="lesson-page" ref={&self.scroller} tabindex="0">
                    <p class="eyebrow">
                        { format!("{} · {} of {}", activity(page), index + 1, lesson.pages.len()) }
                    </p>
                    <h2 aria-live="polite">{ &page.title }</h2>
                    { self.view_notice(context) }
                    if let Some(primer) = lesson.primer().filter(|_| index == 0) {
                        <details class="primer">
                            <summary>{ "Starting the course here?" }</summary>
                            { prose(&primer, None) }
                        </details>
                    }
                    if readable {
                        <div>{ prose(&page.body, fit) }</div>
                    }
                    if let (Some(prediction), Some(fit)) = (&page.prediction, fit) {
                        { prediction_card(prediction, self.progress.choices(page), fit, &on_choose) }
                        if self.progress.is_open(page) {
                            <p class="lesson-aside">{ "The run waits here for your answer." }</p>
                        }
                    }
                    { self.view_challenge(context) }
                    if page.exercise.is_some() {
                        { self.view_exercise(context) }
                    }
                    { self.view_program_links(context) }
                </div>
                { self.view_footer(context) }
            </section>
        }
    }

    fn view_challenge(&self, context: &Context<Self>) -> Option<Html> {
        let (props, lesson) = (context.props(), &context.props().lesson);
        let index = self.progress.page(lesson);
        let challenge = self.fit(lesson).and(self.page(lesson).challenge.clone())?;
        let files = lesson.job(lesson.text_of(lesson.program_of(index))).files;
        let run = props.on_stage.clone().filter(|run| run.job.files == files);
        Some(html! {
            <ChallengeCard key={index} {challenge} {run} on_choose={&props.on_choose}
                on_restart={context.link().callback(move |()| Action::Turn(index))} />
        })
    }

    fn view_exercise(&self, context: &Context<Self>) -> Html {
        let (props, link) = (context.props(), context.link());
        // Nobody wants to be failed before they have begun.
        let attempt = props.run.clone().filter(|run| {
            let current = program(&run.job) == props.program;
            current && props.program != props.lesson.start
        });
        html! {
            <ExerciseCard
                lesson={props.lesson.clone()}
                {attempt}
                on_show={&props.on_show}
                hints_shown={self.progress.hints_shown}
                on_hint={link.callback(|()| Action::Hint)}
                on_solved={link.callback(|()| Action::Solved)}
                on_run_solution={link.callback(|()| Action::Load(Program::Solution))}
            />
        }
    }

    fn view_pages(&self, context: &Context<Self>) -> Html {
        let lesson = &context.props().lesson;
        let current = self.progress.page(lesson);
        // A title such as "Deadlock" would answer the prediction before it.
        let asking = |&index: &usize| self.progress.is_open(&lesson.pages[index]);
        let last_named = (current..lesson.pages.len()).find(asking);
        let tab = |(index, page): (usize, &Page)| {
            let unsolved = page.exercise.is_some() && !self.progress.solved;
            let left_open = index < current && (unsolved || self.progress.is_open(page));
            let label = match last_named {
                Some(last) if index > last => format!("Page {}", index + 1),
                _ => format!("Page {}: {}", index + 1, page.title),
            };
            html! {
                <button
                    class={classes!((index <= current).then_some("reached"), left_open.then_some("left-open"))}
                    title={label.clone()}
                    aria-label={label}
                    aria-current={(index == current).then_some("step")}
                    onclick={context.link().callback(move |_| Action::Turn(index))}
                />
            }
        };
        html! {
            <nav class="lesson-pages" aria-label="Pages of this lesson">
                { for lesson.pages.iter().enumerate().map(tab) }
            </nav>
        }
    }

    fn view_footer(&self, context: &Context<Self>) -> Html {
        let (props, link) = (context.props(), context.link());
        let (index, page) = (self.progress.page(&props.lesson), self.page(&props.lesson));
        let asking = self.progress.is_open(page) && self.fit(&props.lesson).is_some();
        let right = page.right_choice();
        let turn = link.callback(move |_| Action::Turn(index + 1));
        let last = index + 1 == props.lesson.pages.len();
        // One button in every state, so that it keeps the keyboard's focus from page to page.
        let (label, primary, onclick) = match (right, &props.on_next) {
            (Some(right), _) if asking => {
                let choose = link.callback(move |_| Action::Choose(right));
                ("Show me", false, choose)
            }
            (_, Some(on_next)) if last => ("Next lesson", true, on_next.reform(|_| ())),
            _ if last => ("Start over", false, link.callback(|_| Action::StartOver)),
            _ if page.exercise.is_some() && !self.progress.solved => ("Skip", false, turn),
            _ => ("Continue", true, turn),
        };
        html! {
            <footer class="lesson-footer">
                <button
                    class="button"
                    disabled={index == 0}
                    onclick={link.callback(move |_| Action::Turn(index.saturating_sub(1)))}
                >
                    { "Previous" }
                </button>
                <button class={classes!("button", primary.then_some("primary"))} {onclick}>
                    { label }
                </button>
            </footer>
        }
    }
}

fn activity(page: &Page) -> &'static str {
    match page.exercise.is_some() || page.challenge.is_some() {
        true => "Your turn",
        false => "Watch",
    }
}
