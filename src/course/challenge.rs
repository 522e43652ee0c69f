use serde::Deserialize;

use super::{Check, Evidence, Prose};
use crate::trace::Recording;

/// Asks the learner to choose who goes next, until the run goes wrong in a certain way.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Challenge {
    pub goal: Prose,
    pub(super) checks: Vec<Check>,
    /// Moves that meet the goal from the page's step, in the words of the page's list.
    pub way: Vec<String>,
    /// Shown once it is met.
    pub why: Prose,
}

impl Challenge {
    pub fn is_met_by(&self, recording: &Recording) -> bool {
        let holds = |evidence| {
            self.checks
                .iter()
                .all(|check| check.test(&evidence).is_ok())
        };
        Evidence::new(recording).is_ok_and(holds)
    }

    /// Makes the moves of its way, from `position` in the run of `job`. The error is for its author.
    #[cfg(not(target_arch = "wasm32"))]
    pub fn try_way(
        &self,
        job: &crate::run::Job,
        depth: crate::analysis::Depth,
        mut position: usize,
    ) -> Result<(), String> {
        use crate::analysis::{Grain, Story};
        use crate::run::{Build, Junction, RunError};

        let explain = |error: RunError| error.to_string();
        let build = Build::new(job).map_err(explain)?;
        let mut outcome = build.run(job).map_err(explain)?;
        if self.is_met_by(&outcome.recording) {
            return Err("the challenge is met with no choice at all".to_owned());
        }
        let layer = Story::new(&outcome.recording).layers[0];
        for words in &self.way {
            let replay = job.replaying(&outcome);
            let junction = Junction::new(&outcome.recording, position, Grain { layer, depth });
            let crossroads = junction.survey(&build, &replay).map_err(explain)?;
            let offered = crossroads.moves.iter().map(|it| it.intent.to_string());
            let Some(index) = offered.clone().position(|offer| offer == *words) else {
                let offered = itertools::join(offered, "”, “");
                return Err(format!(
                    "“{words}” is not among the moves, which are “{offered}”"
                ));
            };
            let chosen = &crossroads.moves[index];
            if let Some(after) = crossroads.taken_in(&outcome.recording, chosen) {
                position = after;
            } else {
                outcome = build
                    .run(&crossroads.fork(&replay, chosen))
                    .map_err(explain)?;
                position = chosen.position_in(&outcome.recording);
            }
        }
        match self.is_met_by(&outcome.recording) {
            true => Ok(()),
            false => Err("the challenge’s `way` does not meet its `checks`".to_owned()),
        }
    }
}
