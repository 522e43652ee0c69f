//! The Experiments dialog: a plan on the left, and on the right its plot, growing as runs end.

mod form;
mod picture;
mod results;

use std::rc::Rc;

use futures_util::future::{AbortHandle, abortable};
use yew::platform::spawn_local;
use yew::prelude::*;

use super::dialog::Dialog;
use super::storage;
use crate::course::{EXPERIMENTS, Experiment};
use crate::run::Job;
use crate::run::experiment::{Plan, Sample, Sweep, View};
use crate::run::pool::Pool;

#[derive(PartialEq, Properties)]
pub struct ExperimentsProps {
    /// The id of the open topic, under which the learner's plan is saved.
    pub topic: AttrValue,
    pub job: Rc<Job>,
    pub pool: Pool,
    /// Its results outlast a visit to the editor.
    pub is_open: bool,
    pub on_close: Callback<()>,
}

/// Must be keyed by the topic.
#[derive(Default)]
pub struct Experiments {
    /// Absent until the dialog is first opened.
    bench: Option<Bench>,
    running: Option<AbortHandle>,
    tab: Tab,
}

/// One experiment and its results.
struct Bench {
    /// Absent for the learner's own program.
    ready_made: Option<&'static Experiment>,
    job: Rc<Job>,
    plan: Plan,
    view: View,
    /// Why the plan was refused.
    problem: Option<String>,
    sweep: Option<Sweep>,
    /// Whether the plan or the program has changed since the sweep began.
    is_outdated: bool,
}

#[derive(Clone, Copy, Default, PartialEq, strum::Display, strum::VariantArray)]
pub enum Tab {
    #[default]
    Plot,
    Table,
    Program,
}

type Change<Part> = Box<dyn FnOnce(&mut Part)>;

pub enum Action {
    Choose(Option<&'static Experiment>),
    Edit(Change<Plan>),
    Adjust(Change<View>),
    Tab(Tab),
    Start,
    Stop,
    Sampled(usize, Result<Sample, String>),
    Download(results::Download),
}

impl Component for Experiments {
    type Message = Action;
    type Properties = ExperimentsProps;

    fn create(_: &Context<Self>) -> Self {
        Self::default()
    }

    fn changed(&mut self, context: &Context<Self>, old: &ExperimentsProps) -> bool {
        let props = context.props();
        if !props.is_open {
            self.stop();
            return old.is_open;
        }
        match &mut self.bench {
            Some(bench) if bench.ready_made.is_some() || bench.job == props.job => {}
            Some(bench) if bench.sweep.is_some() => {
                (bench.job, bench.is_outdated) = (props.job.clone(), true)
            }
            _ => self.bench = Some(Bench::new(props, None)),
        }
        true
    }

    fn update(&mut self, context: &Context<Self>, action: Action) -> bool {
        let Some(bench) = &mut self.bench else {
            return false;
        };
        match action {
            Action::Choose(None) if bench.ready_made.is_none() => {}
            Action::Choose(ready_made) => {
                (*bench, self.tab) = (Bench::new(context.props(), ready_made), Tab::Plot);
                self.stop();
                if ready_made.is_some() {
                    self.start(context);
                }
            }
            Action::Edit(change) => {
                change(&mut bench.plan);
                (bench.problem, bench.is_outdated) = (None, true);
                bench.save(context.props());
            }
            Action::Adjust(change) => {
                change(&mut bench.view);
                bench.save(context.props());
            }
            Action::Tab(tab) => self.tab = tab,
            Action::Start => self.start(context),
            Action::Stop => self.stop(),
            Action::Sampled(point, sample) => {
                if let Some(sweep) = &mut bench.sweep {
                    sweep.record(point, sample);
                    self.running
                        .take_if(|_| sweep.points_done() == sweep.points());
                }
            }
            Action::Download(what) => bench.download(what),
        }
        true
    }

    fn view(&self, context: &Context<Self>) -> Html {
        let props = context.props();
        let Some(bench) = self.bench.as_ref().filter(|_| props.is_open) else {
            return Html::default();
        };
        let act = context.link().callback(|action: Action| action);
        let choice = |experiment: Option<&'static Experiment>| {
            html! {
                <button aria-pressed={(title(experiment) == title(bench.ready_made)).to_string()}
                    onclick={act.reform(move |_| Action::Choose(experiment))}>
                    { title(experiment) }
                </button>
            }
        };
        let choices = std::iter::once(None).chain(EXPERIMENTS.iter().map(Some));
        let bar = html! {
            <div class="choices" role="group" aria-label="Experiment">{ for choices.map(choice) }</div>
        };
        html! {
            <Dialog title="Experiments" class="experiments" {bar} on_close={&props.on_close}>
                <div class="bench">
                    { bench.form(self.running.is_some(), &act) }
                    { bench.results(self.tab, &act) }
                </div>
            </Dialog>
        }
    }

    fn destroy(&mut self, _: &Context<Self>) {
        self.stop();
    }
}

impl Experiments {
    fn start(&mut self, context: &Context<Self>) {
        self.stop();
        let Some(bench) = &mut self.bench else { return };
        let sweep = match Sweep::new(&bench.plan, &bench.job) {
            Ok(sweep) => sweep,
            Err(problem) => return bench.problem = Some(problem),
        };
        (bench.sweep, bench.problem, bench.is_outdated) = (Some(sweep.clone()), None, false);
        let (pool, link) = (context.props().pool.clone(), context.link().clone());
        let (runs, handle) = abortable(async move {
            let report = |point, sample| link.send_message(Action::Sampled(point, sample));
            pool.sweep(&sweep, report).await;
        });
        self.running = Some(handle);
        spawn_local(async { runs.await.unwrap_or_default() });
    }

    fn stop(&mut self) {
        self.running.take().iter().for_each(AbortHandle::abort);
    }
}

impl Bench {
    fn new(props: &ExperimentsProps, ready_made: Option<&'static Experiment>) -> Self {
        let (job, (plan, view)) = match ready_made {
            Some(experiment) => (
                Rc::new(experiment.job()),
                (experiment.plan(), experiment.view()),
            ),
            None => {
                let suggested = || (Plan::suggested(&props.job), View::default());
                (
                    props.job.clone(),
                    storage::load(&storage_key(props)).unwrap_or_else(suggested),
                )
            }
        };
        Bench {
            ready_made,
            job,
            plan,
            view,
            problem: None,
            sweep: None,
            is_outdated: false,
        }
    }

    fn save(&self, props: &ExperimentsProps) {
        if self.ready_made.is_none() {
            storage::save(&storage_key(props), &(&self.plan, &self.view));
        }
    }
}

/// A callback that changes a part of the bench with its input. `action` says which part.
fn changing<Part: 'static, T: 'static>(
    act: &Callback<Action>,
    action: fn(Change<Part>) -> Action,
    change: impl FnOnce(&mut Part, T) + Clone + 'static,
) -> Callback<T> {
    act.reform(move |input| {
        let change = change.clone();
        action(Box::new(move |part| change(part, input)))
    })
}

fn title(experiment: Option<&Experiment>) -> &'static str {
    experiment.map_or("Your program", |experiment| experiment.title)
}

fn storage_key(props: &ExperimentsProps) -> String {
    format!("experiment/{}", props.topic)
}
