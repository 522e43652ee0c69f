//! Text for the cells of a CSV file, which a spreadsheet must not take for a formula.

/// Puts an apostrophe before whatever could start a formula. Quoting is left to the CSV writer.
///
/// Some spreadsheets split at semicolons, tabs or line ends whatever the quotes say, so what
/// follows one of those counts as the start of a cell too.
pub fn text_cell(text: &str) -> String {
    let mut cell = String::with_capacity(text.len());
    let mut at_start = true;
    for character in text.chars() {
        if at_start && "=+-@＝＋－＠".contains(character) {
            cell.push('\'');
        }
        cell.push(character);
        let is_skipped = character.is_whitespace() || character.is_control() || character == '"';
        at_start = ";\t\r\n".contains(character) || (at_start && is_skipped);
    }
    cell
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_cell_starts_a_formula() {
        for (text, cell) in [
            ("=1+1", "'=1+1"),
            (" \t@SUM(A1)", " \t'@SUM(A1)"),
            ("-2", "'-2"),
            ("ann;=A1", "ann;'=A1"),
            ("ann\n\"+A1", "ann\n\"'+A1"),
        ] {
            assert_eq!(text_cell(text), cell);
        }
    }

    #[test]
    fn other_text_stays_as_it_is() {
        for text in ["", "ring-2.c", "n = 4, é", "ann@example.org"] {
            assert_eq!(text_cell(text), text);
        }
    }
}
