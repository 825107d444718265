//! The command that starts a bot.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf, absolute};
use std::process::Command;

use hivestate_sim::{Bot, Launcher};
use tempfile::TempDir;

use super::BotOptions;
use super::process::Process;
use super::runtime::Runtime;
use super::sandbox::Sandbox;
use crate::command_line;
use crate::file_kinds::{has_extension, is_script};

/// Unbuffered, so that an answer needs no flush; and with sets in the same order on every run.
const PYTHON_SETTINGS: [(&str, &str); 4] = [
    ("PYTHONUNBUFFERED", "1"),
    ("PYTHONHASHSEED", "0"),
    ("PYTHONUTF8", "1"),
    ("PYTHONDONTWRITEBYTECODE", "1"),
];

/// Each is set to 1. Maths libraries otherwise start a thread for every core, so that what a bot costs would depend on
/// the machine, and the bots of a tournament would fight for the cores.
const MATHS_THREADS: [&str; 7] = [
    "OMP_NUM_THREADS",
    "OPENBLAS_NUM_THREADS",
    "MKL_NUM_THREADS",
    "BLIS_NUM_THREADS",
    "VECLIB_MAXIMUM_THREADS",
    "NUMEXPR_NUM_THREADS",
    "NUMBA_NUM_THREADS",
];

#[derive(Clone, Debug)]
pub(super) struct Program {
    runtime: Runtime,
    arguments: Vec<OsString>,
    folder: PathBuf,
    /// What a sandbox lets it read, besides its runtime.
    own_files: Vec<PathBuf>,
    options: BotOptions,
}

impl Program {
    /// It is split as a shell would split it, but no shell runs it.
    pub(super) fn from_line(line: &str, options: BotOptions) -> Result<Self, String> {
        let words = command_line::split(line).ok_or("a quote is not closed")?;
        let (program, arguments) = words.split_first().ok_or("there is no command after `exec:`")?;
        let name = Path::new(program).file_name().unwrap_or_default().to_string_lossy();
        let is_python = name.starts_with("python") || name.starts_with("pypy");
        let runtime = if is_python && options.sandbox.is_some() {
            Runtime::python(program)?
        } else {
            Runtime::named(program)?
        };
        let own_files =
            arguments.iter().filter_map(|word| absolute(word).ok()).filter(|path| path.is_file()).collect();
        Ok(Self {
            runtime,
            arguments: arguments.iter().map(Into::into).collect(),
            folder: here()?,
            own_files,
            options,
        })
    }

    /// A script, or else an executable.
    pub fn from_file(file: &Path, options: BotOptions) -> Result<Self, String> {
        fs::File::open(file).map_err(|error| error.to_string())?;
        let file = absolute(file).map_err(|error| error.to_string())?;
        let runtime = if has_extension(&file, "py") {
            Runtime::usual_python()?
        } else if is_script(&file) {
            Runtime::named("node")?
        } else {
            Runtime::named(&file.to_string_lossy())?
        };
        let arguments = if is_script(&file) { vec![file.clone().into()] } else { Vec::new() };
        Ok(Self { runtime, arguments, folder: here()?, own_files: vec![file], options })
    }

    /// Runs it in a folder that is all its own, and that goes when it ends.
    pub fn launch_in(mut self, folder: TempDir) -> Result<Box<dyn Bot>, String> {
        self.folder = folder.path().into();
        self.own_files = vec![folder.path().into()];
        self.start(Some(folder))
    }

    fn start(&self, own_folder: Option<TempDir>) -> Result<Box<dyn Bot>, String> {
        match Process::spawn(self.command()?, self.options, own_folder, self.hidden_module()) {
            Ok(process) => Ok(Box::new(process)),
            Err(error) => Err(format!("it could not be started: {error}")),
        }
    }

    fn command(&self) -> Result<Command, String> {
        let runtime = &self.runtime;
        let mut command = match self.options.sandbox {
            Some(mebibytes) => {
                let readable = [&runtime.needs[..], &self.own_files[..]].concat();
                let mut command =
                    Sandbox::get()?.around(&runtime.executable, &readable, &self.folder, mebibytes);
                if let Some(user_base) = &runtime.user_base {
                    command.env("PYTHONUSERBASE", user_base);
                }
                command
            }
            None => Command::new(&runtime.executable),
        };
        command.envs(PYTHON_SETTINGS).envs(MATHS_THREADS.map(|name| (name, "1")));
        command.args(&self.arguments).current_dir(&self.folder);
        Ok(command)
    }

    /// Tells of a file beside a Python script that has the name of a standard module. Python imports that file in
    /// place of the module, and the traceback that follows seldom names it.
    fn hidden_module(&self) -> Option<String> {
        let script = self.folder.join(self.arguments.first()?);
        let is_visible = |file: &PathBuf| {
            self.options.sandbox.is_none() || self.own_files.iter().any(|own| file.starts_with(own))
        };
        let files =
            fs::read_dir(script.parent()?).ok()?.flatten().map(|entry| entry.path()).filter(is_visible);
        let module = files.filter_map(|file| self.runtime.module_hidden_by(&file)).min()?;
        Some(format!("{module}.py may be hiding Python's own `{module}`, so give that file another name"))
    }
}

impl Launcher for Program {
    fn launch(&self) -> Result<Box<dyn Bot>, String> {
        self.start(None)
    }
}

fn here() -> Result<PathBuf, String> {
    std::env::current_dir().map_err(|error| format!("the current folder is gone: {error}"))
}
