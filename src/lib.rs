//! Underpass shows what happens under a message-passing call.

pub mod c;

pub mod trace;

pub mod machine;

pub mod analysis;
