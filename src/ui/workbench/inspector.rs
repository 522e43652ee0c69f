//! One core's queues, variables and raw bytes at this step. They come from replaying the run.

use std::rc::Rc;

use web_sys::{HtmlDetailsElement, HtmlSelectElement};
use yew::prelude::*;

use super::hex;
use crate::c::Variable;
use crate::run::Snapshot;
use crate::run::pool::Pool;
use crate::trace::{Bytes, Rank};
use crate::ui::replay::use_replay;
use crate::ui::stage::memory_name;
use crate::ui::{Moment, ShownRun};

#[derive(Clone, PartialEq, Properties)]
pub struct InspectorProps {
    pub moment: Moment,
    pub pool: Pool,
    pub running: bool,
    pub pinned: Option<Rank>,
    pub on_pin: Callback<Rank>,
}

impl InspectorProps {
    fn core(&self) -> Rank {
        self.pinned
            .or(self.moment.scene.actor())
            .unwrap_or_default()
    }
}

#[component]
pub fn Inspector(props: &InspectorProps) -> Html {
    html! {
        <Fold class="inspector" summary={html! {
            <>
                <span class="eyebrow">{ "Inspector" }</span><span class="hint">{ "requests, variables, bytes" }</span>
            </>
        }}>
            <Contents ..props.clone() />
        </Fold>
    }
}

/// The previous step's snapshot stays in view until this step's has arrived.
#[component]
fn Contents(props: &InspectorProps) -> Html {
    let (moment, core) = (&props.moment, props.core());
    let wanted = (moment.run.clone(), moment.scene.position, core);
    let pool = props.pool.clone();
    let shown = use_replay(
        (!props.running).then(|| wanted.clone()),
        async move |(run, position, core): &(Rc<ShownRun>, usize, Rank)| {
            run.inspect(&pool, *position, *core).await
        },
    );
    let behind = shown.as_deref().is_none_or(|(shown, _)| *shown != wanted);
    html! {
        <div class="inspector-body" tabindex="0">
            { core_choice(props) }
            <div class="snapshot" aria-busy={behind.to_string()}>
                if let Some((_, snapshot)) = shown.as_deref() {
                    { view_snapshot(snapshot, memory_name(&moment.recording().chip, core)) }
                } else {
                    <p class="hint">{ "Replaying the run up to this step…" }</p>
                }
            </div>
        </div>
    }
}

fn core_choice(props: &InspectorProps) -> Html {
    let (pinned, on_pin) = (props.pinned, props.on_pin.clone());
    let onchange = move |event: Event| {
        let chosen = event.target_unchecked_into::<HtmlSelectElement>().value();
        // Pinning the pinned core lets go of it.
        if let Some(rank) = chosen.parse().ok().map(Rank).or(pinned) {
            on_pin.emit(rank);
        }
    };
    let chip = &props.moment.recording().chip;
    let actor = props.moment.scene.actor().unwrap_or_default();
    html! {
        <select key={format!("{pinned:?}")} class="button" aria-label="Core to inspect" {onchange}>
            <option value="" selected={pinned.is_none()}>
                { format!("Follow the step ({})", chip.name_of(actor)) }
            </option>
            for rank in Rank::all(props.moment.scene.cores.len()) {
                <option value={rank.to_string()} selected={pinned == Some(rank)}>
                    { chip.title_of(rank) }
                </option>
            }
        </select>
    }
}

fn view_snapshot(snapshot: &Snapshot, memory: &str) -> Html {
    html! {
        <>
            <div>
                for panel in &snapshot.panels {
                    <h3 class="eyebrow">{ &panel.title }</h3>
                    for (name, value) in &panel.rows { <div class="datum">{ datum(name, value, None) }</div> }
                }
            </div>
            <div>
                for scope in snapshot.scopes.iter().filter(|scope| !scope.variables.is_empty()) {
                    <div>
                        <h3 class="eyebrow">{ &scope.name }</h3>
                        { for scope.variables.iter().map(view_variable) }
                    </div>
                }
            </div>
            <Fold class="raw-memory"
                summary={html! { <span class="eyebrow">{ format!("{memory} bytes") }</span> }}>
                <pre class="bytes" tabindex="0">{ hex::dump(&snapshot.memory) }</pre>
            </Fold>
        </>
    }
}

fn view_variable(variable: &Variable) -> Html {
    let summary = datum(&variable.name, &variable.value, Some(&variable.type_name));
    if variable.children.is_empty() && variable.bytes.is_empty() {
        return html! { <div class="datum">{ summary }</div> };
    }
    let place = variable
        .address
        .map_or("in a register".to_owned(), |address| {
            format!("at {address:#x}")
        });
    html! {
        <Fold class="variable" {summary}>
            { for variable.children.iter().map(view_variable) }
            if !variable.bytes.is_empty() {
                <p class="hint">
                    { format!("{}, {} {place}", variable.type_name, Bytes(variable.size)) }
                </p>
                <pre class="bytes" tabindex="0">{ hex::dump(&variable.bytes) }</pre>
            }
        </Fold>
    }
}

fn datum(name: &str, value: &str, type_name: Option<&str>) -> Html {
    html! {
        <>
            <span title={type_name.map(str::to_owned)}>{ name }</span>
            <code class="datum-value" title={value.to_owned()}>{ value }</code>
        </>
    }
}

#[derive(PartialEq, Properties)]
struct FoldProps {
    class: &'static str,
    summary: Html,
    children: Html,
}

/// A `details` element whose contents exist only while it is open.
#[component]
fn Fold(props: &FoldProps) -> Html {
    let (open, node) = (use_state_eq(|| false), use_node_ref());
    let ontoggle = {
        let (open, node) = (open.clone(), node.clone());
        move |_| {
            open.set(
                node.cast::<HtmlDetailsElement>()
                    .is_some_and(|details| details.open()),
            )
        }
    };
    html! {
        <details class={props.class} ref={node} {ontoggle}>
            <summary>{ props.summary.clone() }</summary>
            if *open { { props.children.clone() } }
        </details>
    }
}
