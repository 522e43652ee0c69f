//! The Check tab: its button, its progress and its result.

use std::collections::HashSet;

use itertools::Itertools;
use yew::prelude::*;

use super::checking::{Check, Phase};
use super::{Action, Origin};
use crate::analysis::finding_title;
use crate::run::{Checked, Conclusion, Counterexample, Job, Progress, RunError, Schedule, Variant};
use crate::ui::icon::{self, icon};
use crate::ui::player::refusal;
use crate::ui::text::{counted, with_backticks};

const MOST_OUTPUTS: usize = 24;
const QUOTED_LINES: usize = 3;
const QUOTED_CHARACTERS: usize = 80;

#[derive(PartialEq, Properties)]
pub struct CheckProps {
    pub latest: Option<Check>,
    /// Whether the program, its input or its settings have changed since that check began.
    pub outdated: bool,
    /// Whether a prediction is open, which a result would give away.
    pub veiled: bool,
    pub on_action: Callback<Action>,
}

#[component]
pub fn CheckPanel(props: &CheckProps) -> Html {
    let on_action = &props.on_action;
    let current = props
        .latest
        .as_ref()
        .filter(|_| !props.outdated && !props.veiled);
    let (running, result) = match current.map(|check| (&check.job, &check.phase)) {
        None => (None, None),
        Some((_, Phase::Running(progress))) => (Some(*progress), None),
        Some((job, Phase::Over(result))) => (None, Some((job, &**result))),
    };
    let invitation = match (props.veiled, props.outdated) {
        (true, _) => "A check would give away the lesson’s prediction. Answer that first.",
        (_, true) => {
            "The program or its settings have changed since the last check, which says nothing about them now."
        }
        _ => {
            "A run shows one schedule. A check tries every schedule that could end differently, until one goes wrong."
        }
    };
    // One button in every state, so that it keeps the keyboard's focus.
    let (label, action) = match running {
        Some(_) => ("Stop", Action::StopCheck),
        None => ("Check", Action::Check),
    };
    html! {
        <>
            <div class="deck-row">
                <div>
                    if let Some(progress) = running { { view_progress(progress) } }
                    if current.is_none() { <p class="check-note">{ invitation }</p> }
                    <div aria-live="polite">
                        if let Some((job, result)) = result { { headline(job, result) } }
                    </div>
                </div>
                <button class={classes!("button", "check-button", current.is_none().then_some("primary"))}
                    disabled={props.veiled} onclick={on_action.reform(move |_| action.clone())}>
                    { label }
                </button>
            </div>
            if let Some((job, Ok(checked))) = result {
                { details(job, checked, on_action) }
            }
        </>
    }
}

fn view_progress(progress: Progress) -> Html {
    let tried = counted(progress.schedules as usize, "schedule");
    html! {
        <>
            <p class="check-note">
                if progress.is_random {
                    { format!("Too many to try all. Trying random ones: {tried} so far.") }
                } else {
                    { format!("Checking: {tried} so far.") }
                }
            </p>
            <progress aria-label="The check’s budget spent" title="How much of its budget the check has spent"
                value={progress.spent.to_string()} />
        </>
    }
}

fn headline(job: &Job, result: &Result<Checked, RunError>) -> Html {
    let (class, path, text) = match result {
        Err(error) => ("faulty", icon::CROSS, refusal(error, job.files.len() > 1)),
        Ok(checked) => {
            let (class, path) = match checked.conclusion {
                Conclusion::Safe => ("safe", icon::CHECK),
                Conclusion::Faulty(_) => ("faulty", icon::CROSS),
                Conclusion::Inconclusive(_) => ("open", icon::STOP),
            };
            (class, path, with_backticks(&checked.summary()))
        }
    };
    let note = result.as_ref().ok().and_then(Checked::output_note);
    html! {
        <p class={classes!("check-result", class)}>
            { icon(path) }
            <span>{ text }if let Some(note) = note { { " " }<span class="check-varies">{ note }</span> }</span>
        </p>
    }
}

fn details(job: &Job, checked: &Checked, on_action: &Callback<Action>) -> Html {
    let open = |schedule: &Schedule, name: String| {
        let job = Job {
            settings: schedule.settings.clone(),
            order: schedule.order.clone(),
            ..job.clone()
        };
        let action = Action::Branch(Box::new(job), Box::new(Origin::Found(name)));
        on_action.reform(move |_| action.clone())
    };
    let outputs = if checked.outputs.len() > 1 {
        &checked.outputs[..]
    } else {
        &[]
    };
    let output = |((number, variant), excerpt): ((usize, &Variant), String)| {
        let name = format!("Output {number}");
        html! {
            <button class="move" title="Open a run that prints this" onclick={open(&variant.schedule, name.clone())}>
                <pre>{ excerpt }</pre><span class="link">{ format!(" Open {}", name.to_lowercase()) }</span>
            </button>
        }
    };
    let shown = &outputs[..outputs.len().min(MOST_OUTPUTS)];
    html! {
        <>
            <div class="moves">
                if let Some(found) = checked.counterexample() {
                    { view_failure(job, checked, found, open(&found.schedule, "Failing schedule".to_owned())) }
                }
                <>{ for (1..).zip(shown).zip(excerpts(shown)).map(output) }</>
            </div>
            if outputs.len() > shown.len() {
                <p class="hint">{ format!("These are the first {MOST_OUTPUTS} outputs, and there are more.") }</p>
            }
        </>
    }
}

fn view_failure(
    job: &Job,
    checked: &Checked,
    found: &Counterexample,
    onclick: Callback<MouseEvent>,
) -> Html {
    let first = found.findings.first().map(|finding| {
        let file = checked.files.get(usize::from(finding.site.file));
        let file = file
            .filter(|_| job.files.len() > 1)
            .map(|file| format!(" of {file}"));
        let (title, line) = (finding_title(finding.kind), finding.site.line);
        html! {
            <span>
                <strong>{ format!("{title} at line {line}{}. ", file.unwrap_or_default()) }</strong>
                { with_backticks(&finding.message) }
            </span>
        }
    });
    html! {
        <button class="move failing" {onclick}>{ first }<span class="link">{ " Open this schedule" }</span></button>
    }
}

/// For each output, the first few lines that tell it from the others.
fn excerpts(outputs: &[Variant]) -> Vec<String> {
    let numbered = |variant| lines_of(variant).collect::<HashSet<_>>();
    let common = (outputs.iter().map(numbered)).reduce(|all, own| &all & &own);
    let common = common.unwrap_or_default();
    let excerpt = |variant| {
        let mut own = lines_of(variant).filter(|line| !common.contains(line));
        let quote = |(_, line)| format!("{line:.QUOTED_CHARACTERS$}");
        let quoted = own.by_ref().take(QUOTED_LINES).map(quote).join("\n");
        match (own.next(), quoted.trim()) {
            (Some(_), _) => quoted + " …",
            (None, "") => "(only what all the outputs have)".to_owned(),
            (None, _) => quoted,
        }
    };
    outputs.iter().map(excerpt).collect()
}

fn lines_of(variant: &Variant) -> impl Iterator<Item = (usize, &str)> {
    variant.stdout.lines().enumerate()
}
