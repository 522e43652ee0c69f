//! Files from the server that hosts the site.

use js_sys::Uint8Array;
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::JsFuture;
use web_sys::{RequestCache, RequestInit, Response};

/// The error says why there is no file.
pub async fn fetch(path: &str) -> Result<Vec<u8>, String> {
    let attempt = async {
        // A lecturer's correction must show at the next reload.
        let options = RequestInit::new();
        options.set_cache(RequestCache::NoCache);
        let request = gloo_utils::window().fetch_with_str_and_init(path, &options);
        let response: Response = JsFuture::from(request).await?.unchecked_into();
        let body = Uint8Array::new(&JsFuture::from(response.array_buffer()?).await?);
        Ok::<_, JsValue>((response, body))
    };
    match attempt.await {
        Ok((response, body)) if response.ok() => Ok(body.to_vec()),
        Ok((response, _)) => Err(format!(
            "the server answers with status {}",
            response.status()
        )),
        Err(_) => Err("the server cannot be reached".to_owned()),
    }
}
