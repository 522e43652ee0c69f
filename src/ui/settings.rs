//! The form for a job's settings. A valid change runs the program again.

use std::rc::Rc;

use web_sys::{HtmlInputElement, HtmlSelectElement};
use yew::prelude::*;

use super::ShownRun;
use super::menu::Menu;
use super::text::{counted, with_backticks};
use crate::analysis::Layer;
use crate::run::{Form, Job, Order, SETTINGS, Setting, pool};
use crate::trace::MachineKind;

#[derive(PartialEq, Properties)]
pub struct SettingsProps {
    pub job: Job,
    /// The job before any edit.
    pub start: Job,
    pub on_change: Callback<Job>,
    /// The run on the stage, which decides what settings apply.
    pub run: Option<Rc<ShownRun>>,
}

impl SettingsProps {
    fn machine(&self) -> Option<MachineKind> {
        let ran_on = self.run.as_ref().map(|run| run.recording().chip.kind());
        self.job.settings.machine.or(ran_on)
    }

    /// With no run to go by, any setting may be the one that stands in its way.
    fn applies(&self, setting: &Setting) -> bool {
        let has_packets = |run: &Rc<ShownRun>| run.story.layers.contains(&Layer::Packets);
        setting
            .only_on
            .zip(self.machine())
            .is_none_or(|(only_on, machine)| only_on == machine)
            && (!setting.for_nmad || self.run.as_ref().is_none_or(has_packets))
    }
}

#[component]
pub fn SettingsMenu(props: &SettingsProps) -> Html {
    let SettingsProps {
        job,
        start,
        on_change,
        ..
    } = props;
    let order = match job.order {
        Order::Seeded(seed) => format!(" · seed {seed}"),
        Order::Live => " · live".to_owned(),
        _ => String::new(),
    };
    let noun = if props.machine() == Some(MachineKind::Cluster) {
        "node"
    } else {
        "core"
    };
    let label = html! {
        <>{ "Settings" }<span class="detail">{ counted(job.settings.cores, noun) }{ order }</span></>
    };
    let settings = |advanced| -> Html {
        let chosen = SETTINGS
            .iter()
            .filter(|setting| setting.advanced == advanced && props.applies(setting));
        chosen
            .map(|setting| setting_field(props, setting))
            .collect()
    };
    let original = Job {
        files: job.files.clone(),
        input: job.input.clone(),
        ..start.clone()
    };
    html! {
        <Menu id="settings" {label} title="Cores, their places, the order of their turns, and arguments">
            { settings(false) }
            { order_fields(props) }
            <Field label="Arguments" help="Given to the program in `argv`. Quote one that has spaces."
                form={Kind::Text} value={joined(&job.settings.args)} set={setter(props, set_arguments)} />
            <details><summary>{ "Limits and costs" }</summary>{ settings(true) }</details>
            if original != *job {
                <button class="button" onclick={on_change.reform(move |_| original.clone())}>
                    { "Restore the settings" }
                </button>
            }
        </Menu>
    }
}

fn setting_field(props: &SettingsProps, setting: &'static Setting) -> Html {
    let form = match setting.form {
        Form::Number { min, max } => Kind::Number(min, max),
        Form::OneOf(options) => Kind::OneOf(options.to_vec()),
        Form::Text => Kind::Text,
    };
    let set = setter(props, |job, value| {
        let result = job.settings.set(setting.key, value);
        result.map_err(|error| error.to_string())
    });
    let value = props.job.settings.get(setting.key);
    html! { <Field label={setting.label} help={setting.help} {form} {value} {set} /> }
}

fn order_fields(props: &SettingsProps) -> Html {
    let (value, help) = match props.job.order {
        Order::Seeded(_) => (
            "seeded",
            "A seed shuffles the cores’ turns. The same seed gives the same run.",
        ),
        Order::Live => ("live", "The workers really race, so each run may differ."),
        _ => (
            "stepped",
            "The core that is earliest in modelled time goes next.",
        ),
    };
    let set = setter(props, |job, value| {
        job.order = match value {
            "seeded" => Order::Seeded(1),
            "live" => pool::isolation().map(|()| Order::Live)?,
            _ => Order::ByTime,
        };
        Ok(())
    });
    let set_seed = setter(props, |job, value| {
        let seed = value
            .parse()
            .map_err(|_| "A seed is a whole number, 0 or more.")?;
        job.order = Order::Seeded(seed);
        Ok(())
    });
    html! {
        <>
            <Field label="Order" {help}
                form={Kind::OneOf(vec!["stepped", "seeded", "live"])} {value} {set} />
            if let Order::Seeded(seed) = props.job.order {
                <Field label="Seed" help="Try several: a correct program works with every one."
                    form={Kind::Number(0, u64::MAX)} value={seed.to_string()} set={set_seed} />
            }
        </>
    }
}

fn set_arguments(job: &mut Job, line: &str) -> Result<(), String> {
    job.settings.args = shlex::split(line).ok_or("A quote is not closed.")?;
    Ok(())
}

fn joined(arguments: &[String]) -> String {
    shlex::try_join(arguments.iter().map(String::as_str)).unwrap_or_default()
}

type Setter = Callback<String, Result<(), String>>;

fn setter(
    props: &SettingsProps,
    change: impl Fn(&mut Job, &str) -> Result<(), String> + 'static,
) -> Setter {
    let (job, on_change) = (props.job.clone(), props.on_change.clone());
    Callback::from(move |value: String| {
        let mut job = job.clone();
        change(&mut job, value.trim())?;
        on_change.emit(job);
        Ok(())
    })
}

#[derive(PartialEq)]
enum Kind {
    Number(u64, u64),
    OneOf(Vec<&'static str>),
    Text,
}

#[derive(PartialEq, Properties)]
struct FieldProps {
    label: &'static str,
    help: &'static str,
    form: Kind,
    value: AttrValue,
    set: Setter,
}

/// Keeps what was typed, with the reason, for as long as it is refused.
#[component]
fn Field(props: &FieldProps) -> Html {
    let typed = use_state(|| None::<AttrValue>);
    let error = use_state(|| None::<String>);
    let select = use_node_ref();
    use_effect_with(props.value.clone(), {
        let (typed, error) = (typed.clone(), error.clone());
        move |_| {
            typed.set(None);
            error.set(None);
        }
    });
    use_effect({
        let (select, value) = (select.clone(), props.value.clone());
        move || {
            select
                .cast::<HtmlSelectElement>()
                .into_iter()
                .for_each(|select| select.set_value(&value))
        }
    });
    let commit = {
        let (set, error) = (props.set.clone(), error.clone());
        Callback::from(move |value| error.set(set.emit(value).err()))
    };
    let value = (*typed).clone().unwrap_or(props.value.clone());
    let text_of = |event: &Event| event.target_unchecked_into::<HtmlInputElement>().value();
    let oninput = move |event: InputEvent| typed.set(Some(text_of(&event).into()));
    let onchange = commit.reform(move |event| text_of(&event));
    let invalid = error.is_some().then_some("true");
    let control = match &props.form {
        Kind::Number(min, max) => html! {
            <input type="number" min={min.to_string()} max={max.to_string()} aria-invalid={invalid}
                {value} {oninput} {onchange} />
        },
        Kind::Text => html! {
            <input type="text" spellcheck="false" aria-invalid={invalid} {value} {oninput} {onchange} />
        },
        Kind::OneOf(options) => {
            let chosen = |event: Event| event.target_unchecked_into::<HtmlSelectElement>().value();
            html! {
                <select ref={select} aria-label={props.label} onchange={commit.reform(chosen)}>
                    for option in options { <option>{ *option }</option> }
                </select>
            }
        }
    };
    html! {
        <div class="field">
            <label><span>{ props.label }</span>{ control }</label>
            if let Some(error) = &*error {
                <p class="hint refusal" role="alert">{ with_backticks(error) }</p>
            } else {
                <p class="hint">{ with_backticks(props.help) }</p>
            }
        </div>
    }
}
