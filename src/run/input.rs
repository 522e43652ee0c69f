//! What a program is given to read.

use serde::{Deserialize, Serialize};

use crate::api::Secret;
use crate::machine::folder::{Bytes, DataFile, MAX_FILES, MAX_NAME, plain_name};

const MOST_SECRETS: usize = 64;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Input {
    /// Rank 0 reads this, as under `mpirun`. For the others it is empty.
    pub stdin: Bytes,
    /// What is in the folder when the run starts.
    pub files: Vec<DataFile>,
    /// What a graded run must carry from one core to others.
    pub secrets: Vec<Secret>,
}

impl Input {
    /// Whether they differ in what a learner can change, which secrets are not.
    pub fn differs_from(&self, other: &Input) -> bool {
        self.stdin != other.stdin || self.files != other.files
    }

    /// Says why it does not fit a folder of `capacity` bytes, which also bounds standard input.
    pub fn check(&self, capacity: usize) -> Result<(), String> {
        let bytes: usize = self.files.iter().map(|file| file.bytes.len()).sum();
        for (what, bytes) in [("Standard input", self.stdin.len()), ("The folder", bytes)] {
            if bytes > capacity {
                return Err(format!(
                    "{what} is given more than its limit of {} MiB. The setting `folder_limit` raises it.",
                    capacity >> 20
                ));
            }
        }
        if self.files.len() > MAX_FILES {
            return Err(format!(
                "The folder is given more than its limit of {MAX_FILES} files."
            ));
        }
        if self.secrets.len() > MOST_SECRETS {
            return Err(format!("A run follows {MOST_SECRETS} buffers at most."));
        }
        let mut names = std::collections::HashSet::new();
        for name in self.files.iter().map(|file| plain_name(&file.name)) {
            if !(1..=MAX_NAME).contains(&name.len()) {
                return Err(format!(
                    "A file's name takes 1 to {MAX_NAME} bytes, unlike `{name}`."
                ));
            } else if let Some(name) = names.replace(name) {
                return Err(format!("The folder is given two files named `{name}`."));
            }
        }
        Ok(())
    }
}
