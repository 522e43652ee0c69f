//! The size that the browser gives an element.

use wasm_bindgen::prelude::*;
use web_sys::{Element, ResizeObserver};
use yew::prelude::*;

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

/// A reference for an element, and that element's width and height. They are 0 until it is drawn.
#[hook]
pub fn use_size() -> (NodeRef, (f64, f64)) {
    let (node, size) = (use_node_ref(), use_state_eq(|| (0.0, 0.0)));
    use_effect_with((), {
        let (node, size) = (node.clone(), size.setter());
        move |()| {
            let watcher = node.cast::<Element>().and_then(|element| {
                let measured = element.clone();
                let measure = move |()| {
                    size.set((
                        measured.client_width().into(),
                        measured.client_height().into(),
                    ))
                };
                SizeWatcher::new(&element, measure.into())
            });
            move || drop(watcher)
        }
    });
    (node, *size)
}
