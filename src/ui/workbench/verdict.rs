//! How the run ended, and what was found in it.

use std::rc::Rc;

use yew::prelude::*;

use crate::trace::{Ending, Finding};
use crate::ui::ShownRun;
use crate::ui::findings::Findings;
use crate::ui::icon::{self, icon};
use crate::ui::text::{counted, with_backticks};

#[derive(PartialEq, Properties)]
pub struct VerdictProps {
    pub run: Rc<ShownRun>,
    /// Whether the program has been edited since.
    pub outdated: bool,
    pub on_seek: Callback<usize>,
}

#[component]
pub fn Verdict(props: &VerdictProps) -> Html {
    let (run, recording) = (&props.run, props.run.recording());
    let found = Finding::distinct(&recording.findings).len();
    let (ending, reason) = match &recording.ending {
        Ending::Finished => ("Finished", None),
        Ending::Halted => ("Halted", None),
        Ending::Stopped => ("Stopped by you", None),
        Ending::Limit(reason) => ("Stopped at a limit", Some(reason)),
        Ending::CannotRun(reason) => ("Could not go on", Some(reason)),
    };
    let (class, path) = match (found, &recording.ending) {
        (0, Ending::Finished) => ("clean", icon::CHECK),
        (0, _) => ("unfinished", icon::STOP),
        _ => ("faulty", icon::CROSS),
    };
    let findings = if found == 0 {
        "no findings".to_owned()
    } else {
        counted(found, "finding")
    };
    html! {
        <section class={classes!("verdict", class, props.outdated.then_some("outdated"))}
            aria-label="Result" tabindex="0">
            <header>
                <h2>{ icon(path) }{ format!("{ending}, {findings}") }</h2>
                <span title="The time that the real chip would take, by the lab’s model, and the web workers that carried the run">
                    { format!("{} · {}", recording.time, counted(run.outcome.workers, "worker")) }
                </span>
            </header>
            if let Some(reason) = reason { <p>{ with_backticks(reason) }</p> }
            if let Some(name) = &run.outcome.folder.missing {
                <p>{ with_backticks(&format!("The program looked for `{name}`, which is not in the folder.")) }</p>
            }
            if recording.events_cut {
                <p>
                    { format!("Only the first {} were recorded.", counted(recording.events.len(), "event")) }
                </p>
            }
            <Findings run={run.clone()} on_seek={&props.on_seek} />
        </section>
    }
}
