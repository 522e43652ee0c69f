//! A web worker of the page's pool.

fn main() {
    #[cfg(target_arch = "wasm32")]
    underpass::run::pool::serve();
}
