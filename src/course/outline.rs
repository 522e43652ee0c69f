//! The order of the course: units, and the lessons in each.

use std::rc::Rc;

use serde::Deserialize;

use super::{Lesson, Prose};

const NO_UNIT: &str = "More lessons";

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Outline {
    #[serde(rename = "unit")]
    pub units: Vec<Unit>,
}

#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Unit {
    pub title: String,
    pub summary: String,
    /// What somebody who starts the course here has missed.
    primer: Option<Prose>,
    /// Never empty.
    #[serde(skip)]
    pub lessons: Vec<Rc<Lesson>>,
}

thread_local! {
    static LISTED: Outline = toml::from_str(include_str!("../../lessons/units.toml"))
        .expect("the tests read units.toml");
}

impl Lesson {
    /// Its unit's primer, if it is the unit's number 1.
    pub fn primer(&self) -> Option<Prose> {
        let title = self.unit.as_ref().filter(|_| self.number == Some(1))?;
        LISTED.with(|listed| {
            let mut units = listed.units.iter();
            units.find(|unit| unit.title == *title)?.primer.clone()
        })
    }
}

impl Outline {
    /// A unit that `units.toml` does not list follows those that it does.
    pub fn of(lessons: &[Rc<Lesson>]) -> Self {
        let mut outline = LISTED.with(Self::clone);
        let (placed, loose): (Vec<_>, Vec<_>) =
            lessons.iter().partition(|lesson| lesson.unit.is_some());
        for lesson in placed.into_iter().chain(loose) {
            let title = lesson.unit.as_deref().unwrap_or(NO_UNIT);
            outline.unit_titled(title).lessons.push(lesson.clone());
        }
        outline.units.retain(|unit| !unit.lessons.is_empty());
        for unit in &mut outline.units {
            let place = |lesson: &Rc<Lesson>| lesson.number.unwrap_or(usize::MAX);
            unit.lessons.sort_by_key(place);
        }
        outline
    }

    fn unit_titled(&mut self, title: &str) -> &mut Unit {
        let known = self.units.iter().position(|unit| unit.title == title);
        let index = known.unwrap_or_else(|| {
            self.units.push(Unit {
                title: title.to_owned(),
                ..Unit::default()
            });
            self.units.len() - 1
        });
        &mut self.units[index]
    }

    pub fn lessons(&self) -> impl Iterator<Item = &Rc<Lesson>> {
        self.units.iter().flat_map(|unit| &unit.lessons)
    }

    /// "3.2" for the second lesson of the third unit.
    pub fn label(&self, lesson: &Lesson) -> Option<String> {
        (1..).zip(&self.units).find_map(|(number, unit)| {
            let place = unit.lessons.iter().position(|own| own.id == lesson.id)?;
            Some(format!("{number}.{}", place + 1))
        })
    }

    pub fn after(&self, lesson: &Lesson) -> Option<&Rc<Lesson>> {
        self.lessons().skip_while(|own| own.id != lesson.id).nth(1)
    }
}
