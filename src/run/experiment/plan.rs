//! An experiment as the learner writes it down.

use serde::{Deserialize, Serialize};

use super::Knob;
use super::macros::macros_of;
use super::values::{self, spelt_out};
use crate::analysis::plot::STYLES;
use crate::c::SourceFile;
use crate::run::Job;

pub const MOST_VARIANTS: usize = STYLES;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Plan {
    /// The name of a [`Knob`].
    pub knob: String,
    pub values: String,
    /// Each is a line of the plot.
    pub variants: Vec<Variant>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Variant {
    /// Without one, it goes by its changes.
    pub name: String,
    /// Knobs and their values, as in `tree=chain SIZE=4K`.
    pub changes: String,
    /// A version of the program that was kept, to run in place of the present one.
    pub files: Option<Vec<SourceFile>>,
}

pub struct Offer {
    /// A heading, or nothing.
    pub group: &'static str,
    pub name: String,
    variants: Vec<Variant>,
}

impl Plan {
    /// A first guess: the program's size if it names one, else the number of cores.
    pub fn suggested(job: &Job) -> Self {
        let is_size = |name: &str| {
            ["SIZE", "BYTES", "LEN"]
                .iter()
                .any(|word| name.contains(word))
        };
        let mut macros = macros_of(&job.files).into_iter();
        let size = macros.find(|(name, value)| is_size(name) && value.parse::<u64>().is_ok());
        let knob = match size {
            Some((name, _)) => Knob::Macro(name.to_owned()),
            None if job.files.iter().any(|file| file.text.contains("argv[1]")) => Knob::Argument(1),
            None => Knob::Setting("cores"),
        };
        let mut plan = Plan {
            knob: String::new(),
            values: String::new(),
            variants: vec![Variant::default()],
        };
        plan.choose(&knob, job);
        plan
    }

    /// Takes another knob, with values that suit it.
    pub fn choose(&mut self, knob: &Knob, job: &Job) {
        self.knob = knob.to_string();
        self.values = knob.suggestion(job);
    }

    /// The lines that the form can add in one go.
    pub fn offers(&self, job: &Job) -> Vec<Offer> {
        let single = |name: &str, variant| Offer {
            group: "",
            name: name.to_owned(),
            variants: vec![variant],
        };
        let kept = self.variants.iter().filter(|line| line.files.is_some());
        let version = Variant {
            name: format!("Version {}", kept.count() + 1),
            changes: String::new(),
            files: Some(job.files.clone()),
        };
        let several = |knob: Knob| {
            let values = values::parse(&knob.suggestion(job), knob.takes_lists()).ok()?;
            let changing = |value| Variant::changing("", &format!("{knob}={value}"));
            let step = if values.len() > 6 {
                values.len().div_ceil(4)
            } else {
                1
            };
            Some(Offer {
                group: knob.group().into(),
                name: format!("{}: several values", knob.title()),
                variants: values.iter().step_by(step).map(changing).collect(),
            })
        };
        let others = Knob::all_of(job)
            .into_iter()
            .filter(|knob| knob.to_string() != self.knob);
        let several = others
            .filter_map(several)
            .filter(|offer| offer.variants.len() > 1);
        let singles = [
            single("One with changes of my own", Variant::default()),
            single("One that keeps the program as it is now", version),
        ];
        singles.into_iter().chain(several).collect()
    }

    /// A set of lines takes the place of one that changes nothing.
    pub fn accept(&mut self, offer: &Offer) {
        self.variants
            .retain(|old| offer.variants.len() == 1 || *old != Variant::default());
        self.variants.extend_from_slice(&offer.variants);
        self.variants.truncate(MOST_VARIANTS);
    }
}

impl Variant {
    pub fn changing(name: &str, changes: &str) -> Self {
        Variant {
            name: name.to_owned(),
            changes: changes.to_owned(),
            files: None,
        }
    }

    pub(super) fn label(&self) -> &str {
        let mut labels = [self.name.trim(), self.changes.trim()].into_iter();
        labels.find(|label| !label.is_empty()).unwrap_or("As it is")
    }

    /// `swept` is the knob that the experiment turns, and so a variant cannot.
    pub(super) fn job(&self, base: &Job, swept: &Knob) -> Result<Job, String> {
        let mut job = base.clone();
        if let Some(files) = &self.files {
            job.files.clone_from(files);
        }
        for change in self.changes.split_whitespace() {
            let parts = change.trim_end_matches(',').split_once('=');
            let (name, value) = parts
                .filter(|(name, value)| !name.is_empty() && !value.is_empty())
                .ok_or_else(|| {
                    format!("A change is written `NAME=VALUE` with no spaces, unlike `{change}`.")
                })?;
            let knob: Knob = name.parse()?;
            if knob == *swept {
                return Err(format!(
                    "`{name}` is on the x axis, so a line cannot fix it."
                ));
            }
            knob.turn(&mut job, &spelt_out(value))?;
        }
        Ok(job)
    }
}
