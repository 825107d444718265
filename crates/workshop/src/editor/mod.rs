//! What the page's editor and diagram are told about a brain.

mod answers;
mod chart;
mod marks;
mod node_keys;
mod offsets;
mod words;

pub(crate) use answers::reply;
pub use chart::{Arrow, Chart, NodeBox, StateBox};
pub(crate) use marks::{check, findings};
pub(crate) use node_keys::NodeKeys;
pub(crate) use words::words;
