//! The bar at the top: the lessons, the playground, the settings and the keys.

use std::rc::Rc;

use yew::prelude::*;

use super::keys;
use super::menu::{self, Menu};
use super::topic::Topic;
use crate::course::{EXAMPLES, Lesson, Outline};
use crate::run::pool;

pub const KEYS_MENU: &str = "keys";
const LESSONS_MENU: &str = "lessons";

#[derive(PartialEq, Properties)]
pub struct HeaderProps {
    pub lessons: Rc<[Rc<Lesson>]>,
    pub topic: Topic,
    /// The menu of settings.
    pub children: Html,
}

#[component]
pub fn Header(props: &HeaderProps) -> Html {
    let outline = use_memo(props.lessons.clone(), |lessons| Outline::of(lessons));
    let (label, example) = match &props.topic {
        Topic::Lesson(lesson) => {
            let label = outline.label(lesson).unwrap_or_default();
            (format!("Lesson {label} · {}", lesson.title), None)
        }
        Topic::Example(example) => ("Lessons".to_owned(), Some(*example)),
        Topic::Shared(_) => ("Lessons".to_owned(), None),
    };
    let playground = Topic::Example(example.unwrap_or(&EXAMPLES[0]));
    html! {
        <header class="header">
            <span class="brand"><img src="icon.svg" alt="" /><span>{ "Underpass" }</span></span>
            <Menu id={LESSONS_MENU} label={html! { label }} title="Choose a lesson">
                <nav aria-label="Lessons">
                    for unit in &outline.units {
                        <h2 class="eyebrow">{ &unit.title }</h2>
                        for lesson in &unit.lessons { { lesson_link(lesson, &outline, &props.topic) } }
                    }
                </nav>
            </Menu>
            <a class="button" href={playground.link()} aria-current={example.map(|_| "page")}>
                { "Playground" }
            </a>
            <span class="spacer" />
            if let Err(reason) = pool::isolation() {
                <Menu id="isolation" label={html! { "One worker only" }}
                    title="What is unavailable here, and why">
                    <h2 class="eyebrow">{ "Live order is unavailable" }</h2>
                    <p>{ reason }</p>
                    <p>{ "All cores therefore take turns on one worker, and cannot really race. \
                          Every lesson still works, with exactly the same steps." }</p>
                </Menu>
            }
            { props.children.clone() }
            <Menu id={KEYS_MENU} label={html! { "Keys" }} title="Keyboard shortcuts (?)">
                { keys::help() }
            </Menu>
        </header>
    }
}

fn lesson_link(lesson: &Rc<Lesson>, outline: &Outline, open: &Topic) -> Html {
    let topic = Topic::Lesson(lesson.clone());
    html! {
        <a class="entry" href={topic.link()} aria-current={(topic == *open).then_some("page")}
            onclick={|_| menu::toggle(LESSONS_MENU)}>
            <span class="entry-number">{ outline.label(lesson) }</span>{ &lesson.title }
        </a>
    }
}
