//! What the page's editor and diagram are told about a brain.

mod chart;
mod marks;
mod node_keys;
mod words;

pub use chart::{Arrow, Chart, NodeBox, StateBox};
pub(crate) use marks::{check, findings};
pub(crate) use node_keys::NodeKeys;
pub(crate) use words::{declared_words, words};
