//! A line plot, as a tree of SVG elements that the page shows and that prints as a file.

mod axis;
mod drawing;
mod element;

pub use axis::{Scale, figure};
pub use element::Element;

/// Each has a colour and a marker of its own.
pub const STYLES: usize = 8;

#[derive(Clone, Debug, PartialEq)]
pub struct Plot {
    pub title: String,
    pub x_title: String,
    pub y_title: String,
    /// Each place on the x axis, with its name. Places that are no numbers are 0, 1, 2 and so on.
    pub columns: Vec<(f64, String)>,
    pub x_scale: Scale,
    pub y_scale: Scale,
    pub series: Vec<Series>,
    /// Small print below the plot.
    pub note: String,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Series {
    pub name: String,
    pub origin: Origin,
    /// Below [`STYLES`].
    pub style: usize,
    /// From left to right. A point without a `y` failed: it breaks the line, and gets a cross.
    pub points: Vec<(f64, Option<f64>)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    Model,
    /// On a real chip. It has the colour of its style only if a line of the model is its twin.
    Measured {
        has_twin: bool,
    },
    /// A line to compare with, such as perfect speed-up.
    Ideal,
}
