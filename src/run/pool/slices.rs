//! Long work on the page's thread, in slices between which the browser draws and takes input.

use std::pin::pin;
use std::task::{Context, Poll, Waker};

use js_sys::{Date, Promise};
use wasm_bindgen::JsValue;
use wasm_bindgen_futures::JsFuture;
use web_sys::MessageChannel;

const SLICE_MILLISECONDS: f64 = 8.0;

/// `pass` may await nothing but [pauses](crate::trace::pace).
pub async fn in_slices<T>(pass: impl Future<Output = T>) -> T {
    let (mut pass, mut slice_began) = (pin!(pass), Date::now());
    loop {
        if let Poll::Ready(result) = pass.as_mut().poll(&mut Context::from_waker(Waker::noop())) {
            return result;
        }
        if Date::now() - slice_began >= SLICE_MILLISECONDS {
            next_task().await;
            slice_began = Date::now();
        }
    }
}

/// A timer would wait 4 ms each time, and a second in a hidden tab.
async fn next_task() {
    let channel = MessageChannel::new().expect("every browser has message channels");
    let heard = Promise::new(&mut |resolve, _| channel.port1().set_onmessage(Some(&resolve)));
    if channel.port2().post_message(&JsValue::NULL).is_ok() {
        let _ = JsFuture::from(heard).await;
    }
    channel.port1().close();
}
