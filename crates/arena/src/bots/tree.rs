//! Ends a bot together with every process that it has started.

use std::io;
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

pub(super) struct Tree {
    pub root: Root,
    #[cfg(unix)]
    watchdog: Child,
}

/// The process that we started. It is shared, so that another thread can end it.
#[derive(Clone)]
pub(super) struct Root(Arc<Mutex<Child>>);

impl Root {
    fn new(child: Child) -> Self {
        Self(Arc::new(Mutex::new(child)))
    }

    pub fn lock(&self) -> MutexGuard<'_, Child> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// It leads the bot's process group, and waits for the end of its input. That comes however we end, Ctrl-C and
/// `kill -9` included. Where there is a /proc, it first finds those that left the group, by the tag that they inherit.
#[cfg(unix)]
const WATCHDOG: &str = r#"read _
for found in $(grep -lszxF "HIVESTATE_BOT=$1" /proc/[0-9]*/environ); do found=${found#/proc/}; kill -9 "${found%/*}"; done
[ -z "$2" ] || rm -rf -- "$2"
kill -9 0"#;

impl Tree {
    /// `scratch` is a folder that was made for this bot alone, and goes with it.
    #[cfg(unix)]
    pub fn spawn(command: &mut Command, tag: &str, scratch: Option<&Path>) -> io::Result<Self> {
        use std::os::unix::process::CommandExt;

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

    #[cfg(not(unix))]
    pub fn spawn(command: &mut Command, _tag: &str, _scratch: Option<&Path>) -> io::Result<Self> {
        command.spawn().map(|root| Self { root: Root::new(root) })
    }
}

impl Drop for Tree {
    fn drop(&mut self) {
        let mut root = self.root.lock();
        // Waiting closes its input.
        #[cfg(unix)]
        let _ = self.watchdog.wait();
        #[cfg(not(unix))]
        let _ = Command::new("taskkill")
            .args(["/F", "/T", "/PID", &root.id().to_string()])
            .stdin(Stdio::null())
            .output();
        _ = root.kill();
        _ = root.wait();
    }
}
