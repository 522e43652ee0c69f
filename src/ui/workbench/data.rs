//! The Data tab: standard input, and the folder before and after the run.

use std::rc::Rc;

use web_sys::HtmlTextAreaElement;
use yew::prelude::*;

use crate::course::work;
use crate::run::{DataFile, Job};
use crate::ui::desk::FileAction;
use crate::ui::icon::{self, icon, icon_button};
use crate::ui::text::{counted, with_backticks};
use crate::ui::{ShownRun, disk};

const PREVIEW_BYTES: usize = 2000;

#[derive(PartialEq, Properties)]
pub struct DataProps {
    pub job: Rc<Job>,
    pub run: Option<Rc<ShownRun>>,
    pub on_action: Callback<FileAction>,
    pub on_run: Callback<()>,
}

#[component]
pub fn Data(props: &DataProps) -> Html {
    let (input, on_action) = (&props.job.input, &props.on_action);
    let oninput = on_action.reform(|event: InputEvent| {
        FileAction::SetStdin(event.target_unchecked_into::<HtmlTextAreaElement>().value())
    });
    let onkeydown = props.on_run.filter_reform(|event: KeyboardEvent| {
        (event.key() == "Enter" && (event.ctrl_key() || event.meta_key())).then_some(())
    });
    let (most_bytes, on_upload) = (
        props.job.settings.folder_bytes(),
        on_action.reform(FileAction::Upload),
    );
    let given = |file: &DataFile| {
        let name = file.name.clone();
        let remove = on_action.reform(move |_| FileAction::RemoveData(name.clone()));
        row(
            file,
            icon_button(icon::CROSS, format!("Remove {}", file.name), remove),
        )
    };
    let written = props
        .run
        .as_ref()
        .map_or(&[][..], |run| &run.outcome.folder.written);
    html! {
        <div class="data">
            <label class="eyebrow" for="stdin">{ "Standard input" }</label>
            <textarea id="stdin" rows="3" spellcheck="false" placeholder="What scanf and getchar read on rank 0"
                value={String::from_utf8_lossy(&input.stdin).into_owned()} {oninput}
                onkeydown={move |event| { onkeydown.emit(event); }} />
            <header>
                <h2 class="eyebrow">{ "Folder" }</h2>
                <button class="button" onclick={move |_| disk::choose(most_bytes, on_upload.clone())}>
                    { icon(icon::OPEN) }{ "Upload" }
                </button>
            </header>
            if input.files.is_empty() {
                <p class="hint">{ with_backticks("Upload or drop files, and every rank can `fopen` them.") }</p>
            } else if !work::can_keep(&input.files) {
                <p class="hint">{ "These are too large to keep after this visit." }</p>
            }
            <ul aria-label="Given files">{ for input.files.iter().map(given) }</ul>
            if !written.is_empty() {
                <h2 class="eyebrow">{ "Written by the run" }</h2>
                <ul aria-label="Written files">{ for written.iter().map(|file| row(file, Html::default())) }</ul>
            }
        </div>
    }
}

fn row(file: &DataFile, action: Html) -> Html {
    let start = &file.bytes[..file.bytes.len().min(PREVIEW_BYTES)];
    let more = if start.len() < file.bytes.len() {
        "…"
    } else {
        ""
    };
    let saved = file.clone();
    let download = move |_| disk::download(&saved.name, &saved.bytes);
    html! {
        <li key={file.name.clone()}>
            <details>
                <summary><code>{ &file.name }</code><span class="hint">{ counted(file.bytes.len(), "byte") }</span></summary>
                if start.contains(&0) {
                    <p class="hint">{ "This is not text." }</p>
                } else {
                    <pre tabindex="0">{ String::from_utf8_lossy(start).into_owned() }{ more }</pre>
                }
            </details>
            { icon_button(icon::DOWNLOAD, format!("Download {}", file.name), download.into()) }
            { action }
        </li>
    }
}
