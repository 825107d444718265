//! One file for each command.

mod check;
mod compare;
mod completions;
mod contest;
mod diagnose;
mod diagram;
mod ladder;
mod level;
mod new;
mod path;
mod play;
mod reference;
mod replay;
mod run;
mod test;
mod tournament;
mod trace;
mod why;

pub use check::check;
pub use compare::compare;
pub use completions::completions;
pub use diagnose::diagnose;
pub use diagram::diagram;
pub use ladder::ladder;
pub use level::level;
pub use new::new;
pub use path::path;
pub use play::play;
pub use reference::reference;
pub use replay::replay;
pub use run::run;
pub use test::test;
pub use tournament::tournament;
pub use trace::trace;
pub use why::why;
