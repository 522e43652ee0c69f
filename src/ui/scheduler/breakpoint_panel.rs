//! The Breakpoints tab.

use std::collections::BTreeSet;

use itertools::Itertools;
use strum::VariantArray;
use thousands::Separable;
use yew::prelude::*;

use super::Action;
use super::breakpoints::{Lines, lines_in, on_line};
use crate::analysis::{Breakpoint, Happening, breaks};
use crate::ui::Moment;
use crate::ui::icon::{self, icon};

#[derive(PartialEq, Properties)]
pub struct BreakpointProps {
    pub moment: Moment,
    pub lines: Lines,
    pub kinds: BTreeSet<Happening>,
    /// Whether the program has changed since the run.
    pub edited: bool,
    pub on_action: Callback<Action>,
}

#[component]
pub fn BreakpointPanel(props: &BreakpointProps) -> Html {
    let (moment, on_action) = (&props.moment, &props.on_action);
    let of_kinds = use_memo(moment.run.clone(), |run| {
        let all = Happening::VARIANTS.iter().copied().map(Breakpoint::Kind);
        breaks(run.recording(), &all.collect_vec())
    });
    let of_lines = use_memo((moment.run.clone(), props.lines.clone()), |(run, lines)| {
        let positions = |line| breaks(run.recording(), on_line(run, line).as_slice()).concat();
        lines.iter().map(positions).collect_vec()
    });
    // A count past an open prediction would give it away.
    let count = |positions: &[usize]| positions.partition_point(|&at| at <= moment.limit());

    let kind =
        |(&kind, positions): (&Happening, &Vec<usize>)| {
            let (count, is_set) = (count(positions), props.kinds.contains(&kind));
            (count > 0 || is_set).then(|| html! {
            <button key={kind.to_string()} class="break-chip" aria-pressed={is_set.to_string()}
                onclick={on_action.reform(move |_| Action::ToggleKind(kind))}>
                { kind.to_string() }{ " " }<span class="hint">{ times(count) }</span>
            </button>
        })
        };
    let line = |((file, line), positions): (&(String, u32), &Vec<usize>)| {
        let name = match moment.run.job.files.len() {
            1 => format!("Line {line}"),
            _ => format!("Line {line} of {file}"),
        };
        let stops = match count(positions) {
            _ if props.edited => "run again".to_owned(),
            0 if !moment.is_veiled() => "no step here".to_owned(),
            count => times(count),
        };
        let mut others = lines_in(&props.lines, file);
        others.retain(|other| other != line);
        let remove = Action::SetLines(file.clone(), others);
        html! {
            <button class="break-chip" aria-pressed="true" title="Remove this breakpoint"
                onclick={on_action.reform(move |_| remove.clone())}>
                { name }{ " " }<span class="hint">{ stops }</span>
            </button>
        }
    };

    let set_kinds = Happening::VARIANTS.iter().zip(&*of_kinds);
    let set = (set_kinds
        .filter_map(|(kind, positions)| props.kinds.contains(kind).then_some(positions)))
    .chain(of_lines.iter().filter(|_| !props.edited));
    let position = moment.scene.position;
    let reachable = set.map(|positions| &positions[..count(positions)]);
    let has_earlier = (reachable.clone()).any(|all| all.first().is_some_and(|&at| at < position));
    let has_later = (reachable.clone()).any(|all| all.last().is_some_and(|&at| at > position));
    html! {
        <>
            <div class="deck-row">
                <p class="hint">
                    { "Play stops at events chosen here. For a line, click its number." }
                </p>
                <button class="button" title="Go to the previous breakpoint (Shift+N)"
                    aria-label="Previous breakpoint" aria-disabled={(!has_earlier).then_some("true")}
                    onclick={on_action.reform(|_| Action::PreviousBreak)}>
                    { icon(icon::BACK) }
                </button>
                <button class="button" title="Go to the next breakpoint (N)"
                    aria-disabled={(!has_later).then_some("true")}
                    onclick={on_action.reform(|_| Action::NextBreak)}>
                    { "Next breakpoint" }{ icon(icon::STEP) }
                </button>
            </div>
            <div class="break-chips">
                <>{ for Happening::VARIANTS.iter().zip(&*of_kinds).filter_map(kind) }</>
                <>{ for props.lines.iter().zip(&*of_lines).map(line) }</>
            </div>
        </>
    }
}

fn times(count: usize) -> String {
    format!("×{}", count.separate_with_commas())
}
