//! `getopt` and `getopt_long` as glibc has them: options may follow other arguments, which are
//! moved to the end.

use super::Call;
use crate::c::vm::{Host, Pointer, Stream, Trap};

/// What is remembered between calls.
#[derive(Clone, Default)]
pub struct Progress {
    /// How far the search has come in a group of options such as `-abc`.
    offset: usize,
    /// Where in `argv` the arguments lie that are not options, and have been passed over.
    operands: Vec<i32>,
}

struct Parser<'a, H> {
    call: &'a Call<'a, H>,
    count: i32,
    options: Vec<u8>,
}

pub async fn next_option<H: Host>(call: &Call<'_, H>, takes_long: bool) -> Result<i64, Trap> {
    let parser = Parser {
        call,
        count: call.word(0) as i32,
        options: call.string(2).await?,
    };
    call.set_global("optarg", &[0; 8]);
    let mut index = call.int_global("optind").unwrap_or(1).max(1);
    call.change(|state| state.getopt.operands.retain(|&operand| operand < index));
    while index < parser.count {
        let word = parser.argument(index).await?;
        match &call.string_at(word, u64::MAX).await?[..] {
            b"--" => return parser.finish(index + 1).await,
            [b'-', b'-', name @ ..] if takes_long => return parser.long(index, word, name).await,
            text @ [b'-', _, ..] => return parser.short(index, word, text).await,
            _ if parser.options.starts_with(b"+") => break,
            _ => call.change(|state| state.getopt.operands.push(index)),
        }
        index += 1;
    }
    parser.finish(index).await
}

impl<H: Host> Parser<'_, H> {
    fn slot(&self, index: i32) -> Pointer {
        self.call.pointer(1).offset(8 * i64::from(index))
    }

    async fn argument(&self, index: i32) -> Result<Pointer, Trap> {
        self.call.load_word(self.slot(index), 8).await.map(Pointer)
    }

    fn move_to(&self, index: i32, offset: usize) {
        self.call.set_global("optind", &index.to_le_bytes());
        self.call.change(|state| state.getopt.offset = offset);
    }

    fn give_value(&self, value: Pointer, next: i32) {
        self.call.set_global("optarg", &value.0.to_le_bytes());
        self.move_to(next, 0);
    }

    /// Moves the operands before `end` behind the options, and points `optind` at them.
    async fn finish(&self, end: i32) -> Result<i64, Trap> {
        let operands = self
            .call
            .change(|state| std::mem::take(&mut state.getopt.operands));
        if let Some(&first) = operands.first() {
            let options = (first..end).filter(|index| operands.binary_search(index).is_err());
            let mut table = Vec::new();
            for index in options.chain(operands.iter().copied()) {
                table.extend(self.argument(index).await?.0.to_le_bytes());
            }
            self.call.store(self.slot(first), &table).await?;
        }
        self.move_to(end - operands.len() as i32, 0);
        Ok(-1)
    }

    async fn short(&self, index: i32, word: Pointer, text: &[u8]) -> Result<i64, Trap> {
        let offset = self
            .call
            .process
            .library
            .borrow()
            .getopt
            .offset
            .clamp(1, text.len() - 1);
        let (letter, is_last) = (text[offset], offset + 1 == text.len());
        if is_last {
            self.move_to(index + 1, 0)
        } else {
            self.move_to(index, offset + 1)
        }
        let complain = async |problem: &str, lacks_value| {
            let complaint = format!("{problem} -- '{}'", char::from(letter));
            self.complain(&complaint, letter.into(), lacks_value).await
        };
        let position = self
            .options
            .iter()
            .position(|&known| known == letter && letter != b':');
        match position.map(|position| &self.options[position + 1..]) {
            None => return complain("invalid option", false).await,
            Some([b':', ..]) if !is_last => {
                self.give_value(word.offset(offset as i64 + 1), index + 1)
            }
            Some([b':', b':', ..]) => {}
            Some([b':', ..]) if index + 1 < self.count => {
                self.give_value(self.argument(index + 1).await?, index + 2)
            }
            Some([b':', ..]) => return complain("option requires an argument", true).await,
            Some(_) => {}
        }
        Ok(letter.into())
    }

    async fn long(&self, index: i32, word: Pointer, text: &[u8]) -> Result<i64, Trap> {
        const REQUIRED: u64 = 1;
        let call = self.call;
        self.move_to(index + 1, 0);
        let name = text.split(|&byte| byte == b'=').next().unwrap_or_default();
        let shown = String::from_utf8_lossy(name);
        let (number, option) = match self.options_starting(name).await?[..] {
            [only] => only,
            [] => {
                return self
                    .complain(&format!("unrecognized option '--{shown}'"), 0, false)
                    .await;
            }
            _ => {
                return self
                    .complain(&format!("option '--{shown}' is ambiguous"), 0, false)
                    .await;
            }
        };
        let takes_value = call.load_word(option.offset(8), 4).await?;
        let flag = Pointer(call.load_word(option.offset(16), 8).await?);
        let code = call.load_word(option.offset(24), 4).await? as i32;
        match (takes_value, name.len() < text.len()) {
            (0, true) => {
                return self
                    .complain(
                        &format!("option '--{shown}' doesn't allow an argument"),
                        code,
                        false,
                    )
                    .await;
            }
            (_, true) => self.give_value(word.offset(name.len() as i64 + 3), index + 1),
            (REQUIRED, _) if index + 1 < self.count => {
                self.give_value(self.argument(index + 1).await?, index + 2)
            }
            (REQUIRED, _) => {
                return self
                    .complain(
                        &format!("option '--{shown}' requires an argument"),
                        code,
                        true,
                    )
                    .await;
            }
            _ => {}
        }
        if !call.pointer(4).is_null() {
            call.store(call.pointer(4), &number.to_le_bytes()).await?;
        }
        if flag.is_null() {
            return Ok(code.into());
        }
        call.store(flag, &code.to_le_bytes()).await.map(|()| 0)
    }

    /// Each `struct option` whose name starts so, with its number; only one if that is its whole name.
    async fn options_starting(&self, start: &[u8]) -> Result<Vec<(i32, Pointer)>, Trap> {
        const OPTION_BYTES: i64 = 32;
        let mut found = Vec::new();
        for number in 0.. {
            let option = self
                .call
                .pointer(3)
                .offset(OPTION_BYTES * i64::from(number));
            let name = match Pointer(self.call.load_word(option, 8).await?) {
                Pointer::NULL => break,
                name => self.call.string_at(name, u64::MAX).await?,
            };
            if name == start {
                return Ok(vec![(number, option)]);
            }
            found.extend(name.starts_with(start).then_some((number, option)));
        }
        Ok(found)
    }

    async fn complain(&self, complaint: &str, code: i32, lacks_value: bool) -> Result<i64, Trap> {
        let call = self.call;
        call.set_global("optopt", &code.to_le_bytes());
        let is_silent = matches!(self.options[..], [b':', ..] | [b'+', b':', ..]);
        if !is_silent && call.int_global("opterr") != Some(0) {
            let mut message = call.string_at(self.argument(0).await?, 256).await?;
            message.extend(format!(": {complaint}\n").bytes());
            call.host.print(Stream::Err, &message).await;
        }
        Ok(if is_silent && lacks_value { b':' } else { b'?' }.into())
    }
}
