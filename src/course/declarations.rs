//! The editor's help, read from the libraries' own headers.
//!
//! A comment describes the declaration that directly follows it, or that it trails on one line.

use serde::Serialize;

use crate::api::library_header;

/// For a file that includes no library itself: a header of the learner's may do that for it.
const EVERY_LIBRARY: &str = "#include <iRCCE.h>\n#include <mpi.h>\n#include <imoc.h>\n\
    #include <spu_mfcio.h>\n#include <nm_launcher_interface.h>\n\
    #include <nm_onesided_interface.h>\n#include <nm_coll_dynamic_interface.h>";
/// Its calls would stop the run.
const NOT_OFFERED: &str = "mpi_unsupported.h";

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Declaration {
    pub name: String,
    pub kind: DeclarationKind,
    /// On one line, and without its body.
    pub code: String,
    /// May be empty. Names stand in backticks.
    pub help: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum DeclarationKind {
    Function,
    Constant,
    Type,
}

/// What the libraries that `program` includes declare.
pub fn declarations(program: &str) -> Vec<Declaration> {
    let mut reader = Reader {
        defined: arguments("define", program).collect(),
        read: Vec::new(),
        found: Vec::new(),
    };
    reader.follow_includes(program);
    if reader.found.is_empty() {
        reader.follow_includes(EVERY_LIBRARY);
    }
    reader.found
}

struct Reader<'a> {
    defined: Vec<&'a str>,
    read: Vec<&'static str>,
    found: Vec<Declaration>,
}

impl Reader<'_> {
    fn follow_includes(&mut self, text: &str) {
        let names = arguments("include", text).filter(|name| *name != NOT_OFFERED);
        for header in names.filter_map(library_header) {
            if !self.read.contains(&header) {
                self.read.push(header);
                self.follow_includes(header);
                self.read_header(header);
            }
        }
    }

    fn read_header(&mut self, header: &str) {
        let (mut comment, mut is_skipping) = (String::new(), false);
        for item in items(header) {
            let item = self.without_body(item);
            let (code, trailing) = item.split_once("/*").unwrap_or((&item, ""));
            let trailing = trailing.trim_end_matches("*/").trim().to_owned();
            let above = std::mem::take(&mut comment);
            match code.trim() {
                "" => comment = trailing,
                "#else" => is_skipping = !is_skipping,
                "#endif" => is_skipping = false,
                _ if is_skipping => {}
                code => match arguments("ifdef", code).next() {
                    Some(name) => is_skipping = !self.defined.contains(&name),
                    None if trailing.is_empty() => self.declare(code, &above),
                    None => self.declare(code, &trailing),
                },
            }
        }
    }

    /// Cuts a body to `{…}`. The constants in an enum's are declared on the way.
    fn without_body(&mut self, item: String) -> String {
        let Some((head, (body, tail))) = item
            .split_once('{')
            .and_then(|(head, rest)| Some((head, rest.rsplit_once('}')?)))
        else {
            return item;
        };
        let cut = format!("{head}{{…}}{tail}");
        if words(head).any(|word| word == "enum") {
            let code = body.split("/*").map(|part| part.rsplit("*/").next());
            let constants = code.flatten().flat_map(words).map(|name| Declaration {
                name: name.to_owned(),
                kind: DeclarationKind::Constant,
                code: cut
                    .replace('…', &format!(" … {name} … "))
                    .trim_end_matches(';')
                    .to_owned(),
                help: String::new(),
            });
            self.found.extend(constants);
        }
        cut
    }

    fn declare(&mut self, code: &str, help: &str) {
        let code = code.trim_start_matches("static inline ");
        let code = code.trim_end_matches([';', ' ']).trim_end_matches(" {…}");
        let (kind, names) = declared_by(code);
        for name in names {
            let mut declaration = Declaration {
                name: name.to_owned(),
                kind,
                code: code.to_owned(),
                help: help.to_owned(),
            };
            let value = code.strip_prefix(&format!("#define {name} "));
            let aliased = |known: &&Declaration| {
                known.kind == DeclarationKind::Function && value == Some(&known.name)
            };
            if let Some(function) = self.found.iter().find(aliased) {
                declaration = Declaration {
                    name: declaration.name,
                    ..function.clone()
                };
            }
            self.found.retain(|earlier| earlier.name != name);
            self.found.push(declaration);
        }
    }
}

/// The first word after each `#directive` in a text.
fn arguments<'a>(directive: &str, text: &'a str) -> impl Iterator<Item = &'a str> {
    text.lines().filter_map(move |line| {
        let line = line.trim_start().strip_prefix('#')?.trim_start();
        let mut words = line
            .strip_prefix(directive)?
            .split([' ', '\t', '<', '>', '"']);
        words.find(|word| !word.is_empty())
    })
}

/// Each comment, directive, declaration and blank line as one line.
fn items(header: &str) -> Vec<String> {
    let mut items: Vec<String> = Vec::new();
    for line in header.lines() {
        match items.last_mut() {
            Some(item) if line.starts_with([' ', '}']) => *item += &format!(" {}", line.trim()),
            _ => items.push(line.to_owned()),
        }
    }
    items
}

fn declared_by(code: &str) -> (DeclarationKind, Vec<&str>) {
    use DeclarationKind::{Constant, Function, Type};
    let last_word = |text| words(text).next_back();
    if let Some(definition) = code.strip_prefix("#define ") {
        // An include guard has no value.
        let name = words(definition).next().filter(|name| *name != definition);
        let takes_arguments = name.is_some_and(|name| definition[name.len()..].starts_with('('));
        let kind = if takes_arguments { Function } else { Constant };
        return (kind, Vec::from_iter(name));
    }
    let kind = match words(code).next() {
        _ if code.starts_with('#') => return (Constant, Vec::new()),
        Some("typedef" | "struct" | "enum") => Type,
        _ if code.ends_with(')') => Function,
        _ => Constant,
    };
    let name_before = |mark: &str| Some(vec![last_word(code.split_once(mark)?.0)?]);
    let names = match kind {
        Function => name_before("("),
        _ if code.starts_with("struct") => name_before("{"),
        _ if code.ends_with(')') => name_before(")(").or_else(|| name_before("(")),
        _ => name_before("["),
    };
    let names = names.unwrap_or_else(|| code.split(',').filter_map(last_word).collect());
    (kind, names)
}

fn words(text: &str) -> impl DoubleEndedIterator<Item = &str> {
    let parts = text.split(|c: char| !c.is_ascii_alphanumeric() && c != '_');
    parts.filter(|word| !word.is_empty())
}
