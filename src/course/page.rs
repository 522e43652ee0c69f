use std::collections::BTreeMap;

use serde::Deserialize;

use super::changes::Changes;
use super::matcher::Matcher;
use super::measure::Measure;
use super::{Challenge, Check, Evidence, Exercise, Prose};

/// A few paragraphs about one step of the run.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Page {
    #[serde(skip)]
    pub title: String,
    /// That of its heading.
    #[serde(skip)]
    pub line: usize,
    #[serde(skip)]
    pub body: Prose,
    /// Where its run differs from the lesson's.
    pub(super) settings: Changes,
    /// The event that the page opens at. Without one it opens before the first.
    at: Option<Matcher>,
    /// What the text takes for granted about the run.
    facts: Vec<Check>,
    values: BTreeMap<String, Measure>,
    #[serde(rename = "predict")]
    pub prediction: Option<Prediction>,
    pub challenge: Option<Challenge>,
    pub exercise: Option<Exercise>,
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Prediction {
    pub question: Prose,
    /// The event that shows the answer.
    reveal: Matcher,
    /// What makes the right choice right.
    proof: Vec<Check>,
    #[serde(rename = "choice")]
    pub choices: Vec<Choice>,
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Choice {
    pub text: Prose,
    pub why: Prose,
    #[serde(default)]
    pub right: bool,
}

/// Where a page lies in a run. A position is the number of steps done.
#[derive(Clone, Debug, PartialEq)]
pub struct Fit {
    pub position: usize,
    /// Where the answer to its prediction shows.
    pub reveal: Option<usize>,
    pub values: BTreeMap<String, String>,
}

/// Why a page does not describe a run, in words for the lesson's author.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("{0}")]
pub struct Misfit(pub(super) String);

impl Page {
    /// Absent without a prediction.
    pub fn right_choice(&self) -> Option<usize> {
        let mut choices = self.prediction.as_ref()?.choices.iter();
        choices.position(|choice| choice.right)
    }

    pub(super) fn of_text(title: String, body: Prose) -> Self {
        Self {
            title,
            body,
            ..Self::default()
        }
    }

    pub fn fit(&self, evidence: &Evidence) -> Result<Fit, Misfit> {
        let after = |matcher: &Matcher| match matcher.first(evidence) {
            Some(step) => Ok(step + 1),
            None => Err(Misfit(format!("no event matches {matcher}"))),
        };
        let position = self.at.as_ref().map_or(Ok(0), after)?;
        hold("fact", &self.facts, evidence)?;
        let mut reveal = None;
        if let Some(prediction) = &self.prediction {
            hold("proof", &prediction.proof, evidence)?;
            reveal = Some(after(&prediction.reveal)?);
            if reveal <= Some(position) {
                return Err(Misfit("the answer shows before the question".to_owned()));
            }
        }
        let mut values = BTreeMap::new();
        for (name, measure) in &self.values {
            let amount = measure.take(evidence);
            let amount = amount.ok_or_else(|| Misfit(format!("`{name}` has no value")))?;
            values.insert(name.clone(), measure.show(amount));
        }
        Ok(Fit {
            position,
            reveal,
            values,
        })
    }

    /// The rules that the shape of its TOML cannot express.
    pub(super) fn validate(&self) -> Result<(), String> {
        let proof = self.prediction.iter().flat_map(|asked| &asked.proof);
        let challenged = self.challenge.iter().flat_map(|asked| &asked.checks);
        if self
            .facts
            .iter()
            .chain(proof)
            .chain(challenged)
            .any(Check::is_for_goals_only)
        {
            return Err("only a goal can have `arrives` or `beats_reference`".to_owned());
        }
        let mut texts = vec![&self.body];
        if let Some(prediction) = &self.prediction {
            let choices = &prediction.choices;
            if choices.len() < 2 || choices.iter().filter(|choice| choice.right).count() != 1 {
                return Err("a prediction needs one right choice and some wrong ones".to_owned());
            }
            if prediction.proof.is_empty() {
                return Err("a prediction needs a `proof` of its right choice".to_owned());
            }
            texts.push(&prediction.question);
            texts.extend(
                choices
                    .iter()
                    .flat_map(|choice| [&choice.text, &choice.why]),
            );
        }
        if self.challenge.is_some() && (self.prediction.is_some() || self.exercise.is_some()) {
            return Err("a challenge shares its page with no `predict` or `exercise`".to_owned());
        }
        if let Some(exercise) = &self.exercise {
            let about_a_run =
                self.at.is_some() || !self.facts.is_empty() || !self.settings.is_empty();
            if about_a_run || !self.values.is_empty() || self.prediction.is_some() {
                return Err(
                    "an exercise has no `settings`, `at`, `facts`, `values` or `predict`"
                        .to_owned(),
                );
            }
            exercise.validate()?;
            texts.extend(&exercise.hints);
            texts.extend(exercise.goals.iter().map(|goal| &goal.text));
        }
        let mut quoted = texts.into_iter().flat_map(Prose::values);
        match quoted.find(|name| !self.values.contains_key(*name)) {
            Some(name) => Err(format!(
                "this page quotes {{{name}}} but has no `values.{name}`"
            )),
            None => Ok(()),
        }
    }
}

fn hold(what: &str, checks: &[Check], evidence: &Evidence) -> Result<(), Misfit> {
    (1..).zip(checks).try_for_each(|(number, check)| {
        let misfit = |instead| Misfit(format!("{what} {number} does not hold: {instead}"));
        check.test(evidence).map_err(misfit)
    })
}
