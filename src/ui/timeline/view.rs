//! The timeline's frame: tools, axis, cursor and hint. These are cheap to draw on every step.

use yew::prelude::*;

use super::lanes::Lanes;
use super::layout::{GUTTER, Layout, OVERHANG};
use super::{Input, Timeline, ZOOM_STEP};
use crate::analysis::Window;
use crate::trace::Time;
use crate::ui::Moment;
use crate::ui::icon::{self, icon};

const PIXELS_A_TICK: f64 = 80.0;

impl Timeline {
    pub(super) fn draw(&self, context: &Context<Self>) -> Html {
        let (moment, link) = (&context.props().moment, context.link());
        let tool = |name: &'static str, path, pressed: Option<bool>, input: fn() -> Input| {
            html! {
                <button aria-label={name} title={name} aria-pressed={pressed.map(|on| on.to_string())}
                    onclick={link.callback(move |_| input())}>{ icon(path) }</button>
            }
        };
        html! {
            <>
                <div class="axis">
                    <div class="tools">
                        { tool("Zoom out (−)", icon::MINUS, None, || Input::Zoom(1.0 / ZOOM_STEP)) }
                        { tool("Zoom in (+)", icon::PLUS, None, || Input::Zoom(ZOOM_STEP)) }
                        { tool("Zoom to fit (0)", icon::FIT, None, || Input::Fit) }
                        { tool("Show waveforms", icon::PULSE, Some(self.layout.with_signals), || Input::ToggleSignals) }
                    </div>
                    { ticks(&self.layout, self.window()) }
                </div>
                <div class={classes!("lanes", self.zoom.map(|_| "zoomed"))} ref={&self.scroller} tabindex="0"
                    onscroll={link.callback(|_| Input::Measure)} onwheel={link.callback(Input::Wheel)}>
                    <svg role="img" aria-label="Timeline" width="100%"
                        height={self.layout.height().to_string()}
                        onpointerdown={link.callback(Input::Press)} onpointermove={link.callback(Input::Move)}
                        onpointerup={link.callback(Input::Release)} onpointerleave={link.callback(|_| Input::Leave)}>
                        if self.layout.viewport.width > 0.0 {
                            { self.actor_band(moment) }
                            <Lanes run={moment.run.clone()} layout={self.layout.clone()}
                                window={self.window()} />
                            { self.future(moment) }
                        }
                    </svg>
                </div>
                { self.hint(moment) }
            </>
        }
    }

    fn x_of(&self, time: Time) -> f64 {
        x_of(&self.layout, self.window(), time)
    }

    fn actor_band(&self, moment: &Moment) -> Option<Html> {
        let y = self.layout.actor_top(moment)?.to_string();
        Some(
            html! { <rect class="actor" {y} width="100%" height={self.layout.row_height().to_string()} /> },
        )
    }

    /// Dims what has not happened yet, and covers what a prediction hides.
    fn future(&self, moment: &Moment) -> Html {
        let now = moment.scene.time();
        let (x, horizon) = (self.x_of(now), self.x_of(self.layout.last_time) + OVERHANG);
        let hidden_width = (self.layout.viewport.width - horizon).max(0.0);
        let in_view = (0.0..=1.0).contains(&self.window().fraction_of(now));
        html! {
            <>
                <rect class="future" x={(x + 1.0).to_string()} width="100%" height="100%" />
                if self.layout.veiled && hidden_width > 20.0 {
                    <g class="unknown">
                        <title>
                            { "The rest is hidden until you have made the lesson’s prediction." }
                        </title>
                        <rect x={horizon.to_string()} width={(hidden_width - 10.0).to_string()}
                            height="100%" rx="6" />
                        <text x={(horizon + hidden_width / 2.0 - 5.0).to_string()} y="50%">{ "?" }</text>
                    </g>
                }
                if in_view {
                    <rect class="cursor" x={(x - 1.0).to_string()} width="2" height="100%" />
                }
            </>
        }
    }

    fn hint(&self, moment: &Moment) -> Option<Html> {
        let spot = self.hover.filter(|spot| spot.x > GUTTER)?;
        let text = self.explain(moment, spot)?;
        // Shifted by its own width in proportion, so that it never leaves the panel.
        let along = 100.0 * spot.x / self.layout.viewport.width;
        let style = format!(
            "left: {}px; top: {}px; translate: -{along:.0}% 0",
            spot.x,
            spot.y - 8.0
        );
        Some(html! { <div class="hover-hint" {style}>{ text }</div> })
    }
}

fn x_of(layout: &Layout, window: Window, time: Time) -> f64 {
    GUTTER + window.fraction_of(time).clamp(0.0, 1.0) * layout.plot_width()
}

pub(super) fn ticks(layout: &Layout, window: Window) -> Html {
    let ticks = window.ticks((layout.plot_width() / PIXELS_A_TICK) as u64);
    let room = layout.viewport.width - PIXELS_A_TICK * 0.6;
    let placed = ticks
        .into_iter()
        .map(|(time, label)| (x_of(layout, window, time), label));
    let tick = |(x, label)| html! { <span class="tick" style={format!("left: {x:.1}px")}>{ label }</span> };
    placed.filter(|(x, _)| *x < room).map(tick).collect()
}
