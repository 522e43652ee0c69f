//! The Tools menu, and what it opens: experiments, two runs compared, presenting, and traces.

mod compare;
mod presenting;
mod traces;

use std::rc::Rc;

use yew::prelude::*;

use super::experiments::Experiments;
use super::menu::{self, Menu};
use super::player::Command;
use super::{Moment, ShownRun};
use crate::run::Job;
use crate::run::pool::Pool;
use compare::Compare;
use presenting::Presenting;
use traces::Traces;

const MENU: &str = "tools";

#[derive(PartialEq, Properties)]
pub struct ToolsProps {
    /// The id of the open topic.
    pub topic: AttrValue,
    /// What the editor and the settings say now.
    pub job: Rc<Job>,
    pub moment: Option<Moment>,
    pub pool: Pool,
    pub on_command: Callback<Command>,
    /// Gives away the answer to the lesson's open prediction.
    pub on_reveal: Callback<()>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Tool {
    Experiments,
    Compare,
    Presenting,
}

#[derive(Default)]
pub struct Tools {
    open: Option<Tool>,
    /// The latest run that has been on the stage, and the one to compare it with.
    latest: Option<Rc<ShownRun>>,
    earlier: Option<Rc<ShownRun>>,
    /// Whether `earlier` stays when another run comes.
    is_kept: bool,
}

pub enum Action {
    Open(Tool),
    Close,
    Keep(bool),
}

impl Component for Tools {
    type Message = Action;
    type Properties = ToolsProps;

    fn create(_: &Context<Self>) -> Self {
        Self::default()
    }

    fn update(&mut self, _: &Context<Self>, action: Action) -> bool {
        match action {
            Action::Open(tool) => {
                menu::toggle(MENU);
                self.open = Some(tool);
            }
            Action::Close => self.open = None,
            Action::Keep(is_kept) => self.is_kept = is_kept,
        }
        true
    }

    fn changed(&mut self, context: &Context<Self>, _: &ToolsProps) -> bool {
        if let Some(Moment { run, .. }) = &context.props().moment
            && self.latest.as_ref() != Some(run)
        {
            // Pressing Run twice must not cost the run before the change.
            let differs = |old: &Rc<ShownRun>| {
                old.job != run.job || old.recording().time != run.recording().time
            };
            if let Some(old) = self.latest.replace(run.clone()).filter(differs)
                && !self.is_kept
            {
                self.earlier = Some(old);
            }
        }
        true
    }

    fn view(&self, context: &Context<Self>) -> Html {
        let (props, link) = (context.props(), context.link());
        let on_close = link.callback(|()| Action::Close);
        let entry = |tool, name: &str, about: &str, obstacle: Option<&str>| {
            html! {
                <button class="tool" disabled={obstacle.is_some()} onclick={link.callback(move |_| Action::Open(tool))}>
                    <strong>{ name }</strong>
                    <span class="hint">{ obstacle.unwrap_or(about) }</span>
                </button>
            }
        };
        let run = props.moment.as_ref().map(|moment| moment.run.clone());
        let runs = self.earlier.clone().zip(run.clone());
        let no_comparison = match &props.moment {
            Some(moment) if moment.is_veiled() => Some("First make the lesson’s prediction."),
            _ if runs.is_none() => Some("First change the program or a setting, and run again."),
            _ => None,
        };
        html! {
            <>
                <Menu id={MENU} label={html! { "Tools" }} title="Experiments, comparing runs, presenting and traces">
                    { entry(Tool::Experiments, "Experiments", "Sweep a size or a setting, and plot the result.", None) }
                    { entry(Tool::Compare, "Compare runs", "This run beside the one before it.", no_comparison) }
                    { entry(Tool::Presenting, "Present", "A large stage for a lecture hall, driven by a remote.", None) }
                    <Traces {run} />
                </Menu>
                <Experiments key={props.topic.as_str()} topic={&props.topic} job={props.job.clone()} pool={props.pool.clone()}
                    is_open={self.open == Some(Tool::Experiments)} on_close={&on_close} />
                if let (Some(Tool::Compare), Some(runs)) = (self.open, runs) {
                    <Compare runs={<[_; 2]>::from(runs)} is_kept={self.is_kept} on_keep={link.callback(Action::Keep)} on_close={&on_close} />
                }
                if self.open == Some(Tool::Presenting) {
                    <Presenting moment={props.moment.clone()} on_command={&props.on_command}
                        on_reveal={&props.on_reveal} {on_close} />
                }
            </>
        }
    }
}
