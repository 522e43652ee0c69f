//! What raising, seeing and clearing each kind of flag means.

use super::Scene;
use super::narration::{mpb_of, piece_name};
use crate::analysis::Sentence;
use crate::analysis::sentence::{code, sentence};
use crate::trace::{Flag, Piece, Poll, Rank};

/// The part that a flag plays, which for `sent` depends on whose MPB it is in.
#[derive(Clone, Copy)]
enum Role {
    /// This sender has put a piece.
    Announces(Rank),
    /// The piece has been copied.
    Acknowledges,
    Gathers,
    Releases,
    ProgramsOwn,
}

impl Role {
    fn of(flag: Flag, owner: Rank) -> Self {
        match flag {
            Flag::Sent(sender) if sender == owner => Role::Acknowledges,
            Flag::Sent(sender) | Flag::Half(sender) => Role::Announces(sender),
            Flag::Ready(_) => Role::Acknowledges,
            Flag::Gather(_) => Role::Gathers,
            Flag::Release(_) => Role::Releases,
            Flag::User(_) => Role::ProgramsOwn,
        }
    }
}

/// What a flag in `owner`'s MPB is for.
pub fn flag_purpose(flag: Flag, owner: Rank) -> String {
    let purpose = match flag {
        Flag::Sent(sender) if sender == owner => {
            "the receiver raises it when it has copied the second half of a chunk".to_owned()
        }
        Flag::Sent(sender) => format!("core {sender} raises it when it has put a piece"),
        Flag::Half(sender) => format!("core {sender} raises it when it has put half a chunk"),
        Flag::Ready(receiver) => format!("core {receiver} raises it when it has copied a piece"),
        Flag::Gather(_) => "its owner flips it on reaching a barrier".to_owned(),
        Flag::Release(_) => "a barrier’s root flips it when all have arrived".to_owned(),
        Flag::User(_) => "the program allocated it, and decides what it means".to_owned(),
    };
    format!("A flag in core {owner}’s MPB: {purpose}.")
}

/// One core's read or write of a flag.
pub(super) struct Access<'a> {
    pub scene: &'a Scene,
    pub core: Rank,
    pub flag: Flag,
    pub label: String,
    pub owner: Rank,
    pub value: u8,
}

impl Access<'_> {
    pub fn written(&self) -> Sentence {
        let Access { core, owner, .. } = *self;
        let (verb, meaning) = match (self.role(), self.value) {
            (Role::Gathers, _) => ("flips", ": it has reached the barrier".to_owned()),
            (Role::Releases, _) => (
                "flips",
                format!(": all have reached the barrier, so core {owner} may leave it"),
            ),
            (Role::ProgramsOwn, 0) => ("clears", ", so that it can signal again".to_owned()),
            (Role::ProgramsOwn, _) => ("raises", format!(", where core {owner} can poll it")),
            (Role::Announces(_), 0) => (
                "clears",
                ": left up, it would announce a piece that nobody has put".to_owned(),
            ),
            (Role::Announces(sender), _) => {
                let piece = piece_name(self.scene.core(sender).piece_put());
                ("raises", format!(": {piece} is there to be read"))
            }
            (Role::Acknowledges, 0) => ("clears", self.after_handshake()),
            (Role::Acknowledges, _) => {
                let piece = self.scene.core(core).piece_got();
                let (name, space) = (piece_name(piece), space_of(piece));
                (
                    "raises",
                    format!(": it has copied {name}, so core {owner} may reuse {space}"),
                )
            }
        };
        self.tell(verb, format!(" in {}{meaning}.", mpb_of(owner, core)))
    }

    pub fn read(&self, poll: Poll) -> Sentence {
        let Access {
            core, owner, value, ..
        } = *self;
        let place = if owner == core {
            String::new()
        } else {
            format!(" in {}", mpb_of(owner, core))
        };
        match poll {
            Poll::Asked => self.tell("reads", format!("{place} without waiting: it is {value}.")),
            Poll::Awaited => {
                self.tell("sees that", format!("{place} is {value}: {}.", self.news()))
            }
            Poll::NotYet => self.tell(
                "finds that",
                format!("{place} is still {value}: {}.", self.no_news()),
            ),
        }
    }

    /// A core that sends to itself announces on the flag that otherwise acknowledges a half.
    fn role(&self) -> Role {
        let put = self.scene.core(self.owner).piece_put();
        match self.flag {
            Flag::Sent(sender) if put.is_none_or(|piece| piece.peer == sender) => {
                Role::Announces(sender)
            }
            flag => Role::of(flag, self.owner),
        }
    }

    fn tell(&self, verb: &str, rest: String) -> Sentence {
        sentence![
            format!("Core {} {verb} ", self.core),
            code(&self.label),
            rest
        ]
    }

    fn news(&self) -> String {
        let overwritten = |sender| {
            let put = self.scene.core(sender).piece_put();
            put.is_some_and(|piece| piece.peer != self.owner)
        };
        match self.role() {
            Role::Announces(sender) if overwritten(sender) => {
                format!("core {sender} put a piece for it, but has since put one for another core")
            }
            Role::Announces(sender) => {
                // A pipelining sender may be one half ahead of this flag.
                let ahead = |piece: &Piece| piece.half && self.is_first_half() != is_first(piece);
                let piece = self.scene.core(sender).piece_put().map(|piece| Piece {
                    number: piece.number - u16::from(ahead(&piece)),
                    ..piece
                });
                format!("core {sender} has put {} for it", piece_name(piece))
            }
            Role::Acknowledges => match self.scene.core(self.owner).piece_put() {
                Some(piece) if piece.half => {
                    let which = if self.is_first_half() {
                        "first"
                    } else {
                        "second"
                    };
                    format!(
                        "core {} has copied the {which} half of the buffer",
                        piece.peer
                    )
                }
                Some(piece) => {
                    format!("core {} has copied {}", piece.peer, piece_name(Some(piece)))
                }
                None => "its piece has been copied".to_owned(),
            },
            Role::Gathers if self.owner == self.core => "the root counts itself too".to_owned(),
            Role::Gathers => format!("core {} has reached the barrier", self.owner),
            Role::Releases => "all have arrived, so it leaves the barrier".to_owned(),
            Role::ProgramsOwn => "that is the value it was waiting for".to_owned(),
        }
    }

    fn no_news(&self) -> String {
        match self.role() {
            Role::Announces(sender) => format!("core {sender} has announced nothing yet"),
            Role::Acknowledges => "the receiver has not confirmed its copy yet".to_owned(),
            Role::Gathers => format!("core {} has not reached the barrier yet", self.owner),
            Role::Releases => "the root has not let it leave the barrier yet".to_owned(),
            Role::ProgramsOwn => "it must keep polling".to_owned(),
        }
    }

    fn after_handshake(&self) -> String {
        match self.scene.core(self.owner).piece_put() {
            Some(piece) if piece.half => {
                ", so that the next copy of that half can be confirmed".to_owned()
            }
            Some(piece) if piece.number < piece.count => {
                format!(
                    ": this handshake is over, and piece {} can follow",
                    piece.number + 1
                )
            }
            _ => ": the handshake is over, and the flag can be used again".to_owned(),
        }
    }

    /// Second halves travel on `sent`, in both directions.
    fn is_first_half(&self) -> bool {
        !matches!(self.flag, Flag::Sent(_))
    }
}

pub(super) fn is_first(half: &Piece) -> bool {
    half.number % 2 == 1
}

fn space_of(piece: Option<Piece>) -> &'static str {
    match piece {
        Some(piece) if piece.half => "that half",
        _ => "the buffer",
    }
}
