//! Going on from a limit: a run repeats itself, so it is run again with more room.

use super::{Form, SETTINGS, Settings};
use crate::trace::Ending;

const FACTOR: u64 = 4;

impl Settings {
    /// These settings with more of the limit that `ending` names, unless it is fixed or at its most.
    pub fn going_on_from(&self, ending: &Ending) -> Option<Settings> {
        let Ending::Limit(reason) = ending else {
            return None;
        };
        let is_named = |key| reason.contains(&format!("raise the setting `{key}`"));
        let setting = SETTINGS.iter().find(|setting| is_named(setting.key))?;
        let Form::Number { max, .. } = setting.form else {
            return None;
        };
        let present: u64 = self.get(setting.key).parse().ok()?;
        let mut raised = self.clone();
        let value = (present * FACTOR).min(max).to_string();
        raised.set(setting.key, &value).ok()?;
        (raised != *self).then_some(raised)
    }
}
