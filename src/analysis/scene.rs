//! The state of a run at one position: a fold of the events before it.

use super::{cell, cluster, nmad, scc};
use crate::trace::{Actor, Chip, Event, EventKind, Events, Name, Rank, Site, Time};

#[derive(Clone, Debug, PartialEq)]
pub struct Scene {
    pub position: usize,
    /// The event that led here. There is none at the start.
    pub event: Option<Event>,
    /// By rank.
    pub cores: Vec<CoreState>,
    pub chip: ChipScene,
    /// Each layer above the chip has a scene, which stays empty in a run without its events.
    pub packets: nmad::Scene,
}

#[derive(Clone, Debug, PartialEq)]
pub enum ChipScene {
    Scc(scc::Scene),
    Cell(cell::Scene),
    Cluster(cluster::Scene),
}

/// Where a core is in its program.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct CoreState {
    pub site: Site,
    /// The library function that it is inside.
    pub call: Option<Name>,
    /// When its latest call began.
    pub called_at: Time,
    pub exited: bool,
}

impl Scene {
    pub(super) fn start(chip: &Chip) -> Self {
        Scene {
            position: 0,
            event: None,
            cores: vec![CoreState::default(); chip.cores()],
            chip: match chip {
                Chip::Scc { placement } => ChipScene::Scc(scc::Scene::start(placement.len())),
                Chip::Cell(setup) => ChipScene::Cell(cell::Scene::start(*setup)),
                &Chip::Cluster {
                    nodes,
                    network,
                    rails,
                } => ChipScene::Cluster(cluster::Scene::start(nodes, network, rails)),
            },
            packets: nmad::Scene::start(chip.cores()),
        }
    }

    pub(super) fn advance(&mut self, events: &Events, position: usize) {
        for event in events.range(self.position..position) {
            self.apply(&event);
        }
        self.event = events.range(..position).next_back();
    }

    fn apply(&mut self, event: &Event) {
        let core = &mut self.cores[event.core.index()];
        // A background task’s events carry a line that the program has yet to reach.
        if event.actor == Actor::Program {
            core.site = event.site;
        }
        match event.kind {
            EventKind::Call { function } => {
                core.call = Some(function);
                core.called_at = event.time;
            }
            EventKind::Return { .. } => core.call = None,
            EventKind::Exit { .. } => core.exited = true,
            _ => {}
        }
        match &mut self.chip {
            ChipScene::Scc(scene) => scene.apply(self.position, event),
            ChipScene::Cell(scene) => scene.apply(event),
            ChipScene::Cluster(scene) => scene.apply(event),
        }
        self.position += 1;
        if let EventKind::Nmad(kind) = &event.kind {
            self.packets.apply(self.position, event.core, kind);
        }
    }

    pub fn core(&self, rank: Rank) -> &CoreState {
        &self.cores[rank.index()]
    }

    /// The core that made this step.
    pub fn actor(&self) -> Option<Rank> {
        self.event.map(|event| event.core)
    }

    pub fn time(&self) -> Time {
        self.event.map_or(Time::ZERO, |event| event.time)
    }
}
