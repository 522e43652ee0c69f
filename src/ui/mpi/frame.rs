//! Where times and ranks lie in the diagram, in pixels.

use crate::analysis::Window;
use crate::trace::{Rank, Time};
use crate::ui::Moment;

/// The width of the ranks' names.
pub const GUTTER: f64 = 48.0;
/// Above the first lane and below the last, for their names.
const MARGIN: f64 = 5.0;
const TALLEST_ROW: f64 = 110.0;
const TALLEST_BAR: f64 = 20.0;
/// What is still going on at the last step that may show is drawn this far past it.
const OVERHANG: f64 = 14.0;

#[derive(Clone, Copy, PartialEq)]
pub struct Frame {
    pub width: f64,
    pub height: f64,
    pub ranks: usize,
    pub window: Window,
    /// The last position that may show, and its time.
    pub limit: usize,
    pub last_time: Time,
}

impl Frame {
    /// Magnified `zoom` times. The window follows the current step in jumps of half its width.
    pub fn new(moment: &Moment, (width, height): (f64, f64), zoom: f64) -> Self {
        let whole = moment.whole_window();
        let first = whole.zoomed(zoom, 0.0, whole);
        let halves = (2.0 * first.fraction_of(moment.scene.time()) - 0.5).floor();
        Self {
            width,
            height,
            ranks: moment.scene.cores.len(),
            window: first.panned(halves.max(0.0) / 2.0, whole),
            limit: moment.limit(),
            last_time: moment.last_time(),
        }
    }

    pub fn plot_width(&self) -> f64 {
        (self.width - GUTTER).max(1.0)
    }

    pub fn x(&self, time: Time) -> f64 {
        GUTTER + self.window.fraction_of(time) * self.plot_width()
    }

    pub fn time_at(&self, x: f64) -> Time {
        self.window
            .time_at((x - GUTTER).max(0.0) / self.plot_width())
    }

    /// Nothing is drawn to the right of this.
    pub fn edge(&self) -> f64 {
        self.x(self.last_time) + OVERHANG
    }

    pub fn row(&self) -> f64 {
        ((self.height - 2.0 * MARGIN).max(1.0) / self.ranks as f64).min(TALLEST_ROW)
    }

    /// The middle of a rank's lane.
    pub fn y(&self, rank: Rank) -> f64 {
        self.height / 2.0 + (f64::from(rank.0) + 0.5 - self.ranks as f64 / 2.0) * self.row()
    }

    /// The height of a call.
    pub fn bar(&self) -> f64 {
        (self.row() * 0.5).min(TALLEST_BAR)
    }
}

pub fn px(pixels: f64) -> String {
    format!("{pixels:.1}")
}
