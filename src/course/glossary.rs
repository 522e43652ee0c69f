//! The terms of `lessons/glossary.toml`, and where a text uses them.

use std::sync::LazyLock;

use serde::Deserialize;

use super::{Node, Prose};

#[derive(Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Term {
    pub name: String,
    /// Other spellings. A plural in "s" needs none.
    #[serde(default)]
    pub also: Vec<String>,
    pub means: String,
    /// For an everyday word, which is a term only where the author has made it bold.
    #[serde(default)]
    only_in_bold: bool,
}

#[derive(Deserialize)]
struct Glossary {
    term: Vec<Term>,
}

/// In alphabetical order.
pub fn glossary() -> &'static [Term] {
    static TERMS: LazyLock<Vec<Term>> = LazyLock::new(|| {
        let read = toml::from_str::<Glossary>(include_str!("../../lessons/glossary.toml"));
        let mut terms = read.expect("the tests read glossary.toml").term;
        terms.sort_by_key(|term| term.name.to_lowercase());
        terms
    });
    &TERMS
}

impl Term {
    /// The length of the longest spelling with which `text` begins as a whole word.
    fn length_in(&self, text: &str) -> Option<usize> {
        let length = |spelling: &String| {
            let (start, rest) = text.split_at_checked(spelling.len())?;
            let rest = rest.strip_prefix('s').unwrap_or(rest);
            let is_whole = start.eq_ignore_ascii_case(spelling) && !rest.starts_with(is_in_word);
            is_whole.then_some(text.len() - rest.len())
        };
        let spellings = [&self.name].into_iter().chain(&self.also);
        spellings.filter_map(length).max()
    }
}

impl Prose {
    /// The same text with the first use of each term marked. Code and links stay as they are.
    pub fn with_terms(&self) -> Prose {
        Prose(mark(&self.0, false, &mut Vec::new()))
    }
}

fn mark(nodes: &[Node], is_bold: bool, seen: &mut Vec<&'static Term>) -> Vec<Node> {
    let mut marked = Vec::new();
    for node in nodes {
        match node {
            Node::Text(text) => marked.extend(mark_text(text, is_bold, seen)),
            Node::Element(tag, children) => {
                let children = mark(children, is_bold || *tag == "strong", seen);
                marked.push(Node::Element(tag, children));
            }
            other => marked.push(other.clone()),
        }
    }
    marked
}

fn mark_text(text: &str, is_bold: bool, seen: &mut Vec<&'static Term>) -> Vec<Node> {
    let mut nodes = Vec::new();
    let (mut plain_from, mut matched_to) = (0, 0);
    for (start, _) in text.match_indices(is_in_word) {
        if start < matched_to || text[..start].ends_with(is_in_word) {
            continue;
        }
        let terms = glossary().iter();
        let terms = terms.filter(|term| is_bold || !term.only_in_bold);
        let uses = terms.filter_map(|term| Some((term, term.length_in(&text[start..])?)));
        let Some((term, length)) = uses.max_by_key(|&(_, length)| length) else {
            continue;
        };
        matched_to = start + length;
        if !seen.contains(&term) {
            seen.push(term);
            nodes.push(Node::Text(text[plain_from..start].to_owned()));
            nodes.push(Node::Term(text[start..matched_to].to_owned(), term));
            plain_from = matched_to;
        }
    }
    nodes.push(Node::Text(text[plain_from..].to_owned()));
    nodes
}

fn is_in_word(c: char) -> bool {
    c.is_alphanumeric() || c == '-' || c == '_'
}
