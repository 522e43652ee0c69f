//! Lays a plot out. Colours are attributes, so that the file needs no style sheet. Each element
//! that has one also has a class, by which the page gives it the colour of its theme.

use itertools::Itertools;

use super::axis::Axis;
use super::{Element, Origin, Plot, STYLES, Scale, Series, figure};

const INK: &str = "#1c2430";
const MUTED: &str = "#5d6674";
const COLOURS: [&str; STYLES] = [
    "#0b63a8", "#c45500", "#00785a", "#8a4b9e", "#b3261e", "#8a6d00", "#007a8a", "#c2317f",
];
/// Paths around the origin: colour is never the only sign.
const MARKERS: [&str; STYLES] = [
    "M-4 0a4 4 0 1 0 8 0a4 4 0 1 0-8 0",
    "M-3.5-3.5h7v7h-7z",
    "M0-5 4.6 3.4h-9.2z",
    "M0-5 5 0 0 5-5 0z",
    "M0 5 4.6-3.4h-9.2z",
    "M-1.6-4.6h3.2v3h3v3.2h-3v3h-3.2v-3h-3v-3.2h3z",
    "M5 0-3.4 4.6v-9.2z",
    "M-5 0 3.4 4.6v-9.2z",
];
const CROSS: &str = "m-4-4 8 8m0-8-8 8";
/// A generous width of a character at 12 px.
const CHARACTER: f64 = 6.5;
const LINE: f64 = 19.0;
const MARGIN: f64 = 14.0;

/// The part of the picture within the axes.
struct Frame {
    left: f64,
    right: f64,
    top: f64,
    bottom: f64,
    x: Axis,
    y: Axis,
}

impl Frame {
    /// The first and last point keep clear of the edges.
    fn x_of(&self, value: f64) -> Option<f64> {
        let width = self.right - self.left - 2.0 * MARGIN;
        Some(self.left + MARGIN + self.x.fraction(value)? * width)
    }

    fn y_of(&self, value: f64) -> Option<f64> {
        Some(self.bottom - self.y.fraction(value)? * (self.bottom - self.top))
    }
}

impl Plot {
    /// It grows beyond `height` if its legend and note would leave too little room.
    pub fn draw(&self, width: f64, height: f64) -> Element {
        let room = width - 2.0 * MARGIN;
        let mut top = MARGIN + 12.0;
        let mut parts = Vec::new();
        for line in wrapped(&self.title, room / 1.3) {
            let title = text(MARGIN, top, &line, INK).set("font-size", 15);
            parts.push(title.set("font-weight", 650));
            top += LINE + 2.0;
        }
        parts.extend(self.legend(room, &mut top));
        parts.push(text(MARGIN, top + 4.0, &self.y_title, MUTED));

        let note = wrapped(&self.note, room * 1.1);
        let below = 2.0 * LINE + MARGIN + 15.0 * note.len() as f64;
        let height = height.max(top + below + 200.0);
        let frame = self.frame(width, top + LINE, height - below);
        parts.extend(self.y_marks(&frame));
        parts.extend(self.x_marks(&frame));
        let middle = (frame.left + frame.right) / 2.0;
        let x_title = text(middle, frame.bottom + 2.0 * LINE, &self.x_title, MUTED);
        parts.push(x_title.set("text-anchor", "middle"));
        parts.extend(self.series.iter().map(|series| self.curve(series, &frame)));
        for (row, line) in (1..).zip(note) {
            let y = frame.bottom + 2.0 * LINE + 4.0 + 15.0 * f64::from(row);
            parts.push(text(MARGIN, y, &line, MUTED).set("font-size", 11));
        }

        let paper = Element::new("rect")
            .set("class", "paper")
            .set("fill", "#fff");
        Element::new("svg")
            .set("xmlns", "http://www.w3.org/2000/svg")
            .set("viewBox", format!("0 0 {width:.0} {height:.0}"))
            .set("width", width.round())
            .set("height", height.round())
            .set("role", "img")
            .set("aria-label", &self.title)
            .set("font-family", "Inter, system-ui, sans-serif")
            .set("font-size", 12)
            .holding([paper.set("width", "100%").set("height", "100%")])
            .holding(parts)
    }

    fn frame(&self, width: f64, top: f64, bottom: f64) -> Frame {
        let points = || self.series.iter().flat_map(|series| &series.points);
        let y = Axis::tight(self.y_scale, points().filter_map(|point| point.1)).rounded();
        let widest = y.ticks().into_iter().map(|tick| figure(tick).len()).max();
        Frame {
            left: MARGIN + 8.0 + CHARACTER * widest.unwrap_or(0) as f64,
            right: width - MARGIN,
            top,
            bottom,
            x: Axis::tight(self.x_scale, self.columns.iter().map(|column| column.0)),
            y,
        }
    }

    /// Flows in rows from `top`, and leaves that below them.
    fn legend(&self, room: f64, top: &mut f64) -> Vec<Element> {
        let (mut entries, mut x) = (Vec::new(), 0.0);
        let mut origin = Origin::Model;
        for series in self.series.iter().filter(|series| !series.name.is_empty()) {
            let width = 52.0 + width_of(&series.name);
            let starts_measured = origin == Origin::Model && series.is_measured();
            if x > 0.0 && (x + width > room || starts_measured) {
                (x, *top) = (0.0, *top + LINE);
            }
            let (left, y) = (MARGIN + x, *top - 4.0);
            let marker = series.marker(left + 11.0, y);
            entries.push(series.group(format!("M{left} {y}h22"), marker));
            entries.push(text(left + 28.0, *top, &series.name, INK));
            (x, origin) = (x + width, series.origin);
        }
        *top += if x > 0.0 { LINE + 2.0 } else { 0.0 };
        entries
    }

    fn y_marks(&self, frame: &Frame) -> Vec<Element> {
        let ticks = frame.y.ticks();
        let every = (ticks.len() as f64 * LINE / (frame.bottom - frame.top)).ceil() as usize;
        let mut marks = Vec::new();
        for tick in ticks.into_iter().step_by(every.max(1)) {
            let y = frame.y_of(tick).unwrap_or_default();
            marks.push(rule(format!("M{} {y:.1}H{}", frame.left, frame.right)));
            marks.push(
                text(frame.left - 8.0, y + 4.0, &figure(tick), MUTED).set("text-anchor", "end"),
            );
        }
        marks
    }

    /// Names as many columns as fit. Many columns on a linear axis give way to round values.
    fn x_marks(&self, frame: &Frame) -> Vec<Element> {
        let is_number = |(x, name): &(f64, String)| name.parse() == Ok(*x);
        let is_crowded = self.columns.len() > 16 && self.columns.iter().take(2).all(is_number);
        let ticks = match self.x_scale {
            Scale::Linear if is_crowded => (frame.x.ticks().into_iter())
                .map(|tick| (tick, figure(tick)))
                .collect(),
            _ => self.columns.clone(),
        };
        let base = rule(format!(
            "M{} {:.1}H{}",
            frame.left, frame.bottom, frame.right
        ));
        let (mut marks, mut free_from) = (vec![base], f64::MIN);
        let half = ticks
            .iter()
            .map(|tick| width_of(&tick.1) / 2.0)
            .fold(0.0, f64::max);
        for (value, name) in ticks {
            if let Some(x) = frame.x_of(value).filter(|x| x - half >= free_from) {
                free_from = x + half + 8.0;
                marks.push(rule(format!(
                    "M{x:.1} {:.1}V{:.1}",
                    frame.top,
                    frame.bottom + 4.0
                )));
                let own_half = width_of(&name) / 2.0;
                let x = x.min(frame.right + MARGIN - own_half).max(own_half);
                marks.push(text(x, frame.bottom + LINE, &name, MUTED).set("text-anchor", "middle"));
            }
        }
        marks
    }

    fn curve(&self, series: &Series, frame: &Frame) -> Element {
        let (mut path, mut markers, mut pen) = (String::new(), Vec::new(), 'M');
        for &(at, value) in &series.points {
            let Some(x) = frame.x_of(at) else { continue };
            let column = self.columns.iter().find(|column| column.0 == at);
            let column = column.map_or_else(|| figure(at), |column| column.1.clone());
            let about = |what: &str| {
                let parts = [&series.name, &format!("{column}: {what}")];
                let about = parts.iter().filter(|part| !part.is_empty()).join(" at ");
                [Element::new("title").saying(&about)]
            };
            let y = value.and_then(|value| frame.y_of(value));
            if let (Some(value), Some(y)) = (value, y) {
                path += &format!("{pen}{x:.1} {y:.1}");
                markers.extend(
                    series
                        .marker(x, y)
                        .map(|marker| marker.holding(about(&figure(value)))),
                );
            } else {
                let cross =
                    Element::new("path").set("d", format!("M{x:.1} {}{CROSS}", frame.bottom));
                let what = value.map_or_else(|| "failed".to_owned(), figure);
                markers.push(cross.set("class", "failed").holding(about(&what)));
            }
            pen = if y.is_some() { 'L' } else { 'M' };
        }
        series.group(path, markers).set("data-curve", &series.name)
    }
}

impl Series {
    fn is_measured(&self) -> bool {
        matches!(self.origin, Origin::Measured { .. })
    }

    fn group(&self, path: String, markers: impl IntoIterator<Item = Element>) -> Element {
        let (class, colour) = match self.origin {
            Origin::Model | Origin::Measured { has_twin: true } => {
                (format!("style-{}", self.style), COLOURS[self.style])
            }
            _ => ("muted".to_owned(), MUTED),
        };
        let line = Element::new("path").set("d", path).set("fill", "none");
        let line = match self.origin {
            Origin::Model => line,
            // Nothing was measured between the points.
            Origin::Measured { .. } => line.set("stroke", "none"),
            Origin::Ideal => line.set("stroke-dasharray", "5 5").set("stroke-width", 1.2),
        };
        Element::new("g")
            .set("class", class)
            .set("color", colour)
            .set("stroke", "currentColor")
            .set("stroke-width", 2)
            .set("stroke-linecap", "round")
            .set("stroke-linejoin", "round")
            .holding([line])
            .holding(markers)
    }

    /// A measurement is hollow and larger, so that the model's point shows within it.
    fn marker(&self, x: f64, y: f64) -> Option<Element> {
        let (size, opacity) = match self.origin {
            Origin::Model if self.points.len() > 32 => (0.55, 1),
            Origin::Model => (0.75, 1),
            Origin::Measured { .. } => (1.5, 0),
            Origin::Ideal => return None,
        };
        let marker = Element::new("path")
            .set("class", "point")
            .set("d", MARKERS[self.style])
            .set(
                "transform",
                format!("translate({x:.1} {y:.1}) scale({size})"),
            )
            .set("stroke-width", 0.9);
        Some(
            marker
                .set("fill", "currentColor")
                .set("fill-opacity", opacity),
        )
    }
}

fn text(x: f64, y: f64, words: &str, colour: &str) -> Element {
    Element::new("text")
        .set("class", if colour == INK { "ink" } else { "muted" })
        .set("x", format!("{x:.1}"))
        .set("y", format!("{y:.1}"))
        .set("color", colour)
        .set("fill", "currentColor")
        .saying(words)
}

fn rule(path: String) -> Element {
    let rule = Element::new("path").set("class", "rule").set("d", path);
    rule.set("stroke", "#eae8e1")
}

fn width_of(words: &str) -> f64 {
    CHARACTER * words.chars().count() as f64
}

fn wrapped(words: &str, room: f64) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in words.split_whitespace() {
        match lines.last_mut() {
            Some(line) if width_of(line) + width_of(word) < room => *line += &format!(" {word}"),
            _ => lines.push(word.to_owned()),
        }
    }
    lines
}
