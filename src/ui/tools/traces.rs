//! Downloads of the run on the stage, for other viewers.

use std::rc::Rc;

use thousands::Separable;
use yew::platform::spawn_local;
use yew::prelude::*;

use crate::analysis::trace_file::{Format, TraceFile};
use crate::run::pool::in_slices;
use crate::trace::pace::pause_at;
use crate::ui::icon::{self, icon};
use crate::ui::text::with_backticks;
use crate::ui::{ShownRun, disk};

/// A file takes about 100 bytes an event, and the page holds it twice.
const MOST_EVENTS: usize = 250_000;

#[derive(PartialEq, Properties)]
pub struct TracesProps {
    pub run: Option<Rc<ShownRun>>,
}

#[component]
pub fn Traces(props: &TracesProps) -> Html {
    let is_writing = use_state(|| false);
    let events = (props.run.as_ref()).map_or(0, |run| run.recording().events.len());
    let button = |name: &str, format| {
        let (run, writing) = (props.run.clone(), is_writing.clone());
        let onclick = move |_| {
            if let Some(run) = run.clone().filter(|_| !*writing) {
                let writing = writing.setter();
                writing.set(true);
                spawn_local(async move {
                    download(&run, format).await;
                    writing.set(false);
                });
            }
        };
        html! {
            <button class="button" disabled={props.run.is_none() || events > MOST_EVENTS} {onclick}>
                { icon(icon::DOWNLOAD) }{ name }
            </button>
        }
    };
    let hint = match events > MOST_EVENTS {
        _ if *is_writing => "Writing the trace…".to_owned(),
        true => format!(
            "The page writes traces of up to {} events. For this run, use `underpass run --trace`.",
            MOST_EVENTS.separate_with_commas()
        ),
        false => "This run’s calls and lanes, with messages as links.".to_owned(),
    };
    html! {
        <div class="traces" role="group" aria-label="Trace">
            <strong>{ "Download a trace" }</strong>
            <p class="hint">{ with_backticks(&hint) }</p>
            { button("Perfetto (.json)", Format::Chrome) }
            { button("Pajé (.paje)", Format::Paje) }
        </div>
    }
}

async fn download(run: &ShownRun, format: Format) {
    let mut text = String::new();
    in_slices(async {
        let trace = TraceFile::new(run.recording(), &run.story).await;
        for (index, piece) in trace.text(format).enumerate() {
            pause_at(index).await;
            text += &piece;
        }
    })
    .await;
    disk::download(&format!("trace.{}", format.extension()), text.as_bytes());
}
