//! How a command can fail, and what that means for the exit status.

use std::io::{self, ErrorKind, Write};
use std::process::ExitCode;

use hivestate_sim::InputError;

const FOUND: u8 = 1;
const BAD_INPUT: u8 = 2;

pub enum Failure {
    Input(InputError),
    /// The command line does not fit the grammar, or asks for the help or the version.
    Usage(clap::Error),
    /// A check, a test or a verification found something, and has said what.
    Found,
    /// Whoever read the output has seen enough, as `head` does. This counts as success, so a command that may yet
    /// fail writes through [`crate::pipe`] and goes on.
    ReaderLeft,
}

impl Failure {
    pub fn new(message: impl AsRef<str>) -> Self {
        Self::Input(InputError::new(message))
    }

    /// Success if all is well, and otherwise [`Found`](Self::Found).
    pub fn unless(is_well: bool) -> Result<(), Self> {
        if is_well { Ok(()) } else { Err(Self::Found) }
    }

    pub fn report(self) -> ExitCode {
        match self {
            Self::Input(error) => {
                remark(error);
                ExitCode::from(BAD_INPUT)
            }
            Self::Usage(error) => {
                _ = error.print();
                if error.use_stderr() { ExitCode::from(BAD_INPUT) } else { ExitCode::SUCCESS }
            }
            Self::Found => ExitCode::from(FOUND),
            Self::ReaderLeft => ExitCode::SUCCESS,
        }
    }
}

/// Writes a line to standard error. Unlike `eprintln!`, it does not panic if that is closed.
pub fn remark(line: impl std::fmt::Display) {
    _ = writeln!(io::stderr(), "{line}");
}

impl From<InputError> for Failure {
    fn from(error: InputError) -> Self {
        Self::Input(error)
    }
}

impl From<clap::Error> for Failure {
    fn from(error: clap::Error) -> Self {
        Self::Usage(error)
    }
}

/// For errors in writing the results. Errors about a named file say which.
impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            ErrorKind::BrokenPipe => Self::ReaderLeft,
            _ => Self::new(format!("cannot write the output: {error}")),
        }
    }
}
