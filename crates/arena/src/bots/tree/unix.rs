//! On Unix, a bot's processes are a process group, which a watchdog ends.

use std::io;
use std::os::unix::process::CommandExt;
use std::path::Path;
pub use std::process::Child;
use std::process::{Command, Stdio};

use super::Root;

pub(in crate::bots) struct Tree {
    pub root: Root,
    watchdog: Child,
}

/// It leads the bot's process group, and waits for the end of its input. That comes however we end, Ctrl-C and
/// `kill -9` included. Where there is a /proc, it first finds those that left the group, by the tag that they inherit.
const WATCHDOG: &str = r#"read _
for found in $(grep -lszxF "HIVESTATE_BOT=$1" /proc/[0-9]*/environ); do found=${found#/proc/}; kill -9 "${found%/*}"; done
[ -z "$2" ] || rm -rf -- "$2"
kill -9 0"#;

impl Tree {
    /// `scratch` is a folder that was made for this bot alone, and goes with it.
    pub fn spawn(mut command: Command, tag: &str, scratch: Option<&Path>) -> io::Result<Self> {
        let mut shell = Command::new("/bin/sh");
        shell
            .args(["-c", WATCHDOG, "sh", tag])
            .args(scratch)
            .stdin(Stdio::piped())
            .stdout(Stdio::null())
            .stderr(Stdio::null());
        let mut watchdog = shell.process_group(0).spawn()?;
        match command.env("HIVESTATE_BOT", tag).process_group(watchdog.id() as i32).spawn() {
            Ok(root) => Ok(Self { root: Root::new(root), watchdog }),
            Err(error) => {
                watchdog.wait()?;
                Err(error)
            }
        }
    }
}

impl Drop for Tree {
    fn drop(&mut self) {
        let mut root = self.root.lock();
        // Waiting closes its input.
        _ = self.watchdog.wait();
        _ = root.kill();
        _ = root.wait();
    }
}
