//! Stepped runs: whoever had the last turn chooses the next, and acts for the hardware.

use super::{Share, earlier};
use crate::machine::{Answer, End, OpenQuestion};
use crate::run::choices::{Choice, Misfit};
use crate::trace::Ending;

impl Share {
    pub(super) fn step(&mut self) -> bool {
        let Some(choice) = self.next_choice() else {
            return false;
        };
        self.take(choice);
        true
    }

    /// Gives the next turn to an actor that can move.
    #[inline]
    pub fn take(&mut self, choice: Choice) {
        self.give_turn(choice);
        if let Choice::NextCore(core) = choice {
            self.board
                .set_clock(core, self.task(core).runtime.core.wanted_at());
        }
    }

    /// Waits until the turn is this worker's to give, unless the run ends first.
    pub fn next_choice(&mut self) -> Option<Choice> {
        if self.board.has_ended() {
            return None;
        }
        if self.has_turn {
            match self.choose()? {
                Choice::NextCore(core) if !self.is_mine(core) => self.board.hand_over(core),
                choice => return Some(choice),
            }
        }
        self.has_turn = true;
        let handed = || self.board.holder().filter(|&core| self.is_mine(core));
        self.board.park_until(self.seat.index, || {
            self.board.has_ended() || handed().is_some()
        });
        handed()
            .filter(|_| !self.board.has_ended())
            .map(Choice::NextCore)
    }

    fn choose(&mut self) -> Option<Choice> {
        let board = &self.board;
        let (turn, awake) = (board.turns_taken() + 1, board.awake());
        let options = || {
            awake
                .map(Choice::NextCore)
                .chain(board.agenda().actions().map(Choice::NextAction))
                .chain(
                    answers_to(board.questions().map(|open| open.on_offer())).map(Choice::Answer),
                )
        };
        let by_time = || {
            if board.questions().is_some()
                && let Some(first) =
                    answers_to(Some(board.due_questions())).min_by_key(Answer::precedence)
            {
                return Some(Choice::Answer(first));
            }
            earlier(board.earliest_core(), board.agenda().earliest())
        };
        let choice = self.chooser.as_mut()?.choose(turn, options, by_time);
        choice.map_err(|Misfit| {
            let problem = format!("The schedule does not fit this program: its choice for turn {turn} cannot move.");
            self.log.borrow_mut().end_run(board, End::With(Ending::CannotRun(problem)));
        }).ok()
    }
}

fn answers_to(questions: Option<Vec<OpenQuestion>>) -> impl Iterator<Item = Answer> {
    let questions = questions.into_iter().flatten();
    questions.flat_map(|question| question.answers())
}
