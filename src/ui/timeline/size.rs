use wasm_bindgen::prelude::*;
use web_sys::{Element, ResizeObserver};
use yew::Callback;

/// Reports an element's first size and each change of it, until dropped.
pub struct SizeWatcher {
    observer: ResizeObserver,
    _report: Closure<dyn Fn()>,
}

impl SizeWatcher {
    pub fn new(element: &Element, on_resize: Callback<()>) -> Option<Self> {
        // Drawing from within the observer could resize the element again, which browsers report.
        let report = Closure::<dyn Fn()>::new(move || {
            let on_resize = on_resize.clone();
            gloo_timers::callback::Timeout::new(0, move || on_resize.emit(())).forget();
        });
        let observer = ResizeObserver::new(report.as_ref().unchecked_ref()).ok()?;
        observer.observe(element);
        Some(Self {
            observer,
            _report: report,
        })
    }
}

impl Drop for SizeWatcher {
    fn drop(&mut self) {
        self.observer.disconnect();
    }
}
