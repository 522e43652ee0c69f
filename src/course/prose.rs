use std::fmt;

use pulldown_cmark::{Event, Options, Parser, Tag, TextMergeWithOffset};
use serde::Deserialize;

use super::Term;

/// Markdown as a tree of the few elements that a lesson may use. It has no place for raw HTML.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(try_from = "String")]
pub struct Prose(pub Vec<Node>);

#[derive(Clone, Debug, PartialEq)]
pub enum Node {
    Text(String),
    Code(String),
    /// `{name}`: one of the page's values, to be read off the run.
    Value(String),
    /// A word of the glossary, as the text spells it.
    Term(String, &'static Term),
    Element(&'static str, Vec<Node>),
    Link(String, Vec<Node>),
}

const DEEPEST: usize = 16;

impl Prose {
    pub fn plain(text: String) -> Self {
        Prose(vec![Node::Element("p", vec![Node::Text(text)])])
    }

    /// The names of the values that it quotes.
    pub fn values(&self) -> Vec<&str> {
        let mut names = Vec::new();
        let mut nodes: Vec<&Node> = self.0.iter().collect();
        while let Some(node) = nodes.pop() {
            match node {
                Node::Text(_) | Node::Code(_) | Node::Term(..) => {}
                Node::Value(name) => names.push(name.as_str()),
                Node::Element(_, children) | Node::Link(_, children) => nodes.extend(children),
            }
        }
        names
    }
}

/// As plain text, with code in backticks.
impl fmt::Display for Prose {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mut nodes: Vec<&Node> = self.0.iter().rev().collect();
        while let Some(node) = nodes.pop() {
            match node {
                Node::Text(text) | Node::Value(text) | Node::Term(text, _) => f.write_str(text)?,
                Node::Code(code) => write!(f, "`{code}`")?,
                Node::Element(_, children) | Node::Link(_, children) => {
                    nodes.extend(children.iter().rev());
                }
            }
        }
        Ok(())
    }
}

impl TryFrom<String> for Prose {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        let mut builder = ProseBuilder::default();
        markdown(&text).try_for_each(|(event, _)| builder.add(event))?;
        Ok(builder.finish())
    }
}

/// The events of a text, each with its offset.
pub(super) fn markdown(text: &str) -> impl Iterator<Item = (Event<'_>, usize)> {
    let options =
        Options::ENABLE_PLUSES_DELIMITED_METADATA_BLOCKS | Options::ENABLE_SMART_PUNCTUATION;
    let events = Parser::new_ext(text, options).into_offset_iter();
    // Where the author's lines end must not matter to what reads the text.
    let events = events.map(|(event, span)| match event {
        Event::SoftBreak => (Event::Text(" ".into()), span),
        _ => (event, span),
    });
    TextMergeWithOffset::new(events).map(|(event, span)| (event, span.start))
}

#[derive(Default)]
pub(super) struct ProseBuilder<'a> {
    /// The children so far of the innermost open element.
    nodes: Vec<Node>,
    /// Each open element, with the siblings before it.
    open: Vec<(Tag<'a>, Vec<Node>)>,
}

impl<'a> ProseBuilder<'a> {
    pub fn add(&mut self, event: Event<'a>) -> Result<(), &'static str> {
        match event {
            Event::Start(_) if self.open.len() == DEEPEST => {
                return Err("this is nested too deeply");
            }
            Event::Start(tag) => {
                element(&tag, Vec::new())?;
                self.open.push((tag, std::mem::take(&mut self.nodes)));
            }
            Event::End(_) => {
                if let Some((tag, siblings)) = self.open.pop() {
                    let children = std::mem::replace(&mut self.nodes, siblings);
                    self.nodes.push(element(&tag, children)?);
                }
            }
            Event::Text(text) if matches!(self.open.last(), Some((Tag::CodeBlock(_), _))) => {
                self.nodes.push(Node::Code(text.into_string()));
            }
            Event::Text(text) => self.add_text(&text),
            Event::Code(code) => self.nodes.push(Node::Code(code.into_string())),
            Event::HardBreak => self.add_text(" "),
            _ => return Err(UNSUPPORTED),
        }
        Ok(())
    }

    fn add_text(&mut self, mut text: &str) {
        while let Some((before, rest)) = text.split_once('{')
            && let Some((name, after)) = rest.split_once('}')
        {
            self.nodes.push(Node::Text(before.to_owned()));
            self.nodes.push(Node::Value(name.to_owned()));
            text = after;
        }
        self.nodes.push(Node::Text(text.to_owned()));
    }

    pub fn finish(self) -> Prose {
        Prose(self.nodes)
    }
}

const UNSUPPORTED: &str = "a lesson has paragraphs, lists, emphasis, code and links, \
                           and no HTML, images or subheadings; put `<` and `>` in backticks";

fn element(tag: &Tag, children: Vec<Node>) -> Result<Node, &'static str> {
    let name = match tag {
        Tag::Paragraph => "p",
        Tag::Emphasis => "em",
        Tag::Strong => "strong",
        Tag::CodeBlock(_) => "pre",
        Tag::List(None) => "ul",
        Tag::List(Some(_)) => "ol",
        Tag::Item => "li",
        Tag::Link { dest_url, .. } if dest_url.starts_with("https://") => {
            return Ok(Node::Link(dest_url.to_string(), children));
        }
        Tag::Link { .. } => return Err("a link must begin with https://"),
        _ => return Err(UNSUPPORTED),
    };
    Ok(Node::Element(name, children))
}
