//! The lanes in view. A step changes nothing here, so they are drawn only when the view moves.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::rc::Rc;

use yew::prelude::*;

use super::layout::{GUTTER, LEGIBLE_ROW, Layout, OVERHANG};
use crate::analysis::{Block, Lane, Window, segment_label};
use crate::ui::ShownRun;
use crate::ui::bars::outline;
use crate::ui::stage::tone;

/// A generous width for a label's character, in pixels.
const CHARACTER_WIDTH: f64 = 6.4;
/// Pixels to a column: finer detail could not be told apart.
const COLUMN: f64 = 2.0;

#[derive(PartialEq, Properties)]
pub struct LanesProps {
    pub run: Rc<ShownRun>,
    pub layout: Layout,
    pub window: Window,
}

#[component]
pub fn Lanes(props: &LanesProps) -> Html {
    let (layout, height) = (&props.layout, props.layout.row_height());
    let named_every = (LEGIBLE_ROW / height).ceil() as usize;
    let row = |row: usize| {
        let lane = &props.run.story.lanes[layout.rows[row]];
        let blocks = props.blocks(lane);
        let name_fits = row.is_multiple_of(named_every) && row + named_every <= layout.rows.len();
        html! {
            <g transform={format!("translate({GUTTER} {:.2})", row as f64 * height)}>
                if let Some(signal) = &lane.signal {
                    <g class="signal">
                        <title>{ &signal.about }</title>
                        <text x={(22.0 - GUTTER).to_string()} y={(height / 2.0).to_string()}>
                            { short(&signal.name) }
                        </text>
                        if !signal.is_engine { { props.waveform(&blocks) } }
                    </g>
                    if signal.is_engine { { props.activities(&blocks) } }
                } else {
                    if name_fits {
                        <text class="lane-name" x={(12.0 - GUTTER).to_string()}
                            y={(height / 2.0).max(7.0).to_string()}>
                            { props.run.recording().chip.name_of(lane.core) }
                        </text>
                    }
                    { props.activities(&blocks) }
                }
            </g>
        }
    };
    let class = (height < LEGIBLE_ROW).then_some("dense");
    html! { <g {class}>{ for layout.visible_rows().map(row) }</g> }
}

impl LanesProps {
    /// In pixels, and cut off where a prediction hides the rest.
    fn blocks(&self, lane: &Lane) -> Vec<Block> {
        let (columns, end) = (self.layout.plot_width() / COLUMN, self.known_width());
        let blocks = lane
            .blocks(self.window, columns, self.layout.limit)
            .into_iter();
        let in_pixels = blocks.map(|block| Block {
            left: block.left * COLUMN,
            right: (block.right * COLUMN).min(end),
            ..block
        });
        in_pixels.filter(|block| block.left < block.right).collect()
    }

    fn known_width(&self) -> f64 {
        let width = self.layout.plot_width();
        match self.layout.veiled {
            true => (self.window.fraction_of(self.layout.last_time) * width + OVERHANG)
                .clamp(0.0, width),
            false => width,
        }
    }

    fn activities(&self, blocks: &[Block]) -> Html {
        let row = self.layout.row_height();
        let mut spans = BTreeMap::<_, Vec<_>>::new();
        for &Block {
            left,
            right,
            segment,
        } in blocks
        {
            let gap = if right - left > 2.0 * COLUMN {
                1.0
            } else {
                0.0
            };
            spans
                .entry(tone(segment.activity()))
                .or_default()
                .push((left, right - gap));
        }
        html! {
            <>
                for (tone, spans) in spans {
                    <path class={classes!("blocks", tone)} d={outline(spans.into_iter(), row * 0.1, row * 0.8)} />
                }
                { for blocks.iter().filter_map(|block| self.label(block)) }
            </>
        }
    }

    fn label(&self, block: &Block) -> Option<Html> {
        let (row, room) = (
            self.layout.row_height(),
            (block.right - block.left - 4.0) / CHARACTER_WIDTH,
        );
        if row < LEGIBLE_ROW || room < 1.0 {
            return None;
        }
        let mut labels = segment_label(self.run.recording(), &block.segment).into_iter();
        let label = labels.find(|label| label.chars().count() as f64 <= room)?;
        let x = format!("{:.1}", (block.left + block.right) / 2.0);
        Some(html! { <text class="block-label" {x} y={(row / 2.0).to_string()}>{ label }</text> })
    }

    fn waveform(&self, pulses: &[Block]) -> Html {
        let (row, end) = (self.layout.row_height(), self.known_width());
        let (high, low) = ((row * 0.22).round(), (row * 0.78).round());
        let fill = outline(
            pulses.iter().map(|pulse| (pulse.left, pulse.right)),
            high,
            low - high,
        );
        let (high, low) = (high as i32, low as i32);
        let mut line = format!("M0 {low}");
        for &Block { left, right, .. } in pulses {
            let (from, to) = (left as i32, right as i32);
            // A pulse that the window cuts has no edge there.
            let _ = match left > 0.0 {
                true => write!(line, "H{from}V{high}H{to}"),
                false => write!(line, "M0 {high}H{to}"),
            };
            if right < end {
                let _ = write!(line, "V{low}");
            }
        }
        let _ = write!(line, "H{end:.1}");
        html! { <><path class="pulses" d={fill} /><path class="wave" d={line} /></> }
    }
}

/// A name cut to the gutter's width.
fn short(name: &str) -> String {
    match name.char_indices().nth(10) {
        Some((cut, _)) => format!("{}…", &name[..cut]),
        None => name.to_owned(),
    }
}
