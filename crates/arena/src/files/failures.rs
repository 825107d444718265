//! What is said when files cannot be written.

use std::io::{self, ErrorKind};

use hivestate_sim::InputError;

/// A full disk fails every page of a class, and one line for each would hide the advice.
const MOST_NAMED: usize = 10;
/// Windows's `ERROR_SHARING_VIOLATION` and `ERROR_LOCK_VIOLATION`, which have no `ErrorKind`.
const IN_USE_ON_WINDOWS: [i32; 2] = [32, 33];

/// Adds the likely cause to an error in replacing or removing a file. Windows does neither to one that Excel has open.
pub fn explain_if_in_use(error: io::Error) -> io::Error {
    let is_in_use = match error.kind() {
        ErrorKind::ResourceBusy => true,
        ErrorKind::PermissionDenied => cfg!(windows),
        _ => cfg!(windows) && error.raw_os_error().is_some_and(|code| IN_USE_ON_WINDOWS.contains(&code)),
    };
    if !is_in_use {
        return error;
    }
    io::Error::new(
        error.kind(),
        format!("{error}; if it is open in Excel or another program, close it there"),
    )
}

/// Takes what came of writing each of a command's files, all of which were tried. The error names those that failed,
/// and ends with the advice.
pub fn all_written(outcomes: Vec<Result<(), InputError>>, advice: &str) -> Result<(), InputError> {
    let has_written_some = outcomes.iter().any(Result::is_ok);
    let mut failures = outcomes.into_iter().filter_map(Result::err);
    let Some(mut error) = failures.next() else { return Ok(()) };
    for other in failures.by_ref().take(MOST_NAMED - 1) {
        error = error.note(other.headline());
    }
    let unnamed = failures.count();
    if unnamed > 0 {
        error = error.note(format!("and {unnamed} more"));
    }
    if has_written_some {
        error = error.note("the other files were written");
    }
    Err(error.note(advice))
}
