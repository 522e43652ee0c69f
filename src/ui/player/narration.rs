//! The sentence of the step, or why there is no run.

use yew::prelude::*;

use crate::c::{Diagnostic, Severity};
use crate::run::RunError;
use crate::trace::{Ending, EventKind};
use crate::ui::Moment;
use crate::ui::text::{sentence, with_backticks};

#[derive(PartialEq, Properties)]
pub struct NarrationProps {
    pub moment: Option<Moment>,
    pub running: bool,
    /// Why the latest press of Run gave no run.
    pub error: Option<RunError>,
    pub has_several_files: bool,
}

/// The page's one live region.
#[component]
pub fn Narration(props: &NarrationProps) -> Html {
    let (fault, text) = match (&props.error, &props.moment) {
        _ if props.running => (false, html! { "Running the program…" }),
        (Some(error), _) => (true, refusal(error, props.has_several_files)),
        (None, Some(moment)) => step(moment),
        (None, None) => (
            false,
            html! { <>{ "Press " }<strong>{ "Run" }</strong>{ " to start." }</> },
        ),
    };
    html! {
        <div class={classes!("narration", fault.then_some("fault"))} role="status" tabindex="0"><p>{ text }</p></div>
    }
}

fn step(moment: &Moment) -> (bool, Html) {
    let recording = moment.recording();
    let kind = moment.scene.event.map(|event| event.kind);
    match (&recording.ending, kind) {
        (Ending::CannotRun(reason) | Ending::Limit(reason), None) => (true, with_backticks(reason)),
        _ => (
            matches!(kind, Some(EventKind::Finding(_))),
            sentence(
                &moment
                    .run
                    .story
                    .narrate_in(moment.layer(), recording, &moment.scene),
            ),
        ),
    }
}

pub fn refusal(error: &RunError, names_file: bool) -> Html {
    let file = |found: &Diagnostic| {
        if names_file {
            format!(" of {}", found.file)
        } else {
            String::new()
        }
    };
    match error {
        RunError::Refused(reason) => with_backticks(reason),
        RunError::Compile(diagnostics) => {
            let first = diagnostics
                .iter()
                .find(|found| found.severity == Severity::Error);
            html! {
                <>
                    <strong>{ "The program does not compile. " }</strong>
                    if let Some(first) = first {
                        { with_backticks(&format!("Line {}{}: {}", first.line, file(first), first.message)) }
                    }
                </>
            }
        }
    }
}
