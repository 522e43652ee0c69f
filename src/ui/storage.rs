//! What the page remembers between visits. If the browser denies storage, it lasts for this one.

use std::cell::RefCell;
use std::collections::HashMap;

use serde::Serialize;
use serde::de::DeserializeOwned;
use web_sys::Storage;

/// Part of every key, so that a later format neither misreads nor overwrites this one.
const FORMAT_VERSION: u32 = 1;

thread_local! {
    static THIS_VISIT: RefCell<HashMap<String, String>> = RefCell::default();
}

pub fn load<T: DeserializeOwned>(key: &str) -> Option<T> {
    let remembered = THIS_VISIT.with_borrow(|values| values.get(key).cloned());
    let json = remembered.or_else(|| storage()?.get_item(&full_key(key)).ok()?)?;
    serde_json::from_str(&json).ok()
}

pub fn save(key: &str, value: &impl Serialize) {
    let json = serde_json::to_string(value).expect("plain data converts");
    if let Some(storage) = storage() {
        let _ = storage.set_item(&full_key(key), &json);
    }
    THIS_VISIT.with_borrow_mut(|values| values.insert(key.to_owned(), json));
}

fn storage() -> Option<Storage> {
    web_sys::window()?.local_storage().ok()?
}

fn full_key(key: &str) -> String {
    format!("underpass/v{FORMAT_VERSION}/{key}")
}
