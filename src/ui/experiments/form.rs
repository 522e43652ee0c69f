//! The plan: what to turn, through which values, and for which variants.

use yew::prelude::*;

use super::controls::{Select, text_input};
use super::{Action, Bench};
use crate::run::experiment::{Knob, MOST_VARIANTS, Plan};
use crate::ui::icon::{self, icon, icon_button};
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
        let values = self.edit(act, |plan, values| plan.values = values);
        html! {
            <div class="plan">
                <div class="plan-fields">
                    <p>{ with_backticks(self.ready_made.map_or(ABOUT_OWN, |experiment| experiment.about)) }</p>
                    <h3 class="eyebrow">{ "Sweep" }</h3>
                    { self.knob_select(act) }
                    <form {onsubmit}>{ text_input("Values".to_owned(), "1, 2, 4, ..., 64K", &self.plan.values, values) }</form>
                    <p class="hint">{ "Dots go on by the step or the ratio before them." }</p>
                    <h3 class="eyebrow">{ "Lines" }</h3>
                    for index in 0..self.plan.variants.len() { { self.variant_row(index, act) } }
                    if self.plan.variants.len() < MOST_VARIANTS { { self.variant_adder(act) } }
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

    /// A callback that changes a copy of the plan.
    fn edit<T: 'static>(
        &self,
        act: &Callback<Action>,
        change: impl Fn(&mut Plan, T) + 'static,
    ) -> Callback<T> {
        let plan = self.plan.clone();
        act.reform(move |input| {
            let mut plan = plan.clone();
            change(&mut plan, input);
            Action::Plan(plan)
        })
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
        let option = |knob: &Knob| (knob.group().into(), knob.title());
        let (options, job): (Vec<_>, _) = (knobs.iter().map(option).collect(), self.job.clone());
        let on_choose = self.edit(act, move |plan, index: usize| {
            plan.choose(&knobs[index], &job)
        });
        html! { <Select label="What to sweep" {options} {chosen} {on_choose} /> }
    }

    fn variant_row(&self, index: usize, act: &Callback<Action>) -> Html {
        let (variant, number) = (&self.plan.variants[index], index + 1);
        let rename = self.edit(act, move |plan, name| plan.variants[index].name = name);
        let change = self.edit(act, move |plan, changes| {
            plan.variants[index].changes = changes
        });
        let remove = self.edit(act, move |plan, _| drop(plan.variants.remove(index)));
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
        let offers = self.plan.offers(&self.job);
        let names = offers.iter().map(|offer| (offer.group, offer.name.clone()));
        let options: Vec<_> = std::iter::once(("", "Add lines…".to_owned()))
            .chain(names)
            .collect();
        let on_choose = self.edit(act, move |plan, index: usize| {
            if let Some(offer) = offers.get(index.wrapping_sub(1)) {
                plan.accept(offer);
            }
        });
        html! { <Select label="Add lines" {options} chosen=0 {on_choose} /> }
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
