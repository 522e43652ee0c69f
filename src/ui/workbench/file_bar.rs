//! A tab for each of the program's files, and what can be done with them.

use web_sys::{Element, HtmlInputElement, ScrollIntoViewOptions, ScrollLogicalPosition};
use yew::prelude::*;

use crate::c::SourceFile;
use crate::ui::desk::FileAction;
use crate::ui::disk;
use crate::ui::icon::{self, icon_button};

#[derive(PartialEq, Properties)]
pub struct FileBarProps {
    /// Each file's name, and whether it has an error.
    pub tabs: Vec<(String, bool)>,
    pub open: SourceFile,
    pub most_bytes: usize,
    pub on_action: Callback<FileAction>,
}

#[derive(Clone, Copy, PartialEq)]
enum Naming {
    New,
    Open,
}

#[component]
pub fn FileBar(props: &FileBarProps) -> Html {
    let naming = use_state_eq(|| None::<Naming>);
    let (field, strip) = (use_node_ref(), use_node_ref());
    use_effect_with(
        (
            field.clone(),
            strip.clone(),
            *naming,
            props.open.name.clone(),
        ),
        |(field, strip, naming, name)| {
            let open = || {
                strip
                    .cast::<Element>()?
                    .query_selector("[aria-selected=true]")
                    .ok()?
            };
            if let Some(field) = field.cast::<HtmlInputElement>() {
                // Set once, so that drawing the bar again leaves what has been typed.
                field.set_value(if *naming == Some(Naming::Open) {
                    name
                } else {
                    ""
                });
                field.select();
                let _ = field.focus();
            } else if let Some(tab) = open() {
                let options = ScrollIntoViewOptions::new();
                options.set_block(ScrollLogicalPosition::Nearest);
                tab.scroll_into_view_with_scroll_into_view_options(&options);
            }
        },
    );
    let start = |what| {
        let naming = naming.clone();
        Callback::from(move |_| naming.set(Some(what)))
    };
    let tab = |(name, is_faulty): &(String, bool)| {
        let (is_open, shown) = (*name == props.open.name, name.clone());
        if is_open && *naming == Some(Naming::Open) {
            return name_field(props, &field, &naming, name, FileAction::Rename);
        }
        html! {
            <button role="tab" aria-selected={is_open.to_string()} class={classes!(is_faulty.then_some("faulty"))}
                title={is_faulty.then_some("This file has an error")} ondblclick={start(Naming::Open)}
                onclick={props.on_action.reform(move |_| FileAction::Show(shown.clone()))}>
                { name }
            </button>
        }
    };
    let (most_bytes, on_open, open) = (
        props.most_bytes,
        props.on_action.reform(FileAction::Open),
        props.open.clone(),
    );
    html! {
        <div class="file-bar">
            <div role="tablist" aria-label="Files" ref={strip}>
                { for props.tabs.iter().map(tab) }
                if *naming == Some(Naming::New) {
                    { name_field(props, &field, &naming, "", FileAction::Create) }
                }
            </div>
            { icon_button(icon::PLUS, "New file", start(Naming::New)) }
            { icon_button(icon::OPEN, "Open files", (move |_| disk::choose(most_bytes, on_open.clone())).into()) }
            { icon_button(icon::DOWNLOAD, "Download this file", (move |_| disk::download(&open.name, open.text.as_bytes())).into()) }
            { icon_button(icon::RENAME, "Rename this file", start(Naming::Open)) }
            if props.tabs.len() > 1 {
                { icon_button(icon::CROSS, "Remove this file", props.on_action.reform(|_| FileAction::Remove)) }
            }
        </div>
    }
}

/// The name counts when the field loses the focus, as it does on Enter. Esc takes it back first.
fn name_field(
    props: &FileBarProps,
    field: &NodeRef,
    naming: &UseStateHandle<Option<Naming>>,
    old: &str,
    action: fn(String) -> FileAction,
) -> Html {
    let onkeydown = |event: KeyboardEvent| {
        let field: HtmlInputElement = event.target_unchecked_into();
        match event.key().as_str() {
            "Escape" => field.set_value(""),
            "Enter" => {}
            _ => return,
        }
        let _ = field.blur();
    };
    let (naming, on_action, unchanged) = (naming.clone(), props.on_action.clone(), old.to_owned());
    let onblur = move |event: FocusEvent| {
        let name = event
            .target_unchecked_into::<HtmlInputElement>()
            .value()
            .trim()
            .to_owned();
        naming.set(None);
        if !name.is_empty() && name != unchanged {
            on_action.emit(action(name));
        }
    };
    html! {
        <input ref={field} aria-label="File name" placeholder="name.c or name.h" spellcheck="false"
            {onkeydown} {onblur} />
    }
}
