//! What the page remembers between visits. A browser may deny storage, and then it just forgets.

use serde::Serialize;
use serde::de::DeserializeOwned;
use web_sys::Storage;

/// Part of every key, so that a later format neither misreads nor overwrites this one.
const FORMAT_VERSION: u32 = 1;

pub fn load<T: DeserializeOwned>(key: &str) -> Option<T> {
    let json = storage()?.get_item(&full_key(key)).ok()??;
    serde_json::from_str(&json).ok()
}

pub fn save(key: &str, value: &impl Serialize) {
    if let (Some(storage), Ok(json)) = (storage(), serde_json::to_string(value)) {
        let _ = storage.set_item(&full_key(key), &json);
    }
}

fn storage() -> Option<Storage> {
    web_sys::window()?.local_storage().ok()?
}

fn full_key(key: &str) -> String {
    format!("underpass/v{FORMAT_VERSION}/{key}")
}
