//! What the browser lends to the module: a clock, functions to call, and exceptions.

use locobas_machine::Micros;
use locobas_workbench::time::HostClock;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = performance, js_name = now)]
    fn milliseconds() -> f64;

    /// Hears what a long job is doing, and how much of it is done.
    #[wasm_bindgen(typescript_type = "(label: string, fraction: number) => void")]
    pub type OnProgress;

    #[wasm_bindgen(method, js_name = call)]
    fn call_with(callback: &OnProgress, this: JsValue, label: &str, fraction: f32);

    /// Gives the file of some name, if there is one.
    #[wasm_bindgen(typescript_type = "(name: string) => Uint8Array | undefined")]
    pub type FetchFile;

    #[wasm_bindgen(method, js_name = call)]
    fn call_with(callback: &FetchFile, this: JsValue, name: &str) -> Option<Vec<u8>>;
}

impl OnProgress {
    pub(crate) fn report(&self, label: &str, fraction: f32) {
        self.call_with(JsValue::NULL, label, fraction);
    }
}

impl FetchFile {
    pub(crate) fn fetch(&self, name: &str) -> Option<Vec<u8>> {
        self.call_with(JsValue::NULL, name)
    }
}

pub(crate) struct BrowserClock;

impl HostClock for BrowserClock {
    fn now(&self) -> Micros {
        (milliseconds() * 1000.0) as Micros
    }
}

/// A failure, which the page receives as an `Error` with the whole chain of causes in its message.
pub struct Thrown(anyhow::Error);

pub type Result<T> = std::result::Result<T, Thrown>;

impl<E: Into<anyhow::Error>> From<E> for Thrown {
    fn from(error: E) -> Self {
        Self(error.into())
    }
}

impl From<Thrown> for JsValue {
    fn from(Thrown(error): Thrown) -> Self {
        JsError::new(&format!("{error:#}")).into()
    }
}
