//! The browser's host for the workbench. It holds no rule of BASIC, marking or debugging: it passes the page's
//! requests on, and answers in JSON whose shapes are in `page/model.ts`.

mod computer;
mod contests;
mod editor;
mod host;
mod library;
mod links;
mod listing;
mod marking;

/// Without the hook, all that a panic would say is "unreachable".
#[wasm_bindgen::prelude::wasm_bindgen(start)]
fn start() {
    console_error_panic_hook::set_once();
}
