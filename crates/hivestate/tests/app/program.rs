//! Runs the binary in a folder of its own.

use std::io::Write;
use std::path::PathBuf;
use std::process::{Command, Output, Stdio};

use serde_json::Value;
use tempfile::TempDir;

pub struct Folder(pub TempDir);

impl Folder {
    pub fn with(files: &[(&str, &[u8])]) -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        for (name, bytes) in files {
            folder.write(name, bytes);
        }
        folder
    }

    /// The full path of something in it.
    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        let path = self.path(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, bytes).unwrap();
    }

    pub fn command(&self, line: &str) -> Command {
        let binary = std::env::var_os("HIVESTATE").unwrap_or(env!("CARGO_BIN_EXE_hivestate").into());
        let mut command = Command::new(binary);
        command.args(shlex::split(line).unwrap()).current_dir(self.0.path());
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    pub fn run(&self, line: &str, input: &str) -> Output {
        let mut child = self.command(line).spawn().unwrap();
        // It may stop at a mistake before it has read anything.
        _ = child.stdin.take().unwrap().write_all(input.as_bytes());
        child.wait_with_output().unwrap()
    }

    /// What a command prints, which must exit with this status.
    pub fn output(&self, line: &str, status: i32) -> String {
        let output = self.run(line, "");
        let text = String::from_utf8(output.stdout).unwrap();
        let messages = String::from_utf8(output.stderr).unwrap();
        assert_eq!(output.status.code(), Some(status), "{line}: {text}{messages}");
        text
    }

    /// The lines of JSON that a successful command prints.
    pub fn json(&self, line: &str, input: &str) -> Vec<Value> {
        let output = self.run(line, input);
        assert!(
            output.status.success() && output.stderr.is_empty(),
            "{line}: {}",
            String::from_utf8_lossy(&output.stderr)
        );
        json_lines(&output.stdout)
    }

    /// The names of all the commands, as `--help` lists them.
    pub fn commands(&self) -> Vec<String> {
        let help = self.output("--help", 0);
        let lines = help.lines().skip_while(|&line| line != "Commands:").skip(1);
        let names = lines.map_while(|line| line.split_whitespace().next());
        let names: Vec<_> = names.filter(|&name| name != "help").map(String::from).collect();
        assert!(names.len() >= 15, "{help}");
        names
    }

    /// The message of a command that exits with status 2.
    pub fn complaint(&self, line: &str, input: &str) -> String {
        let output = self.run(line, input);
        let message = String::from_utf8(output.stderr).unwrap();
        assert_eq!(output.status.code(), Some(2), "{line}: {message}");
        message
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        std::fs::read(self.path(name)).unwrap()
    }
}

pub fn json_lines(bytes: &[u8]) -> Vec<Value> {
    str::from_utf8(bytes).unwrap().lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn utf16(text: &str, order: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(order).collect()
}

/// The ways in which a text file gets saved.
pub const SAVERS: [fn(&str) -> Vec<u8>; 7] = [
    |text| text.into(),
    |text| format!("\u{feff}{}", text.replace('\n', "\r\n")).into(),
    |text| text.trim_end().replace('\n', " \r").into(),
    |text| utf16(&format!("\u{feff}{text}"), u16::to_le_bytes),
    |text| utf16(&format!("\u{feff}{text}"), u16::to_be_bytes),
    |text| utf16(text, u16::to_le_bytes),
    |text| text.chars().map(|letter| letter as u8).collect(),
];

/// Waits for something that another process is about to do.
pub fn eventually(is_done: impl Fn() -> bool) {
    for _ in 0..3000 {
        std::thread::sleep(std::time::Duration::from_millis(20));
        if is_done() {
            return;
        }
    }
    panic!("it never happened");
}
