//! A lane's blocks as the outline of one path. Zooming redraws thousands, so it is kept short.

use std::fmt::Write;

use itertools::Itertools;

/// A bar this narrow is joined to one that it touches.
const SLIVER: i32 = 3;

/// `spans` are each bar's left and right, in order.
pub fn outline(spans: impl Iterator<Item = (f64, f64)>, top: f64, height: f64) -> String {
    // Whole pixels are sharper, and far quicker to write and to parse than fractions.
    let pixels = spans.map(|(left, right)| (left as i32, (right as i32).max(left as i32 + 1)));
    let joined = pixels.coalesce(|a, b| match b.0 <= a.1 && b.1 - b.0 <= SLIVER {
        true => Ok((a.0, a.1.max(b.1))),
        false => Err((a, b)),
    });
    let (down, up) = (format!(" {top:.1}v{height:.1}H"), format!("v-{height:.1}z"));
    let mut outline = String::new();
    for (left, right) in joined {
        let _ = write!(outline, "M{left}{down}{right}{up}");
    }
    outline
}
