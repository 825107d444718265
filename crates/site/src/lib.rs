//! The engine of the static site: a host for one workshop, which runs as WebAssembly in a Web Worker.
//!
//! It does for the page what the server's private room does. `crates/page/web/src/net/engine/worker.ts` drives it.
//! Only `exports` knows of JavaScript, so the rest is tested like any other Rust.

mod budget;
#[cfg(target_family = "wasm")]
mod exports;
mod headless;
mod host;
mod memory;
mod protocol;

pub use budget::ClockBudget;
pub use headless::{play, verify};
pub use host::Host;
