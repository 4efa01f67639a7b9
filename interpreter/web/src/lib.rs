//! The browser's host for the workbench.

/// Without the hook, all that a panic would say is "unreachable".
#[wasm_bindgen::prelude::wasm_bindgen(start)]
fn start() {
    console_error_panic_hook::set_once();
}
