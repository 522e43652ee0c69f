//! What an experiment can turn.

use std::fmt;
use std::str::FromStr;

use itertools::Itertools;

use super::macros::{is_in_name, macros_of, redefine};
use crate::run::{Form, Job, Order, SETTINGS, Setting};
use crate::trace::MachineKind;

const MOST_MACROS: usize = 64;
const MOST_ARGUMENTS: usize = 64;

#[derive(Clone, Debug, PartialEq)]
pub enum Knob {
    /// A setting's key.
    Setting(&'static str),
    Macro(String),
    /// An index of `argv`, from 1.
    Argument(usize),
    Seed,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, strum::IntoStaticStr)]
pub enum Group {
    #[strum(serialize = "In the program")]
    Program,
    #[strum(serialize = "Of any run")]
    Run,
    #[strum(serialize = "Of NewMadeleine and MPI")]
    Nmad,
    #[strum(serialize = "On the SCC")]
    Scc,
    #[strum(serialize = "On the Cell")]
    Cell,
    #[strum(serialize = "On the cluster")]
    Cluster,
}

impl Knob {
    /// Those worth offering for a job. A variant may also name the limits.
    pub fn all_of(job: &Job) -> Vec<Knob> {
        let macros = macros_of(&job.files).into_iter().take(MOST_MACROS);
        let arguments = 1..=MOST_ARGUMENTS.min(job.settings.args.len() + 1);
        let is_limit = |setting: &Setting| setting.advanced && setting.key.ends_with("_limit");
        let settings = SETTINGS.iter().filter(|setting| !is_limit(setting));
        (macros.map(|(name, _)| Knob::Macro(name.to_owned())))
            .chain(arguments.map(Knob::Argument))
            .chain(settings.map(|setting| Knob::Setting(setting.key)))
            .chain([Knob::Seed])
            .sorted_by_key(Knob::group)
            .collect()
    }

    /// Where it means anything.
    pub fn group(&self) -> Group {
        match self
            .setting()
            .map(|setting| (setting.only_on, setting.for_nmad))
        {
            None if *self != Knob::Seed => Group::Program,
            Some((Some(MachineKind::Scc), _)) => Group::Scc,
            Some((Some(MachineKind::Cell), _)) => Group::Cell,
            Some((Some(MachineKind::Cluster), _)) => Group::Cluster,
            Some((None, true)) => Group::Nmad,
            _ => Group::Run,
        }
    }

    pub fn title(&self) -> String {
        match (self, self.setting()) {
            (_, Some(setting)) => setting.label.to_owned(),
            (Knob::Seed, _) => "Seed".to_owned(),
            _ => self.to_string(),
        }
    }

    /// Values to start from, around the one that the job has.
    pub(super) fn suggestion(&self, job: &Job) -> String {
        let now = match self {
            Knob::Setting(key) => Some(job.settings.get(key)),
            Knob::Argument(index) => job.settings.args.get(index - 1).cloned(),
            Knob::Macro(wanted) => (macros_of(&job.files).into_iter())
                .find_map(|(name, value)| (name == wanted).then(|| value.to_owned())),
            Knob::Seed => None,
        };
        let now = now.unwrap_or_default();
        let around = |now: u64, least: u64, most: u64| {
            let values = [
                now / 8,
                now / 4,
                now / 2,
                now,
                now.saturating_mul(2),
                now.saturating_mul(4),
            ];
            let mut values = values.map(|value| value.clamp(least, most)).to_vec();
            values.dedup();
            itertools::join(values, ", ")
        };
        match (
            self,
            self.setting().map(|setting| setting.form),
            now.parse(),
        ) {
            (Knob::Setting("cores"), ..) => "2, 3, ..., 8".to_owned(),
            (Knob::Setting("placement"), ..) => "0,1 0,2 0,4 0,8 0,47".to_owned(),
            (Knob::Setting("machine"), ..) => "scc, cell, cluster".to_owned(),
            (Knob::Setting("speeds"), ..) => "1000,1000 1000,500 1000,250".to_owned(),
            (Knob::Seed, ..) => "1, 2, ..., 10".to_owned(),
            (_, Some(Form::OneOf(options)), _) => options.join(", "),
            (_, Some(Form::Number { min, max }), Ok(now)) => around(u64::max(now, 1), min, max),
            (_, None, Ok(now @ 1..)) => around(now, 1, u64::MAX),
            (Knob::Argument(_), ..) => "32, 64, 128, ..., 64K".to_owned(),
            (_, None, Ok(0)) => "0, 1".to_owned(),
            _ => now,
        }
    }

    /// Whether one value may itself be a list with commas.
    pub(super) fn takes_lists(&self) -> bool {
        self.setting()
            .is_some_and(|setting| setting.form == Form::Text)
    }

    pub(super) fn turn(&self, job: &mut Job, value: &str) -> Result<(), String> {
        match self {
            Knob::Setting(key) => job.settings.set(key, value).map_err(|e| e.to_string())?,
            Knob::Macro(name) => {
                let uses = |text: &str| text.split(|c| !is_in_name(c)).any(|word| word == name);
                if !job.files.iter().any(|file| uses(&file.text)) {
                    return Err(format!(
                        "`{name}` is no setting, and the program has no such macro."
                    ));
                }
                let files = job.files.iter_mut();
                let redefined = files.map(|file| redefine(&mut file.text, name, value));
                let is_defined = redefined.filter(|&found| found).count() > 0;
                job.defines.retain(|(defined, _)| defined != name);
                if !is_defined {
                    job.defines.push((name.clone(), value.to_owned()));
                }
            }
            Knob::Argument(index) => {
                let args = &mut job.settings.args;
                if args.len() + 1 < *index {
                    let missing = args.len() + 1;
                    return Err(format!(
                        "`{self}` needs an `argv[{missing}]` before it. Give one in Settings."
                    ));
                }
                args.resize(args.len().max(*index), String::new());
                value.clone_into(&mut args[index - 1]);
            }
            Knob::Seed => {
                let problem = |_| format!("A seed is a whole number, 0 or more, not `{value}`.");
                job.order = Order::Seeded(value.parse().map_err(problem)?);
            }
        }
        Ok(())
    }

    fn setting(&self) -> Option<&'static Setting> {
        match self {
            Knob::Setting(key) => Setting::named(key),
            _ => None,
        }
    }
}

impl fmt::Display for Knob {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Knob::Setting(key) => f.write_str(key),
            Knob::Macro(name) => f.write_str(name),
            Knob::Argument(index) => write!(f, "argv[{index}]"),
            Knob::Seed => f.write_str("seed"),
        }
    }
}

impl FromStr for Knob {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        let index = || name.strip_prefix("argv[")?.strip_suffix(']')?.parse().ok();
        if let Some(setting) = Setting::named(name) {
            Ok(Knob::Setting(setting.key))
        } else if let Some(index @ 1..=MOST_ARGUMENTS) = index() {
            Ok(Knob::Argument(index))
        } else if name == "seed" {
            Ok(Knob::Seed)
        } else if name.starts_with(|c: char| !c.is_numeric()) && name.chars().all(is_in_name) {
            Ok(Knob::Macro(name.to_owned()))
        } else {
            Err(format!(
                "`{name}` is no setting, macro or argument such as `argv[1]`."
            ))
        }
    }
}
