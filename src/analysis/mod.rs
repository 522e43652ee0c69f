//! From events to meaning: the scene at a step, its sentence, and the lanes of the timeline.
//!
//! A *position* counts the events that have happened, so the current event is the one before it.
//! What depends on the machine is in a module of its own, chosen by the recording's chip,
//! and so is each [`Layer`] above the machine.

mod breakpoints;
pub mod cell;
pub mod cluster;
mod depth;
mod digest;
pub mod export;
mod intent;
mod keyframes;
mod lane;
mod layer;
pub mod links;
pub mod mpi;
pub mod multicast;
mod narration;
pub mod nmad;
pub mod onesided;
mod output;
mod playhead;
pub mod plot;
pub mod scc;
mod scene;
mod sentence;
pub mod spreadsheet;
mod stops;
mod story;
mod timeline;
pub mod trace_file;
mod window;

pub use breakpoints::{Breakpoint, Happening, breaks};
pub use depth::Depth;
pub use digest::Digest;
pub use intent::{Grain, Intent};
pub use keyframes::Keyframes;
pub use lane::{Activity, Block, Lane, Segment, Signal};
pub use layer::Layer;
pub use narration::{core_list, finding_title};
pub use output::{Output, Passage};
pub use playhead::Playhead;
pub use scene::{ChipScene, CoreState, Scene};
pub use sentence::{Sentence, Span};
pub use story::Story;
pub use timeline::segment_label;
pub use window::Window;
