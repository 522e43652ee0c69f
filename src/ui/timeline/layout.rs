//! Which lanes the timeline shows, and where.

use std::ops::Range;
use std::rc::Rc;

use itertools::Itertools;
use web_sys::Element;

use crate::analysis::{Lane, Layer, Window};
use crate::trace::Time;
use crate::ui::Moment;

/// The width of the lanes' names, in pixels.
pub const GUTTER: f64 = 96.0;
/// A row below this height has no room for text.
pub const LEGIBLE_ROW: f64 = 15.0;
/// Lanes go on this far past the last step that may show, so that a flag is seen to rise.
pub const OVERHANG: f64 = 14.0;
const TALLEST_ROW: f64 = 40.0;
const RIGHT_MARGIN: f64 = 10.0;
/// This many lanes show even if they must scroll. More show only where they all fit.
const FEW_LANES: usize = 7;

#[derive(Clone, PartialEq)]
pub struct Layout {
    /// Indexes of the lanes shown, from the top.
    pub rows: Rc<[usize]>,
    pub with_signals: bool,
    /// The last position that may show, and its time.
    pub limit: usize,
    pub last_time: Time,
    pub veiled: bool,
    pub whole: Window,
    pub viewport: Viewport,
}

/// In pixels.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Viewport {
    pub width: f64,
    pub height: f64,
    pub scrolled: f64,
}

impl Viewport {
    pub fn of(scroller: &Element) -> Self {
        Self {
            width: scroller.client_width().into(),
            height: scroller.client_height().into(),
            scrolled: scroller.scroll_top().into(),
        }
    }
}

impl Layout {
    pub fn new(moment: &Moment, signals: Option<bool>, viewport: Viewport) -> Self {
        let (lanes, limit) = (&moment.run.story.lanes, moment.limit());
        let (events, opened) = (
            &moment.recording().events,
            moment.playhead.layer(&moment.run.story),
        );
        // A signal belongs to the layer of its first use. Those below the opened one are left out.
        let known = |lane: &Lane| {
            lane.signal.as_ref().is_none_or(|signal| {
                let layer = Layer::of(&events.at(signal.known_from.saturating_sub(1)).kind);
                signal.known_from <= limit && layer.is_none_or(|layer| layer >= opened)
            })
        };
        let room = FEW_LANES.max(((viewport.height - 1.0) / LEGIBLE_ROW) as usize);
        let with_signals =
            signals.unwrap_or(lanes.iter().filter(|lane| known(lane)).count() <= room);
        let shown = |lane: &Lane| known(lane) && (with_signals || lane.signal.is_none());
        Self {
            rows: lanes.iter().positions(shown).collect(),
            with_signals,
            limit,
            last_time: moment.last_time(),
            veiled: moment.is_veiled(),
            whole: moment.whole_window(),
            viewport,
        }
    }

    pub fn plot_width(&self) -> f64 {
        (self.viewport.width - GUTTER - RIGHT_MARGIN).max(1.0)
    }

    /// Signals need their names, so they scroll rather than shrink.
    pub fn row_height(&self) -> f64 {
        let least = if self.with_signals { LEGIBLE_ROW } else { 2.0 };
        ((self.viewport.height - 1.0) / self.rows.len() as f64).clamp(least, TALLEST_ROW)
    }

    pub fn height(&self) -> f64 {
        self.row_height() * self.rows.len() as f64
    }

    pub fn scrolls(&self) -> bool {
        self.height() > self.viewport.height
    }

    pub fn visible_rows(&self) -> Range<usize> {
        self.row_at(0.0).min(self.rows.len())
            ..(self.row_at(self.viewport.height) + 1).min(self.rows.len())
    }

    pub fn lane_at(&self, y: f64) -> Option<usize> {
        self.rows.get(self.row_at(y)).copied()
    }

    pub fn fraction_at(&self, x: f64) -> f64 {
        ((x - GUTTER) / self.plot_width()).clamp(0.0, 1.0)
    }

    /// The top of the lane of the core that made this step.
    pub fn actor_top(&self, moment: &Moment) -> Option<f64> {
        let (actor, lanes) = (moment.scene.actor()?, &moment.run.story.lanes);
        let row = self.rows.partition_point(|&lane| lanes[lane].core < actor);
        Some(row as f64 * self.row_height())
    }

    /// Where to scroll, if that lane is out of sight.
    pub fn scroll_to_actor(&self, moment: &Moment) -> Option<f64> {
        let Viewport {
            height, scrolled, ..
        } = self.viewport;
        let top = self.actor_top(moment)?;
        (top < scrolled || top + self.row_height() > scrolled + height)
            .then_some(top - height / 3.0)
    }

    fn row_at(&self, y: f64) -> usize {
        ((y + self.viewport.scrolled) / self.row_height()) as usize
    }
}
