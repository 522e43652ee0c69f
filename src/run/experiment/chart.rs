//! A sweep's figures: as a plot, as a table and as CSV.

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::values::abridged;
use super::{Combine, Knob, Measure, Sweep};
use crate::analysis::plot::{Origin, Plot, Scale, Series};
use crate::analysis::spreadsheet::text_cell;
use crate::machine::scc::measured::{CREDIT, PING_PONG, WAYS};
use crate::trace::MachineKind;

/// What to show of a sweep. Changing it needs no new runs.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct View {
    pub measure: Measure,
    pub combine: Combine,
    /// Absent for the scale that suits the values.
    pub log_x: Option<bool>,
    pub log_y: Option<bool>,
    /// Whether to add the real SCC's ping-pong, where it can be compared.
    pub with_chip: bool,
}

impl Sweep {
    pub fn knob(&self) -> &Knob {
        &self.knob
    }

    pub fn is_numeric(&self) -> bool {
        self.numbers().is_some()
    }

    pub fn values(&self) -> &[String] {
        &self.values
    }

    pub fn labels(&self) -> impl Iterator<Item = &str> {
        self.lines.iter().map(|(label, _)| label.as_str())
    }

    /// The figure of one point, or why it has none. Absent until it has run.
    pub fn figure(&self, view: &View, value: usize, line: usize) -> Option<Result<f64, String>> {
        let first = self.sample(0, line).map(|first| first.as_ref().ok());
        if view.measure == Measure::SpeedUp && first.is_none() {
            return None;
        }
        let sample = self.sample(value, line)?.as_ref().map_err(String::clone);
        Some(sample.and_then(|sample| view.measure.take(sample, first.flatten(), view.combine)))
    }

    /// The points that failed for each reason, and that reason.
    pub fn failures(&self, view: &View) -> Vec<(String, String)> {
        let mut failures: Vec<(usize, Vec<&str>, String)> = Vec::new();
        for (line, value) in (0..self.lines.len()).cartesian_product(0..self.values.len()) {
            let Some(Err(reason)) = self.figure(view, value, line) else {
                continue;
            };
            match failures.last_mut() {
                Some(last) if (last.0, &last.2) == (line, &reason) => {
                    last.1.push(&self.values[value])
                }
                _ => failures.push((line, vec![&self.values[value]], reason)),
            }
        }
        let described = failures.into_iter().map(|(line, values, reason)| {
            let values = match values[..] {
                [first, second, _, _, .., last] => format!("{first}, {second}, …, {last}"),
                _ => values.join(", "),
            };
            let label = (self.lines.len() > 1).then(|| format!("{}, ", self.lines[line].0));
            (
                format!("{}{} = {values}", label.unwrap_or_default(), self.knob),
                reason,
            )
        });
        described.collect()
    }

    /// Whether the plot could be of the same kind as the real chip's ping-pong.
    pub fn suits_chip(&self, view: &View) -> bool {
        matches!(view.measure, Measure::Latency | Measure::Bandwidth)
            && matches!(self.knob, Knob::Macro(_) | Knob::Argument(_))
            && self.is_numeric()
            && self
                .good_samples()
                .any(|sample| sample.machine == MachineKind::Scc)
    }

    pub fn plot(&self, view: &View) -> Plot {
        let numbers = self.numbers();
        let place = |value: usize| {
            numbers
                .as_ref()
                .map_or(value as f64, |numbers| numbers[value])
        };
        let order = (0..self.values.len()).sorted_by(|&a, &b| place(a).total_cmp(&place(b)));
        let line = |(line, label): (usize, &str)| {
            let point = |value| Some((place(value), self.figure(view, value, line)?.ok()));
            Series {
                name: label.to_owned(),
                origin: Origin::Model,
                style: line,
                points: order.clone().filter_map(point).collect(),
            }
        };
        let mut series: Vec<Series> = self.labels().enumerate().map(line).collect();
        let chip = self.chip_series(view);
        let credit = if chip.is_empty() { "" } else { CREDIT };
        series.extend(chip.into_iter().chain(self.ideal_series(view)));

        let scale =
            |chosen: Option<bool>, values: &mut dyn Iterator<Item = f64>, ratio| match chosen {
                Some(true) => Scale::Log,
                Some(false) => Scale::Linear,
                None => Scale::suiting(values, ratio),
            };
        let log_x = if numbers.is_some() {
            view.log_x
        } else {
            Some(false)
        };
        let x_scale = scale(log_x, &mut order.clone().map(place), 16.0);
        let mut ys = series
            .iter()
            .flat_map(|series| &series.points)
            .filter_map(|point| point.1);
        // Bandwidth levels off, and where it does so is the point of plotting it.
        let is_linear = x_scale == Scale::Linear || view.measure == Measure::Bandwidth;
        let log_y = view.log_y.or(is_linear.then_some(false));
        let y_scale = scale(log_y, &mut ys, 60.0);
        let name = |value: usize| match x_scale {
            Scale::Log => abridged(&self.values[value]),
            Scale::Linear => self.values[value].clone(),
        };
        Plot {
            title: format!("{} against {}", view.measure.name(), self.knob),
            x_title: self.knob.title(),
            y_title: self.y_title(view),
            columns: order
                .clone()
                .map(|value| (place(value), name(value)))
                .collect(),
            x_scale,
            y_scale,
            series,
            note: format!("{} {credit}", view.measure.meaning()),
        }
    }

    /// A row for each point that has run, and for each of the real chip's in view.
    pub fn csv(&self, view: &View) -> String {
        // The mark tells spreadsheets that the µ is in UTF-8.
        let mut csv = "\u{feff}".to_owned();
        let mut row = |line: &str, x: &str, y: &str, source: &str, problem: &str| {
            csv += &([line, x, y, source, problem].map(cell).join(",") + "\n");
        };
        row(
            "line",
            &self.knob.to_string(),
            &self.y_title(view),
            "source",
            "problem",
        );
        for (line, label) in self.labels().enumerate() {
            for (value, x) in self.values.iter().enumerate() {
                match self.figure(view, value, line) {
                    Some(Ok(y)) => row(label, x, &y.to_string(), "model", ""),
                    Some(Err(problem)) => row(label, x, "", "model", &problem),
                    None => {}
                }
            }
        }
        for series in self.chip_series(view) {
            for (x, y) in series.points {
                row(&series.name, &x.to_string(), &y.iter().join(""), CREDIT, "");
            }
        }
        csv
    }

    fn y_title(&self, view: &View) -> String {
        match self.repeats(&view.measure) {
            true => format!(
                "{} ({})",
                view.measure.title(),
                view.combine.to_string().to_lowercase()
            ),
            false => view.measure.title(),
        }
    }

    /// The values, if they all are numbers.
    fn numbers(&self) -> Option<Vec<f64>> {
        let number = |value: &String| value.parse().ok().filter(|number: &f64| number.is_finite());
        self.values.iter().map(number).collect()
    }

    /// The real chip's figures for the sizes within the sweep's range.
    fn chip_series(&self, view: &View) -> Vec<Series> {
        let sizes = self
            .numbers()
            .filter(|_| view.with_chip && self.suits_chip(view));
        let Some((least, most)) = sizes.and_then(|sizes| sizes.into_iter().minmax().into_option())
        else {
            return Vec::new();
        };
        let series = WAYS.iter().enumerate().map(|(column, way)| {
            let twin = self.labels().position(|label| label == *way);
            let rows = PING_PONG
                .iter()
                .map(|(bytes, times)| (*bytes as f64, times[column]));
            let point = |(bytes, micros): (f64, f64)| match view.measure {
                Measure::Bandwidth => (bytes, Some(bytes / micros)),
                _ => (bytes, Some(micros)),
            };
            Series {
                name: format!("Real SCC: {way}"),
                origin: Origin::Measured {
                    has_twin: twin.is_some(),
                },
                style: twin.unwrap_or(column),
                points: rows
                    .filter(|(bytes, _)| (least..=most).contains(bytes))
                    .map(point)
                    .collect(),
            }
        });
        series.filter(|series| !series.points.is_empty()).collect()
    }

    fn ideal_series(&self, view: &View) -> Option<Series> {
        let applies = view.measure == Measure::SpeedUp && self.knob == Knob::Setting("cores");
        let cores = self.numbers().filter(|_| applies)?;
        let points = cores.iter().map(|&count| (count, Some(count / cores[0])));
        Some(Series {
            name: "Perfect".to_owned(),
            origin: Origin::Ideal,
            style: 0,
            points: points.sorted_by(|a, b| a.0.total_cmp(&b.0)).collect(),
        })
    }
}

/// A minus sign is safe on what is a number throughout.
fn cell(text: &str) -> String {
    match text.is_empty() || text.parse().is_ok_and(f64::is_finite) {
        true => text.to_owned(),
        false => format!("\"{}\"", text_cell(text).replace('"', "\"\"")),
    }
}
