//! Splits text into preprocessing tokens.

use std::ops::Range;

use super::token::{Token, TokenKind};
use crate::c::diagnostic::{Result, fail};
use crate::c::limits;
use crate::c::source::Span;

pub fn tokenize(source: &str, file: u16) -> Result<Vec<Token>> {
    let (text, joints) = splice_lines(source);
    let removed_by = |count: usize| count.checked_sub(1).map_or(0, |last| joints[last].removed);
    let span = |start: usize, end: usize| Span {
        file,
        start: (start + removed_by(joints.partition_point(|joint| joint.at <= start))) as u32,
        end: (end + removed_by(joints.partition_point(|joint| joint.at < end))) as u32,
    };
    let mut tokens = Vec::new();
    let (mut at, mut starts_line, mut follows_space) = (0, true, false);
    while at < text.len() {
        let rest = &text[at..];
        let blank = match rest.as_bytes() {
            [b'\n', ..] => {
                starts_line = true;
                1
            }
            [b' ' | b'\t' | 0 | 0x0b | 0x0c | 0x1a, ..] => 1,
            [b'/', b'/', ..] => rest.find('\n').unwrap_or(rest.len()),
            [b'/', b'*', ..] => match rest[2..].find("*/") {
                Some(length) => length + 4,
                None => fail!(span(at, at + 2), "this comment is never closed with `*/`"),
            },
            _ => 0,
        };
        if blank > 0 {
            at += blank;
            follows_space = true;
            continue;
        }
        let (kind, length) = first_token(rest);
        let token = Token::new(kind, &rest[..length], span(at, at + length));
        if tokens.len() == limits::TOKENS {
            fail!(
                token.span,
                "this file has more than the limit of {} tokens",
                limits::TOKENS
            );
        }
        tokens.push(Token {
            starts_line,
            follows_space,
            ..token
        });
        (at, starts_line, follows_space) = (at + length, false, false);
    }
    Ok(tokens)
}

/// Each backslash that ends a line, up to the next line. As in gcc, blanks may stand between.
pub fn continuations(source: &str) -> impl Iterator<Item = Range<usize>> {
    source.match_indices('\\').filter_map(|(start, _)| {
        let after = source[start + 1..].trim_start_matches([' ', '\t']);
        Some(start..source.len() - after.strip_prefix('\n')?.len())
    })
}

/// Where two lines were joined.
struct Joint {
    at: usize,
    /// The bytes of the source that are missing up to here.
    removed: usize,
}

fn splice_lines(source: &str) -> (String, Vec<Joint>) {
    let mut text = String::with_capacity(source.len());
    let (mut joints, mut from) = (Vec::new(), 0);
    for gap in continuations(source) {
        text.push_str(&source[from..gap.start]);
        from = gap.end;
        joints.push(Joint {
            at: text.len(),
            removed: from - text.len(),
        });
    }
    text.push_str(&source[from..]);
    (text, joints)
}

/// The kind and length of the token that `text` starts with.
pub fn first_token(text: &str) -> (TokenKind, usize) {
    let bytes = text.as_bytes();
    match bytes {
        [b'"' | b'\'', ..] => quoted(bytes, 0),
        [b'L' | b'u' | b'U', b'"' | b'\'', ..] => quoted(bytes, 1),
        [b'u', b'8', b'"', ..] => quoted(bytes, 2),
        [b'0'..=b'9', ..] | [b'.', b'0'..=b'9', ..] => {
            let continues = |pair: &[u8]| {
                matches!(
                    pair,
                    [b'e' | b'E' | b'p' | b'P', b'+' | b'-'] | [_, b'.' | b'_']
                ) || pair[1].is_ascii_alphanumeric()
            };
            (
                TokenKind::Number,
                1 + bytes.windows(2).take_while(|pair| continues(pair)).count(),
            )
        }
        [b'.', b'.', b'.', ..] | [b'<', b'<', b'=', ..] | [b'>', b'>', b'=', ..] => {
            (TokenKind::Punctuator, 3)
        }
        [b'-', b'>', ..] => (TokenKind::Punctuator, 2),
        [first, b'=', ..] if b"<>=!+-*/%&|^".contains(first) => (TokenKind::Punctuator, 2),
        [first, second, ..] if first == second && b"+-<>&|#".contains(first) => {
            (TokenKind::Punctuator, 2)
        }
        [first, ..] if b"[](){}.&*+-~!/%<>^|?:;=,#".contains(first) => (TokenKind::Punctuator, 1),
        _ => match text.find(|c| !is_word_character(c)).unwrap_or(text.len()) {
            0 => (TokenKind::Stray, text.ceil_char_boundary(1)),
            length => (TokenKind::Word, length),
        },
    }
}

pub fn is_word_character(character: char) -> bool {
    character.is_alphanumeric() || character == '_' || character == '$'
}

fn quoted(bytes: &[u8], opening: usize) -> (TokenKind, usize) {
    let quote = bytes[opening];
    let mut at = opening + 1;
    while at < bytes.len() && bytes[at] != b'\n' {
        if bytes[at] == quote {
            return (
                if quote == b'"' {
                    TokenKind::String
                } else {
                    TokenKind::Character
                },
                at + 1,
            );
        }
        at += if bytes[at] == b'\\' { 2 } else { 1 };
    }
    (TokenKind::Stray, at.min(bytes.len()))
}
