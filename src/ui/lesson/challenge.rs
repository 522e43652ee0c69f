//! The card that asks the learner to break the program by choosing its steps.

use std::rc::Rc;

use yew::prelude::*;

use super::prose::prose;
use crate::course::Challenge;
use crate::ui::ShownRun;
use crate::ui::icon::{self, icon};
use crate::ui::text::with_backticks;

#[derive(PartialEq, Properties)]
pub struct ChallengeProps {
    pub challenge: Challenge,
    /// The run on the stage, if it is one of the page's program.
    pub run: Option<Rc<ShownRun>>,
    /// Opens the list of who goes next.
    pub on_choose: Callback<()>,
    /// Goes back to the page's step in the first run.
    pub on_restart: Callback<()>,
}

/// Must be keyed by its page.
#[component]
pub fn ChallengeCard(props: &ChallengeProps) -> Html {
    let challenge = &props.challenge;
    let is_met = *use_memo(props.run.clone(), |run| {
        (run.as_ref()).is_some_and(|run| challenge.is_met_by(run.recording()))
    });
    let shows_way = use_state(|| false);
    use_effect_with(props.on_choose.clone(), |on_choose| on_choose.emit(()));
    let toggle_way = {
        let shows_way = shows_way.clone();
        move |_| shows_way.set(!*shows_way)
    };
    html! {
        <section class={classes!("challenge", is_met.then_some("met"))} aria-label="Challenge">
            <div aria-live="polite">
                if is_met {
                    <h3 class="eyebrow">{ icon(icon::CHECK) }{ "You broke it" }</h3>
                    { prose(&challenge.why, None) }
                } else {
                    <h3 class="eyebrow">{ "Break it" }</h3>
                    <div class="challenge-goal">{ prose(&challenge.goal, None) }</div>
                }
            </div>
            if *shows_way && !is_met {
                <ol>for words in &challenge.way { <li>{ with_backticks(words) }</li> }</ol>
            }
            <div class="challenge-links">
                <button class="link" onclick={props.on_restart.reform(|_| ())}>{ "Start again" }</button>
                if !is_met {
                    <button class="link" aria-expanded={shows_way.to_string()} onclick={toggle_way}>
                        { "Show a way" }
                    </button>
                }
            </div>
        </section>
    }
}
