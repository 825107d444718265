//! How a command can fail, and what that means for the exit status.

use std::io::{self, ErrorKind, Write};
use std::path::Path;
use std::process::ExitCode;

use hivestate_sim::InputError;
use serde_json::Value;

use crate::json;

const FOUND: u8 = 1;
const BAD_INPUT: u8 = 2;

pub enum Failure {
    Input(InputError),
    /// The command line does not fit the grammar, or asks for the help or the version.
    Usage(clap::Error),
    /// A check, a test or a verification found something, and has said what.
    Found,
    /// Some of the input was wrong. The command has said so, and has done the rest.
    PartlyRefused,
    /// Whoever read the output has seen enough, as `head` does. This counts as success, so a command that may yet
    /// fail writes through [`crate::pipe`] and goes on.
    ReaderLeft,
}

impl Failure {
    pub fn new(message: impl AsRef<str>) -> Self {
        Self::Input(InputError::new(message))
    }

    /// A mistake that has to do with a file, which the message should name.
    pub fn about(file: &Path, message: impl AsRef<str>) -> Self {
        Self::Input(InputError::new(message).in_file(&file.to_string_lossy()))
    }

    /// Success if all is well, and otherwise [`Found`](Self::Found).
    pub fn unless(is_well: bool) -> Result<(), Self> {
        if is_well { Ok(()) } else { Err(Self::Found) }
    }

    /// Explains on standard error, and gives the exit status. With `--json`, standard output also gets the error as
    /// one line, so that a script which reads only that is never left with nothing.
    pub fn report(self, wants_json: bool) -> ExitCode {
        let fields = match self {
            Self::Input(error) => {
                remark(&error);
                json::error_fields(&error)
            }
            Self::Usage(error) => {
                _ = error.print();
                let is_help_or_version = !error.use_stderr();
                if is_help_or_version {
                    return ExitCode::SUCCESS;
                }
                json::usage_error_fields(&error)
            }
            Self::Found => return ExitCode::from(FOUND),
            Self::PartlyRefused => return ExitCode::from(BAD_INPUT),
            Self::ReaderLeft => return ExitCode::SUCCESS,
        };
        if wants_json {
            _ = writeln!(io::stdout(), "{}", Value::Object(fields));
        }
        ExitCode::from(BAD_INPUT)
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
