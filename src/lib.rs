//! Underpass shows what happens under a message-passing call.
//!
//! The layers, from the top. Imports point down this list only.
//!
//! - `ui`: the page, in Yew.
//! - [`course`]: lesson files and their goals.
//! - [`run`]: settings, schedules, and the workers that carry the cores.
//! - [`analysis`]: from events to meaning: the scene at a step, narration, exports.
//! - [`api`]: the names that C programs call, bound to the libraries.
//! - [`c`]: the compiler, its virtual machine and libc. It knows no protocol.
//! - [`stack`]: the message-passing libraries, which learners read.
//! - [`machine`]: shared memory, and the chips with their cost models.
//! - [`trace`]: the events of a run.

pub mod analysis;
pub mod api;
pub mod c;
pub mod course;
pub mod machine;
pub mod run;
pub mod stack;
pub mod trace;

#[cfg(all(target_arch = "wasm32", feature = "page"))]
pub mod ui;
