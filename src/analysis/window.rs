//! The stretch of modelled time that the timeline shows.

use crate::trace::Time;

/// About ten cycles of a core: there is nothing finer to see.
const NARROWEST: u64 = Time::from_nanos(20).0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Window {
    pub start: Time,
    /// Never zero.
    span: u64,
}

impl Window {
    /// From zero to a little past `end`, so that a wait which never ends can be seen.
    pub fn whole(end: Time) -> Self {
        Window {
            start: Time::ZERO,
            span: end.0.saturating_add(end.0 / 25).max(NARROWEST),
        }
    }

    pub fn end(self) -> Time {
        self.start + Time(self.span)
    }

    /// 0 at the left edge and 1 at the right.
    pub fn fraction_of(self, time: Time) -> f64 {
        (time.0 as f64 - self.start.0 as f64) / self.span as f64
    }

    pub fn time_at(self, fraction: f64) -> Time {
        Time((self.start.0 as f64 + fraction * self.span as f64) as u64)
    }

    /// Magnifies by `factor`, keeping the time at the fraction `anchor` where it is.
    pub fn zoomed(self, factor: f64, anchor: f64, whole: Window) -> Self {
        let span = ((self.span as f64 / factor) as u64).max(NARROWEST);
        let start = self.time_at(anchor) - Time((anchor * span as f64) as u64);
        Window { start, span }.within(whole)
    }

    /// Moves on by a fraction of its width.
    pub fn panned(self, fraction: f64, whole: Window) -> Self {
        let start = self.time_at(fraction);
        Window { start, ..self }.within(whole)
    }

    /// Moves only if `time` is out of sight.
    pub fn showing(self, time: Time, whole: Window) -> Self {
        match self.fraction_of(time) {
            0.0..=1.0 => self.within(whole),
            fraction => self.panned(fraction - 0.3, whole),
        }
    }

    pub fn within(self, whole: Window) -> Self {
        let span = self.span.min(whole.span);
        let start = self.start.min(Time(whole.span - span));
        Window { start, span }
    }

    /// At most `most` round times for the axis, with labels just precise enough to differ.
    pub fn ticks(self, most: u64) -> Vec<(Time, String)> {
        let least = self.span / most.max(1) + 1;
        let decade = 10u64.pow(least.ilog10());
        let mut steps = [1, 2, 5, 10].map(|n| decade.saturating_mul(n)).into_iter();
        let step = steps.find(|&step| step >= least).unwrap_or(least);
        let (exponent, unit) = match self.end().0.ilog10() {
            ..6 => (3u32, "ns"),
            6..9 => (6, "µs"),
            9..12 => (9, "ms"),
            _ => (12, "s"),
        };
        let decimals = exponent.saturating_sub(step.ilog10()) as usize;
        let tick = |index: u64| {
            let value = (index * step) as f64 / 10u64.pow(exponent) as f64;
            (Time(index * step), format!("{value:.decimals$} {unit}"))
        };
        let indexes = self.start.0.div_ceil(step)..=(self.end().0 - 1) / step;
        indexes.map(tick).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn whole() -> Window {
        Window::whole(Time::from_nanos(100_000))
    }

    #[test]
    fn zooming_keeps_the_time_under_the_pointer() {
        let closer = whole().zoomed(8.0, 0.25, whole());
        assert_eq!(closer.time_at(0.25), whole().time_at(0.25));
        assert_eq!(closer.zoomed(0.01, 0.9, whole()), whole());
    }

    #[test]
    fn panning_stops_at_both_ends() {
        let closer = whole().zoomed(8.0, 0.5, whole());
        assert_eq!(closer.panned(-99.0, whole()).start, Time::ZERO);
        assert_eq!(closer.panned(99.0, whole()).end(), whole().end());
    }

    #[test]
    fn ticks_are_round_and_differ() {
        let labels = |window: Window| -> Vec<_> {
            window.ticks(3).into_iter().map(|(_, text)| text).collect()
        };
        assert_eq!(labels(whole()), ["0 µs", "50 µs", "100 µs"]);
        let closer = whole().zoomed(1000.0, 0.5, whole());
        assert_eq!(labels(closer), ["51.95 µs", "52.00 µs", "52.05 µs"]);
    }
}
