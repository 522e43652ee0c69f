//! The plan: what to turn, through which values, and for which variants.

use std::rc::Rc;

use yew::prelude::*;

use super::{Action, Bench, changing};
use crate::run::experiment::{Knob, MOST_VARIANTS};
use crate::ui::icon::{self, icon, icon_button};
use crate::ui::inputs::{Choice, text_input};
use crate::ui::text::{counted, with_backticks};

const ABOUT_OWN: &str = "Runs the program in the editor once for each value, with its settings.";

impl Bench {
    pub(super) fn form(&self, is_running: bool, act: &Callback<Action>) -> Html {
        let onsubmit = act.reform(|event: SubmitEvent| {
            event.prevent_default();
            Action::Start
        });
        let (name, path, primary) = match is_running {
            true => ("Stop", icon::STOP, None),
            false => ("Run experiment", icon::PLAY, Some("primary")),
        };
        let onclick = act.reform(move |_| {
            if is_running {
                Action::Stop
            } else {
                Action::Start
            }
        });
        let values = changing(act, Action::Edit, |plan, values| plan.values = values);
        html! {
            <div class="plan">
                <div class="plan-fields">
                    <p>{ with_backticks(self.ready_made.map_or(ABOUT_OWN, |experiment| experiment.about)) }</p>
                    <h3 class="eyebrow">{ "Sweep" }</h3>
                    { self.knob_select(act) }
                    <form {onsubmit}>{ text_input("Values".to_owned(), "1, 2, 4, ..., 64K", &self.plan.values, values) }</form>
                    <p class="hint">{ with_backticks("Three dots continue a pattern, as in `2, 4, 6, ..., 48` or `1, 2, 4, ..., 64K`.") }</p>
                    <h3 class="eyebrow">{ "Lines" }</h3>
                    for index in 0..self.plan.variants.len() { { self.variant_row(index, act) } }
                    if self.plan.variants.len() < MOST_VARIANTS { { self.variant_adder(act) } }
                    <p class="hint">{ with_backticks("Each line of the plot can have its own settings or macros. Type them under its name, as in `cores=4 SIZE=1K`.") }</p>
                </div>
                <div class="plan-run">
                    if let Some(problem) = &self.problem {
                        <p class="hint refusal" role="alert">{ with_backticks(problem) }</p>
                    }
                    <button class={classes!("button", primary)} {onclick}>{ icon(path) }{ name }</button>
                    { self.progress(is_running) }
                </div>
            </div>
        }
    }

    fn knob_select(&self, act: &Callback<Action>) -> Html {
        let mut knobs = Knob::all_of(&self.job);
        let found = knobs
            .iter()
            .position(|knob| knob.to_string() == self.plan.knob);
        // The program may have lost the macro since.
        let chosen = found.unwrap_or_else(|| {
            knobs.insert(0, Knob::Macro(self.plan.knob.clone()));
            0
        });
        let groups: Vec<&str> = knobs.iter().map(|knob| knob.group().into()).collect();
        let options: Vec<_> = knobs.iter().map(Knob::title).collect();
        let job = self.job.clone();
        let on_choose = changing(act, Action::Edit, move |plan, index: usize| {
            plan.choose(&knobs[index], &job)
        });
        html! { <Choice label="What to sweep" {options} {groups} {chosen} {on_choose} /> }
    }

    fn variant_row(&self, index: usize, act: &Callback<Action>) -> Html {
        let (variant, number) = (&self.plan.variants[index], index + 1);
        let rename = changing(act, Action::Edit, move |plan, name| {
            plan.variants[index].name = name
        });
        let change = changing(act, Action::Edit, move |plan, changes| {
            plan.variants[index].changes = changes
        });
        let remove = changing(act, Action::Edit, move |plan, _| {
            drop(plan.variants.remove(index))
        });
        let unchanged = if variant.files.is_some() {
            "the program as it was kept"
        } else {
            "no change"
        };
        html! {
            <div class={classes!("variant", format!("style-{index}"))}>
                { text_input(format!("Name of line {number}"), "Name", &variant.name, rename) }
                if self.plan.variants.len() > 1 { { icon_button(icon::CROSS, format!("Remove line {number}"), remove) } }
                { text_input(format!("Changes of line {number}"), unchanged, &variant.changes, change) }
            </div>
        }
    }

    fn variant_adder(&self, act: &Callback<Action>) -> Html {
        let offers = Rc::new(self.plan.offers(&self.job));
        let names = offers.iter().map(|offer| (offer.group, offer.name.clone()));
        let (groups, options): (Vec<_>, Vec<_>) = std::iter::once(("", "Add lines…".to_owned()))
            .chain(names)
            .collect();
        let on_choose = changing(act, Action::Edit, move |plan, index: usize| {
            if let Some(offer) = offers.get(index.wrapping_sub(1)) {
                plan.accept(offer);
            }
        });
        html! { <Choice label="Add lines" {options} {groups} chosen=0 {on_choose} /> }
    }

    fn progress(&self, is_running: bool) -> Option<Html> {
        let sweep = self.sweep.as_ref()?;
        let (done, all) = (sweep.points_done(), sweep.points());
        let text = match is_running {
            true => format!("{done} of {}", counted(all, "run")),
            false if self.is_outdated => "Changed since the plot".to_owned(),
            false if done < all => format!("Stopped after {done} of {all}"),
            false => format!("{} done", counted(all, "run")),
        };
        Some(html! {
            <div class="sweep-progress">
                <span class="hint" aria-live={if is_running { "off" } else { "polite" }}>{ text }</span>
                if is_running { <progress aria-label="Runs done" max={all.to_string()} value={done.to_string()} /> }
            </div>
        })
    }
}
