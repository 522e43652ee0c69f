//! NewMadeleine on the stage: a core's sends, the wrap that gathers them, and the tracks to a peer.

mod bytes;
mod gate;
mod pieces;
mod sends;
mod wrap;

use yew::prelude::*;

use super::Moment;
use super::stage::StageProps;
use crate::analysis::nmad::{Focus, Message, MessageId, Scene};
use crate::trace::{EventKind, NmadEvent, Rank};

/// The style sheet has this many colours for messages.
const HUES: usize = 5;

/// All that these views draw from.
struct View<'a> {
    moment: &'a Moment,
    scene: &'a Scene,
    focus: Focus,
    /// This step's event, if it is NewMadeleine's.
    event: Option<NmadEvent>,
}

pub fn stage(props: &StageProps) -> Html {
    let (moment, scene) = (&props.moment, &props.moment.scene.packets);
    let event = moment.scene.event.as_ref();
    let view = View {
        moment,
        scene,
        focus: scene.focus(event, props.pinned),
        event: event.and_then(|event| match event.kind {
            EventKind::Nmad(kind) => Some(kind),
            _ => None,
        }),
    };
    let (sends, wrap) = (
        view.page_of_sends(),
        view.focus.wrap.and_then(|id| scene.wrap(id)),
    );
    let pieces = wrap.map(|wrap| view.pieces(wrap)).unwrap_or_default();
    html! {
        <div class="packets">
            if scene.nodes.len() > 2 { { view.roll(props) } }
            { view.sends(&sends) }
            { view.threads(&sends, wrap, &pieces) }
            { view.wrap(wrap, &pieces) }
            { view.gate() }
        </div>
    }
}

impl View<'_> {
    /// Every core, of which the picture shows two.
    fn roll(&self, props: &StageProps) -> Html {
        let cores = self.scene.nodes.len();
        let button = |core: Rank| {
            let class = classes!(
                self.focus.has(core).then_some("shown"),
                self.moment.is_actor(core).then_some("acting")
            );
            html! {
                <button {class} aria-label={self.title(core)} title={format!("Keep {} in view", self.name(core))}
                    aria-pressed={(props.pinned == Some(core)).to_string()} onclick={props.on_pin.reform(move |_| core)}>
                    { core.to_string() }
                </button>
            }
        };
        html! { <div class={classes!("roll", (cores > 24).then_some("crowded"))}>{ for Rank::all(cores).map(button) }</div> }
    }

    fn name(&self, core: Rank) -> String {
        self.moment.recording().chip.name_of(core)
    }

    fn title(&self, core: Rank) -> String {
        self.moment.recording().chip.title_of(core)
    }

    fn message(&self, id: Option<MessageId>) -> Option<&Message> {
        self.scene.message(id?)
    }

    fn message_name(&self, id: Option<MessageId>) -> String {
        let name = |message: &Message| message.name(&self.moment.recording().names);
        self.message(id).map(name).unwrap_or_default()
    }

    /// The class that gives a message its colour wherever it shows.
    fn hue(&self, id: Option<MessageId>) -> Option<String> {
        let message = self.message(id)?;
        Some(format!(
            "hue-{}",
            (message.ordinal + message.id.from.index()) % HUES
        ))
    }
}
