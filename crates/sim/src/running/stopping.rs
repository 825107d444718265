//! How long work is cut short from outside.

use crate::InputError;

/// Is asked now and then during long work whether to give up, as after Ctrl+C. Once it has said yes, it must go on
/// saying so until that work returns.
pub type ShouldStop<'a> = &'a (dyn Fn() -> bool + Sync);

/// The [`ShouldStop`] for work that nobody can stop.
pub const NEVER: ShouldStop = &|| false;

/// The error of work that its [`ShouldStop`] cut short.
pub(super) fn stopped() -> InputError {
    InputError::new("it was stopped")
}
