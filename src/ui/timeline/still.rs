//! A whole run's timeline with no cursor, over a stretch of time that it may share with another.

use std::rc::Rc;

use itertools::Itertools;
use yew::prelude::*;

use super::lanes::Lanes;
use super::layout::{Layout, Viewport};
use super::view::ticks;
use crate::analysis::Window;
use crate::ui::ShownRun;
use crate::ui::size::use_size;

const ROW: f64 = 30.0;
const TALLEST: f64 = 200.0;

#[derive(PartialEq, Properties)]
pub struct StillProps {
    pub run: Rc<ShownRun>,
    pub window: Window,
}

#[component]
pub fn Still(StillProps { run, window }: &StillProps) -> Html {
    let (frame, (width, _)) = use_size();
    let lanes = run.story.lanes.iter();
    let rows: Rc<[usize]> = lanes.positions(|lane| lane.signal.is_none()).collect();
    let layout = Layout {
        viewport: Viewport {
            width,
            height: (ROW * rows.len() as f64).min(TALLEST),
            scrolled: 0.0,
        },
        rows,
        with_signals: false,
        limit: run.recording().events.len(),
        last_time: run.recording().time,
        veiled: false,
        whole: *window,
    };
    html! {
        <div class="timeline still" ref={frame}>
            <div class="axis">{ ticks(&layout, *window) }</div>
            <div class="lanes">
                <svg role="img" aria-label="Timeline" width="100%" height={layout.height().to_string()}>
                    <Lanes run={run.clone()} {layout} window={*window} />
                </svg>
            </div>
        </div>
    }
}
