//! Prints the tables of `docs/performance.md`, for `make bench` and `make bench-wide`.
//!
//! It measures what users get: the command line that `UNDERPASS` names, and the site in `dist/`.
//! It links with neither, so plain `rustc` builds it in a moment.

mod command_line;
mod page;
mod peers;
mod program;
mod table;
mod targets;
mod tools;
mod wide;

/// A figure, or why there is none. One failure leaves the rest of a table standing.
type Measured<T = f64> = Result<T, String>;

fn main() {
    let complete = match std::env::args().nth(1).as_deref() {
        Some("bench-wide") => {
            let page = &mut page::Page::open();
            wide::print(page) & tools::print(page)
        }
        _ => targets::print(),
    };
    let _ = std::fs::remove_dir_all(program::scratch());
    std::process::exit(i32::from(!complete));
}

/// The best of three, which is the least disturbed by the rest of the machine.
fn best(mut measure: impl FnMut() -> Measured) -> Measured {
    (0..3).try_fold(f64::INFINITY, |best, _| Ok(best.min(measure()?)))
}
