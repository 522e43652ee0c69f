//! Raw bytes as text.

use itertools::Itertools;

const BYTES_A_ROW: usize = 8;

/// Rows of offset, hexadecimal and characters. Repeats of a row are counted, not shown.
pub fn dump(bytes: &[u8]) -> String {
    let rows = bytes.chunks(BYTES_A_ROW).enumerate();
    let runs = rows.dedup_by_with_count(|(_, a), (_, b)| a == b);
    let mut lines = runs.map(|(count, (index, row))| {
        let hex = row.iter().map(|byte| format!("{byte:02x}")).join(" ");
        let shown = |&byte: &u8| {
            if (b' '..=b'~').contains(&byte) {
                char::from(byte)
            } else {
                '·'
            }
        };
        let characters: String = row.iter().map(shown).collect();
        let line = format!("{:>4}  {hex:23}  {characters}", index * BYTES_A_ROW);
        match count {
            1 => line,
            _ => format!(
                "{line}\n      the same up to byte {}",
                (index + count) * BYTES_A_ROW - 1
            ),
        }
    });
    lines.join("\n")
}
