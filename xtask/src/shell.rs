//! Runs other programs.

use std::env;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use crate::{Outcome, timing};

pub fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).with_file_name("")
}

pub fn web() -> PathBuf {
    root().join("crates/page/web")
}

/// A command line, split at its spaces, to run in the repository's root.
pub fn command(line: &str) -> Outcome<Command> {
    let mut words = line.split(' ');
    let program = words.next().unwrap_or_default();
    let path = which::which(program).map_err(|_| format!("`{program}` is needed, but is not on the PATH"))?;
    let mut command = in_root(&path);
    command.args(words);
    Ok(command)
}

pub fn in_root(program: &Path) -> Command {
    let mut command = Command::new(program);
    command.current_dir(root());
    // These describe xtask itself. Passed on, they would make cargo rebuild what reads them.
    for (name, _) in env::vars_os() {
        let text = name.to_string_lossy();
        if text.starts_with("CARGO_PKG_") || text.starts_with("CARGO_MANIFEST_") {
            command.env_remove(&name);
        }
    }
    command
}

pub fn run(line: &str) -> Outcome {
    run_with(line, |command| command)
}

pub fn run_with(line: &str, prepare: impl FnOnce(&mut Command) -> &mut Command) -> Outcome {
    finish(line, prepare(&mut command(line)?))
}

pub fn finish(line: &str, command: &mut Command) -> Outcome {
    eprintln!("\n$ {line}");
    let status = timing::step(line, || command.status())?;
    if status.success() { Ok(()) } else { Err(format!("`{line}` failed").into()) }
}

/// Whether a command can be run, and exits with 0.
pub fn works(line: &str) -> bool {
    let Ok(mut command) = command(line) else {
        return false;
    };
    command.output().is_ok_and(|output| output.status.success())
}

/// What a command line prints.
pub fn read(line: &str) -> Outcome<String> {
    output(&mut command(line)?, "")
}

/// What a command prints for this input.
pub fn output(command: &mut Command, input: &str) -> Outcome<String> {
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
    let mut feed = child.stdin.take().ok_or("no standard input")?;
    // It is fed and read at once, since neither pipe holds much.
    let output = std::thread::scope(|scope| {
        scope.spawn(move || feed.write_all(input.as_bytes()));
        child.wait_with_output()
    })?;
    if output.status.success() {
        Ok(String::from_utf8(output.stdout)?)
    } else {
        Err(format!("{command:?} failed").into())
    }
}

/// Builds the binary that `cargo run --release` does, and says where it is.
pub fn hivestate() -> Outcome<PathBuf> {
    build_binary("hivestate", "cargo build --release --locked")
}

/// Runs a line that builds the binary of this name, and says where it is.
pub fn build_binary(name: &str, line: &str) -> Outcome<PathBuf> {
    let messages = timing::step(line, || read(&format!("{line} --message-format=json-render-diagnostics")))?;
    for message in messages.lines() {
        if let Ok(message) = serde_json::from_str::<serde_json::Value>(message)
            && message["target"]["name"] == name
            && message["profile"]["test"] == false
            && let Some(executable) = message["executable"].as_str()
        {
            return Ok(PathBuf::from(executable));
        }
    }
    Err(format!("`{line}` built no `{name}`").into())
}
