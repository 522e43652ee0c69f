//! What events mean on the SCC.

mod calls;
mod card;
mod flags;
mod lanes;
mod movement;
mod narration;
mod queues;
mod scene;

pub use card::{Card, FlagView};
pub use flags::flag_purpose;
pub use movement::{Movement, Place};
pub use scene::{Core, Line, Scene};

pub(super) use lanes::{flag_lanes, labels, spent};
pub(super) use narration::narrate;
