//! Small inputs whose value belongs to their parent.

use web_sys::{HtmlInputElement, HtmlSelectElement};
use yew::prelude::*;

#[derive(PartialEq, Properties)]
pub struct ChoiceProps {
    pub label: &'static str,
    #[prop_or_default]
    pub title: Option<&'static str>,
    pub options: Vec<String>,
    /// The heading that each option stands under, if any.
    #[prop_or_default]
    pub groups: Vec<&'static str>,
    pub chosen: usize,
    pub on_choose: Callback<usize>,
}

#[component]
pub fn Choice(props: &ChoiceProps) -> Html {
    let (select, chosen) = (use_node_ref(), props.chosen as i32);
    let shown = (select.clone(), chosen, props.options.clone());
    use_effect_with(shown, |(select, chosen, _)| {
        if let Some(select) = select.cast::<HtmlSelectElement>() {
            select.set_selected_index(*chosen);
        }
    });
    let onchange = props.on_choose.reform(move |event: Event| {
        let select: HtmlSelectElement = event.target_unchecked_into();
        let wanted = select.selected_index();
        // Until the parent takes the choice up, which it may not.
        select.set_selected_index(chosen);
        wanted as usize
    });
    let groups = props.groups.iter().copied().chain(std::iter::repeat(""));
    let options: Vec<_> = groups.zip(&props.options).collect();
    let group = |group: &[(&'static str, &String)]| {
        let options = group
            .iter()
            .map(|&(_, name)| html! { <option>{ name }</option> });
        match group[0].0 {
            "" => options.collect(),
            label => html! { <optgroup {label}>{ for options }</optgroup> },
        }
    };
    html! {
        <select class="button" ref={select} aria-label={props.label} title={props.title} {onchange}>
            { for options.chunk_by(|a, b| a.0 == b.0).map(group) }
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
