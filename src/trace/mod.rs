//! The vocabulary of a run.

mod site;

pub use site::Site;
