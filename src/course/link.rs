//! A run at one of its steps, as the fragment of a link.

use std::hash::Hasher;

use fnv::FnvHasher;
use serde::{Deserialize, Serialize};
use thiserror::Error;
use thousands::Separable;

use super::work::check_sources;
use crate::analysis::{Depth, Playhead};
use crate::c::SourceFile;
use crate::run::packing::{self, Refusal};
use crate::run::{Input, Job, SETTINGS, Schedule, ScheduleError, Setting, Settings};

const PREFIX: &str = "#shared/";
const VERSION: u32 = 1;
/// Every browser keeps an address of this length.
const MOST_CHARACTERS: usize = 64_000;
/// Bounds the contents once unpacked, and again the schedule within them.
const MOST_BYTES: usize = 2 << 20;

#[derive(Clone, Debug, PartialEq)]
pub struct Link {
    /// The lesson or example that the run was made in, as in `lesson/handshake`.
    pub topic: String,
    pub job: Job,
    pub playhead: Playhead,
}

#[derive(Clone, Debug, PartialEq, Error)]
pub enum LinkError {
    #[error(
        "This link is damaged. Mail and chat programs may cut a long link short: copy the whole of it, or ask for it again."
    )]
    Damaged,
    #[error(
        "This link has format {0}, and this version of Underpass reads format {VERSION}. Open it on the site where it was made."
    )]
    Version(u32),
    #[error(
        "This run is too large for a link, which holds {} characters and {} MiB once unpacked. Pass on its files instead.",
        MOST_CHARACTERS.separate_with_commas(),
        MOST_BYTES >> 20
    )]
    TooLarge,
    #[error("This link holds a run that the lab cannot open. {0}")]
    Unusable(String),
}

#[derive(Serialize, Deserialize)]
struct Stored {
    topic: String,
    run: StoredRun,
    position: u32,
    depth: Depth,
    layer: u8,
}

#[derive(Serialize, Deserialize)]
struct StoredRun {
    files: Vec<SourceFile>,
    defines: Vec<(String, String)>,
    input: Input,
    /// With the settings, in the form that `--schedule` takes.
    schedule: String,
}

impl Link {
    /// Whether a fragment is meant as such a link, whole or not.
    pub fn is_meant(fragment: &str) -> bool {
        fragment.starts_with(PREFIX)
    }

    /// Gives only fragments that [`Link::read`] accepts.
    pub fn fragment(&self) -> Result<String, LinkError> {
        let input = &self.job.input;
        let data = input.files.iter().map(|file| file.bytes.len());
        if input.stdin.len() + data.sum::<usize>() > MOST_BYTES {
            return Err(LinkError::TooLarge);
        }
        let text = packing::pack(&Stored {
            topic: self.topic.clone(),
            run: self.stored_run(),
            position: self.playhead.position as u32,
            depth: self.playhead.depth,
            layer: self.playhead.opened as u8,
        });
        let fragment = format!("{PREFIX}{VERSION}/{text}");
        Self::read(&fragment).map(|_| fragment)
    }

    /// Also gives the limits that the link had above their defaults. They are lowered, because a
    /// link runs before its reader has seen it.
    pub fn read(fragment: &str) -> Result<(Self, Vec<&'static Setting>), LinkError> {
        let stored = unpacked(fragment)?;
        let run = stored.run;
        let Schedule {
            mut settings,
            order,
        } = Schedule::read(&run.schedule, MOST_BYTES).map_err(|error| match error {
            ScheduleError::TooLong => LinkError::TooLarge,
            error => LinkError::Unusable(error.to_string()),
        })?;
        let lowered = lower_limits(&mut settings);
        check_sources(&run.files)
            .and_then(|()| run.input.check(settings.folder_bytes()))
            .map_err(LinkError::Unusable)?;
        let link = Self {
            topic: stored.topic,
            job: Job {
                files: run.files,
                defines: run.defines,
                input: run.input,
                settings,
                order,
                ..Job::new("", "")
            },
            playhead: Playhead {
                position: stored.position as usize,
                depth: stored.depth,
                opened: stored.layer.into(),
                ..Playhead::default()
            },
        };
        Ok((link, lowered))
    }

    /// The same for every step of one run.
    pub fn run_id(&self) -> String {
        let mut hasher = FnvHasher::default();
        hasher.write(&packing::bytes_of(&self.stored_run()));
        format!("{:016x}", hasher.finish())
    }

    fn stored_run(&self) -> StoredRun {
        let job = self.job.clone();
        let schedule = Schedule {
            settings: job.settings,
            order: job.order,
        };
        StoredRun {
            files: job.files,
            defines: job.defines,
            input: job.input,
            schedule: schedule.to_string(),
        }
    }
}

fn unpacked(fragment: &str) -> Result<Stored, LinkError> {
    if fragment.len() > MOST_CHARACTERS {
        return Err(LinkError::TooLarge);
    }
    let split = || {
        let (version, text) = fragment.strip_prefix(PREFIX)?.split_once('/')?;
        Some((version.parse().ok()?, text))
    };
    let text = match split().ok_or(LinkError::Damaged)? {
        (VERSION, text) => text,
        (other, _) => return Err(LinkError::Version(other)),
    };
    packing::unpack(text, MOST_BYTES).map_err(|refusal| match refusal {
        Refusal::Damaged => LinkError::Damaged,
        Refusal::TooLong => LinkError::TooLarge,
    })
}

fn lower_limits(settings: &mut Settings) -> Vec<&'static Setting> {
    let default = Settings::default();
    let mut lowered = Vec::new();
    for limit in SETTINGS.iter().filter(|setting| setting.is_limit()) {
        let number = |settings: &Settings| settings.get(limit.key).parse::<u64>().ok();
        if number(settings) > number(&default) {
            let result = settings.set(limit.key, &default.get(limit.key));
            result.expect("a default is valid");
            lowered.push(limit);
        }
    }
    lowered
}
