//! The space-time diagram. Its lanes and arrows are drawn again only when its frame changes.

use std::rc::Rc;

use web_sys::Element;
use yew::prelude::*;

use super::arrows::arrow;
use super::frame::{Frame, GUTTER, px};
use super::lanes::lanes;
use crate::ui::icon::{self, icon};
use crate::ui::size::use_size;
use crate::ui::{Moment, ShownRun, focus};

const MOST_ARROWS: usize = 400;
const MOST_ZOOM: f64 = 1e6;
const PIXELS_A_TICK: f64 = 70.0;

#[derive(PartialEq, Properties)]
pub struct DiagramProps {
    pub moment: Moment,
    pub on_seek: Callback<usize>,
    pub on_open: Callback<usize>,
}

#[component]
pub fn Diagram(
    DiagramProps {
        moment,
        on_seek,
        on_open,
    }: &DiagramProps,
) -> Html {
    let ((plot, size), zoom) = (use_size(), use_state_eq(|| 1.0_f64));
    let frame = Frame::new(moment, size, *zoom);
    let tool = |name: &'static str, path, factor: f64| {
        let (wanted, zoom) = ((*zoom * factor).clamp(1.0, MOST_ZOOM), zoom.clone());
        html! {
            <button aria-label={name} title={name} disabled={wanted == *zoom} onclick={move |_| zoom.set(wanted)}>{ icon(path) }</button>
        }
    };
    let onclick = on_seek.reform({
        let (run, plot) = (moment.run.clone(), plot.clone());
        move |click: MouseEvent| {
            // While presenting, the page is magnified and the click is not.
            let x = plot.cast::<Element>().map_or(0.0, |plot| {
                let drawn = plot.get_bounding_client_rect();
                (f64::from(click.client_x()) - drawn.left()) * size.0 / drawn.width()
            });
            let time = frame.time_at(x);
            run.recording().events.count_by(time)
        }
    });
    html! {
        <div class="space-time">
            <div class="axis">
                <div class="tools">
                    { tool("Show more time", icon::MINUS, 0.5) }
                    { tool("Show less time", icon::PLUS, 2.0) }
                </div>
                { ticks(&frame) }
            </div>
            <div class="world" ref={plot}>
                if frame.width > 0.0 && frame.height > 0.0 {
                    <svg role="group" aria-label="Space-time diagram" onkeydown={focus::rove} class={classes!((frame.row() < 16.0).then_some("crowded"))} {onclick}>
                        { actor(moment, &frame) }
                        <Drawing run={moment.run.clone()} {frame} {on_open} />
                        { present(moment, &frame, on_open) }
                    </svg>
                }
            </div>
        </div>
    }
}

#[derive(PartialEq, Properties)]
struct DrawingProps {
    run: Rc<ShownRun>,
    frame: Frame,
    on_open: Callback<usize>,
}

#[component]
fn Drawing(
    DrawingProps {
        run,
        frame,
        on_open,
    }: &DrawingProps,
) -> Html {
    let recording = run.recording();
    let arrows = run
        .story
        .traffic
        .arrows(recording, frame.window, frame.limit, MOST_ARROWS);
    html! {
        <>
            <g aria-hidden="true">{ lanes(run, frame) }</g>
            <g class="arrows">
                for (index, message) in arrows.messages.iter().enumerate() {
                    { arrow(recording, frame, message, Some(focus::tab_index(index == 0)), on_open) }
                }
            </g>
            if arrows.is_sample {
                <text class="sample" x={px(frame.width - 4.0)} y="10">{ "A sample of the arrows: zoom in for all" }</text>
            }
        </>
    }
}

fn ticks(frame: &Frame) -> Html {
    let ticks = frame
        .window
        .ticks((frame.plot_width() / PIXELS_A_TICK) as u64);
    let tick = |(time, label)| {
        let x = frame.x(time);
        (x < frame.width - PIXELS_A_TICK * 0.6).then(
            || html! { <span class="tick" style={format!("left: {x:.1}px")}>{ label }</span> },
        )
    };
    ticks.into_iter().filter_map(tick).collect()
}

fn actor(moment: &Moment, frame: &Frame) -> Option<Html> {
    let height = frame.bar() * 1.7;
    let top = frame.y(moment.scene.actor()?) - height / 2.0;
    Some(html! { <rect class="actor" y={px(top)} width="100%" height={px(height)} rx="4" /> })
}

/// Dims what is still to come, and picks out this step's message.
fn present(moment: &Moment, frame: &Frame, on_open: &Callback<usize>) -> Html {
    let (recording, now) = (moment.recording(), frame.x(moment.scene.time()).max(GUTTER));
    let subject = moment
        .run
        .story
        .traffic
        .subject(recording, moment.scene.position);
    let hidden = frame.width - frame.edge();
    html! {
        <>
            <rect class="future" x={px(now)} width="100%" height="100%" />
            if moment.is_veiled() && hidden > 20.0 {
                <g class="unknown">
                    <rect x={px(frame.edge())} width={px(hidden)} height="100%" rx="6" />
                    <text x={px(frame.edge() + hidden / 2.0)} y="50%">{ "?" }</text>
                </g>
            }
            <rect class="cursor" x={px(now - 0.5)} width="1" height="100%" />
            if let Some(message) = subject {
                <g class="arrows chosen" aria-hidden="true">{ arrow(recording, frame, message, None, on_open) }</g>
            }
        </>
    }
}
