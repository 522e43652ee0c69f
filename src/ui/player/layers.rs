//! Buttons beside the step's sentence that open the layer below it, or go back up.

use yew::prelude::*;

use super::Command;
use crate::analysis::Layer;
use crate::ui::Moment;

/// Nothing for a run with one layer.
pub(super) fn buttons(moment: &Moment, on_command: &Callback<Command>) -> Option<Html> {
    let (layers, shown) = (&moment.run.story.layers, moment.layer());
    let button = |(opened, &layer): (usize, &Layer)| {
        html! {
            <button title="Show this layer, and step through it" aria-pressed={(layer == shown).to_string()} onclick={on_command.reform(move |_| Command::Open(opened))}>
                { layer.title(&moment.recording().chip) }
            </button>
        }
    };
    (layers.len() > 1).then(|| html! { <div class="layers" role="group" aria-label="Layer">{ for layers.iter().enumerate().map(button) }</div> })
}
