//! The constants that a program defines, and giving them other values.

use itertools::Itertools;

use crate::c::SourceFile;

/// Each macro that stands for a value, with that value as it is written.
pub(super) fn macros_of(files: &[SourceFile]) -> Vec<(&str, &str)> {
    let lines = files.iter().flat_map(|file| file.text.split(['\n', '\r']));
    let found = lines
        .filter_map(definition)
        .map(|(name, rest)| (name, value_and_comment(rest).0.trim()));
    let valued = found.filter(|(_, value)| !value.is_empty());
    valued.unique_by(|(name, _)| *name).collect()
}

/// Rewrites each `#define` of `name`, since it would override a `-D`. Lines keep their numbers.
/// Says whether there was one.
pub(super) fn redefine(text: &mut String, name: &str, value: &str) -> bool {
    let (mut found, mut is_continued) = (false, false);
    let plain = text.replace("\r\n", "\n").replace('\r', "\n");
    let rewritten = plain.split('\n').map(|line| {
        let (start, old) = match definition(line) {
            _ if is_continued => (String::new(), line),
            Some((defined, rest)) if defined == name => (format!("#define {name} {value} "), rest),
            _ => return line.to_owned(),
        };
        let (old, comment) = value_and_comment(old);
        (found, is_continued) = (true, old.ends_with('\\'));
        start + comment
    });
    *text = rewritten.collect::<Vec<_>>().join("\n");
    found
}

/// The name that a line defines and the rest of the line, unless the macro takes parameters.
fn definition(line: &str) -> Option<(&str, &str)> {
    let directive = line
        .trim_start_matches('\u{feff}')
        .trim_start()
        .strip_prefix('#')?;
    let line = directive.trim_start().strip_prefix("define")?;
    let line = line.strip_prefix([' ', '\t'])?.trim_start();
    let (name, rest) = line.split_at(line.find(|c| !is_in_name(c)).unwrap_or(line.len()));
    (!name.is_empty() && !rest.starts_with('(')).then_some((name, rest))
}

fn value_and_comment(rest: &str) -> (&str, &str) {
    let mut in_string = false;
    let starts_comment = |&(at, character): &(usize, char)| {
        in_string ^= character == '"' && !rest[..at].ends_with(['\\', '\'']);
        !in_string && (rest[at..].starts_with("/*") || rest[at..].starts_with("//"))
    };
    let comment = rest.char_indices().find(starts_comment);
    rest.split_at(comment.map_or(rest.len(), |(at, _)| at))
}

pub(super) fn is_in_name(character: char) -> bool {
    character.is_alphanumeric() || character == '_'
}
