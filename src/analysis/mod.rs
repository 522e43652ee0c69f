//! From events to meaning.

mod depth;
pub mod export;

pub use depth::Depth;
