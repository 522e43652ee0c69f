//! Checks of what reaches a core: how much, and what is in it.

use serde::Deserialize;
use thousands::Separable;

use super::check::NEVER;
use super::{Case, Evidence};
use crate::analysis::nmad;
use crate::run::Secret;
use crate::trace::{Direction, Ending, Event, EventKind, Phase, Rank};

/// The receives that `to` finished from `from` come to `bytes`.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Delivered {
    from: Rank,
    to: Rank,
    bytes: u64,
}

/// These values are among the bytes that short messages bring to `core`, one after another.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(try_from = "Written")]
pub(super) struct Receives {
    core: Rank,
    bytes: Vec<u8>,
    shown: String,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Written {
    core: Rank,
    text: Option<String>,
    ints: Option<Vec<i32>>,
    doubles: Option<Vec<f64>>,
}

/// A [`Secret`], as a lesson writes it.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Arrives {
    from: Rank,
    source: String,
    #[serde(default)]
    to: Vec<Rank>,
    into: Option<String>,
    bytes: Option<Size>,
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(untagged, expecting = "`bytes` is a number, or the name of a define")]
enum Size {
    Number(u32),
    Define(String),
}

impl Delivered {
    pub fn test(&self, evidence: &Evidence) -> Result<(), String> {
        let Self { from, to, .. } = *self;
        let received = |event: Event| match event.kind {
            EventKind::Message {
                direction: Direction::Receive,
                phase: Phase::Finished,
                peer,
                bytes,
                ..
            } if peer == from && event.core == to => u64::from(bytes),
            _ => 0,
        };
        let events = &evidence.recording.events;
        // Under NewMadeleine, iRCCE's and MOC's messages are the driver's and not the program's.
        let bytes = match events
            .iter()
            .any(|event| matches!(event.kind, EventKind::Nmad(_)))
        {
            true => nmad::delivered(events, from, to),
            false => events.iter().map(received).sum(),
        };
        match bytes {
            bytes if bytes == self.bytes => Ok(()),
            0 => Err(format!("Core {to} finishes no receive from core {from}.")),
            bytes => Err(format!(
                "Core {to} receives {} B from core {from}.",
                bytes.separate_with_commas()
            )),
        }
    }
}

impl TryFrom<Written> for Receives {
    type Error = &'static str;

    fn try_from(written: Written) -> Result<Self, Self::Error> {
        let (bytes, shown) = match (written.text, written.ints, written.doubles) {
            (Some(text), None, None) => (text.as_bytes().to_vec(), format!("“{text}”")),
            (None, Some(ints), None) => encode(&ints, i32::to_le_bytes),
            (None, None, Some(doubles)) => encode(&doubles, f64::to_le_bytes),
            _ => Default::default(),
        };
        let core = written.core;
        match bytes.is_empty() {
            true => Err("`receives` takes one of `text`, `ints` and `doubles`, not empty"),
            false => Ok(Self { core, bytes, shown }),
        }
    }
}

fn encode<T: Copy + ToString, const N: usize>(
    values: &[T],
    bytes_of: fn(T) -> [u8; N],
) -> (Vec<u8>, String) {
    let shown: Vec<_> = values.iter().map(T::to_string).collect();
    let bytes = values.iter().copied().flat_map(bytes_of).collect();
    (bytes, shown.join(", "))
}

impl Receives {
    pub fn test(&self, evidence: &Evidence) -> Result<(), String> {
        let Self { core, bytes, shown } = self;
        match evidence.recording.received.get(core) {
            Some(received) if memchr::memmem::find(received, bytes).is_some() => Ok(()),
            Some(_) => Err(format!("What core {core} receives does not hold {shown}.")),
            None => Err(format!("No short message reaches core {core}.")),
        }
    }
}

impl Arrives {
    pub fn secret(&self, case: &Case) -> Secret {
        Secret {
            from: self.from,
            source: self.source.clone(),
            to: self.to.clone(),
            into: self.into.as_ref().unwrap_or(&self.source).clone(),
            bytes: self.bytes.as_ref().and_then(|size| match size {
                Size::Number(bytes) => Some(*bytes),
                Size::Define(name) => case.number(name),
            }),
        }
    }

    pub fn define(&self) -> Option<&str> {
        match &self.bytes {
            Some(Size::Define(name)) => Some(name),
            _ => None,
        }
    }

    /// The cores have compared the bytes already, as they exited.
    pub fn test(&self, evidence: &Evidence) -> Result<(), String> {
        let recording = evidence.recording;
        let subject = self.secret(&Case::own()).subject();
        let mut findings = recording.findings.iter();
        let mut named = self.to.iter().chain([&self.from]);
        if let Some(finding) = findings.find(|finding| finding.message.contains(&subject)) {
            Err(finding.message.clone())
        } else if let Some(core) = named.find(|core| core.index() >= recording.chip.cores()) {
            Err(format!("The run has no core {core}."))
        } else if recording.ending != Ending::Finished {
            Err(NEVER.to_owned())
        } else {
            Ok(())
        }
    }
}
