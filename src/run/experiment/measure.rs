//! The number that an experiment plots.

use serde::{Deserialize, Serialize};

use super::printed::Tally;
use super::{Place, Sample};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Measure {
    #[default]
    Time,
    Latency,
    Bandwidth,
    SpeedUp,
    Messages,
    LastPrinted,
    Printed(Place),
}

/// What to make of a number that one run prints several times, as each of its cores may.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Serialize,
    Deserialize,
    strum::Display,
    strum::VariantArray,
)]
pub enum Combine {
    #[default]
    Mean,
    Largest,
    Smallest,
    Sum,
}

impl Measure {
    /// Those that any program has.
    pub(super) const COMMON: [Measure; 6] = [
        Measure::Time,
        Measure::Latency,
        Measure::Bandwidth,
        Measure::SpeedUp,
        Measure::Messages,
        Measure::LastPrinted,
    ];

    pub fn name(&self) -> String {
        let name = match self {
            Measure::Time => "Run time",
            Measure::Latency => "Latency",
            Measure::Bandwidth => "Bandwidth",
            Measure::SpeedUp => "Speed-up",
            Measure::Messages => "Messages",
            Measure::LastPrinted => "Last number printed",
            Measure::Printed(place) => return format!("Printed “{place}”"),
        };
        name.to_owned()
    }

    /// The name with its unit.
    pub fn title(&self) -> String {
        match self {
            Measure::Time | Measure::Latency => format!("{} (µs)", self.name()),
            Measure::Bandwidth => format!("{} (MB/s)", self.name()),
            _ => self.name(),
        }
    }

    pub fn meaning(&self) -> &'static str {
        match self {
            Measure::Time => "Modelled time until the last core ends.",
            Measure::Latency => {
                "Mean modelled time from the start of a send to the end of its receive."
            }
            Measure::Bandwidth => {
                "All bytes sent, over the modelled time from the first send to the last receive."
            }
            Measure::SpeedUp => {
                "The modelled run time of a line’s first point, over that of each point."
            }
            Measure::Messages => "Messages received, those of collectives too.",
            Measure::LastPrinted | Measure::Printed(_) => {
                "From the program’s output, on a modelled machine."
            }
        }
    }

    /// `first` is the first point of the same line, if that ran.
    pub(super) fn take(
        &self,
        sample: &Sample,
        first: Option<&Sample>,
        combine: Combine,
    ) -> Result<f64, String> {
        let traffic = || sample.traffic.clone();
        let value = match self {
            Measure::Time => sample.time.0 as f64 / 1e6,
            Measure::Latency => traffic()?.latency.0 as f64 / 1e6,
            Measure::Bandwidth => traffic()?.megabytes_a_second(),
            Measure::Messages => traffic()?.count as f64,
            Measure::SpeedUp => {
                let first = first.ok_or("Speed-up needs the line’s first point.")?;
                first.time.seconds() / sample.time.seconds()
            }
            Measure::LastPrinted => sample.printed.last.ok_or("The run printed no number.")?,
            Measure::Printed(place) => {
                let tally = sample.tally(place).ok_or("The run printed no such line.")?;
                match combine {
                    Combine::Mean => tally.sum / f64::from(tally.count),
                    Combine::Largest => tally.greatest,
                    Combine::Smallest => tally.least,
                    Combine::Sum => tally.sum,
                }
            }
        };
        match value.is_finite() {
            true => Ok(value),
            false => Err(format!(
                "The value is `{value}`, which has no place on a plot."
            )),
        }
    }
}

impl Sample {
    pub(super) fn tally(&self, place: &Place) -> Option<Tally> {
        let mut places = self.printed.places.iter();
        places.find_map(|(found, tally)| (found == place).then_some(*tally))
    }
}
