//! The tabs themselves, and the choice of the run on the stage.

use yew::prelude::*;

use super::breakpoint_panel::BreakpointPanel;
use super::check_panel::CheckPanel;
use super::moves::Moves;
use super::{Action, Scheduler};
use crate::run::Job;
use crate::run::pool::Pool;
use crate::ui::Moment;
use crate::ui::inputs::Choice;

#[derive(Clone, Copy, PartialEq)]
pub enum Tab {
    Timeline,
    Moves,
    Breakpoints,
    Check,
}

const TABS: [(Tab, &str); 4] = [
    (Tab::Timeline, "Timeline"),
    (Tab::Moves, "Who goes next"),
    (Tab::Breakpoints, "Breakpoints"),
    (Tab::Check, "Check"),
];

impl Scheduler {
    /// `job` is what the editor and the settings say now.
    pub fn deck(
        &self,
        moment: Option<&Moment>,
        job: &Job,
        pool: &Pool,
        running: bool,
        timeline: Html,
    ) -> Html {
        let (on_action, veiled) = (&self.on_action, moment.is_some_and(Moment::is_veiled));
        let contents = match (self.tab, moment.cloned()) {
            (Tab::Timeline, _) => None,
            (Tab::Check, _) => Some(html! {
                <CheckPanel latest={self.checking.latest.clone()} {veiled} {on_action}
                    outdated={self.checking.latest.as_ref().is_some_and(|latest| !latest.is_about(job))} />
            }),
            (Tab::Moves | Tab::Breakpoints, None) => {
                Some(html! { <p class="hint">{ "There is no run yet." }</p> })
            }
            (Tab::Moves, Some(moment)) => {
                Some(html! { <Moves {moment} pool={pool.clone()} {running} {on_action} /> })
            }
            (Tab::Breakpoints, Some(moment)) => Some(html! {
                <BreakpointPanel edited={moment.run.job.files != job.files} {moment} {on_action}
                    lines={self.breakpoints.lines.clone()} kinds={self.breakpoints.kinds.clone()} />
            }),
        };
        let runs = self.branches.labels();
        html! {
            <div class="deck">
                <div class="deck-bar">
                    <div role="tablist" aria-label="Under the player">
                        for (tab, name) in TABS { { self.tab_button(tab, name) } }
                    </div>
                    if runs.len() > 1 && !veiled {
                        <Choice label="Run on the stage"
                            title="Switch between the first run and the others"
                            chosen={self.branches.current()} options={runs}
                            on_choose={on_action.reform(Action::Switch)} />
                    }
                </div>
                if let Some(contents) = contents {
                    <div class="deck-panel panel" role="tabpanel">{ contents }</div>
                } else {
                    { timeline }
                }
            </div>
        }
    }

    fn tab_button(&self, tab: Tab, name: &'static str) -> Html {
        let count = match tab {
            Tab::Breakpoints => self.breakpoints.lines.len() + self.breakpoints.kinds.len(),
            _ => 0,
        };
        html! {
            <button role="tab" aria-selected={(self.tab == tab).to_string()}
                onclick={self.on_action.reform(move |_| Action::Open(tab))}>
                { name }
                if count > 0 { <span class="badge" aria-hidden="true">{ count }</span> }
            </button>
        }
    }
}
