//! The course map: every unit and lesson, how far the learner has come, and the glossary.

use std::rc::Rc;

use yew::prelude::*;

use super::dialog::use_modal;
use super::icon::{self, icon, icon_button};
use super::lesson::saved_progress;
use super::shelf::Lessons;
use super::topic::Topic;
use crate::course::{Advance, Lesson, Outline, Unit, glossary};

#[derive(PartialEq, Properties)]
pub struct MapProps {
    pub lessons: Lessons,
    pub topic: Topic,
    /// Goes among the heading's buttons.
    pub tools: Html,
}

/// The header's button, which names the open lesson, and the dialog that it opens.
#[component]
pub fn CourseMap(props: &MapProps) -> Html {
    let outline = use_memo(props.lessons.clone(), |lessons| Outline::of(lessons));
    let is_open = use_state_eq(|| false);
    let set_open = |open: bool| {
        let is_open = is_open.setter();
        Callback::from(move |()| is_open.set(open))
    };
    let label = match &props.topic {
        Topic::Lesson(lesson) => match outline.label(lesson) {
            Some(label) => format!("Lesson {label} · {}", lesson.title),
            None => lesson.title.clone(),
        },
        _ => "Lessons".to_owned(),
    };
    html! {
        <>
            <button class="button lessons-button" title="Open the course map" aria-haspopup="dialog"
                onclick={set_open(true).reform(|_| ())}>
                <span>{ label }</span>{ icon(icon::DOWN) }
            </button>
            if *is_open {
                <MapDialog {outline} topic={props.topic.clone()} tools={props.tools.clone()}
                    on_close={set_open(false)} />
            }
        </>
    }
}

#[derive(PartialEq, Properties)]
struct MapDialogProps {
    outline: Rc<Outline>,
    topic: Topic,
    tools: Html,
    on_close: Callback<()>,
}

#[component]
fn MapDialog(props: &MapDialogProps) -> Html {
    let (dialog, close) = use_modal();
    let shows_glossary = use_state_eq(|| false);
    // A lesson may also be opened from a file.
    let opened_over = use_memo((), |()| props.topic.clone());
    use_effect_with(*opened_over != props.topic, {
        let close = close.clone();
        move |&has_moved| {
            if has_moved {
                close.emit(());
            }
        }
    });
    let map = Map {
        outline: &props.outline,
        topic: &props.topic,
        close: close.reform(|_| ()),
    };
    html! {
        <dialog class="dialog map" aria-label="Course map" closedby="any" ref={dialog}
            onclose={props.on_close.reform(|_| ())}>
            { map.heading(&shows_glossary, &props.tools) }
            if *shows_glossary { { terms() } } else { { map.units() } }
        </dialog>
    }
}

struct Map<'a> {
    outline: &'a Outline,
    topic: &'a Topic,
    close: Callback<MouseEvent>,
}

impl Map<'_> {
    fn heading(&self, shows_glossary: &UseStateHandle<bool>, tools: &Html) -> Html {
        let all = self.outline.lessons().count();
        let done = self.outline.lessons().filter(is_done).count();
        let (title, other) = match **shows_glossary {
            true => ("Glossary", "Back to the map"),
            false => ("The course", "Glossary"),
        };
        let flip = shows_glossary.clone();
        html! {
            <div class="map-heading">
                <h2>{ title }</h2>
                <div class="map-progress">
                    <span class="map-meter" aria-hidden="true">
                        for lesson in self.outline.lessons() { <i class={look(advance(lesson))} /> }
                    </span>
                    { format!("{done} of {all} done") }
                </div>
                { tools.clone() }
                <button class="button" onclick={move |_| flip.set(!*flip)}>{ other }</button>
                if let Some(next) = self.next() {
                    <a class="button primary" href={Topic::Lesson(next.clone()).link()}
                        onclick={&self.close}>
                        { format!("Go on with {}", self.outline.label(next).unwrap_or_default()) }
                    </a>
                }
                { icon_button(icon::CROSS, "Close", self.close.clone()) }
            </div>
        }
    }

    /// The first lesson that is not done, from the open one on and then from the start.
    fn next(&self) -> Option<&Rc<Lesson>> {
        let onwards = self.outline.lessons();
        let onwards = onwards.skip_while(|lesson| !self.is_open(lesson));
        let mut lessons = onwards.chain(self.outline.lessons());
        lessons.find(|lesson| !is_done(lesson))
    }

    fn is_open(&self, lesson: &Lesson) -> bool {
        matches!(self.topic, Topic::Lesson(open) if open.id == lesson.id)
    }

    fn units(&self) -> Html {
        html! {
            <nav class="map-units" aria-label="Lessons">
                for (number, unit) in (1..).zip(&self.outline.units) { { self.unit(number, unit) } }
            </nav>
        }
    }

    fn unit(&self, number: usize, unit: &Unit) -> Html {
        let done = unit.lessons.iter().filter(is_done).count();
        html! {
            <section class={classes!("map-unit", (done == unit.lessons.len()).then_some("done"))}>
                <p class="eyebrow">
                    <span>{ format!("Unit {number}") }</span>
                    <span>{ format!("{done} of {}", unit.lessons.len()) }</span>
                </p>
                <h3>{ &unit.title }</h3>
                <p class="hint">{ &unit.summary }</p>
                <ol>for lesson in &unit.lessons { { self.station(lesson) } }</ol>
            </section>
        }
    }

    fn station(&self, lesson: &Rc<Lesson>) -> Html {
        let advance = advance(lesson);
        let pages = lesson.pages.len();
        let (state, share) = match advance {
            Advance::Untouched => ("not begun".to_owned(), 0),
            Advance::Begun { page } => (
                format!("at page {} of {pages}", page + 1),
                100 * (page + 1) / (pages + 1),
            ),
            Advance::Done => ("done".to_owned(), 100),
        };
        let is_open = self.is_open(lesson);
        let summary = Some(lesson.summary.clone()).filter(|summary| !summary.is_empty());
        html! {
            <li class={look(advance)}>
                <a href={Topic::Lesson(lesson.clone()).link()} onclick={&self.close}
                    aria-current={is_open.then_some("page")} autofocus={is_open}
                    aria-description={summary.clone()} data-summary={summary}>
                    <span class="station" role="img" aria-label={state} style={format!("--share: {share}%")}>
                        if advance == Advance::Done { { icon(icon::CHECK) } }
                    </span>
                    <span class="station-title">{ &lesson.title }</span>
                    <span class="station-number">{ self.outline.label(lesson) }</span>
                </a>
            </li>
        }
    }
}

fn terms() -> Html {
    html! {
        <div class="map-terms" role="group" aria-label="Terms" tabindex="0">
            <dl>
                for term in glossary() { <div><dt>{ &term.name }</dt><dd>{ &term.means }</dd></div> }
            </dl>
        </div>
    }
}

fn advance(lesson: &Lesson) -> Advance {
    saved_progress(lesson).advance(lesson)
}

fn is_done(lesson: &&Rc<Lesson>) -> bool {
    advance(lesson) == Advance::Done
}

fn look(advance: Advance) -> &'static str {
    match advance {
        Advance::Untouched => "untouched",
        Advance::Begun { .. } => "begun",
        Advance::Done => "done",
    }
}
