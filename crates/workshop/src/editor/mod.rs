//! What the page's editor and diagram are told about a brain.

mod chart;
mod marks;

pub use chart::{Arrow, Chart, StateBox};
pub(crate) use marks::{check, findings, words};
