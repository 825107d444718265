//! One file for each thing that an editor asks for.

pub mod colours;
pub mod completion;
pub mod diagnostics;
pub mod formatting;
pub mod hover;
mod markdown;
pub mod names;
pub mod outline;
