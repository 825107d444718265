//! Bubblewrap around a bot: no network, no files but the system's and its own, and caps on what it uses.

mod filter;
mod mounts;
mod usage;

use std::fs::File;
use std::os::fd::AsRawFd;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::OnceLock;

use mounts::Mounts;
pub(super) use usage::check_usage;

const TMP_MEBIBYTES: u64 = 64;

/// Runs just before bubblewrap. Should the machine run out of memory, the kernel is to end a bot before anything
/// else. The limit on open files bounds its pipes and sockets, and the work of weighing it. `$0` is the filter.
const PREPARATION: &str = r#"{ echo 1000 >/proc/self/oom_score_adj; ulimit -n 1024; } 2>/dev/null
exec "$@" 3<"$0""#;

/// What bubblewrap says when AppArmor has left it no rights in its own namespaces.
const APPARMOR_SIGNS: [&str; 2] = ["setting up uid map: Permission denied", "Failed RTM_NEWADDR"];

/// A bubblewrap that works on this machine.
pub(super) struct Sandbox {
    bwrap: PathBuf,
    /// Before 0.7, bubblewrap cannot give a tmpfs a size. Then only the weighing holds a bot to it.
    can_size_tmpfs: bool,
    filter: File,
}

impl Sandbox {
    /// The sandbox, or why it cannot be had. It is tried once.
    pub fn get() -> Result<&'static Self, String> {
        static FOUND: OnceLock<Result<Sandbox, String>> = OnceLock::new();
        FOUND.get_or_init(Self::find).as_ref().map_err(String::clone)
    }

    fn find() -> Result<Self, String> {
        let bwrap = which::which("bwrap").map_err(|_| "it needs `bwrap`, from the package bubblewrap")?;
        if !Path::new("/proc/thread-self/children").exists() {
            return Err("this kernel does not list a process's children, so no cap could be kept".into());
        }
        let filter = filter::file().map_err(|error| format!("its system call filter fails: {error}"))?;
        let mut sandbox = Self { bwrap, can_size_tmpfs: true, filter };
        if sandbox.try_out().is_err() {
            sandbox.can_size_tmpfs = false;
            sandbox.try_out()?;
        }
        Ok(sandbox)
    }

    fn try_out(&self) -> Result<(), String> {
        let mut trial = self.around(Path::new("true"), &[], Path::new("/"), 64);
        let outcome = trial.stdin(Stdio::null()).output().map_err(|error| error.to_string())?;
        if outcome.status.success() {
            return Ok(());
        }
        let complaint = String::from_utf8_lossy(&outcome.stderr);
        let mut cause = format!("bubblewrap fails: {}", complaint.trim());
        if APPARMOR_SIGNS.iter().any(|sign| complaint.contains(sign)) {
            cause += &self.apparmor_remedy();
        }
        Err(cause)
    }

    fn apparmor_remedy(&self) -> String {
        let bwrap = self.bwrap.canonicalize().unwrap_or_else(|_| self.bwrap.clone());
        let profile = format!("profile bwrap \"{}\" flags=(unconfined) {{", bwrap.display());
        let profile = shlex::try_quote(&profile).unwrap_or_default();
        format!(
            "\nOn Ubuntu 24.04 and later, AppArmor keeps bubblewrap from using namespaces. To allow it, run:\n  \
             printf '%s\\n' 'abi <abi/4.0>,' {profile} 'userns,' '}}' | sudo tee /etc/apparmor.d/bwrap\n  \
             sudo apparmor_parser --replace /etc/apparmor.d/bwrap"
        )
    }

    /// The command that runs an executable in `folder`. The bot's arguments can be added to it.
    pub fn around(&self, executable: &Path, readable: &[PathBuf], folder: &Path, mebibytes: u32) -> Command {
        let filter = format!("/proc/{}/fd/{}", std::process::id(), self.filter.as_raw_fd());
        let mut command = Command::new("/bin/sh");
        command.args(["-c", PREPARATION, &filter]).arg(&self.bwrap).args(["--seccomp", "3"]);
        command.env_clear().envs(environment(mebibytes));
        command.args(["--unshare-all", "--die-with-parent", "--new-session", "--cap-drop", "ALL"]);
        command.args(["--proc", "/proc", "--dev", "/dev"]);
        for (place, size) in [("/tmp", TMP_MEBIBYTES), ("/dev/shm", mebibytes.into())] {
            if self.can_size_tmpfs {
                command.args(["--size", &(size << 20).to_string()]);
            }
            command.args(["--tmpfs", place]);
        }

        let mut mounts = Mounts::of_the_system();
        for path in readable {
            mounts.show(path);
        }
        mounts.show_empty(folder);
        mounts.add_to(&mut command);

        // To root, even with no capabilities, the kernel's settings in /proc would be writable.
        for place in ["/proc", "/dev", "/"] {
            command.args(["--remount-ro", place]);
        }
        command.arg("--chdir").arg(folder).arg("--").arg(executable);
        command
    }
}

/// Java and Node size their heaps by the machine's memory. Left to that, they would pass the cap with mere garbage.
fn environment(mebibytes: u32) -> [(&'static str, String); 6] {
    let heap = mebibytes / 3 * 2;
    [
        ("PATH", "/usr/local/bin:/usr/bin:/bin".into()),
        ("HOME", "/tmp".into()),
        ("USER", "bot".into()),
        ("LANG", "C.UTF-8".into()),
        ("JAVA_TOOL_OPTIONS", format!("-XX:ErgoHeapSizeLimit={heap}m")),
        ("NODE_OPTIONS", format!("--max-old-space-size={heap}")),
    ]
}
