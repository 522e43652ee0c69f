use thousands::Separable;
use yew::prelude::*;

use crate::analysis::{Sentence, Span};

pub fn sentence(sentence: &Sentence) -> Html {
    let span = |span: &Span| match span {
        Span::Plain(text) => html! { text },
        Span::Code(text) => html! { <code>{ text }</code> },
        Span::Strong(text) => html! { <strong>{ text }</strong> },
    };
    sentence.0.iter().map(span).collect()
}

/// Text in which names stand in backticks.
pub fn with_backticks(text: &str) -> Html {
    sentence(&Sentence::with_backticks(text))
}

/// As in "1 hop" and "1,200 hops".
pub fn counted(count: usize, noun: &str) -> String {
    let ending = if count == 1 { "" } else { "s" };
    format!("{} {noun}{ending}", count.separate_with_commas())
}
