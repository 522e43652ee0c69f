//! The Intel Single-chip Cloud Computer.

mod mesh;

pub use mesh::{COLUMNS, CORES, ROWS, Tile};

/// Each core's share of its tile's message passing buffer (`RCCE.h` of RCCE 1.1).
pub const MPB_BYTES: usize = 8192;
/// The unit in which the mesh and the caches move data (`RCCE.h` of RCCE 1.1).
pub const LINE_BYTES: usize = 32;
