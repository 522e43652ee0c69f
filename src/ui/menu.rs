//! A button that opens a panel. The browser closes it on Esc or a click elsewhere.

use web_sys::HtmlElement;
use yew::prelude::*;

use super::icon::{self, icon};

#[derive(PartialEq, Properties)]
pub struct MenuProps {
    pub id: &'static str,
    pub label: Html,
    /// What hovering over the button says.
    pub title: &'static str,
    pub children: Html,
    /// Tells whether the panel is open now.
    #[prop_or_default]
    pub on_toggle: Callback<bool>,
}

#[component]
pub fn Menu(props: &MenuProps) -> Html {
    let ontoggle = props.on_toggle.reform(|event: Event| {
        let panel: HtmlElement = event.target_unchecked_into();
        panel.matches(":popover-open").unwrap_or(false)
    });
    html! {
        <>
            <button class={classes!("button", format!("{}-button", props.id))}
                popovertarget={props.id} title={props.title}>
                <span>{ props.label.clone() }</span>{ icon(icon::DOWN) }
            </button>
            <div id={props.id} class="menu" popover="auto" {ontoggle}>{ props.children.clone() }</div>
        </>
    }
}

pub fn toggle(id: &str) {
    let panel = gloo_utils::document().get_element_by_id(id);
    if let Some(panel) = panel.map(wasm_bindgen::JsCast::unchecked_into::<HtmlElement>) {
        let _ = panel.toggle_popover();
    }
}
