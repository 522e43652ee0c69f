//! A lesson's text, and the pane's replies.

use web_sys::{Element, ScrollIntoViewOptions, ScrollLogicalPosition};
use yew::prelude::*;

use super::term::GlossaryTerm;
use crate::course::{Fit, Node, Prose};
use crate::ui::text::unbroken;

/// The values that the text quotes come from `fit`.
pub fn prose(prose: &Prose, fit: Option<&Fit>) -> Html {
    nodes(&prose.with_terms().0, fit)
}

/// The same without the paragraph around it, for a button or an item of a list.
pub fn phrase(prose: &Prose, fit: Option<&Fit>) -> Html {
    match prose.0.as_slice() {
        [Node::Element("p", children)] => nodes(children, fit),
        blocks => nodes(blocks, fit),
    }
}

fn nodes(list: &[Node], fit: Option<&Fit>) -> Html {
    let node = |node: &Node| match node {
        Node::Text(text) => unbroken(text),
        Node::Code(code) => html! { <code>{ code }</code> },
        Node::Term(text, term) => html! { <GlossaryTerm term={*term} text={text.clone()} /> },
        Node::Value(name) => {
            let value = fit.and_then(|fit| fit.values.get(name));
            html! { <span class="lesson-value">{ value.map_or("…", String::as_str) }</span> }
        }
        Node::Element(tag, children) => html! { <@{*tag}>{ nodes(children, fit) }</@> },
        Node::Link(url, children) => html! {
            <a href={url.clone()} target="_blank" rel="noreferrer">{ nodes(children, fit) }</a>
        },
    };
    list.iter().map(node).collect()
}

#[derive(PartialEq, Properties)]
pub struct ReplyProps {
    pub class: Classes,
    pub children: Html,
}

/// The pane's answer to something that the learner did. It scrolls into view as it appears.
#[component]
pub fn Reply(props: &ReplyProps) -> Html {
    let node = use_node_ref();
    use_effect_with(node.clone(), |node| {
        if let Some(element) = node.cast::<Element>() {
            let options = ScrollIntoViewOptions::new();
            options.set_block(ScrollLogicalPosition::Nearest);
            element.scroll_into_view_with_scroll_into_view_options(&options);
        }
    });
    let class = classes!("lesson-reply", props.class.clone());
    html! { <div {class} ref={node}>{ props.children.clone() }</div> }
}
