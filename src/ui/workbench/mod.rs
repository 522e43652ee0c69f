//! The right column: the code and its output, the inspector, and how the run ended.

mod data;
mod file_bar;
mod hex;
mod inspector;
mod library;
mod marks;
mod output;
mod sources;
mod verdict;

use std::rc::Rc;

use yew::prelude::*;

use super::desk::{Desk, FileAction};
use super::icon::{self, icon};
use super::scheduler::Gutter;
use super::text::with_backticks;
use super::{Moment, disk};
use crate::c::{Diagnostic, Severity, SourceFile};
use crate::run::Job;
use crate::run::pool::Pool;
use crate::trace::Rank;
use data::Data;
use inspector::Inspector;
use library::LibrarySource;
use output::Output;
use sources::Sources;
use verdict::Verdict;

#[derive(Clone, Copy, PartialEq)]
enum Tab {
    Program,
    Library,
    Output,
    Data,
}

const TABS: [(Tab, &str); 4] = [
    (Tab::Program, "Program"),
    (Tab::Library, "Library source"),
    (Tab::Output, "Output"),
    (Tab::Data, "Data"),
];

#[derive(PartialEq, Properties)]
pub struct WorkbenchProps {
    pub moment: Option<Moment>,
    /// What the editor and the Data tab hold.
    pub job: Rc<Job>,
    pub desk: Rc<Desk>,
    /// The example to offer a way back to. A lesson has none, and takes no further files.
    pub original: Option<Vec<SourceFile>>,
    pub diagnostics: Vec<Diagnostic>,
    pub gutter: Gutter,
    pub running: bool,
    pub pool: Pool,
    pub pinned: Option<Rank>,
    pub on_pin: Callback<Rank>,
    pub on_action: Callback<FileAction>,
    pub on_run: Callback<()>,
    pub on_stop: Callback<()>,
    pub on_seek: Callback<usize>,
}

#[component]
pub fn Workbench(props: &WorkbenchProps) -> Html {
    let tab = use_state_eq(|| Tab::Program);
    let mut diagnostics = props.diagnostics.iter();
    let has_error = diagnostics.any(|diagnostic| diagnostic.severity == Severity::Error);
    use_effect_with(has_error, {
        let tab = tab.clone();
        move |&has_error| {
            if has_error {
                tab.set(Tab::Program);
            }
        }
    });

    let takes_files = props.original.is_some();
    use_effect_with(
        (
            takes_files,
            props.job.settings.folder_bytes(),
            props.on_action.clone(),
        ),
        |(takes_files, most_bytes, on_action)| {
            let listeners = takes_files
                .then(|| disk::catch_drops(*most_bytes, on_action.reform(FileAction::Open)));
            move || drop(listeners)
        },
    );

    // Lines of a run mean nothing in a text that has changed since.
    let current = (props.moment.as_ref()).filter(|moment| props.job.files == moment.run.job.files);
    let run = props.moment.as_ref().map(|moment| moment.run.clone());
    let written = run
        .as_ref()
        .map_or(0, |run| run.outcome.folder.written.len());
    let prints = (props.moment.as_ref()).map_or(0, |moment| {
        moment.run.story.output.count(moment.scene.position)
    });
    let (action, path, hint, on_press) = match props.running {
        true => ("Stop", icon::STOP, "End this run now", &props.on_stop),
        false => (
            "Run",
            icon::PLAY,
            "Compile and run the program (Ctrl+Enter)",
            &props.on_run,
        ),
    };
    let edited = run
        .as_ref()
        .is_some_and(|run| current.is_none() || run.job.input.differs_from(&props.job.input));
    html! {
        <section class="workbench" aria-label="Code">
            <div class="workbench-bar">
                { tabs(&tab, prints, takes_files.then_some(written)) }
                <button class={classes!("button", (edited || props.running).then_some("primary"))}
                    title={hint} onclick={on_press.reform(|_| ())}>
                    { icon(path) }{ action }
                </button>
            </div>
            // Kept while hidden, with its history of edits.
            <div class="tab-panel" role="tabpanel" hidden={*tab != Tab::Program}>
                <Sources job={props.job.clone()} desk={props.desk.clone()} moment={current.cloned()}
                    diagnostics={props.diagnostics.clone()} {takes_files} gutter={props.gutter.clone()}
                    on_action={&props.on_action} on_run={&props.on_run} />
            </div>
            if *tab == Tab::Data {
                <div class="tab-panel" role="tabpanel">
                    <Data job={props.job.clone()} {run} on_action={&props.on_action} on_run={&props.on_run} />
                </div>
            }
            if let Some(notice) = &props.desk.notice {
                <p class="edit-notice edited" role="alert"><span>{ with_backticks(notice) }</span></p>
            }
            if matches!(*tab, Tab::Program | Tab::Data) { { edit_notice(props, edited) } }
            if let Some(moment) = &props.moment {
                if *tab == Tab::Library {
                    <div class="tab-panel library" role="tabpanel">
                        <LibrarySource moment={moment.clone()} />
                    </div>
                }
                if *tab == Tab::Output {
                    <div class="tab-panel" role="tabpanel">
                        <Output moment={moment.clone()} on_seek={&props.on_seek} />
                    </div>
                }
                <Inspector moment={moment.clone()} pool={props.pool.clone()} running={props.running}
                    pinned={props.pinned} on_pin={&props.on_pin} />
                if !moment.is_veiled() {
                    <Verdict run={moment.run.clone()} outdated={edited} on_seek={&props.on_seek} />
                }
            }
        </section>
    }
}

/// `written` counts the run's files, and is absent where there is no Data tab.
fn tabs(open: &UseStateHandle<Tab>, prints: usize, written: Option<usize>) -> Html {
    let tab = |(tab, name): (Tab, &'static str)| {
        let (selected, open) = (**open == tab, open.clone());
        let count = match tab {
            Tab::Output => prints,
            Tab::Data => written?,
            _ => 0,
        };
        Some(html! {
            <button role="tab" aria-selected={selected.to_string()} onclick={move |_| open.set(tab)}>
                { name }
                if count > 0 {
                    <span class="badge" aria-hidden="true">
                        if count < 100 { { count } } else { { "99+" } }
                    </span>
                }
            </button>
        })
    };
    html! { <div role="tablist">{ for TABS.into_iter().filter_map(tab) }</div> }
}

fn edit_notice(props: &WorkbenchProps, edited: bool) -> Html {
    let is_own = props
        .original
        .as_ref()
        .is_some_and(|original| props.job.files != *original);
    html! {
        if edited || is_own {
            <div class={classes!("edit-notice", edited.then_some("edited"))}>
                <span>
                    if edited { { "Edited, and not run yet." } } else { { "Your own version." } }
                </span>
                if is_own {
                    <button class="link" title="Your version is set aside, and you can bring it back"
                        onclick={props.on_action.reform(|_| FileAction::RestoreStart)}>
                        { "Restore the example" }
                    </button>
                }
            </div>
        }
    }
}
