//! A lane a rank: its computing, its calls, and the waiting within them.

use yew::prelude::*;

use super::frame::{Frame, GUTTER, px};
use crate::analysis::mpi::PREFIX;
use crate::analysis::{Activity, Block, Lane};
use crate::trace::{EventKind, Recording};
use crate::ui::ShownRun;
use crate::ui::bars::outline;

/// The finest detail that is drawn.
const COLUMN: f64 = 2.0;
const CHARACTER: f64 = 6.2;
const LEGIBLE: f64 = 12.0;

pub fn lanes(run: &ShownRun, frame: &Frame) -> Html {
    let activities = run.story.lanes.iter().filter(|lane| lane.signal.is_none());
    let named_every = ((LEGIBLE / frame.row()).ceil() as usize).next_power_of_two();
    let lane = |(calls, activity): (&Lane, &Lane)| {
        let (rank, y) = (calls.core, frame.y(calls.core));
        let (calls, activity) = (blocks(calls, frame), blocks(activity, frame));
        let spent_on = |wanted| {
            activity
                .iter()
                .filter(move |block| block.segment.activity() == wanted)
        };
        html! {
            <g>
                if rank.index().is_multiple_of(named_every) {
                    <text class="rank" x="2" y={px(y)}>{ format!("rank {rank}") }</text>
                }
                <path class="rail" d={format!("M{GUTTER} {y:.1}H{:.1}", frame.edge().min(frame.width))} />
                <path class="computing" d={bars(spent_on(Activity::Compute), y, frame.bar() * 0.4)} />
                <path class="calling" d={bars(calls.iter(), y, frame.bar())} />
                <path class="waiting" d={bars(spent_on(Activity::Wait), y, frame.bar())} />
                if frame.bar() >= LEGIBLE {
                    { for calls.iter().filter_map(|block| label(run.recording(), block, y)) }
                }
            </g>
        }
    };
    run.story
        .traffic
        .lanes
        .iter()
        .zip(activities)
        .map(lane)
        .collect()
}

/// In pixels, and cut off at the edge, since a length would tell of the future.
fn blocks(lane: &Lane, frame: &Frame) -> Vec<Block> {
    let place = |column: f64| (GUTTER + column * COLUMN).min(frame.edge());
    let blocks = lane.blocks(frame.window, frame.plot_width() / COLUMN, frame.limit);
    let placed = |block: Block| Block {
        left: place(block.left),
        right: place(block.right),
        ..block
    };
    blocks.into_iter().map(placed).collect()
}

fn bars<'a>(blocks: impl Iterator<Item = &'a Block>, middle: f64, height: f64) -> String {
    outline(
        blocks.map(|block| (block.left, block.right)),
        middle - height / 2.0,
        height,
    )
}

fn label(recording: &Recording, block: &Block, y: f64) -> Option<Html> {
    let EventKind::Call { function } = recording.events.at(block.segment.event as usize).kind
    else {
        return None;
    };
    let name = recording.names.text(function);
    let fits = |text: &&str| text.len() as f64 * CHARACTER + 2.0 <= block.right - block.left;
    let text = [name, name.trim_start_matches(PREFIX)]
        .into_iter()
        .find(fits)?;
    Some(
        html! { <text class="call" x={px(block.left.midpoint(block.right))} y={px(y)}>{ text }</text> },
    )
}
