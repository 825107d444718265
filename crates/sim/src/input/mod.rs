//! What users hand in: files, settings and the choices for a match.

mod diagnostic;
#[cfg_attr(not(feature = "files"), path = "no_disk.rs")]
pub(crate) mod disk;
mod dropped_files;
mod encoding;
mod error;
mod level_file;
mod projects;
mod settings;
mod setup;
#[cfg(feature = "snippets")]
mod snippet;
mod source;
pub mod stored_level;

pub use diagnostic::{Diagnostic, RelatedPlace, Severity};
pub use error::InputError;
pub(crate) use error::unknown_name;
pub use level_file::{LevelFile, UnreadMap};
pub(crate) use settings::check_setting;
pub use settings::{Setting, SettingValue, Settings};
pub use setup::Setup;
pub(crate) use setup::compile;
pub use source::Source;
