//! Experiments: one program run for many values of a knob, in several variants.
//!
//! A [`Plan`] is what the learner writes. It opens into a [`Sweep`], which hands out jobs and takes
//! a [`Sample`] of each run. Any [`Measure`] can then be plotted without running again.

mod chart;
mod knob;
mod macros;
mod measure;
mod plan;
mod printed;
mod sample;
mod sweep;
mod values;

pub use chart::View;
pub use knob::{Group, Knob};
pub use measure::{Combine, Measure};
pub use plan::{MOST_VARIANTS, Offer, Plan, Variant};
pub use printed::Place;
pub use sample::Sample;
pub use sweep::Sweep;
