//! Bubblewrap around a bot: no network, no files but the system's and its own, and a cap on memory.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::OnceLock;

const SYSTEM: [&str; 7] =
    ["/usr", "/bin", "/sbin", "/lib", "/lib64", "/etc/alternatives", "/etc/ld.so.cache"];
const SCRATCH_BYTES: u32 = 64 << 20;
const MOST_PROCESSES: usize = 64;

/// Where bubblewrap is, if it works here.
pub(super) fn probe() -> Result<PathBuf, String> {
    static FOUND: OnceLock<Result<PathBuf, String>> = OnceLock::new();
    let find = || {
        let missing = "it needs Linux and `bwrap`, from the package bubblewrap";
        let bwrap = which::which("bwrap").ok().filter(|_| cfg!(target_os = "linux")).ok_or(missing)?;
        let mut trial = confine(&bwrap, Path::new("true"), [].iter(), Path::new("/"), 64);
        let outcome = trial.stdin(Stdio::null()).output().map_err(|error| error.to_string())?;
        let complaint = format!("bubblewrap fails: {}", String::from_utf8_lossy(&outcome.stderr).trim());
        if outcome.status.success() { Ok(bwrap) } else { Err(complaint) }
    };
    FOUND.get_or_init(find).clone()
}

/// The command, to which the bot's arguments can be added.
pub(super) fn around<'a>(
    executable: &Path,
    readable: impl Iterator<Item = &'a PathBuf>,
    folder: &Path,
    mebibytes: u32,
) -> Result<Command, String> {
    Ok(confine(&probe()?, executable, readable, folder, mebibytes))
}

fn confine<'a>(
    bwrap: &Path,
    executable: &Path,
    readable: impl Iterator<Item = &'a PathBuf>,
    folder: &Path,
    mebibytes: u32,
) -> Command {
    let mut command = Command::new(bwrap);
    command.env_clear().envs([
        ("PATH", "/usr/local/bin:/usr/bin:/bin"),
        ("HOME", "/tmp"),
        ("LANG", "C.UTF-8"),
    ]);
    command.args(["--unshare-all", "--die-with-parent", "--new-session", "--cap-drop", "ALL"]);
    // To root, even with no capabilities, the kernel's settings in /proc would be writable.
    command.args(["--proc", "/proc", "--remount-ro", "/proc", "--dev", "/dev", "--remount-ro", "/dev"]);
    command.args(["--size", &SCRATCH_BYTES.to_string(), "--tmpfs", "/tmp"]).arg("--dir").arg(folder);
    let own =
        readable.filter(|path| SYSTEM.iter().all(|system| !path.starts_with(system))).map(PathBuf::as_path);
    for path in SYSTEM.map(Path::new).into_iter().chain(own) {
        command.arg("--ro-bind-try").args([path, path]);
    }
    command.args(["--remount-ro", "/", "--chdir"]).arg(folder);
    // A limit on data and not on addresses, of which Node reserves gigabytes.
    let limit = format!(r#"ulimit -d {} && exec "$@""#, u64::from(mebibytes) << 10);
    command.args(["--", "/bin/sh", "-c", &limit, "sh"]).arg(executable);
    command
}

/// The kernel holds each process to the cap. This holds a bot's processes to it together.
pub(super) fn check_usage(root: u32, mebibytes: u32) -> Result<(), String> {
    let (mut waiting, mut processes, mut kibibytes) = (vec![root.to_string()], 0, 0);
    while let Some(process) = waiting.pop() {
        processes += 1;
        if processes > MOST_PROCESSES {
            return Err(format!("it ran more than {MOST_PROCESSES} processes"));
        }
        let status = fs::read_to_string(format!("/proc/{process}/status")).unwrap_or_default();
        let own = status.lines().filter(|line| line.starts_with("RssAnon:") || line.starts_with("RssShmem:"));
        kibibytes += own.filter_map(|line| line.split_whitespace().nth(1)?.parse::<u64>().ok()).sum::<u64>();
        for thread in fs::read_dir(format!("/proc/{process}/task")).into_iter().flatten().flatten() {
            let children = fs::read_to_string(thread.path().join("children")).unwrap_or_default();
            waiting.extend(children.split_whitespace().map(String::from));
        }
    }
    if kibibytes >> 10 > mebibytes.into() {
        Err(format!("it used more than {mebibytes} MiB of memory"))
    } else {
        Ok(())
    }
}
