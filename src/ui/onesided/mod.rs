//! One-sided operations on the stage: both memories, what is in flight between them, and which
//! operations are complete on which side.

mod ledger;
mod memory;

use yew::prelude::*;

use super::Moment;
use super::stage::StageProps;
use crate::analysis::onesided::{Access, Flight, History, reading};
use crate::trace::{Bytes, Name, Operation};

const OPERATIONS_SHOWN: usize = 4;

/// All that these views draw from.
struct View<'a> {
    moment: &'a Moment,
    history: &'a History,
    position: usize,
    /// The operation that the latest event was about.
    focus: &'a Access,
    /// Its neighbours on the way from the same origin to the same target.
    row: Vec<&'a Access>,
}

pub fn stage(props: &StageProps) -> Html {
    let (moment, position) = (&props.moment, props.moment.scene.position);
    let history = &moment.run.story.accesses;
    let Some(focus) = history.focus(position) else {
        return html! {
            <div class="onesided waiting">
                <div class="sides">
                    <section class="card"><h3>{ "Origin" }</h3><p>{ "names an address, and does the asking" }</p></section>
                    <div class="flights"><div class="way" /><div class="way back" /></div>
                    <section class="card"><h3>{ "Target" }</h3><p>{ "owns the memory; only its library acts" }</p></section>
                </div>
                <p>{ "No one-sided operation has begun." }</p>
            </div>
        };
    };
    let view = View {
        moment,
        history,
        position,
        focus,
        row: history.around(focus, position, OPERATIONS_SHOWN),
    };
    html! {
        <div class="onesided">
            <div class="sides">
                { view.origin() }
                <div class="flights">
                    <div class="way">{ view.in_flight(Flight::Out) }</div>
                    <div class="way back">{ view.in_flight(Flight::Back) }</div>
                </div>
                { view.target() }
            </div>
            { view.ledger() }
        </div>
    }
}

impl View<'_> {
    fn in_flight(&self, way: Flight) -> Html {
        let message = |access: &&Access| {
            let carries = (access.operation == Operation::Get) == (way == Flight::Back);
            let text = match access.operation {
                Operation::Fence if way == Flight::Back => "done".to_owned(),
                Operation::Fence => "fence".to_owned(),
                _ if access.refused <= self.position => "refused".to_owned(),
                operation if !carries => format!("{operation}?"),
                _ => content(access),
            };
            let is_data = carries && access.operation != Operation::Fence;
            html! { <span key={access.issued} class={classes!("parcel", is_data.then_some("laden"))} title={format!("The {}", access.operation)}>{ text }</span> }
        };
        self.row
            .iter()
            .filter(|access| access.flight(self.position) == way)
            .map(message)
            .collect()
    }

    fn text(&self, name: Name) -> &str {
        self.moment.recording().names.text(name)
    }
}

/// What an operation carries, or else how much.
fn content(access: &Access) -> String {
    Some(reading(access.cargo(), access.bytes))
        .filter(|text| !text.is_empty())
        .unwrap_or_else(|| Bytes(access.bytes).to_string())
}
