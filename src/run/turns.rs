//! The choices of a run that is being made turn by turn.

use serde::{Deserialize, Serialize};

use super::choices::{Choice, Order};

/// Turns in order, with how many in a row each actor had.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Turns {
    stints: Vec<(Choice, u32)>,
    len: usize,
}

impl Turns {
    pub fn len(&self) -> usize {
        self.len
    }

    pub fn push(&mut self, choice: Choice) {
        self.len += 1;
        match self.stints.last_mut() {
            Some((last, turns)) if *last == choice => *turns += 1,
            _ => self.stints.push((choice, 1)),
        }
    }

    pub fn truncate(&mut self, len: usize) {
        while let Some((_, turns)) = self.stints.last_mut().filter(|_| self.len > len) {
            let dropped = (self.len - len).min(*turns as usize);
            (*turns, self.len) = (*turns - dropped as u32, self.len - dropped);
            self.stints.pop_if(|(_, turns)| *turns == 0);
        }
    }

    pub fn stints(&self) -> impl Iterator<Item = (Choice, u32)> {
        self.stints.iter().copied()
    }

    pub fn iter(&self) -> impl Iterator<Item = Choice> {
        self.stints()
            .flat_map(|(choice, turns)| std::iter::repeat_n(choice, turns as usize))
    }

    pub fn order(&self) -> Order {
        Order::Replay(self.stints().collect())
    }
}
