use serde::Deserialize;

use super::{Case, Check, Prose, Purpose};

/// With the budget of each run, this bounds the time that grading takes.
const MOST_CASES: usize = 8;

/// A change that the learner must make to the lesson's program.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Exercise {
    /// From a nudge to nearly the answer.
    #[serde(default)]
    pub hints: Vec<Prose>,
    #[serde(default, rename = "goal")]
    pub goals: Vec<Goal>,
    #[serde(default, rename = "case")]
    pub cases: Vec<Case>,
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Goal {
    pub text: Prose,
    pub checks: Vec<Check>,
    /// Another order may hold a core back for any time, which no goal about speed survives.
    #[serde(default)]
    default_order_only: bool,
    /// The names of the cases in which it is judged. Empty for all.
    #[serde(default)]
    cases: Vec<String>,
}

/// A case, with what is done in it beyond one run in the default order.
pub(super) struct Trial {
    pub case: Case,
    pub is_checked: bool,
    pub is_timed: bool,
}

impl Goal {
    pub(super) fn is_about_speed(&self) -> bool {
        self.default_order_only || self.checks.iter().any(Check::is_about_speed)
    }

    pub(super) fn applies_to(&self, trial: &Trial) -> bool {
        let is_named = trial.case.name.iter().any(|name| self.cases.contains(name));
        (self.cases.is_empty() || is_named) && (trial.is_timed || !self.is_about_speed())
    }
}

impl Exercise {
    /// The lesson's own settings come first, and serve each purpose that has no case of its own.
    pub(super) fn trials(&self) -> Vec<Trial> {
        // Hidden cases only add to what the learner is shown.
        let lacks = |purpose| {
            let mut shown = self.cases.iter().filter(|case| !case.is_hidden);
            shown.all(|case| case.purpose != Some(purpose))
        };
        let own = Trial {
            case: Case::own(),
            is_checked: lacks(Purpose::Safety),
            is_timed: lacks(Purpose::Timing),
        };
        let further = self.cases.iter().map(|case| Trial {
            case: case.clone(),
            is_checked: case.purpose != Some(Purpose::Timing),
            is_timed: case.purpose != Some(Purpose::Safety),
        });
        [own].into_iter().chain(further).collect()
    }

    /// The rules that the shape of its TOML cannot express.
    pub(super) fn validate(&self) -> Result<(), String> {
        if self.goals.is_empty() || self.goals.iter().any(|goal| goal.checks.is_empty()) {
            return Err("an exercise needs goals, each with `checks`".to_owned());
        }
        if self.cases.len() > MOST_CASES {
            return Err(format!("an exercise has {MOST_CASES} cases at most"));
        }
        let trials = self.trials();
        for (number, goal) in (1..).zip(&self.goals) {
            let is_unknown = |name: &&String| {
                let mut cases = trials.iter().map(|trial| &trial.case);
                cases.all(|case| case.name.as_ref() != Some(name))
            };
            if let Some(name) = goal.cases.iter().find(is_unknown) {
                return Err(format!("goal {number}: no case has `name = {name:?}`"));
            }
            let judged = || trials.iter().filter(|trial| goal.applies_to(trial));
            if judged().next().is_none() {
                return Err(format!(
                    "goal {number} is about speed, and none of its cases is timed"
                ));
            }
            for define in goal.checks.iter().filter_map(Check::define) {
                if judged().all(|trial| trial.case.number(define).is_none()) {
                    return Err(format!(
                        "goal {number}: none of its cases defines `{define}` as a number"
                    ));
                }
            }
        }
        Ok(())
    }
}
