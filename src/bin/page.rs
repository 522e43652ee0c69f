//! The page. It exists only in the browser.

#[cfg(target_arch = "wasm32")]
#[global_allocator]
static ALLOCATOR: talc::wasm::WasmDynamicTalc = talc::wasm::new_wasm_dynamic_allocator();

fn main() {
    #[cfg(target_arch = "wasm32")]
    {
        let root = gloo_utils::document().get_element_by_id("app");
        let root = root.expect("index.html has the root");
        root.set_text_content(None);
        yew::Renderer::<underpass::ui::App>::with_root(root).render();
    }
}
