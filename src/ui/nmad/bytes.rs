//! The real bytes of one record, field by field. They come from replaying the run.

use std::rc::Rc;

use itertools::Itertools;
use yew::prelude::*;

use crate::analysis::nmad::{Field, Wrap, fields};
use crate::run::pool::Pool;
use crate::trace::Bytes;
use crate::ui::ShownRun;
use crate::ui::app::WORKER_URL;
use crate::ui::replay::use_replay;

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
    let (core, number) = (wrap.id.core, wrap.id.number);
    let wanted = (run.clone(), wrap.id, wrap.bytes_at);
    let found = use_replay(
        Some(wanted.clone()),
        async move |(run, _, position): &(Rc<ShownRun>, _, usize)| {
            let snapshot = run
                .inspect(&POOL.with(Pool::clone), *position, core)
                .await?;
            let mut packets = snapshot.packets.into_iter();
            Some(packets.find(|packet| packet.wrap == number)?.bytes)
        },
    );
    let bytes = found.as_deref().filter(|(found, _)| *found == wanted);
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
