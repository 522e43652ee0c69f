//! Exporting and importing all edits and progress.

use yew::prelude::*;

use super::bookmarks;
use crate::course::work::{Imported, MOST_FILE_BYTES, Work};
use crate::ui::disk::{self, Opened};
use crate::ui::icon::{self, icon};
use crate::ui::storage::{self, Trouble};
use crate::ui::text::{counted, with_backticks};

#[derive(PartialEq, Properties)]
pub struct WorkProps {
    pub trouble: Option<Trouble>,
    pub on_import: Callback<()>,
}

#[component]
pub fn WorkPanel(props: &WorkProps) -> Html {
    let outcome = use_state(|| None::<String>);
    let on_open = {
        let (outcome, on_import) = (outcome.clone(), props.on_import.clone());
        Callback::from(move |opened| match import(opened) {
            Ok(None) => {}
            Ok(Some(imported)) => {
                outcome.set(Some(summary(imported)));
                on_import.emit(());
            }
            Err(why) => outcome.set(Some(format!("Nothing was imported. {why}"))),
        })
    };
    let state = props.trouble.map_or(
        "Edits and progress are saved in this browser as you go. A file takes them to another.",
        trouble_text,
    );
    let bookmarks = use_memo((), |()| bookmarks());
    html! {
        <>
            <h2 class="eyebrow">{ "Your work" }</h2>
            <p class="hint">{ state }</p>
            <div class="share-actions">
                <button class="button" onclick={|_| export()}>{ icon(icon::DOWNLOAD) }{ "Export my work" }</button>
                <button class="button" onclick={move |_| disk::choose(MOST_FILE_BYTES, on_open.clone())}>
                    { icon(icon::OPEN) }{ "Import" }
                </button>
            </div>
            <p class="share-outcome" aria-live="polite">{ outcome.as_deref().map(with_backticks) }</p>
            if !bookmarks.is_empty() {
                <h2 class="eyebrow">{ "Shared runs that you changed" }</h2>
                for (number, bookmark) in (1..).zip(bookmarks.values()) {
                    <a class="entry" href={bookmark.fragment.clone()}>
                        <span>{ number }</span>{ &bookmark.topic }
                    </a>
                }
            }
        </>
    }
}

pub fn trouble_text(trouble: Trouble) -> &'static str {
    match trouble {
        Trouble::Denied => {
            "This browser denies the lab its storage, so your work lasts only until you leave."
        }
        Trouble::Full => "This browser’s storage is full, so your latest changes are not saved.",
    }
}

pub fn export() {
    let file = storage::everything().to_file();
    disk::download("underpass-work.json", file.as_bytes());
}

/// Gives nothing if no file was chosen.
fn import(opened: Opened) -> Result<Option<Imported>, String> {
    let unread = |_| {
        let most = MOST_FILE_BYTES >> 20;
        format!("The file cannot be read, or is larger than {most} MiB.")
    };
    let file = match &opened.map_err(unread)?[..] {
        [] => return Ok(None),
        [file] => Work::from_file(&file.bytes).map_err(|error| error.to_string())?,
        _ => return Err("Choose one file at a time.".to_owned()),
    };
    let before = storage::everything();
    let mut work = before.clone();
    let imported = work.absorb(file);
    // Backwards, so that if storage fills up, a file is set aside before its draft is replaced.
    for (key, value) in work.0.iter().rev() {
        if before.0.get(key) != Some(value) {
            storage::save(key, value);
        }
    }
    Ok(Some(imported))
}

fn summary(Imported { topics, set_aside }: Imported) -> String {
    let imported = format!("Imported your work on {}.", counted(topics, "topic"));
    match (topics, set_aside) {
        (0, _) => "That file has no edits or progress that this browser lacks.".to_owned(),
        (_, 0) => imported,
        _ => format!(
            "{imported} {} that you had here went aside: the editor offers to bring each back.",
            counted(set_aside, "file")
        ),
    }
}
