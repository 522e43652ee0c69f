//! From events to meaning.

mod depth;

pub use depth::Depth;
