//! Events as JSON, for `--events` and for lessons to point at.

use serde::Serialize;
use serde_json::{Map, Value, from_value, json};

use super::nmad::records_of;
use crate::trace::{EventKind, Names, NmadEvent, Recording, Route, Transfer, Word};

/// The fields of event number `step`, counted from 0.
pub fn event_fields(recording: &Recording, step: usize) -> Map<String, Value> {
    let event = &recording.events.at(step);
    let (kind, details) = details(recording, step);
    let mut fields = match details {
        Value::Object(fields) => fields,
        _ => Map::new(),
    };
    fields.retain(|_, value| !value.is_null());
    for (key, value) in [
        ("step", json!(step + 1)),
        ("core", json!(event.core)),
        ("time_ns", json!(event.time.nanos())),
        ("duration_ns", json!(event.duration_ns)),
        ("line", json!(event.site.line)),
        ("actor", json!(event.actor)),
        ("kind", kind.into()),
    ] {
        fields.entry(key).or_insert(value);
    }
    fields
}

fn details(recording: &Recording, step: usize) -> (String, Value) {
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
    let (kind, details) = match recording.events.at(step).kind {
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
        EventKind::Nmad(event) => return layered(recording, step, event),
        EventKind::Nic(event) => return tagged(event),
        EventKind::Multicast(event) => return above_rpc("multicast", names, tagged(event)),
        EventKind::OneSided(event) => return above_rpc("onesided", names, tagged(event)),
        EventKind::Print => ("print", Value::Null),
        EventKind::Finding(finding) => ("finding", json!({ "finding": finding })),
        EventKind::Exit { status } => ("exit", json!({ "status": status })),
    };
    (kind.to_owned(), details)
}

/// An enum's variant is the kind, and its fields are the details.
fn tagged(event: impl Serialize) -> (String, Value) {
    match json!(event) {
        Value::Object(variant) => variant.into_iter().next().unwrap_or_default(),
        unit => (unit.as_str().unwrap_or_default().to_owned(), Value::Null),
    }
}

/// The kind gets its layer's name in front. Names are spelt out, and a route becomes two lists.
fn above_rpc(layer: &str, names: &Names, (kind, mut details): (String, Value)) -> (String, Value) {
    for key in ["buffer", "place"] {
        if let Ok(name) = from_value(details[key].take()) {
            details[key] = names.text(name).into();
        }
    }
    if let Ok(route) = from_value::<Route>(details["route"].take()) {
        let (nodes, prios): (Vec<_>, Vec<_>) = route.stops(names).into_iter().unzip();
        (details["nodes"], details["prios"]) = (json!(nodes), json!(prios));
    }
    (format!("{layer}_{kind}"), details)
}

/// NewMadeleine's events, with names spelt out and each packet's records listed.
fn layered(recording: &Recording, step: usize, event: NmadEvent) -> (String, Value) {
    let (kind, mut details) = tagged(event);
    match event {
        NmadEvent::SendSubmitted { buffer, .. } => {
            details["buffer"] = recording.names.text(buffer).into()
        }
        NmadEvent::WrapAllocated { flags, .. } => details["flags"] = flags.to_string().into(),
        NmadEvent::WrapChanged { flags, changed, .. } => {
            details["flags"] = flags.to_string().into();
            details["changed"] = changed.to_string().into();
        }
        NmadEvent::PacketPosted { .. } => {
            let mut kinds: Vec<_> = records_of(recording.events.range(..=step)).collect();
            kinds.reverse();
            details["records"] = json!(kinds);
        }
        _ => {}
    }
    (kind, details)
}
