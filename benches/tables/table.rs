//! Markdown tables, printed row by row as the figures come.

use crate::Measured;

pub type Cells = Measured<Vec<String>>;

pub struct Table {
    /// Whether every row so far could be measured.
    pub complete: bool,
}

impl Table {
    pub fn new(headings: &[&str]) -> Self {
        println!("\n| {} |", headings.join(" | "));
        println!("|{}", "---|".repeat(headings.len()));
        Self { complete: true }
    }

    /// Leaves out a row whose name lacks the text in `ONLY`.
    pub fn row(&mut self, name: &str, measure: impl FnOnce() -> Cells) {
        if !name.contains(&std::env::var("ONLY").unwrap_or_default()) {
            return;
        }
        let cells = measure().unwrap_or_else(|why| {
            eprintln!("{name}: {why}");
            self.complete = false;
            vec!["not measured".to_owned()]
        });
        println!("| {name} | {} |", cells.join(" | "));
    }
}

pub fn verdict(is_met: bool) -> String {
    if is_met { "met" } else { "**missed**" }.to_owned()
}

/// To two or three digits.
pub fn figure(value: f64) -> String {
    let decimals = usize::from(value < 10.0) + usize::from(value < 1.0);
    format!("{value:.decimals$}")
}

pub fn duration(seconds: f64) -> String {
    match seconds {
        1.0.. => format!("{} s", figure(seconds)),
        0.001.. => format!("{} ms", figure(seconds * 1e3)),
        _ => format!("{} µs", figure(seconds * 1e6)),
    }
}

pub fn size(mebibytes: f64) -> String {
    format!("{} MiB", figure(mebibytes))
}
