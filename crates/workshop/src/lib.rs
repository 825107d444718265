//! One person's session with any game: choose a match, play it, inspect it, rewind it, edit it, judge its
//! minds and share it.
//!
//! A [`Workshop`] has no clock, thread, file or socket, so it runs wherever Rust does. The program around it is its
//! *host*, which has three duties:
//!
//! - Pass each [`Request`] of the page to [`Workshop::handle`].
//! - Call [`Workshop::advance`] 30 times a second, with a [`Budget`] that says how long it may work.
//! - Carry out the [`Effect`]s that come back, and report on them with an [`Event`]. Most are [`Notice`]s for the page.

mod backlog;
mod budget;
mod catalog;
mod course;
mod dropped;
mod editor;
mod host;
mod judging;
mod link;
mod live;
#[cfg(feature = "probe")]
mod probing;
mod protocol;
mod session;
mod upload;

pub use backlog::{Backlog, HostNotice, MOST_UNSEEN};
pub use budget::{Budget, MemoryLimit, TickBudget, Work};
pub use catalog::{Catalog, Launch, Plan};
pub use course::Course;
pub use dropped::{Dropped, DroppedContent, LARGEST_DROP};
pub use editor::{Arrow, Chart, NodeBox, StateBox};
pub use host::{Effect, Event, FileRead, HostFile, Save, SavedAs};
pub use live::{LiveMatch, Pace, RecordingJob, Viewer};
#[cfg(feature = "probe")]
#[doc(hidden)]
pub use probing::ProbeWorkshop;
pub use protocol::{Answers, Choices, Ending, Notice, Purpose, Request, Snapshot, ToolRequest};
pub use session::Workshop;
pub use upload::Upload;
