//! Live runs: each worker races for the lock, and notes the turns that it wins.

use super::{Share, Stint, earlier};
use crate::run::choices::Choice;

impl Share {
    pub(super) fn race(&mut self) -> bool {
        let board = &self.board;
        let in_rotation = || {
            let mine = board.awake().filter(|&core| self.is_mine(core));
            mine.min_by_key(|&core| (Some(core) <= self.last_core, core))
        };
        let core = in_rotation();
        let has_hardware = self.devices.is_some();
        // A worker drains the agenda before it parks, so nothing that its cores began is left there.
        if core.is_none() && (!has_hardware || board.agenda().is_empty()) {
            board.park_until(self.seat.index, || {
                board.has_ended() || in_rotation().is_some()
            });
            return !board.has_ended();
        }
        board.lock();
        let action = has_hardware.then(|| board.agenda().earliest()).flatten();
        let wanted = core.map(|core| (self.task(core).runtime.core.wanted_at(), core));
        let Some(choice) = earlier(wanted, action).filter(|_| !board.has_ended()) else {
            board.unlock();
            return !board.has_ended();
        };
        if let Choice::NextCore(core) = choice {
            self.last_core = Some(core);
        }
        // A core unlocks when its access is done, and then runs on freely.
        let turn = self.give_turn(choice);
        match self.stints.last_mut() {
            Some(stint) if stint.choice == choice && stint.first + stint.turns == turn => {
                stint.turns += 1
            }
            _ => self.stints.push(Stint {
                first: turn,
                turns: 1,
                choice,
            }),
        }
        true
    }
}
