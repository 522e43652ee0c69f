//! The SCC on the stage: its mesh, and a card for each core in play.

mod card;
pub(super) mod geometry;
pub(super) mod mesh;
mod transfer;

use yew::prelude::*;

use super::Moment;
use super::stage::StageProps;
use crate::analysis::scc::Scene;
use crate::trace::Rank;

/// With more cores than this, the cards follow the action.
const MOST_CARDS: usize = 3;

/// All that the SCC's views draw from.
struct View<'a> {
    moment: &'a Moment,
    scene: &'a Scene,
    /// The chip's core for each rank.
    placement: &'a [u8],
    pinned: Option<Rank>,
    on_pin: &'a Callback<Rank>,
}

pub fn stage(props: &StageProps, placement: &[u8], scene: &Scene) -> Html {
    let view = View {
        moment: &props.moment,
        scene,
        placement,
        pinned: props.pinned,
        on_pin: &props.on_pin,
    };
    let ranks = view.in_play();
    let room_for_flags = if ranks.len() < MOST_CARDS { 3 } else { 2 };
    html! {
        <>
            { view.mesh() }
            <div class="cards">
                for (place, rank) in ranks.into_iter().enumerate() { { view.card(place, rank, room_for_flags) } }
            </div>
        </>
    }
}

impl View<'_> {
    fn in_play(&self) -> Vec<Rank> {
        if self.placement.len() <= MOST_CARDS {
            return Rank::all(self.placement.len()).collect();
        }
        let mut ranks: Vec<Rank> = self.scene.pair.into_iter().chain(self.pinned).collect();
        ranks.sort();
        ranks.dedup();
        ranks
    }

    /// Whether any rank sits on a core with another number.
    fn is_displaced(&self) -> bool {
        (0..).zip(self.placement).any(|(rank, &core)| rank != core)
    }

    fn seat(&self, rank: Rank) -> String {
        format!("rank {rank} · chip core {}", self.placement[rank.index()])
    }
}
