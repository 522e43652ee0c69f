//! The preprocessor: from a file to the tokens of its translation unit.

mod condition;
mod directive;
mod expand;
mod headers;
mod include;
mod lexer;
mod pragma;
mod token;

use std::collections::{HashMap, HashSet};
use std::rc::Rc;

pub use headers::{header_declaring, include_hint};
pub use token::{Name, Token, TokenKind};

use super::Environment;
use super::diagnostic::{Result, fail};
use super::limits;
use super::source::{Sources, Span};
use directive::Conditional;
use expand::{Macro, Pending};

const PREDEFINED: &str = "\
#define __STDC__ 1
#define __STDC_VERSION__ 201112L
#define __STDC_HOSTED__ 1
#define __STDC_NO_ATOMICS__ 1
#define __STDC_NO_COMPLEX__ 1
#define __STDC_NO_THREADS__ 1
#define __LP64__ 1
#define __CHAR_BIT__ 8
#define __SIZEOF_INT__ 4
#define __SIZEOF_LONG__ 8
#define __SIZEOF_POINTER__ 8
#define __ORDER_LITTLE_ENDIAN__ 1234
#define __ORDER_BIG_ENDIAN__ 4321
#define __BYTE_ORDER__ __ORDER_LITTLE_ENDIAN__
#define __linux__ 1
#define __unix__ 1
#define __UNDERPASS__ 1
#define __DATE__ \"Jan  1 1970\"
#define __TIME__ \"00:00:00\"
#define __extension__
#define __builtin_expect(value, expected) ((void)(expected), (long)(value))
#define __builtin_offsetof(type, member) ((unsigned long)&((type *)0)->member)
#define __builtin_prefetch(...) ((void)0)
#define __sync_synchronize() ((void)0)
#define _Pragma(text)
int __builtin_popcount(unsigned), __builtin_clz(unsigned), __builtin_ctz(unsigned);
int __builtin_popcountl(unsigned long), __builtin_clzl(unsigned long), __builtin_ctzl(unsigned long);
#define __builtin_popcountll __builtin_popcountl
#define __builtin_clzll __builtin_clzl
#define __builtin_ctzll __builtin_ctzl
";

/// The text that is read before each unit.
pub fn prelude(defines: &[(String, String)]) -> String {
    let lines = defines
        .iter()
        .map(|(name, value)| format!("#define {name} {value}\n"));
    std::iter::once(PREDEFINED.to_owned())
        .chain(lines)
        .collect()
}

/// The tokens of the file `unit`, closed by a [`TokenKind::End`].
pub fn preprocess(
    sources: &mut Sources,
    env: &dyn Environment,
    prelude: u16,
    unit: u16,
) -> Result<Vec<Token>> {
    let mut preprocessor = Preprocessor {
        sources,
        env,
        open_files: Vec::new(),
        lexed: HashMap::new(),
        found: HashMap::new(),
        included_once: HashSet::new(),
        macros: HashMap::new(),
        pending: Vec::new(),
        nesting: 0,
        tokens_made: 0,
        text_made: 0,
        counter: 0,
        packing: None,
        outer_packings: Vec::new(),
    };
    let start = Span {
        file: unit,
        start: 0,
        end: 0,
    };
    preprocessor.open(unit, start)?;
    preprocessor.open(prelude, start)?;
    let mut tokens = Vec::new();
    while let Some(token) = preprocessor.next_expanded()? {
        let packing = preprocessor.packing_for(&token)?;
        tokens.push(token);
        tokens.extend(packing);
    }
    let end = tokens.last().map_or(start, |last| last.span.after());
    tokens.push(Token::new(TokenKind::End, "", end));
    Ok(tokens)
}

struct OpenFile {
    tokens: Rc<[Token]>,
    position: usize,
    conditionals: Vec<Conditional>,
    /// What `#line` adds to `__LINE__`.
    line_shift: i64,
}

struct Preprocessor<'a> {
    sources: &'a mut Sources,
    env: &'a dyn Environment,
    open_files: Vec<OpenFile>,
    lexed: HashMap<u16, Rc<[Token]>>,
    /// The file for each includer, name and whether it was in quotes.
    found: HashMap<(u16, String, bool), u16>,
    included_once: HashSet<u16>,
    macros: HashMap<Name, Rc<Macro>>,
    /// What comes before the rest of the file, last first.
    pending: Vec<Pending>,
    nesting: u32,
    tokens_made: usize,
    text_made: usize,
    counter: u32,
    /// The largest alignment of a member, under `#pragma pack`.
    packing: Option<u8>,
    outer_packings: Vec<Option<u8>>,
}

impl Preprocessor<'_> {
    fn open(&mut self, file: u16, at: Span) -> Result<()> {
        if self.open_files.len() > limits::INCLUDE_DEPTH {
            fail!(
                at,
                "includes are nested deeper than the limit of {}; does a header include itself?",
                limits::INCLUDE_DEPTH
            );
        }
        let tokens = match self.lexed.get(&file) {
            Some(tokens) => tokens.clone(),
            None => self.lex(file)?,
        };
        self.lexed.insert(file, tokens.clone());
        self.count_tokens(&tokens, at)?;
        self.open_files.push(OpenFile {
            tokens,
            position: 0,
            conditionals: Vec::new(),
            line_shift: 0,
        });
        Ok(())
    }

    fn lex(&mut self, file: u16) -> Result<Rc<[Token]>> {
        let text = &self.sources.files[usize::from(file)].text;
        let tokens = lexer::tokenize(text, file)?;
        let spaced = lexer::continuations(text).find(|gap| gap.len() > 2);
        if let Some(gap) = spaced {
            let start = gap.start as u32;
            let end = start + 1;
            let warning =
                "there are blanks after this `\\`; it still joins the next line to this one";
            self.sources
                .warn(Span { file, start, end }, warning.to_owned());
        }
        Ok(tokens.into())
    }

    /// A long token counts as several, since every later pass pays for its length.
    fn count_tokens(&mut self, tokens: &[Token], at: Span) -> Result<()> {
        self.tokens_made += tokens
            .iter()
            .map(|token| 1 + token.text.len() / 32)
            .sum::<usize>()
            .max(1);
        if self.tokens_made > limits::TOKENS {
            fail!(
                at,
                "macros and includes make more than the limit of {} tokens",
                limits::TOKENS
            );
        }
        Ok(())
    }

    /// The next token of the open files that no conditional skips, obeying directives on the way.
    fn next_from_file(&mut self) -> Result<Option<Token>> {
        while let Some(file) = self.open_files.last_mut() {
            let Some(token) = file.tokens.get(file.position) else {
                if let Some(open) = file.conditionals.last() {
                    fail!(open.span, "this condition is never closed with `#endif`");
                }
                self.open_files.pop();
                continue;
            };
            file.position += 1;
            if token.starts_line && token.is("#") {
                let (tokens, start) = (file.tokens.clone(), file.position);
                file.position += tokens[start..]
                    .iter()
                    .take_while(|token| !token.starts_line)
                    .count();
                let line = &tokens[start..file.position];
                self.directive(line)?;
            } else if file.is_active() {
                return Ok(Some(token.clone()));
            }
        }
        Ok(None)
    }
}
