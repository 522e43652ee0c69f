use serde::{Deserialize, Serialize};

use super::printed::Printed;
use crate::analysis::finding_title;
use crate::analysis::links::{Totals, links};
use crate::run::{Outcome, RunError};
use crate::trace::pace::at_once;
use crate::trace::{Ending, MachineKind, Time};

/// All that an experiment keeps of a run. It is small however long the run was.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sample {
    pub(super) machine: MachineKind,
    pub(super) time: Time,
    /// Or why there is none.
    pub(super) traffic: Result<Totals, String>,
    pub(super) printed: Printed,
}

impl Sample {
    /// A run that did not end well has no figures worth plotting, and gives the reason instead.
    pub fn of(ran: Result<Outcome, RunError>) -> Result<Sample, String> {
        let recording = ran.map_err(refusal)?.recording;
        if let Some(finding) = recording.findings.first() {
            let (title, line) = (finding_title(finding.kind), finding.site.line);
            return Err(format!("{title} at line {line}: {}", finding.message));
        }
        match &recording.ending {
            Ending::Finished => {}
            Ending::Limit(reason) | Ending::CannotRun(reason) => return Err(reason.clone()),
            Ending::Halted | Ending::Stopped => return Err("The run did not finish.".to_owned()),
        }
        let traffic = match recording.events_cut {
            true => Err("The run passed its event limit, so not all its messages are known."),
            false => {
                Totals::of(&at_once(links(&recording))).ok_or("No data went from core to core.")
            }
        };
        Ok(Sample {
            machine: recording.chip.kind(),
            time: recording.time,
            traffic: traffic.map_err(str::to_owned),
            printed: Printed::read(&recording.stdout()),
        })
    }
}

fn refusal(error: RunError) -> String {
    match &error {
        RunError::Compile(diagnostics) if let Some(first) = diagnostics.first() => format!(
            "It does not compile. Line {} of {}: {}",
            first.line, first.file, first.message
        ),
        other => other.to_string(),
    }
}
