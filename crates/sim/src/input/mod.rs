//! What users hand in: files, settings and the choices for a match.

mod error;
mod settings;
mod setup;
mod source;

pub use error::InputError;
pub use settings::{Setting, SettingValue, Settings};
pub use setup::Setup;
pub use source::Source;
