//! What JavaScript sees. `crates/page/web/src/net/engine/bindings.d.ts` declares the same for TypeScript.

use wasm_bindgen::prelude::wasm_bindgen;

use crate::{ClockBudget, Host, headless};

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = performance)]
    fn now() -> f64;

    pub type PanicListener;

    #[wasm_bindgen(method, js_name = onPanic)]
    fn on_panic(listener: &PanicListener, message: &str);
}

thread_local! {
    static PANIC_LISTENER: std::cell::OnceCell<PanicListener> = const { std::cell::OnceCell::new() };
}

/// A panic reaches JavaScript as a trap with no words of its own, so the listener is told them first.
#[wasm_bindgen(js_name = reportPanicsTo)]
pub fn report_panics_to(listener: PanicListener) {
    PANIC_LISTENER.with(|cell| _ = cell.set(listener));
    std::panic::set_hook(Box::new(|panic| {
        PANIC_LISTENER.with(|cell| {
            if let Some(listener) = cell.get() {
                listener.on_panic(&panic.to_string());
            }
        });
    }));
}

#[wasm_bindgen]
pub struct Engine {
    host: Host,
}

#[wasm_bindgen]
impl Engine {
    #[wasm_bindgen(constructor)]
    pub fn new(entropy: u64) -> Self {
        Self { host: Host::new(entropy) }
    }

    #[wasm_bindgen(js_name = readText)]
    pub fn read_text(&mut self, text: &str) {
        self.host.read_text(text);
    }

    #[wasm_bindgen(js_name = readBytes)]
    pub fn read_bytes(&mut self, piece: &[u8]) {
        self.host.read_bytes(piece);
    }

    /// The deadline is a time of `performance.now()`.
    pub fn beat(&mut self, deadline: f64) {
        self.host.beat(&mut ClockBudget::new(now, deadline));
    }

    #[wasm_bindgen(js_name = nextNotice)]
    pub fn next_notice(&mut self) -> Option<Vec<u8>> {
        self.host.next_notice()
    }
}

#[wasm_bindgen]
pub fn play(json: &str) -> Result<String, String> {
    headless::play(json).map_err(|error| error.to_string())
}

#[wasm_bindgen]
pub fn verify(recording: Vec<u8>) -> Result<bool, String> {
    headless::verify(recording).map_err(|error| error.to_string())
}
