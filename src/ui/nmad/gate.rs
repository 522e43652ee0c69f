//! Two cores with their posted and unexpected lists, and the tracks between them.

use yew::prelude::*;

use super::View;
use crate::analysis::nmad::{MessageId, Receive, Wrap};
use crate::trace::{Bytes, Chip, NmadEvent, Rank, Track};

/// A list shows this many entries, and counts the rest.
const SHOWN: usize = 2;

impl View<'_> {
    pub(super) fn gate(&self) -> Html {
        let (sender, receiver) = (self.focus.sender, self.focus.receiver);
        let (left, right) = (sender.min(receiver), sender.max(receiver));
        let rails = match self.moment.recording().chip {
            Chip::Cluster { rails, .. } => rails,
            _ => 1,
        };
        html! {
            <div class="gate">
                { self.end(left) }
                <div class="tracks">for track in 0..=rails { { self.track(left, right, Track(track)) } }</div>
                if left == right {
                    <section class="end none">{ "A core’s messages to itself never reach the machine." }</section>
                } else {
                    { self.end(right) }
                }
            </div>
        }
    }

    fn end(&self, core: Rank) -> Html {
        let (node, state) = (self.scene.node(core), self.moment.scene.core(core));
        let doing = match state.call {
            _ if state.exited => "finished".to_owned(),
            Some(function) => format!("in {}", self.moment.recording().names.text(function)),
            None => String::new(),
        };
        let receive = match self.event {
            Some(
                NmadEvent::ReceivePosted { request, .. }
                | NmadEvent::MessageMatched { request, .. },
            ) if self.moment.is_actor(core) => node.receives.get(&request),
            _ => None,
        };
        let is_new = matches!(self.event, Some(NmadEvent::MessageUnexpected { .. }));
        let arrival = self
            .focus
            .message
            .filter(|id| is_new && node.unexpected.contains(id));
        let posted = oldest(node.receives.values(), receive)
            .map(|shown| self.receive(shown, Some(shown) == receive));
        let unexpected = oldest(node.unexpected.iter().copied(), arrival)
            .map(|id| self.unexpected(id, Some(id) == arrival));
        html! {
            <section class={classes!("end", self.moment.is_actor(core).then_some("now"))} aria-label={self.title(core)}>
                <header><h3>{ self.title(core) }</h3><span>{ doing }</span></header>
                { list("Posted receives", node.receives.size(), posted) }
                { list("Unexpected", node.unexpected.size(), unexpected) }
            </section>
        }
    }

    fn receive(&self, receive: &Receive, is_current: bool) -> Html {
        let from = receive
            .from
            .map_or_else(|| "any sender".to_owned(), |from| self.name(from));
        let about = format!(
            "Room for {} from {from}, with {}",
            Bytes(receive.room),
            receive.wanted_tag()
        );
        html! {
            <li class={classes!(self.hue(receive.matched), is_current.then_some("now"))} title={about}>
                if receive.matched.is_some() { <b>{ self.message_name(receive.matched) }</b>{ " matched" } } else { { receive.wanted_tag() } }
            </li>
        }
    }

    fn unexpected(&self, id: MessageId, is_current: bool) -> Html {
        let Some(message) = self.scene.message(id) else {
            return Html::default();
        };
        let about = format!(
            "{} from {}, with tag {}",
            Bytes(message.bytes),
            self.name(id.from),
            message.tag
        );
        html! {
            <li class={classes!(self.hue(Some(id)), is_current.then_some("now"))} title={about}>
                <b>{ self.message_name(Some(id)) }</b>{ if message.is_eager() { " data" } else { " rdv" } }
            </li>
        }
    }

    /// Each direction is a channel of its own, so two packets may pass each other.
    fn track(&self, left: Rank, right: Rank, track: Track) -> Html {
        let ways = [(left, right, "rightwards"), (right, left, "leftwards")];
        let packets = ways
            .into_iter()
            .take(if left == right { 1 } else { 2 })
            .filter_map(|(from, to, way)| {
                let arrived = match self.event {
                    Some(NmadEvent::PacketReceived {
                        from: sender,
                        track: on,
                        ..
                    }) if (sender, on) == (from, track) && self.moment.is_actor(to) => {
                        self.focus.wrap.and_then(|id| self.scene.wrap(id))
                    }
                    _ => None,
                };
                let crossing = self.scene.crossing(from, to, track).next_back();
                let wrap = arrived.or(crossing)?;
                let is_new = matches!(self.event, Some(NmadEvent::PacketPosted { .. }))
                    && self.focus.wrap == Some(wrap.id);
                Some(self.packet(
                    wrap,
                    classes!(way, arrived.map(|_| "arrived"), is_new.then_some("new")),
                ))
            });
        let role = match track {
            Track::SMALL => "small".to_owned(),
            _ => format!("bulk, rail {}", track.rail()),
        };
        html! { <div class="track"><span>{ format!("Track {} · {role}", track.0) }</span><div>{ for packets }</div></div> }
    }

    fn packet(&self, wrap: &Wrap, class: Classes) -> Html {
        let tone = match wrap.records() {
            _ if wrap.is_control() => Some("control".to_owned()),
            [] | [_] => self.hue(wrap.message()),
            _ => None,
        };
        let label = match wrap.records() {
            [_] if wrap.is_control() => wrap.summary(),
            [] | [_] => Bytes(wrap.length).to_string(),
            _ => wrap.summary(),
        };
        let key = format!("{:?}", wrap.id);
        html! { <span {key} class={classes!("packet", tone, class)} title={format!("{}: {}", wrap.summary(), Bytes(wrap.length))}>{ label }</span> }
    }
}

/// The first of a list. This step's entry takes the last place if it would not show.
fn oldest<T: Copy + PartialEq>(
    all: impl Iterator<Item = T>,
    current: Option<T>,
) -> impl Iterator<Item = T> {
    let mut shown: Vec<T> = all.take(SHOWN).collect();
    if let Some(current) = current.filter(|current| !shown.contains(current)) {
        shown.pop();
        shown.push(current);
    }
    shown.into_iter()
}

fn list(title: &'static str, count: usize, entries: impl Iterator<Item = Html>) -> Html {
    html! {
        <>
            <h4>{ title }</h4>
            <ul aria-label={title}>
                { for entries }
                if count > SHOWN { <li class="more">{ format!("+{}", count - SHOWN) }</li> }
                if count == 0 { <li class="more">{ "none" }</li> }
            </ul>
        </>
    }
}
