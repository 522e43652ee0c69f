//! MPI on the stage: a space-time diagram, and who has sent to whom.

mod arrows;
mod diagram;
mod frame;
mod lanes;
mod matrix;

use yew::prelude::*;

use super::stage::StageProps;
use diagram::Diagram;

pub fn stage(props: &StageProps) -> Html {
    let entry = |class: &'static str, text: &'static str| html! { <li><i {class} />{ text }</li> };
    html! {
        <div class="mpi">
            <Diagram moment={props.moment.clone()} on_seek={&props.on_seek} on_open={&props.on_open} />
            <aside aria-label="Messages so far" tabindex="0">
                { matrix::matrix(&props.moment) }
                <ul class="mpi-key">
                    { entry("computing", "computing") }
                    { entry("calling", "in an MPI call") }
                    { entry("waiting", "waiting in it") }
                    { entry("own", "your message") }
                    { entry("inner", "MPI’s own") }
                </ul>
                <p>{ "Click an arrow to open its packets." }</p>
            </aside>
        </div>
    }
}
