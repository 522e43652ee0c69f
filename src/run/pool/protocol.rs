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
    Compile(#[serde(with = "packed")] Job),
    /// Answered with a `Summary`, and how many of these workers the run should have.
    Prepare(#[serde(with = "packed")] Job, usize),
    /// Answered with a `Report`, in parts.
    Run(#[serde(with = "packed")] Job, Option<Shared>),
    /// Answered with an `Option<Snapshot>`.
    Inspect(
        #[serde(with = "packed")] Job,
        #[serde(with = "packed")] Probe,
    ),
    /// Answered with an `Option<Crossroads>`.
    Survey(
        #[serde(with = "packed")] Job,
        #[serde(with = "packed")] Junction,
    ),
    /// Answered with a `Sample`, or why the run gave none.
    Sample(#[serde(with = "packed")] Job),
    /// Answered with a `Checked`, after any number of `Progress` replies.
    Check(
        #[serde(with = "packed")] Job,
        #[serde(with = "packed")] Budget,
    ),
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
    Progress(#[serde(with = "packed")] Progress),
    Crashed(String),
}

pub fn to_message(value: &impl Serialize) -> JsValue {
    serde_wasm_bindgen::to_value(value).expect("every message has a JavaScript form")
}

/// A field in postcard's encoding, which takes far less code than a JavaScript object's.
mod packed {
    use serde::de::{self, DeserializeOwned};
    use serde::{Deserializer, Serialize, Serializer, ser};

    pub fn serialize<S: Serializer>(value: &impl Serialize, to: S) -> Result<S::Ok, S::Error> {
        to.serialize_bytes(&postcard::to_allocvec(value).map_err(ser::Error::custom)?)
    }

    pub fn deserialize<'de, T: DeserializeOwned, D: Deserializer<'de>>(
        from: D,
    ) -> Result<T, D::Error> {
        let bytes: Vec<u8> = serde_bytes::deserialize(from)?;
        postcard::from_bytes(&bytes).map_err(de::Error::custom)
    }
}
