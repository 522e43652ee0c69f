//! The numbers in a program's output, each known by the words around it.

use std::fmt;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

/// Further places are not offered. The last number printed always is.
const MOST_PLACES: usize = 32;
const MOST_IN_A_LINE: usize = 16;
/// Of a longer stretch of words, only the ends count.
const MOST_CHARACTERS: usize = 40;

/// Where a number stands, whatever its value: a line with its numbers cut out, and which of them.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Place {
    words: Vec<String>,
    index: usize,
}

impl Place {
    /// That of the first number in a line such as this.
    pub fn first_in(line: &str) -> Self {
        Place {
            words: split(line).0,
            index: 0,
        }
    }
}

/// As in `… B one way: # us`.
impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (before, after) = self.words.split_at((self.index + 1).min(self.words.len()));
        let line = format!("{}#{}", before.join("…"), after.join("…"));
        f.write_str(line.trim())
    }
}

/// All the numbers that a run printed in one place.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Tally {
    pub count: u32,
    pub sum: f64,
    pub least: f64,
    pub greatest: f64,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Printed {
    pub places: Vec<(Place, Tally)>,
    pub last: Option<f64>,
}

impl Printed {
    pub fn read(output: &str) -> Self {
        let mut printed = Printed::default();
        for line in output.lines() {
            let (mut words, numbers) = split(line);
            printed.last = numbers.last().copied().or(printed.last);
            words.truncate(MOST_IN_A_LINE + 1);
            for (index, &number) in numbers.iter().enumerate().take(MOST_IN_A_LINE) {
                printed.add(&words, index, number);
            }
        }
        printed
    }

    fn add(&mut self, words: &[String], index: usize, number: f64) {
        let is_here = |place: &Place| place.index == index && place.words == words;
        if let Some((_, tally)) = self.places.iter_mut().find(|(place, _)| is_here(place)) {
            tally.count += 1;
            tally.sum += number;
            (tally.least, tally.greatest) = (tally.least.min(number), tally.greatest.max(number));
        } else if self.places.len() < MOST_PLACES {
            let tally = Tally {
                count: 1,
                sum: number,
                least: number,
                greatest: number,
            };
            let words = words.to_vec();
            self.places.push((Place { words, index }, tally));
        }
    }
}

/// A line's numbers, and the words before, between and after them.
fn split(line: &str) -> (Vec<String>, Vec<f64>) {
    let (mut words, mut numbers) = (Vec::new(), Vec::new());
    let (mut start, mut at) = (0, 0);
    while let Some(character) = line[at..].chars().next() {
        // The 3 of `core3` is part of a name, and the dash of `1-2` is no sign.
        let is_glued = line[..at].ends_with(|c: char| c.is_alphanumeric() || c == '_');
        let length = if is_glued {
            0
        } else {
            number_length(&line[at..])
        };
        if let Ok(number) = line[at..at + length].parse() {
            words.push(tidied(&line[start..at]));
            numbers.push(number);
            start = at + length;
        }
        at += length.max(character.len_utf8());
    }
    words.push(tidied(&line[start..]));
    (words, numbers)
}

/// Of a decimal number at the start of `text`, or of what `printf` writes for one that is none.
fn number_length(text: &str) -> usize {
    let digits_from = |at: usize| at + text[at..].bytes().take_while(u8::is_ascii_digit).count();
    let sign = usize::from(text.starts_with('-'));
    let no_number = ["nan", "inf"]
        .iter()
        .find_map(|word| text[sign..].strip_prefix(word));
    if no_number.is_some_and(|rest| !rest.starts_with(char::is_alphanumeric)) {
        return sign + 3;
    }
    let mut end = digits_from(sign);
    if end == sign {
        return 0;
    }
    for leads in [&["."][..], &["e+", "e-", "E+", "E-"]] {
        let lead = leads.iter().find(|lead| text[end..].starts_with(**lead));
        let from = end + lead.map_or(0, |lead| lead.len());
        if digits_from(from) > from {
            end = digits_from(from);
        }
    }
    end
}

/// Padding changes with the width of a number, so one space stands on each side whatever there was.
fn tidied(words: &str) -> String {
    let words: Vec<char> = words.split_whitespace().join(" ").chars().collect();
    let kept: String = match words.len().checked_sub(MOST_CHARACTERS) {
        Some(cut @ 1..) => {
            let (head, tail) = words.split_at(MOST_CHARACTERS / 2);
            head.iter().chain(&['…']).chain(&tail[cut..]).collect()
        }
        _ => words.into_iter().collect(),
    };
    let is_tight = kept.is_empty() || kept.starts_with([':', ',', ';', '.', '%', ')']);
    format!("{}{kept} ", if is_tight { "" } else { " " })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_told_from_names_and_dashes() {
        let line = "core3: 1-2, -4.5 at 1.5e-06s, 7. é8 info -nan";
        let numbers = split(line).1;
        assert_eq!(numbers[..5], [1.0, 2.0, -4.5, 1.5e-6, 7.0]);
        assert!(numbers.len() == 6 && numbers[5].is_nan());
    }

    #[test]
    fn padding_does_not_change_a_place() {
        let printed = Printed::read("   8 B: 1.0 us\r\n1024 B:12.0 us\n");
        let (place, tally) = &printed.places[1];
        assert_eq!(printed.places.len(), 2);
        assert_eq!(place.to_string(), "… B: # us");
        assert_eq!((tally.count, tally.sum, tally.least), (2, 13.0, 1.0));
    }
}
