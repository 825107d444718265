//! One file for each command.

mod play;
mod reference;
mod run;
mod trace;

pub use play::play;
pub use reference::reference;
pub use run::run;
pub use trace::trace;
