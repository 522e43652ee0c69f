//! Chooses the picture for the opened layer, or for the run's machine.

use yew::prelude::*;

use super::multicast::MulticastStage;
use super::{Moment, cell, cluster, mpi, nmad, onesided, scc};
use crate::analysis::{Activity, ChipScene, Layer};
use crate::trace::cell::PPE;
use crate::trace::{Chip, Rank};

#[derive(Clone, PartialEq, Properties)]
pub struct StageProps {
    pub moment: Moment,
    /// The core that the learner clicked, to keep it in view.
    pub pinned: Option<Rank>,
    /// Pins a core, or lets go of the pinned one.
    pub on_pin: Callback<Rank>,
    pub on_seek: Callback<usize>,
    /// Goes to a position, and opens the packets there.
    pub on_open: Callback<usize>,
}

#[component]
pub fn Stage(props: &StageProps) -> Html {
    match props.moment.layer() {
        Layer::Multicast => {
            html! { <MulticastStage ..props.clone() /> }
        }
        Layer::OneSided => onesided::stage(props),
        Layer::Packets => nmad::stage(props),
        Layer::Mpi => mpi::stage(props),
        Layer::Chip => chip(props),
    }
}

fn chip(props: &StageProps) -> Html {
    match (&props.moment.recording().chip, &props.moment.scene.chip) {
        (Chip::Scc { placement }, ChipScene::Scc(scene)) => scc::stage(props, placement, scene),
        (_, ChipScene::Cell(scene)) => cell::stage(props, scene),
        (_, ChipScene::Cluster(scene)) => cluster::stage(props, scene),
        _ => unreachable!("a scene is of its recording’s chip"),
    }
}

/// What this machine calls the memory of a core that the inspector shows.
pub fn memory_name(chip: &Chip, core: Rank) -> &'static str {
    match chip {
        Chip::Scc { .. } => "MPB",
        Chip::Cell(_) if core == PPE => "Library’s tables",
        Chip::Cell(_) => "Local store",
        Chip::Cluster { .. } => "Memory",
    }
}

/// The class that gives an activity its colour, the same in every view.
pub fn tone(activity: Activity) -> &'static str {
    match activity {
        Activity::Compute => "tone-compute",
        Activity::Wait => "tone-wait",
        Activity::Write => "tone-write",
        Activity::Read => "tone-read",
        Activity::Control => "tone-control",
    }
}
