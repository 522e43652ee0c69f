//! The tab that lists who could go next.

use gloo_utils::{body, document};
use itertools::Itertools;
use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlElement};
use yew::prelude::*;

use super::{Action, Origin};
use crate::analysis::Grain;
use crate::run::pool::Pool;
use crate::run::{Crossroads, Junction, Move, RunError};
use crate::trace::Actor;
use crate::ui::Moment;
use crate::ui::replay::use_replay;
use crate::ui::text::{counted, with_backticks};

#[derive(PartialEq, Properties)]
pub struct MovesProps {
    pub moment: Moment,
    pub pool: Pool,
    pub running: bool,
    pub on_action: Callback<Action>,
}

/// The previous step's list stays in view, out of use, until this step's has arrived.
#[component]
pub fn Moves(props: &MovesProps) -> Html {
    let (pool, is_wanted) = (
        props.pool.clone(),
        !props.running && !props.moment.is_veiled(),
    );
    let answer = use_replay(
        is_wanted.then(|| props.moment.clone()),
        async move |moment: &Moment| survey(&pool, moment).await.transpose(),
    );
    let list = use_node_ref();
    let has_chosen = use_mut_ref(|| false);
    use_effect_with(answer.as_ref().map(|answer| answer.0.clone()), {
        let (list, has_chosen) = (list.clone(), has_chosen.clone());
        move |_| {
            if has_chosen.take() {
                keep_focus(&list);
            }
        }
    });

    if props.moment.is_veiled() {
        return hint(
            "A prediction hides what comes next. Answer it in the lesson, and then choose here.",
        );
    }
    let (moment, crossroads) = match answer.as_deref() {
        None => return hint("Finding out who could go next…"),
        Some((_, Err(error))) => return hint(&error.to_string()),
        Some((moment, Ok(crossroads))) => (moment, crossroads),
    };
    let behind = props.running || *moment != props.moment;
    let button = |(index, chosen): (usize, &Move)| {
        let taken = crossroads.taken_in(moment.recording(), chosen);
        let (answer, has_chosen) = (answer.clone(), has_chosen.clone());
        let on_action = props.on_action.clone();
        let onclick = Callback::from(move |_| {
            if let Some((moment, Ok(crossroads))) = answer.as_deref().filter(|_| !behind) {
                has_chosen.replace(true);
                on_action
                    .emit(taken.map_or_else(|| fork(moment, crossroads, index), Action::Follow));
            }
        });
        view_move(moment, chosen, taken.is_some(), behind, onclick)
    };
    html! {
        <>
            <div class="moves" ref={list} role="group" aria-label="Who goes next" aria-busy={behind.to_string()}>
                { for crossroads.moves.iter().enumerate().map(button) }
            </div>
            { hint(&remark(moment, crossroads)) }
        </>
    }
}

async fn survey(pool: &Pool, moment: &Moment) -> Result<Option<Crossroads>, RunError> {
    let (run, playhead) = (&moment.run, moment.playhead);
    let grain = Grain {
        layer: playhead.layer(&run.story),
        depth: playhead.depth,
    };
    let junction = Junction::new(run.recording(), moment.scene.position, grain);
    pool.survey(&run.job.replaying(&run.outcome), junction)
        .await
}

fn fork(moment: &Moment, crossroads: &Crossroads, index: usize) -> Action {
    let (run, chosen) = (&moment.run, &crossroads.moves[index]);
    let job = crossroads.fork(&run.job.replaying(&run.outcome), chosen);
    Action::Branch(Box::new(job), Box::new(Origin::Chosen(chosen.clone())))
}

fn view_move(
    moment: &Moment,
    Move { intent, event, .. }: &Move,
    is_taken: bool,
    behind: bool,
    onclick: Callback<MouseEvent>,
) -> Html {
    let title = match is_taken {
        true => "This is what the run does next",
        false => "Fork the run, and let this happen next",
    };
    html! {
        <button class={classes!("move", (event.actor == Actor::Hardware).then_some("hardware"))}
            {title} aria-disabled={behind.then_some("true")} {onclick}>
            <span><strong>{ &intent.actor }</strong>{ " " }{ with_backticks(&intent.action) }</span>
            <span class="hint">
                if is_taken { <span class="badge">{ "next in this run" }</span> }
                if moment.run.file_of(intent.site).is_some() {
                    { format!(" line {}", moment.run.line_of(intent.site)) }
                }
            </span>
        </button>
    }
}

/// What the list leaves out, or how to use it.
fn remark(moment: &Moment, crossroads: &Crossroads) -> String {
    let run = &moment.run;
    let sites = crossroads.waiting.iter().map(|&(_, site)| site).unique();
    let at_site = |site| {
        let there = crossroads.waiting.iter().filter(|&&(_, at)| at == site);
        let ranks = there.map(|&(rank, _)| rank).collect_vec();
        format!("{} at line {}", run.names_of(&ranks), run.line_of(site))
    };
    let mut remark = match crossroads.moves.len() {
        0 if moment.playhead.at_limit(&run.story) => {
            "The run ends here. Step back to choose otherwise."
        }
        0 => "What is left has happened already. Press Step to see it.",
        1 => "There is no choice at this step.",
        _ => "Choose one. The first run is kept.",
    }
    .to_owned();
    if !crossroads.waiting.is_empty() {
        remark += &format!(" Waiting: {}.", sites.map(at_site).join("; "));
    }
    if crossroads.untried > 0 {
        remark += &format!(
            " Not listed: {}.",
            counted(crossroads.untried, "further transfer")
        );
    }
    remark
}

fn hint(text: &str) -> Html {
    html! { <p class="hint">{ with_backticks(text) }</p> }
}

/// The chosen button may be gone from the new list, and the keyboard's focus with it.
fn keep_focus(list: &NodeRef) {
    let is_lost = document()
        .active_element()
        .is_none_or(|active| active == *body());
    let last = list
        .cast::<Element>()
        .and_then(|list| list.last_element_child());
    if let Some(last) = last.filter(|_| is_lost) {
        let _ = last.unchecked_into::<HtmlElement>().focus();
    }
}
