//! The right column: the code and its output, the inspector, and how the run ended.

mod hex;
mod inspector;
mod library;
mod marks;
mod output;
mod verdict;

use yew::prelude::*;

use super::editor::Editor;
use super::icon::{self, icon};
use super::{Moment, draft};
use crate::c::{Diagnostic, Severity};
use crate::run::pool::Pool;
use crate::trace::Rank;
use inspector::Inspector;
use library::LibrarySource;
use output::Output;
use verdict::Verdict;

#[derive(Clone, Copy, PartialEq)]
enum Tab {
    Program,
    Library,
    Output,
}

const TABS: [(Tab, &str); 3] = [
    (Tab::Program, "Program"),
    (Tab::Library, "Library source"),
    (Tab::Output, "Output"),
];

#[derive(PartialEq, Properties)]
pub struct WorkbenchProps {
    pub moment: Option<Moment>,
    /// The text in the editor.
    pub program: AttrValue,
    /// The text to offer a way back to.
    pub original: Option<String>,
    pub diagnostics: Vec<Diagnostic>,
    pub running: bool,
    pub pool: Pool,
    pub pinned: Option<Rank>,
    pub on_pin: Callback<Rank>,
    pub on_edit: Callback<String>,
    pub on_load: Callback<String>,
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

    // Lines of a run mean nothing in a text that has changed since.
    let is_current = |moment: &&Moment| props.program == draft::program(&moment.run.job);
    let current = props.moment.as_ref().filter(is_current);
    let marks = current.map(marks::of_cores).unwrap_or_default();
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
    let edited = props.moment.is_some() && current.is_none();
    html! {
        <section class="workbench" aria-label="Code">
            <div class="workbench-bar">
                { tabs(&tab, prints) }
                <button class={classes!("button", (edited || props.running).then_some("primary"))}
                    title={hint} onclick={on_press.reform(|_| ())}>
                    { icon(path) }{ action }
                </button>
            </div>
            // Kept while hidden, with its history of edits.
            <div class="tab-panel" role="tabpanel" hidden={*tab != Tab::Program}>
                <Editor text={&props.program} label="Program" {marks}
                    diagnostics={props.diagnostics.clone()}
                    on_change={&props.on_edit} on_run={&props.on_run} />
                { edit_notice(props, edited) }
            </div>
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

fn tabs(open: &UseStateHandle<Tab>, prints: usize) -> Html {
    let tab = |(tab, name): (Tab, &'static str)| {
        let (selected, open) = (**open == tab, open.clone());
        html! {
            <button role="tab" aria-selected={selected.to_string()} onclick={move |_| open.set(tab)}>
                { name }
                if tab == Tab::Output && prints > 0 {
                    <span class="badge" aria-hidden="true">
                        if prints < 100 { { prints } } else { { "99+" } }
                    </span>
                }
            </button>
        }
    };
    html! { <div role="tablist">{ for TABS.map(tab) }</div> }
}

fn edit_notice(props: &WorkbenchProps, edited: bool) -> Html {
    let original = props
        .original
        .clone()
        .filter(|original| props.program != *original);
    html! {
        if edited || original.is_some() {
            <div class={classes!("edit-notice", edited.then_some("edited"))}>
                <span>
                    if edited { { "Edited, and not run yet." } } else { { "Your own version." } }
                </span>
                if let Some(original) = original {
                    <button class="link" title="Undo in the editor returns to your version"
                        onclick={props.on_load.reform(move |_| original.clone())}>
                        { "Restore the example" }
                    </button>
                }
            </div>
        }
    }
}
