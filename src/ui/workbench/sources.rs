//! The Program tab: an editor for each file, of which one is in view.

use std::rc::Rc;

use yew::prelude::*;

use super::file_bar::FileBar;
use super::marks;
use crate::c::{Diagnostic, Severity, SourceFile};
use crate::run::Job;
use crate::ui::Moment;
use crate::ui::desk::{Desk, FileAction};
use crate::ui::editor::Editor;
use crate::ui::scheduler::Gutter;
use crate::ui::text::with_backticks;

#[derive(PartialEq, Properties)]
pub struct SourcesProps {
    pub job: Rc<Job>,
    pub desk: Rc<Desk>,
    /// Absent unless the files are those of the run on the stage.
    pub moment: Option<Moment>,
    pub diagnostics: Vec<Diagnostic>,
    /// A lesson's program is one file.
    pub takes_files: bool,
    pub gutter: Gutter,
    pub on_action: Callback<FileAction>,
    pub on_run: Callback<()>,
}

#[component]
pub fn Sources(props: &SourcesProps) -> Html {
    let (files, desk, on_action) = (&props.job.files, &props.desk, &props.on_action);
    let moment = props.moment.as_ref();
    let step =
        moment.and_then(|moment| Some((marks::file_in_focus(moment)?, moment.scene.position)));
    use_effect_with(step, {
        let (on_action, open) = (on_action.clone(), desk.open.clone());
        move |step| {
            if let Some((file, _)) = step.clone().filter(|(file, _)| *file != open) {
                on_action.emit(FileAction::Show(file));
            }
        }
    });
    let about = |file: &SourceFile| -> Vec<Diagnostic> {
        let own = props
            .diagnostics
            .iter()
            .filter(|found| found.file == file.name);
        own.cloned().collect()
    };
    let editor = |file: &SourceFile| {
        let (is_open, name) = (file.name == desk.open, file.name.clone());
        // An editor scrolls to marks and errors when it gets them, which it can only while in view.
        let marks = moment
            .filter(|_| is_open)
            .map(|moment| marks::of_cores(moment, &name));
        let diagnostics = if is_open { about(file) } else { Vec::new() };
        let on_breakpoints = props.gutter.on_change.reform({
            let name = name.clone();
            move |lines| (name.clone(), lines)
        });
        let on_change = on_action.reform(move |text| {
            FileAction::Edit(SourceFile {
                name: name.clone(),
                text,
            })
        });
        html! {
            <div class="source" key={file.name.clone()} hidden={!is_open}>
                <Editor text={file.text.clone()} label="Program" marks={marks.unwrap_or_default()}
                    breakpoints={props.gutter.lines_in(&file.name)} {on_breakpoints}
                    {diagnostics} {on_change} on_run={&props.on_run} />
            </div>
        }
    };
    let tab = |file: &SourceFile| {
        (
            file.name.clone(),
            about(file)
                .iter()
                .any(|found| found.severity == Severity::Error),
        )
    };
    let open = files
        .iter()
        .find(|file| file.name == desk.open)
        .unwrap_or(&files[0]);
    html! {
        <>
            if props.takes_files {
                <FileBar tabs={files.iter().map(tab).collect::<Vec<_>>()} open={open.clone()}
                    most_bytes={props.job.settings.folder_bytes()} {on_action} />
            }
            if let Some(file) = desk.set_aside.last() {
                <div class="edit-notice">
                    <span>{ with_backticks(&format!("`{}` is set aside.", file.name)) }</span>
                    <span class="choices">
                        <button class="link" onclick={on_action.reform(|_| FileAction::BringBack)}>{ "Bring it back" }</button>
                        <button class="link" onclick={on_action.reform(|_| FileAction::Discard)}>{ "Discard" }</button>
                    </span>
                </div>
            }
            <>{ for files.iter().map(editor) }</>
        </>
    }
}
