//! Games and matches with their types erased, for a program that hosts any of them.

mod any_match;
mod entry;
mod event;
mod frame;
mod hosted;
mod input;
mod inspection;
mod json;
mod past_logs;
mod show;
mod simulation;
mod summary;
mod totals;

pub use any_match::AnyMatch;
pub(crate) use any_match::Sealed;
pub use entry::GameEntry;
pub use event::MatchEvent;
pub(crate) use event::agent_field_of;
pub use frame::{Frame, MatchResult, Watched};
pub(crate) use frame::{MOST_LABELLED, labelled_agents, to_message_pack};
pub use input::Input;
pub use inspection::Inspection;
pub use past_logs::PastLog;
pub use show::Show;
pub(crate) use simulation::Simulation;
pub use summary::Summary;
pub(crate) use totals::Totals;
