//! Bytes that one core alone is given, and that others can only have by communication.

use std::hash::Hasher;

use serde::{Deserialize, Serialize};
use thousands::Separable;

use super::Runtime;
use crate::c::{Pointer, SourceFile};
use crate::trace::{FindingKind, Rank};

/// The lab fills the global `source` on core `from` before `main`. When a recipient exits, its
/// global `into` must have the same bytes, or that is a finding.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Secret {
    pub from: Rank,
    pub source: String,
    /// Empty for every other core.
    pub to: Vec<Rank>,
    pub into: String,
    /// How many must be in their place. Absent for all of `source`.
    pub bytes: Option<u32>,
}

/// A run's secrets. Their bytes depend on the program's text, so no program can spell them out.
pub struct Secrets {
    list: Vec<Secret>,
    seed: u64,
}

impl Secret {
    /// Part of the message of a finding about this secret, and of no other.
    pub fn subject(&self) -> String {
        format!("core {}’s `{}`", self.from, self.source)
    }

    fn is_for(&self, core: Rank) -> bool {
        core != self.from && (self.to.is_empty() || self.to.contains(&core))
    }
}

impl Secrets {
    pub fn new(list: &[Secret], files: &[SourceFile]) -> Self {
        let mut hasher = fnv::FnvHasher::default();
        if !list.is_empty() {
            let text = files.iter().flat_map(|file| file.text.bytes());
            // However the file was saved, the run is the same.
            let visible = text.filter(u8::is_ascii_graphic);
            visible.for_each(|byte| hasher.write_u8(byte));
        }
        Self {
            list: list.to_vec(),
            seed: hasher.finish(),
        }
    }

    /// Capital letters and a few signs: never zero, harmless to print, and finite as a `double`.
    fn bytes_of(&self, secret: &Secret) -> impl Iterator<Item = u8> {
        let mut hasher = fnv::FnvHasher::with_key(self.seed);
        hasher.write_u8(secret.from.0);
        hasher.write(secret.source.as_bytes());
        let next = |state: &u64| Some(state.wrapping_mul(0x5851_F42D_4C95_7F2D).wrapping_add(1));
        let states = std::iter::successors(Some(hasher.finish()), next);
        states.map(|state| b'@' | (state >> 59) as u8)
    }
}

impl Runtime {
    pub(super) fn plant_secrets(&self) {
        let secrets = &self.surroundings.secrets;
        let own = |secret: &&Secret| secret.from == self.core.rank;
        for secret in secrets.list.iter().filter(own) {
            if let Ok((start, size)) = self.global(&secret.source) {
                let bytes: Vec<u8> = secrets.bytes_of(secret).take(size as usize).collect();
                self.core.count_copy(bytes.len());
                // A `const` variable keeps its bytes, and the recipients then miss the secret.
                self.process.write(start, &bytes).ok();
            }
        }
    }

    pub(super) fn look_for_secrets(&self) {
        let secrets = self.surroundings.secrets.list.iter();
        let awaited = secrets.filter(|secret| secret.is_for(self.core.rank));
        let complaints = awaited.filter_map(|secret| {
            let why = self.has(secret).err()?;
            let (core, subject) = (self.core.rank, secret.subject());
            Some(format!("Core {core} does not end with {subject}: {why}."))
        });
        let message = complaints.collect::<Vec<_>>().join(" ");
        if !message.is_empty() {
            self.core.report(FindingKind::Mismatch, message, Vec::new());
        }
    }

    fn has(&self, secret: &Secret) -> Result<(), String> {
        if self.surroundings.folder.is_some() {
            return Err("it must travel without the help of files".to_owned());
        }
        let (_, given) = self.global(&secret.source)?;
        let (start, room) = self.global(&secret.into)?;
        let mut held = vec![0; given.min(room) as usize];
        self.core.count_copy(held.len());
        let read = self.process.read(start, &mut held);
        read.map_err(|trap| trap.to_string())?;

        let wanted = secret.bytes.unwrap_or(given) as usize;
        let pairs = self.surroundings.secrets.bytes_of(secret).zip(held);
        let same = pairs.filter(|(sent, held)| sent == held).take(wanted);
        match same.count() {
            count if count == wanted => Ok(()),
            count => Err(format!(
                "its `{}` has {} of the {} bytes that the lab put there",
                secret.into,
                count.separate_with_commas(),
                wanted.separate_with_commas()
            )),
        }
    }

    fn global(&self, name: &str) -> Result<(Pointer, u32), String> {
        let start = self.process.global(name);
        let found = start.and_then(|start| self.process.room_at(start));
        found.ok_or_else(|| format!("`{name}` must stay a global variable"))
    }
}
