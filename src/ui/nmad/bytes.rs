//! The real bytes of one record, field by field. They come from replaying the run.

use std::rc::Rc;

use gloo_timers::callback::Timeout;
use itertools::Itertools;
use yew::platform::spawn_local;
use yew::prelude::*;

use crate::analysis::nmad::{Field, Wrap, fields};
use crate::run::Probe;
use crate::run::pool::Pool;
use crate::trace::Bytes;
use crate::ui::ShownRun;
use crate::ui::app::WORKER_URL;

/// Scrubbing passes many wraps that nobody wants replayed.
const SETTLE_MS: u32 = 60;
/// As many as the widest number has.
const SHOWN_BYTES: usize = 8;

thread_local! {
    /// A replay cancels its pool's previous one, so the inspector's pool cannot serve here too.
    static POOL: Pool = Pool::new(WORKER_URL);
}

#[derive(PartialEq, Properties)]
pub struct RecordBytesProps {
    pub run: Rc<ShownRun>,
    pub wrap: Wrap,
    pub record: usize,
}

#[component]
pub fn RecordBytes(RecordBytesProps { run, wrap, record }: &RecordBytesProps) -> Html {
    let wanted = (run.clone(), wrap.id, wrap.bytes_at);
    let found = use_state(|| None);
    use_effect_with(wanted.clone(), {
        let found = found.clone();
        move |wanted| {
            let wanted = wanted.clone();
            let replay = async move {
                let (run, id, position) = &wanted;
                let (job, probe) = (
                    run.job.replaying(&run.outcome),
                    Probe::new(run.recording(), *position, id.core),
                );
                if let Some(snapshot) = POOL.with(Pool::clone).inspect(&job, probe).await {
                    let packet = snapshot
                        .packets
                        .into_iter()
                        .find(|packet| packet.wrap == id.number);
                    found.set(packet.map(|packet| (wanted, packet.bytes)));
                }
            };
            let timer = Timeout::new(SETTLE_MS, || spawn_local(replay));
            move || drop(timer)
        }
    });
    let bytes = found.as_ref().filter(|(found, _)| *found == wanted);
    let fields = bytes.and_then(|(_, bytes)| fields(wrap, bytes, *record));
    html! {
        <dl class="record-bytes" tabindex="0" aria-label="The record’s bytes" aria-busy={fields.is_none().to_string()}>
            { for fields.iter().flatten().map(field) }
        </dl>
    }
}

fn field(
    Field {
        name,
        value,
        bytes,
        about,
    }: &Field,
) -> Html {
    let hex = bytes
        .iter()
        .take(SHOWN_BYTES)
        .map(|byte| format!("{byte:02x}"))
        .join("");
    html! {
        <div title={format!("{about} ({}).", Bytes(bytes.len() as u32))}>
            <dt>{ *name }if let Some(value) = value { { " " }<b>{ value }</b> }</dt>
            <dd>{ hex }if bytes.len() > SHOWN_BYTES { { "…" } }</dd>
        </div>
    }
}
