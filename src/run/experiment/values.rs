//! A list of values as one would write it on a board: `1, 2, 4, ..., 64K`.

use itertools::Itertools;

const MOST_VALUES: usize = 128;
const UNITS: [(&str, i64); 3] = [("G", 1 << 30), ("M", 1 << 20), ("K", 1 << 10)];

/// With `keeps_commas`, only spaces part the values.
pub(super) fn parse(text: &str, keeps_commas: bool) -> Result<Vec<String>, String> {
    let text = text
        .replace("...", "…")
        .replace("..", "…")
        .replace('…', " … ");
    let words = text.split(|c: char| c.is_whitespace() || (c == ',' && !keeps_commas));
    let mut words = words
        .map(|word| word.trim_matches(','))
        .filter(|word| !word.is_empty());
    let mut values = Vec::new();
    while let Some(word) = words.next() {
        if word == "…" {
            let more = continuation(&values, words.next().and_then(whole))?;
            values.extend(more.iter().map(i64::to_string));
        } else {
            values.push(spelt_out(word));
        }
        if values.len() > MOST_VALUES {
            return Err(format!(
                "That is more than {MOST_VALUES} values. Take longer steps, or double as in `1, 2, 4, ..., 1M`."
            ));
        }
    }
    match values.is_empty() {
        true => Err("Give the values to try, as in `1, 2, 4, ..., 64`.".to_owned()),
        false => Ok(values.into_iter().unique().collect()),
    }
}

/// `4K` as `4096`. Any other word stays as it is.
pub(super) fn spelt_out(word: &str) -> String {
    let has_unit = word.ends_with(char::is_alphabetic);
    (whole(word).filter(|_| has_unit)).map_or_else(|| word.to_owned(), |number| number.to_string())
}

/// `4096` as `4K`.
pub(super) fn abridged(word: &str) -> String {
    let short = word.parse::<i64>().ok().and_then(|number| {
        let (unit, size) = UNITS
            .iter()
            .find(|(_, size)| number != 0 && number % size == 0)?;
        Some(format!("{}{unit}", number / size))
    });
    short.unwrap_or_else(|| word.to_owned())
}

fn whole(word: &str) -> Option<i64> {
    let word = word.to_ascii_uppercase();
    let mut units = UNITS.iter();
    let split = units.find_map(|(unit, size)| Some((word.strip_suffix(unit)?, *size)));
    let (digits, size) = split.unwrap_or((&word, 1));
    digits.parse::<i64>().ok()?.checked_mul(size)
}

/// Goes on by the ratio of the last three values, else by the step of the last two, else by 1.
fn continuation(before: &[String], last: Option<i64>) -> Result<Vec<i64>, String> {
    let known = before
        .iter()
        .rev()
        .map_while(|word| whole(word).map(i128::from));
    let known: Vec<i128> = known.take(3).collect();
    let (ratio, step) = match known[..] {
        [c, b, a] if a > 0 && b > a && b % a == 0 && c == b * (b / a) => (b / a, 0),
        [c, b, a] if c - b != b - a => {
            return Err(format!(
                "`{a}, {b}, {c}` has no one step or ratio for `...` to go on with."
            ));
        }
        [c, b, ..] => (1, c - b),
        _ => (1, 1),
    };
    match (known.first(), last) {
        (Some(&from), Some(last)) if from < last.into() && (ratio > 1 || step > 0) => {
            let terms = std::iter::successors(Some(from), |term| {
                term.checked_mul(ratio)?.checked_add(step)
            });
            let between = terms.skip(1).take_while(|&term| term < last.into());
            let between = between.take(MOST_VALUES).map(|term| term as i64);
            Ok(between.chain([last]).collect())
        }
        _ => Err("`...` stands between rising whole numbers, as in `2, 4, ..., 48`.".to_owned()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn listed(text: &str) -> String {
        parse(text, false).map_or_else(|problem| problem, |values| values.join(" "))
    }

    #[test]
    fn dots_go_on_by_the_step_or_the_ratio() {
        assert_eq!(listed("2..5"), "2 3 4 5");
        assert_eq!(listed("2, 4, ..., 9"), "2 4 6 8 9");
        assert_eq!(
            listed("256 512 1k … 4K, 5000"),
            "256 512 1024 2048 4096 5000"
        );
        assert_eq!(listed("0.5, flat, 007, flat"), "0.5 flat 007");
        assert_eq!(parse("0,1, 0,47", true).unwrap(), ["0,1", "0,47"]);
    }

    #[test]
    fn a_bad_list_says_why() {
        for (text, words) in [
            (" , ", "Give the values"),
            ("1, 2, ..., 9000000000G", "rising whole numbers"),
            ("1, 2, ..., 1G", "more than 128"),
            ("1, 2, 5, ..., 64", "no one step"),
            ("8, 4, ..., 16", "rising"),
            ("... 4", "rising"),
            ("a ...", "rising"),
        ] {
            assert!(listed(text).contains(words), "{text}: {}", listed(text));
        }
    }
}
