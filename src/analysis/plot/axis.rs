//! From values to places on an axis, and the round values to mark it with.

use thousands::Separable;

/// Beyond this, or closer to zero than its inverse, the arithmetic of an axis would overflow.
const HUGE: f64 = 1e100;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scale {
    Linear,
    Log,
}

impl Scale {
    /// Logarithmic for positive values that span `ratio` or more, and crowd at the low end.
    pub fn suiting(values: impl Iterator<Item = f64>, ratio: f64) -> Self {
        let mut values: Vec<f64> = values.collect();
        values.sort_by(f64::total_cmp);
        match values[..] {
            [low, _, .., high]
                if low > 0.0 && high >= low * ratio && values[values.len() / 2] <= high / 3.0 =>
            {
                Scale::Log
            }
            _ => Scale::Linear,
        }
    }

    pub(super) fn can_show(self, value: f64) -> bool {
        match self {
            Scale::Linear => value.abs() < HUGE,
            Scale::Log => (1.0 / HUGE..HUGE).contains(&value),
        }
    }

    fn apply(self, value: f64) -> f64 {
        match self {
            Scale::Linear => value,
            Scale::Log => value.log10(),
        }
    }
}

pub(super) struct Axis {
    scale: Scale,
    low: f64,
    high: f64,
}

impl Axis {
    /// From the least of the values to the greatest.
    pub fn tight(scale: Scale, values: impl Iterator<Item = f64>) -> Self {
        let shown = values.filter(|&value| scale.can_show(value));
        let ends = shown.map(|value| (value, value));
        let (low, high) = (ends.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))).unwrap_or((1.0, 1.0));
        Axis { scale, low, high }
    }

    /// Widened to round ends, and to zero if it is linear.
    pub fn rounded(mut self) -> Self {
        if self.scale == Scale::Log {
            let rounds = Self::rounds(self.low, self.high * 10.0, &[1.0, 2.0, 5.0]);
            let low = rounds.iter().rfind(|&&round| round <= self.low);
            let high = rounds.iter().find(|&&round| round > self.high);
            (self.low, self.high) = (*low.unwrap_or(&self.low), *high.unwrap_or(&self.high));
        } else {
            (self.low, self.high) = (self.low.min(0.0), self.high.max(0.0));
            if self.high - self.low < 1.0 / HUGE {
                self.high = 1.0;
            }
            let step = self.step();
            self.low = (self.low / step).floor() * step;
            self.high = (self.high / step).ceil() * step;
        }
        self
    }

    /// 0 at the low end and 1 at the high one. Absent for a value that the scale has no place for.
    pub fn fraction(&self, value: f64) -> Option<f64> {
        let [low, high, at] = [self.low, self.high, value].map(|value| self.scale.apply(value));
        let fraction = if high > low {
            (at - low) / (high - low)
        } else {
            0.5
        };
        self.scale.can_show(value).then_some(fraction)
    }

    pub fn ticks(&self) -> Vec<f64> {
        let mut ticks = if self.scale == Scale::Log {
            let is_short = self.high / self.low <= 1000.0;
            let leads: &[f64] = if is_short { &[1.0, 2.0, 5.0] } else { &[1.0] };
            Self::rounds(self.low, self.high, leads)
        } else {
            let step = self.step();
            let first = (self.low / step).floor();
            (0..12).map(|n| (first + f64::from(n)) * step).collect()
        };
        ticks.retain(|&tick| {
            self.fraction(tick)
                .is_some_and(|at| (-1e-9..1.0 + 1e-9).contains(&at))
        });
        ticks
    }

    /// A round step that divides a linear axis into no more than eight.
    fn step(&self) -> f64 {
        let least = ((self.high - self.low) / 8.0).max(1.0 / HUGE);
        let mut steps = Self::rounds(least, least * 10.0, &[1.0, 2.0, 5.0]).into_iter();
        steps.find(|&step| step >= least).unwrap_or(least)
    }

    /// `leads` times each power of ten in the decades from `low` to `high`.
    fn rounds(low: f64, high: f64, leads: &[f64]) -> Vec<f64> {
        let decades = low.log10().floor() as i32..=high.log10().floor() as i32;
        let rounds =
            decades.flat_map(|power| leads.iter().map(move |lead| lead * 10f64.powi(power)));
        rounds.collect()
    }
}

/// A value to four digits or to its units, with no zeros at the end: `0.002`, `12.35`, `184,164`.
pub fn figure(value: f64) -> String {
    if value == 0.0 {
        return "0".to_owned();
    }
    let (digits, exponent) = match value.abs().log10().floor() {
        power @ -4.0..10.0 => {
            let decimals = (3.0 - power).max(0.0) as usize;
            (format!("{value:.decimals$}"), String::new())
        }
        _ => {
            let mut digits = format!("{value:.3e}");
            let exponent = digits.split_off(digits.find('e').unwrap_or(digits.len()));
            (digits, exponent)
        }
    };
    let (whole, fraction) = digits.split_once('.').unwrap_or((&digits, ""));
    let fraction = format!(".{fraction}");
    let fraction = fraction.trim_end_matches('0').trim_end_matches('.');
    format!("{}{fraction}{exponent}", whole.separate_with_commas())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn ticks(scale: Scale, values: &[f64]) -> String {
        let axis = Axis::tight(scale, values.iter().copied()).rounded();
        itertools::join(axis.ticks().into_iter().map(figure), " ")
    }

    #[test]
    fn ticks_are_round_and_cover_the_values() {
        assert_eq!(
            ticks(Scale::Linear, &[12.0, 146.0]),
            "0 20 40 60 80 100 120 140 160"
        );
        assert_eq!(
            ticks(Scale::Linear, &[-0.1, 0.5]),
            "-0.1 0 0.1 0.2 0.3 0.4 0.5"
        );
        assert_eq!(ticks(Scale::Log, &[2.1, 30.0, -1.0]), "2 5 10 20 50");
        assert_eq!(ticks(Scale::Log, &[2.0, 18_000.0]), "10 100 1,000 10,000");
    }

    #[test]
    fn figures_are_short() {
        let values = [0.002, 12.3456, 184_163.9, 100.0, -2.5e-7, 3e12];
        let figures = ["0.002", "12.35", "184,164", "100", "-2.5e-7", "3e12"];
        assert_eq!(values.map(figure), figures);
    }
}
