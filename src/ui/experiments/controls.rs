//! The dialog's inputs.

use web_sys::{HtmlInputElement, HtmlSelectElement};
use yew::prelude::*;

#[derive(PartialEq, Properties)]
pub struct SelectProps {
    pub label: &'static str,
    /// Each with the name of its group, which may be empty.
    pub options: Vec<(&'static str, String)>,
    pub chosen: usize,
    pub on_choose: Callback<usize>,
}

#[component]
pub fn Select(props: &SelectProps) -> Html {
    let select = use_node_ref();
    // After every drawing: the options may have changed, or a choice may not have been taken up.
    use_effect({
        let (select, chosen) = (select.clone(), props.chosen as i32);
        move || {
            if let Some(select) = select.cast::<HtmlSelectElement>() {
                select.set_selected_index(chosen);
            }
        }
    });
    let onchange = props.on_choose.reform(|event: Event| {
        let select: HtmlSelectElement = event.target_unchecked_into();
        select.selected_index() as usize
    });
    let group = |group: &[(&'static str, String)]| {
        let options = group
            .iter()
            .map(|(_, name)| html! { <option>{ name }</option> });
        match group[0].0 {
            "" => options.collect(),
            label => html! { <optgroup {label}>{ for options }</optgroup> },
        }
    };
    html! {
        <select class="button" ref={select} aria-label={props.label} {onchange}>
            { for props.options.chunk_by(|a, b| a.0 == b.0).map(group) }
        </select>
    }
}

pub fn text_input(
    label: String,
    placeholder: &'static str,
    value: &str,
    on_edit: Callback<String>,
) -> Html {
    let oninput = on_edit
        .reform(|event: InputEvent| event.target_unchecked_into::<HtmlInputElement>().value());
    html! {
        <input type="text" spellcheck="false" autocapitalize="off" maxlength="1000" aria-label={label}
            {placeholder} value={value.to_owned()} {oninput} />
    }
}

pub fn checkbox(label: &str, checked: bool, on_change: Callback<bool>) -> Html {
    let onchange = on_change.reform(move |_| !checked);
    html! { <label class="check"><input type="checkbox" {checked} {onchange} />{ label }</label> }
}
