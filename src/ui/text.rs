//! Words for the views.

use thousands::Separable;
use yew::prelude::*;

use crate::analysis::{Sentence, Span};

const UNITS: [&str; 9] = ["bytes", "B", "KiB", "MiB", "GiB", "ns", "µs", "ms", "s"];
const NUMBERED: [&str; 6] = ["core", "rank", "node", "SPE", "line", "tag"];

pub fn sentence(sentence: &Sentence) -> Html {
    let span = |span: &Span| match span {
        Span::Plain(text) => unbroken(text),
        Span::Code(text) => html! { <code>{ text }</code> },
        Span::Strong(text) => html! { <strong>{ unbroken(text) }</strong> },
    };
    sentence.0.iter().map(span).collect()
}

/// Text in which names stand in backticks.
pub fn with_backticks(text: &str) -> Html {
    sentence(&Sentence::with_backticks(text))
}

/// Keeps "core 1" and "128 B" each on one line. The text stays as it is, to be copied or searched.
pub fn unbroken(text: &str) -> Html {
    let words: Vec<&str> = text.split_inclusive(' ').collect();
    let (mut pieces, mut plain) = (Vec::new(), String::new());
    for group in words.chunk_by(|first, second| belong_together(first.trim_end(), second)) {
        if let [word] = group {
            plain += word;
        } else {
            let joined = group.concat();
            let kept = joined.trim_end();
            pieces.push(html! { <>{ plain }<span class="unbroken">{ kept }</span></> });
            plain = joined[kept.len()..].to_owned();
        }
    }
    pieces.into_iter().chain([Html::from(plain)]).collect()
}

fn belong_together(first: &str, second: &str) -> bool {
    let is_digit = |sign: char| sign.is_ascii_digit();
    let unit = second.split(|sign: char| !sign.is_alphabetic()).next();
    let is_amount = first.ends_with(is_digit) && unit.is_some_and(|unit| UNITS.contains(&unit));
    is_amount
        || (second.starts_with(is_digit)
            && NUMBERED.iter().any(|noun| noun.eq_ignore_ascii_case(first)))
}

/// As in "1 hop" and "1,200 hops".
pub fn counted(count: usize, noun: &str) -> String {
    let ending = if count == 1 { "" } else { "s" };
    format!("{} {noun}{ending}", count.separate_with_commas())
}
