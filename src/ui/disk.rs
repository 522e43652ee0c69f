//! Files from and to the learner's disk, through the glue in `assets/editor/files.js`.

use gloo_events::{EventListener, EventListenerOptions, EventListenerPhase};
use js_sys::Promise;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use yew::prelude::*;

use crate::run::DataFile;

/// The files, or why they were not read.
pub type Opened = Result<Vec<DataFile>, String>;

pub fn choose(most_bytes: usize, on_open: Callback<Opened>) {
    deliver(choose_files(most_bytes), on_open);
}

/// Takes the files that are dropped anywhere on the page, before the editor would paste their text.
pub fn catch_drops(most_bytes: usize, on_open: Callback<Opened>) -> [EventListener; 2] {
    let options = EventListenerOptions {
        phase: EventListenerPhase::Capture,
        passive: false,
    };
    ["dragover", "drop"].map(|kind| {
        let on_open = on_open.clone();
        EventListener::new_with_options(&gloo_utils::window(), kind, options, move |event| {
            if carries_files(event) {
                event.prevent_default();
                event.stop_propagation();
                if kind == "drop" {
                    deliver(dropped_files(event, most_bytes), on_open.clone());
                }
            }
        })
    })
}

fn deliver(reading: Promise, on_open: Callback<Opened>) {
    yew::platform::spawn_local(async move {
        on_open.emit(match JsFuture::from(reading).await {
            Ok(files) => Ok(serde_wasm_bindgen::from_value(files).expect("the glue gives files")),
            Err(problem) => Err(problem.as_string().unwrap_or_default()),
        });
    });
}

#[wasm_bindgen(raw_module = "./editor.js")]
extern "C" {
    pub fn download(name: &str, bytes: &[u8]);

    #[wasm_bindgen(js_name = chooseFiles)]
    fn choose_files(most_bytes: usize) -> Promise;

    #[wasm_bindgen(js_name = carriesFiles)]
    fn carries_files(event: &Event) -> bool;

    #[wasm_bindgen(js_name = droppedFiles)]
    fn dropped_files(event: &Event, most_bytes: usize) -> Promise;
}
