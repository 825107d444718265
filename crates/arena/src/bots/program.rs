//! The command that starts a bot.

use std::ffi::OsString;
use std::path::{Path, PathBuf, absolute};
use std::process::{Command, Stdio};
use std::sync::OnceLock;

use hivestate_sim::{Bot, Launcher};
use tempfile::TempDir;

use super::process::Process;
use super::{BotOptions, sandbox};

/// Unbuffered, so that an answer needs no flush; and with sets in the same order on every run.
const PYTHON_SETTINGS: [(&str, &str); 4] = [
    ("PYTHONUNBUFFERED", "1"),
    ("PYTHONHASHSEED", "0"),
    ("PYTHONUTF8", "1"),
    ("PYTHONDONTWRITEBYTECODE", "1"),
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

/// An executable, and what it needs of the disk outside the system's own folders.
#[derive(Clone, Debug)]
struct Runtime {
    executable: PathBuf,
    needs: Vec<PathBuf>,
}

pub(super) fn is_script(file: &Path) -> bool {
    ["py", "js", "mjs"].iter().any(|known| file.extension().is_some_and(|it| it.eq_ignore_ascii_case(known)))
}

impl Program {
    /// It is split as a shell would split it, but no shell runs it.
    pub(super) fn from_line(line: &str, options: BotOptions) -> Result<Self, String> {
        let line = if cfg!(windows) { line.replace('\\', "/") } else { line.into() };
        let words = shlex::split(&line).ok_or("a quote is not closed")?;
        let (program, arguments) = words.split_first().ok_or("there is no command after `exec:`")?;
        let is_python =
            Path::new(program).file_name().is_some_and(|it| it.to_string_lossy().starts_with("python"));
        let runtime = if is_python && options.sandbox.is_some() { python(program) } else { plain(program) }?;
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
        static PYTHON: OnceLock<Result<Runtime, String>> = OnceLock::new();
        let file =
            std::fs::File::open(file).and_then(|_| absolute(file)).map_err(|error| error.to_string())?;
        let runtime = match file.extension().map(|extension| extension.eq_ignore_ascii_case("py")) {
            Some(true) => PYTHON
                .get_or_init(|| python("python3").or_else(|error| python("python").or(Err(error))))
                .clone(),
            Some(false) if is_script(&file) => plain("node"),
            _ => plain(&file.to_string_lossy()),
        }?;
        let arguments = is_script(&file).then(|| file.clone().into()).into_iter().collect();
        Ok(Self { runtime, arguments, folder: here()?, own_files: vec![file], options })
    }

    /// Runs it in a folder that is all its own, and that goes when it ends.
    pub fn launch_in(mut self, folder: TempDir) -> Result<Box<dyn Bot>, String> {
        (self.folder, self.own_files) = (folder.path().into(), vec![folder.path().into()]);
        Ok(Box::new(Process::spawn(self.command()?, self.options, Some(folder))?))
    }

    fn command(&self) -> Result<Command, String> {
        let Runtime { executable, needs } = &self.runtime;
        let mut command = match self.options.sandbox {
            Some(memory) => {
                sandbox::around(executable, needs.iter().chain(&self.own_files), &self.folder, memory)?
            }
            None => Command::new(executable),
        };
        command.args(&self.arguments).envs(PYTHON_SETTINGS).current_dir(&self.folder);
        Ok(command)
    }
}

impl Launcher for Program {
    fn launch(&self) -> Result<Box<dyn Bot>, String> {
        Ok(Box::new(Process::spawn(self.command()?, self.options, None)?))
    }
}

fn here() -> Result<PathBuf, String> {
    std::env::current_dir().map_err(|error| format!("the current folder is gone: {error}"))
}

fn plain(program: &str) -> Result<Runtime, String> {
    let found = which::which(program)
        .map_err(|_| format!("there is no program `{program}`, or it may not be run"))?;
    Ok(Runtime { needs: vec![found.clone()], executable: found })
}

/// What is on the path may be only a shim, so Python is asked where it really lives.
fn python(program: &str) -> Result<Runtime, String> {
    let question = "import sys; print(sys.executable, sys.prefix, sys.base_prefix, sep='\\n')";
    let mut asking = Command::new(plain(program)?.executable);
    let said = asking.args(["-X", "utf8", "-c", question]).stdin(Stdio::null()).output();
    let said =
        String::from_utf8_lossy(&said.map_err(|error| format!("{program}: {error}"))?.stdout).into_owned();
    let mut paths = said.lines().map(PathBuf::from);
    let executable = paths.next().ok_or(format!("`{program}` is not a working Python 3"))?;
    let needs = paths.flat_map(|prefix| ["bin", "lib", "lib64", "pyvenv.cfg"].map(|part| prefix.join(part)));
    Ok(Runtime { executable, needs: needs.collect() })
}
