//! One sentence a step, in MPI's words.

use super::functions::{Role, purpose};
use super::traffic::{Call, Wanted};
use super::{Message, Traffic};
use crate::analysis::sentence::{code, sentence, strong};
use crate::analysis::{Scene, Sentence};
use crate::trace::{Bytes, Event, EventKind, NmadEvent, Recording};

pub(in crate::analysis) fn narrate(
    traffic: &Traffic,
    recording: &Recording,
    scene: &Scene,
    event: &Event,
) -> Sentence {
    let (rank, index) = (event.core, scene.position - 1);
    let subject = traffic.subject(recording, scene.position);
    match (event.kind, traffic.call_at(rank, index), subject) {
        (EventKind::Call { function }, Some(call), _) => {
            let function = recording.names.text(function);
            sentence![
                format!("Rank {rank} calls "),
                code(function),
                aim(traffic, function, call),
                "."
            ]
        }
        (
            EventKind::Return {
                function,
                code: result,
            },
            Some(call),
            _,
        ) => {
            let function = recording.names.text(function);
            let took = event.time - recording.events.at(call.called).time;
            let outcome = match result {
                None | Some(0) => outcome(Role::of(function), call, subject, index),
                Some(result) => format!(" with the error code {result}"),
            };
            sentence![
                format!("Rank {rank} returns from "),
                code(function),
                format!(" after {took}{outcome}.")
            ]
        }
        (EventKind::Nmad(kind), _, Some(message)) => stage(recording, message, kind, index),
        (
            EventKind::Nmad(NmadEvent::RequestDone {
                cancelled: true, ..
            }),
            ..,
        ) => {
            sentence![format!(
                "Rank {rank} withdraws a receive that no message has matched."
            )]
        }
        _ => sentence![format!(
            "Rank {rank}’s library finishes some work of its own."
        )],
    }
}

/// Continues "calls f". It tells only what the arguments say.
fn aim(traffic: &Traffic, function: &str, call: &Call) -> String {
    let sent = call.first_sent.map(|message| &traffic.messages[message]);
    let sent = sent.map(|message| format!("{} to rank {}", Bytes(message.bytes), message.to));
    match (Role::of(function), sent, call.wanted.map(wanted)) {
        (Role::Send, Some(sent), _) => format!(" to send {sent}"),
        (Role::StartSend, Some(sent), _) => format!(" to start sending {sent}"),
        (Role::Receive, _, Some(wanted)) => format!(" for {wanted}"),
        (Role::StartReceive, _, Some(wanted)) => format!(" to set a buffer aside for {wanted}"),
        (Role::Swap, Some(sent), Some(wanted)) => format!(" to send {sent}, and receive {wanted}"),
        _ => purpose(function).to_owned(),
    }
}

fn wanted(Wanted { from, tag, .. }: Wanted) -> String {
    let from = from.map_or("any rank".to_owned(), |rank| format!("rank {rank}"));
    let tag = tag.map_or("any tag".to_owned(), |tag| format!("tag {tag}"));
    format!("a message from {from} with {tag}")
}

/// Continues "returns after t".
fn outcome(role: Role, call: &Call, subject: Option<&Message>, index: usize) -> String {
    match (role, subject) {
        (Role::Send, Some(message)) => format!(": {}", released(message, index)),
        (Role::StartSend, Some(_)) => {
            ": the buffer is MPI’s until the request is complete".to_owned()
        }
        (Role::Receive | Role::Swap, Some(message)) => {
            format!(
                ", with {} from rank {} in its buffer",
                Bytes(message.bytes),
                message.from
            )
        }
        _ => match (call.sends, call.receipts) {
            (0, 0) => String::new(),
            (sends, 0) => format!(", having sent {}", messages(sends)),
            (0, receipts) => format!(", having received {}", messages(receipts)),
            (sends, receipts) => {
                format!(", having sent {} and received {receipts}", messages(sends))
            }
        },
    }
}

fn messages(count: u32) -> String {
    format!("{count} message{}", if count == 1 { "" } else { "s" })
}

fn released(message: &Message, index: usize) -> String {
    match message.received.filter(|&received| received < index) {
        Some(_) => format!("rank {} has received the message", message.to),
        None => format!(
            "the buffer may be reused, though rank {} has not received the message yet",
            message.to
        ),
    }
}

fn stage(recording: &Recording, message: &Message, kind: NmadEvent, index: usize) -> Sentence {
    let (from, to, size) = (message.from, message.to, Bytes(message.bytes));
    match kind {
        NmadEvent::SendSubmitted { .. } => match (message.tag, message.function) {
            (Some(tag), _) => sentence![
                format!("Rank {from} hands MPI "),
                strong(format!("{size} for rank {to}")),
                format!(", with tag {tag}.")
            ],
            (None, Some(function)) => sentence![
                "Inside ",
                code(recording.names.text(function)),
                format!(", rank {from} sends "),
                strong(format!("{size} to rank {to}")),
                "."
            ],
            (None, None) => sentence![format!(
                "In the background, rank {from}’s library sends {size} to rank {to}."
            )],
        },
        NmadEvent::MessageUnexpected { .. } if message.rendezvous => sentence![
            format!(
                "Rank {to} hears that rank {from} has {size} for it. No receive matches yet, so "
            ),
            strong("the data stays with the sender"),
            "."
        ],
        NmadEvent::MessageUnexpected { .. } => sentence![
            format!("The {size} from rank {from} reach rank {to}. No receive matches yet, so "),
            strong("MPI keeps them"),
            "."
        ],
        _ if message.received == Some(index) => sentence![
            strong(format!("Rank {to} has received")),
            format!(" the {size} from rank {from}.")
        ],
        _ => sentence![format!(
            "Rank {from}’s send of {size} is complete: {}.",
            released(message, index)
        )],
    }
}
