//! Events as JSON, for `--events` and for lessons to point at.

use serde_json::{Map, Value, json};

use crate::trace::{EventKind, Recording, Transfer, Word};

/// The fields of event number `step`, counted from 0.
pub fn event_fields(recording: &Recording, step: usize) -> Map<String, Value> {
    let event = &recording.events[step];
    let (kind, details) = details(recording, event.kind);
    let common = json!({
        "step": step + 1,
        "core": event.core,
        "time_ns": event.time.nanos(),
        "duration_ns": event.duration_ns,
        "line": event.site.line,
        "kind": kind,
    });
    let fields = [common, details]
        .into_iter()
        .flat_map(|object| match object {
            Value::Object(fields) => fields,
            _ => Map::new(),
        });
    fields.filter(|(_, value)| !value.is_null()).collect()
}

fn details(recording: &Recording, kind: EventKind) -> (&'static str, Value) {
    let names = &recording.names;
    let transfer = |Transfer {
                        owner,
                        offset,
                        bytes,
                        piece,
                    }| {
        json!({
            "owner": owner,
            "offset": offset,
            "bytes": bytes,
            "peer": piece.map(|piece| piece.peer),
            "piece": piece.map(|piece| piece.number),
            "pieces": piece.map(|piece| piece.count),
        })
    };
    let word = |Word {
                    owner,
                    offset,
                    bytes,
                    value,
                },
                cached: Option<bool>| {
        json!({ "owner": owner, "offset": offset, "bytes": bytes, "value": value, "cached": cached })
    };
    match kind {
        EventKind::Call { function } => ("call", json!({ "function": names.text(function) })),
        EventKind::Return { function, code } => (
            "return",
            json!({ "function": names.text(function), "code": code }),
        ),
        EventKind::Message {
            direction,
            phase,
            peer,
            bytes,
            request,
        } => {
            let request = request.map(|name| names.text(name));
            (
                "message",
                json!({ "direction": direction, "phase": phase, "peer": peer, "bytes": bytes, "request": request }),
            )
        }
        EventKind::FlagWrite {
            flag,
            owner,
            value,
            previous,
        } => (
            "flag_write",
            json!({ "flag": flag.label(names), "owner": owner, "value": value, "previous": previous }),
        ),
        EventKind::FlagRead {
            flag,
            owner,
            value,
            poll,
        } => (
            "flag_read",
            json!({ "flag": flag.label(names), "owner": owner, "value": value, "poll": poll }),
        ),
        EventKind::MpbPut(put) => ("mpb_put", transfer(put)),
        EventKind::MpbGet(get) => ("mpb_get", transfer(get)),
        EventKind::MpbStore(stored) => ("mpb_store", word(stored, None)),
        EventKind::MpbLoad {
            word: loaded,
            cached,
        } => ("mpb_load", word(loaded, Some(cached))),
        EventKind::Invalidate => ("invalidate", Value::Null),
        EventKind::OffChip {
            write,
            offset,
            bytes,
        } => (
            "off_chip",
            json!({ "write": write, "offset": offset, "bytes": bytes }),
        ),
        EventKind::Lock { owner, step } => ("lock", json!({ "owner": owner, "lock": step })),
        EventKind::Cell(event) => super::cell::export(event),
        EventKind::Print => ("print", Value::Null),
        EventKind::Finding(finding) => ("finding", json!({ "finding": finding })),
        EventKind::Exit { status } => ("exit", json!({ "status": status })),
    }
}
