//! The timeline: a lane for each core and signal. Scroll to zoom, drag to pan, click to seek.

mod lanes;
mod layout;
mod still;
mod view;

use gloo_events::EventListener;
use web_sys::Element;
use yew::prelude::*;

use super::size::SizeWatcher;
use super::{Moment, keys};
use crate::analysis::{Activity, Lane, Segment, Window, segment_label};
use crate::trace::Time;
use layout::{Layout, Viewport};
pub use still::Still;

/// A press that moves less than this many pixels is a click.
const CLICK_SLOP: f64 = 4.0;
const ZOOM_STEP: f64 = 2.0;
/// Turning the wheel by this many pixels zooms by one step.
const WHEEL_PER_STEP: f64 = 200.0;

#[derive(PartialEq, Properties)]
pub struct TimelineProps {
    pub moment: Moment,
    pub on_seek: Callback<usize>,
}

pub struct Timeline {
    /// Absent while the whole run is in view.
    zoom: Option<Window>,
    /// The learner's choice. Without one, signals show when there is room.
    signals: Option<bool>,
    layout: Layout,
    scroller: NodeRef,
    press: Option<Press>,
    hover: Option<Spot>,
    /// Whether to scroll to the current core's lane after drawing.
    follow: bool,
    size_watcher: Option<SizeWatcher>,
    _keys: EventListener,
}

/// In pixels from the top left of what the lanes' scroller shows.
#[derive(Clone, Copy)]
pub struct Spot {
    x: f64,
    y: f64,
}

struct Press {
    from: Spot,
    window: Window,
    dragged: bool,
}

pub enum Input {
    /// The scroller was resized or scrolled.
    Measure,
    Zoom(f64),
    Fit,
    ToggleSignals,
    Wheel(WheelEvent),
    Press(PointerEvent),
    Move(PointerEvent),
    Release(PointerEvent),
    Leave,
}

impl Component for Timeline {
    type Message = Input;
    type Properties = TimelineProps;

    fn create(context: &Context<Self>) -> Self {
        let input_of_key = |key: &str| match key {
            "+" | "=" => Some(Input::Zoom(ZOOM_STEP)),
            "-" => Some(Input::Zoom(1.0 / ZOOM_STEP)),
            "0" => Some(Input::Fit),
            _ => None,
        };
        Self {
            zoom: None,
            signals: None,
            layout: Layout::new(&context.props().moment, None, Viewport::default()),
            scroller: NodeRef::default(),
            press: None,
            hover: None,
            follow: false,
            size_watcher: None,
            _keys: keys::listen(input_of_key, context.link().callback(|input: Input| input)),
        }
    }

    fn update(&mut self, context: &Context<Self>, input: Input) -> bool {
        let moment = &context.props().moment;
        let Some(scroller) = self.scroller.cast::<Element>() else {
            return false;
        };
        let spot = |event: &MouseEvent| {
            let corner = scroller.get_bounding_client_rect();
            Spot {
                x: f64::from(event.client_x()) - corner.left(),
                y: f64::from(event.client_y()) - corner.top(),
            }
        };
        let (window, whole) = (self.window(), self.layout.whole);
        match input {
            Input::Measure => {
                self.layout = Layout::new(moment, self.signals, Viewport::of(&scroller))
            }
            Input::Zoom(factor) => {
                let cursor = window.fraction_of(moment.scene.time());
                let anchor = Some(cursor).filter(|at| (0.0..=1.0).contains(at));
                self.show(window.zoomed(factor, anchor.unwrap_or(0.5), whole));
            }
            Input::Fit => self.zoom = None,
            Input::ToggleSignals => {
                self.signals = Some(!self.layout.with_signals);
                self.lay_out(moment);
            }
            Input::Wheel(event) => self.turn_wheel(&event, spot(&event)),
            Input::Press(event) if event.button() == 0 => {
                let (from, dragged) = (spot(&event), false);
                self.press = Some(Press {
                    from,
                    window,
                    dragged,
                });
            }
            Input::Press(_) => {}
            Input::Move(event) => self.move_pointer(spot(&event)),
            Input::Release(event) => {
                if self.press.take().is_some_and(|press| !press.dragged) {
                    let position = self.position_at(moment, spot(&event));
                    context.props().on_seek.emit(position);
                }
            }
            Input::Leave => (self.press, self.hover) = (None, None),
        }
        true
    }

    fn changed(&mut self, context: &Context<Self>, old: &TimelineProps) -> bool {
        let moment = &context.props().moment;
        if moment.run != old.moment.run {
            self.zoom = None;
        }
        if moment.run != old.moment.run || moment.playhead.horizon != old.moment.playhead.horizon {
            self.lay_out(moment);
        }
        self.show(
            self.window()
                .showing(moment.scene.time(), self.layout.whole),
        );
        self.follow = true;
        true
    }

    fn view(&self, context: &Context<Self>) -> Html {
        self.draw(context)
    }

    fn rendered(&mut self, context: &Context<Self>, first: bool) {
        let Some(scroller) = self.scroller.cast::<Element>() else {
            return;
        };
        if first {
            let measure = context.link().callback(|()| Input::Measure);
            self.size_watcher = SizeWatcher::new(&scroller, measure);
        }
        if std::mem::take(&mut self.follow)
            && let Some(top) = self.layout.scroll_to_actor(&context.props().moment)
        {
            scroller.set_scroll_top(top as i32);
        }
    }
}

impl Timeline {
    fn window(&self) -> Window {
        self.zoom.unwrap_or(self.layout.whole)
    }

    fn show(&mut self, window: Window) {
        self.zoom = Some(window).filter(|&window| window != self.layout.whole);
    }

    fn lay_out(&mut self, moment: &Moment) {
        self.layout = Layout::new(moment, self.signals, self.layout.viewport);
        self.follow = true;
    }

    /// Where the lanes have to scroll, the wheel scrolls them, and zooms only with Ctrl.
    fn turn_wheel(&mut self, event: &WheelEvent, spot: Spot) {
        let (window, whole) = (self.window(), self.layout.whole);
        if event.delta_x().abs() > event.delta_y().abs() {
            self.show(window.panned(event.delta_x() / self.layout.plot_width(), whole));
        } else if event.ctrl_key() || !self.layout.scrolls() {
            let factor = ZOOM_STEP.powf(-event.delta_y() / WHEEL_PER_STEP);
            self.show(window.zoomed(factor, self.layout.fraction_at(spot.x), whole));
        } else {
            return;
        }
        event.prevent_default();
    }

    fn move_pointer(&mut self, spot: Spot) {
        self.hover = self.press.is_none().then_some(spot);
        if let Some(press) = &mut self.press {
            let distance = press.from.x - spot.x;
            press.dragged |= distance.abs() > CLICK_SLOP;
            if press.dragged {
                let moved = press
                    .window
                    .panned(distance / self.layout.plot_width(), self.layout.whole);
                self.show(moved);
            }
        }
    }

    fn time_at(&self, spot: Spot) -> Time {
        self.window().time_at(self.layout.fraction_at(spot.x))
    }

    fn segment_at<'a>(&self, moment: &'a Moment, spot: Spot) -> Option<(&'a Lane, &'a Segment)> {
        let lane = &moment.run.story.lanes[self.layout.lane_at(spot.y)?];
        let time = self.time_at(spot);
        let hidden = moment.is_veiled() && time > self.layout.last_time;
        Some((
            lane,
            lane.segment_at(time, moment.limit()).filter(|_| !hidden)?,
        ))
    }

    /// A click on a copy or a pulse goes to its step, and any other to the latest step by then.
    fn position_at(&self, moment: &Moment, spot: Spot) -> usize {
        match self.segment_at(moment, spot) {
            Some((_, segment))
                if !matches!(segment.activity(), Activity::Wait | Activity::Compute) =>
            {
                segment.event as usize + 1
            }
            _ => {
                let time = self.time_at(spot);
                moment.recording().events.count_by(time)
            }
        }
    }

    fn explain(&self, moment: &Moment, spot: Spot) -> Option<String> {
        let (lane, segment) = self.segment_at(moment, spot)?;
        let what = match &lane.signal {
            Some(signal) if !signal.is_engine => format!("{} is up", signal.name),
            _ => segment_label(moment.recording(), segment)
                .into_iter()
                .next()?,
        };
        let length = match segment.end > self.layout.last_time {
            true => format!("from {}", segment.start),
            false => (segment.end - segment.start).to_string(),
        };
        let core = moment.recording().chip.title_of(lane.core);
        Some(format!("{core}: {what} · {length}"))
    }
}
