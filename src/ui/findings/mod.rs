//! A run's findings and notes.

mod graph;
mod layout;

use std::rc::Rc;

use yew::prelude::*;

use super::ShownRun;
use super::icon::{self, icon};
use super::text::{counted, with_backticks};
use crate::analysis::finding_title;
use crate::trace::{Finding, Site, Witness};

const MOST_FINDINGS: usize = 50;
/// Further lines of one finding are folded away.
const OPEN_LINES: usize = 6;

#[derive(PartialEq, Properties)]
pub struct FindingsProps {
    pub run: Rc<ShownRun>,
    pub on_seek: Callback<usize>,
}

#[component]
pub fn Findings(FindingsProps { run, on_seek }: &FindingsProps) -> Html {
    let recording = run.recording();
    let distinct = Finding::distinct(&recording.findings);
    let seek = |index: usize| {
        let position = run.story.finding_positions[index];
        on_seek.reform(move |_| position)
    };
    html! {
        <>
            for &(index, finding, more) in distinct.iter().take(MOST_FINDINGS) {
                { card(run, finding, more, seek(index)) }
            }
            if distinct.len() > MOST_FINDINGS {
                <p>{ format!("And {} more.", distinct.len() - MOST_FINDINGS) }</p>
            }
            if !recording.notes.is_empty() {
                <details class="finding-more notes">
                    <summary>{ format!("{}: untidy, but no mistake", counted(recording.notes.len(), "note")) }</summary>
                    <ul class="finding-lines">
                        for note in recording.notes.iter().take(MOST_FINDINGS) {
                            { line(run, note.site, &note.message) }
                        }
                    </ul>
                </details>
            }
        </>
    }
}

/// `more` cores made the same mistake.
fn card(run: &ShownRun, finding: &Finding, more: usize, onclick: Callback<MouseEvent>) -> Html {
    let naming = run.recording().naming;
    let who = match more {
        0 => naming.name_of(finding.core),
        _ => format!("{} and {more} more", naming.name_of(finding.core)),
    };
    let witness = |Witness { core, site, doing }: &Witness| {
        line(run, *site, &format!("{} {doing}", naming.title_of(*core)))
    };
    let (open, folded) = finding
        .witnesses
        .split_at(finding.witnesses.len().min(OPEN_LINES));
    html! {
        <article class="finding">
            <div class="finding-body" title="Go to this step" {onclick}>
                <button class="finding-head">
                    <strong>{ finding_title(finding.kind) }</strong>
                    <span>{ format!(" {who}, line {}", run.line_of(finding.site)) }</span>
                    { icon(icon::STEP) }
                </button>
                <p>{ with_backticks(&finding.message) }</p>
                if let Some(waits) = &finding.graph { { graph::view(waits, naming) } }
                if !open.is_empty() {
                    <ul class="finding-lines">{ for open.iter().map(witness) }</ul>
                }
            </div>
            if !folded.is_empty() {
                <details class="finding-more">
                    <summary>{ format!("{} more", folded.len()) }</summary>
                    <ul class="finding-lines">{ for folded.iter().map(witness) }</ul>
                </details>
            }
            if let Some(advice) = finding.advice() {
                <p class="finding-advice"><strong>{ "Usual repair. " }</strong>{ with_backticks(advice) }</p>
            }
        </article>
    }
}

fn line(run: &ShownRun, site: Site, text: &str) -> Html {
    html! {
        <li>
            <span class="finding-line">{ format!("Line {}", run.line_of(site)) }</span>
            <span>{ with_backticks(&format!(" {text}")) }</span>
        </li>
    }
}
