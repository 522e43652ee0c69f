//! The messages between the page and a worker. A worker answers each request, in order.

use js_sys::SharedArrayBuffer;
use serde::{Deserialize, Serialize};
use wasm_bindgen::JsValue;

use crate::run::share::Seat;
use crate::run::{Budget, Job, Junction, Probe, Progress};

/// A hash of the sources. A worker's file name has none, so a cache may serve an old one.
pub const BUILD: &str = env!("UNDERPASS_BUILD");

#[derive(Serialize, Deserialize)]
pub enum Request {
    /// Answered with a `Summary`.
    Compile(Job),
    /// Answered with a `Report`, in parts.
    Run(Job, Option<Shared>),
    /// Answered with an `Option<Snapshot>`.
    Inspect(Job, Probe),
    /// Answered with an `Option<Crossroads>`.
    Survey(Job, Junction),
    /// Answered with a `Sample`, or why the run gave none.
    Sample(Job),
    /// Answered with a `Checked`, after any number of `Progress` replies.
    Check(Job, Budget),
    /// Cuts short all earlier requests, and has no answer.
    Interrupt,
}

/// A worker's place in a run that has several.
#[derive(Serialize, Deserialize)]
pub struct Shared {
    #[serde(with = "serde_wasm_bindgen::preserve")]
    pub buffer: SharedArrayBuffer,
    pub seat: Seat,
}

#[derive(Serialize, Deserialize)]
pub enum Reply {
    /// The first message: from now on the worker listens.
    Ready {
        build: String,
    },
    /// A `Result` in postcard's encoding: a log of millions of events is too many JavaScript objects.
    Answer(#[serde(with = "serde_wasm_bindgen::preserve")] js_sys::Uint8Array),
    /// A piece of the next answer, in the same encoding.
    Part(#[serde(with = "serde_wasm_bindgen::preserve")] js_sys::Uint8Array),
    Progress(Progress),
    Crashed(String),
}

pub fn to_message(value: &impl Serialize) -> JsValue {
    let serializer =
        serde_wasm_bindgen::Serializer::new().serialize_large_number_types_as_bigints(true);
    value
        .serialize(&serializer)
        .expect("every message has a JavaScript form")
}
