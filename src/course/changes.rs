//! The settings in which a page or a case differs from its lesson.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::Value;

use crate::run::{SettingError, Settings};

/// They are tried as they are read, so that a bad one is reported at its line.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(try_from = "BTreeMap<String, Value>")]
pub(super) struct Changes(BTreeMap<String, Value>);

impl TryFrom<BTreeMap<String, Value>> for Changes {
    type Error = SettingError;

    fn try_from(table: BTreeMap<String, Value>) -> Result<Self, SettingError> {
        let changes = Changes(table);
        changes.try_on(&mut Settings::default()).map(|()| changes)
    }
}

impl Changes {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn apply(&self, settings: &mut Settings) {
        let applied = self.try_on(settings);
        applied.expect("they were tried when they were read");
    }

    fn try_on(&self, settings: &mut Settings) -> Result<(), SettingError> {
        let mut changes = self.0.iter();
        changes.try_for_each(|(key, value)| settings.set(key, &text_of(value)))
    }
}

/// A setting or a define may be written as a number or as text.
pub(super) fn text_of(value: &Value) -> String {
    value.as_str().map_or(value.to_string(), str::to_owned)
}
