//! Everything that could go another way in a run goes through [`Chooser::choose`].

use serde::{Deserialize, Serialize};

use crate::machine::{Action, Answer, Reply};
use crate::trace::{Rank, Turn};

/// Who decides what goes next.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Order {
    /// The actor with the lowest modelled time.
    #[default]
    ByTime,
    Seeded(u64),
    /// These choices, and then by time.
    Replay(Choices),
    /// Workers race for each turn.
    Live,
    /// By time, with these answers to the libraries' questions, and then the first on offer.
    Answers(Vec<Answer>),
}

/// What one turn is given to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Choice {
    NextCore(Rank),
    NextAction(Action),
    Answer(Answer),
}

/// Choices in order, each with how many turns in a row it was made: a core's vain polls are one.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Choices(#[serde(with = "serde_bytes")] Vec<u8>);

impl Extend<(Choice, u32)> for Choices {
    fn extend<I: IntoIterator<Item = (Choice, u32)>>(&mut self, stints: I) {
        let append = |bytes, stint| postcard::to_extend(&stint, bytes).expect("a vector has room");
        self.0 = stints.into_iter().fold(std::mem::take(&mut self.0), append);
    }
}

impl Choices {
    pub(super) fn stints(&self) -> impl Iterator<Item = (Choice, u32)> {
        let mut rest = &self.0[..];
        std::iter::from_fn(move || {
            let stint;
            (stint, rest) = postcard::take_from_bytes(rest).ok()?;
            Some(stint)
        })
    }
}

impl FromIterator<(Choice, u32)> for Choices {
    fn from_iter<I: IntoIterator<Item = (Choice, u32)>>(stints: I) -> Self {
        let mut choices = Choices::default();
        choices.extend(stints);
        choices
    }
}

/// Follows an [`Order`]. Its answer depends only on the turn and the options, so each worker can
/// have its own.
pub struct Chooser {
    order: Order,
    /// While replaying: the bytes or answers read, the latest choice, and the last turn that it covers.
    read: usize,
    stint: Option<(Choice, Turn)>,
}

/// A replayed choice is not among the options.
pub struct Misfit;

impl Chooser {
    pub fn new(order: Order) -> Self {
        Self {
            order,
            read: 0,
            stint: None,
        }
    }

    /// Picks one of `options`, of which there is at least one, for a turn later than the last asked.
    #[inline]
    pub fn choose<Options: Iterator<Item = Choice>>(
        &mut self,
        turn: Turn,
        options: impl Fn() -> Options,
        by_time: impl FnOnce() -> Option<Choice>,
    ) -> Result<Choice, Misfit> {
        let choice = match self.order {
            Order::Seeded(seed) => {
                let count = options().count().max(1) as u64;
                options().nth((scramble(seed, turn) % count) as usize)
            }
            Order::Replay(_) => match self.replayed(turn) {
                Some(choice) => options().find(|&option| option == choice),
                None => by_time(),
            },
            Order::Answers(ref answers) => match (by_time(), answers.get(self.read)) {
                (Some(Choice::Answer(due)), Some(&answer)) if due.reply != Reply::StillNot => {
                    self.read += 1;
                    options().find(|&option| option == Choice::Answer(answer))
                }
                (choice, _) => choice,
            },
            Order::ByTime | Order::Live => by_time(),
        };
        choice.ok_or(Misfit)
    }

    fn replayed(&mut self, turn: Turn) -> Option<Choice> {
        let Order::Replay(Choices(bytes)) = &self.order else {
            return None;
        };
        loop {
            let covered = match self.stint {
                Some((choice, last)) if turn <= last => return Some(choice),
                stint => stint.map_or(0, |(_, last)| last),
            };
            let ((choice, turns), rest): ((_, u32), _) =
                postcard::take_from_bytes(&bytes[self.read..]).ok()?;
            self.read = bytes.len() - rest.len();
            self.stint = Some((choice, covered.saturating_add(turns)));
        }
    }
}

/// The `turn`-th output of SplitMix64. It is spelt out because a seed must name the same run for ever.
pub fn scramble(seed: u64, turn: Turn) -> u64 {
    let mut bits = seed.wrapping_add(u64::from(turn).wrapping_mul(0x9E37_79B9_7F4A_7C15));
    bits = (bits ^ (bits >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    bits = (bits ^ (bits >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
    bits ^ (bits >> 31)
}
