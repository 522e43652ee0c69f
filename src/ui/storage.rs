//! What the page remembers between visits. What the browser refuses to store lasts for this one.

use std::cell::RefCell;
use std::collections::BTreeMap;

use gloo_events::EventListener;
use gloo_utils::window;
use serde::Serialize;
use serde::de::DeserializeOwned;
use web_sys::{Event, Storage};
use yew::Callback;

use crate::course::work::{VERSION, Work};

/// Sent to this tab's window when [`trouble`] has changed.
const TROUBLE_EVENT: &str = "underpass-storage-trouble";

thread_local! {
    /// The JSON that the browser has refused, by key.
    static UNSAVED: RefCell<BTreeMap<String, String>> = RefCell::default();
}

#[derive(Clone, Copy, PartialEq)]
pub enum Trouble {
    Denied,
    Full,
}

pub fn load<T: DeserializeOwned>(key: &str) -> Option<T> {
    let unsaved = UNSAVED.with_borrow(|values| values.get(key).cloned());
    let json = unsaved.or_else(|| storage()?.get_item(&full_key(key)).ok()?)?;
    serde_json::from_str(&json).ok()
}

pub fn save(key: &str, value: &impl Serialize) {
    let json = serde_json::to_string(value).expect("plain data converts");
    let before = trouble();
    UNSAVED.with_borrow_mut(|unsaved| {
        unsaved.insert(key.to_owned(), json);
        // There may be room by now for what was refused earlier.
        if let Some(storage) = storage() {
            unsaved.retain(|key, json| storage.set_item(&full_key(key), json).is_err());
        }
    });
    if trouble() != before {
        let event = Event::new(TROUBLE_EVENT).expect("any name makes an event");
        let _ = window().dispatch_event(&event);
    }
}

/// Why some work would not outlast this visit.
pub fn trouble() -> Option<Trouble> {
    match storage() {
        None => Some(Trouble::Denied),
        Some(_) => UNSAVED.with_borrow(|unsaved| (!unsaved.is_empty()).then_some(Trouble::Full)),
    }
}

/// Calls back when another tab may have saved something, and when [`trouble`] has changed.
pub fn watch(on_change: Callback<()>) -> [EventListener; 3] {
    // A page that comes back from the browser's history has missed its events.
    ["storage", "pageshow", TROUBLE_EVENT].map(|kind| {
        let on_change = on_change.clone();
        EventListener::new(&window(), kind, move |_| on_change.emit(()))
    })
}

/// Every value, whether or not the browser has taken it.
pub fn everything() -> Work {
    let mut keys: Vec<_> = UNSAVED.with_borrow(|unsaved| unsaved.keys().cloned().collect());
    if let Some(storage) = storage() {
        let ours = full_key("");
        let key = |index| Some(storage.key(index).ok()??.strip_prefix(&ours)?.to_owned());
        keys.extend((0..storage.length().unwrap_or(0)).filter_map(key));
    }
    let entry = |key: String| load(&key).map(|value| (key, value));
    Work(keys.into_iter().filter_map(entry).collect())
}

fn storage() -> Option<Storage> {
    window().local_storage().ok()?
}

/// With the version, so that a later format neither misreads nor overwrites this one.
fn full_key(key: &str) -> String {
    format!("underpass/v{VERSION}/{key}")
}
