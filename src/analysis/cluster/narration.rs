use super::{Scene, Way};
use crate::analysis::Sentence;
use crate::analysis::sentence::{code, sentence, strong};
use crate::trace::{Bytes, Event, EventKind, NicEvent, Recording, Time};

pub(in crate::analysis) fn narrate(
    recording: &Recording,
    scene: &Scene,
    event: &Event,
) -> Sentence {
    let (node, name) = (event.core, |function| code(recording.names.text(function)));
    let on_rail = |way: Way| {
        if scene.rails > 1 {
            format!(" on rail {}", way.rail)
        } else {
            String::new()
        }
    };
    match event.kind {
        EventKind::Call { function } => {
            sentence![format!("Node {node} calls "), name(function), "."]
        }
        EventKind::Return { function, .. } => {
            sentence![format!("On node {node}, "), name(function), " returns."]
        }
        EventKind::Nic(NicEvent::FrameInjected {
            to,
            track,
            bytes,
            delay_ns,
        }) => {
            let way = Way::new(node, to, track);
            let fate = match delay_ns {
                0 => "No link holds it up.".to_owned(),
                _ => format!(
                    "It will queue for {} behind frames that have its links first.",
                    Time::from_nanos(delay_ns.into())
                ),
            };
            sentence![
                format!("Node {node} hands its card "),
                strong(format!("a frame of {}", Bytes(bytes))),
                format!(" for node {to}{}. {fate}", on_rail(way))
            ]
        }
        EventKind::Nic(NicEvent::FrameArrived { to, track, bytes }) => {
            let (way, took) = (
                Way::new(node, to, track),
                Time::from_nanos(event.duration_ns.into()),
            );
            let end = format!(
                " in node {to}’s ring{}, {took} after leaving. It lies there until node {to} polls.",
                on_rail(way)
            );
            sentence![
                format!("Node {node}’s frame of {} ", Bytes(bytes)),
                strong("lands"),
                end
            ]
        }
        EventKind::Nic(NicEvent::RingFull { to }) => {
            sentence![
                format!("Node {to}’s receive ring is "),
                strong("full"),
                format!(", so node {node} keeps its frame and will try again.")
            ]
        }
        EventKind::Nic(NicEvent::RingEmpty) => sentence![format!(
            "Node {node} polls its network card, and finds nothing new."
        )],
        _ => Sentence::default(),
    }
}
