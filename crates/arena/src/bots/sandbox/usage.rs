//! Weighs a sandboxed bot by what /proc says of it. Memory counts once it is used, not when it is reserved.

use std::collections::BTreeMap;
use std::fs;
use std::io::{self, ErrorKind};
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};

use super::TMP_MEBIBYTES;

const MOST_PROCESSES: usize = 64;
const MOST_THREADS: usize = 1024;
/// About what the kernel spends on a file in a tmpfs, besides its contents.
const BYTES_PER_FILE: u64 = 1024;
/// How /proc names memory that is shared without a file in any folder.
const NAMELESS: [&str; 3] = ["/memfd:", "/dev/zero (deleted)", "[anon_shmem:"];

/// A living process in the sandbox.
struct Member {
    /// The folder in /proc of one of its living threads. The first thread may end before the others.
    folder: PathBuf,
    status: String,
}

/// Says which cap a bot is over, if any. `root` is the process of its bubblewrap.
pub(in crate::bots) fn check_usage(root: u32, mebibytes: u32) -> Result<(), String> {
    let members = members(root)?;
    let Some(first) = members.first() else { return Ok(()) };

    let tmp = Tmpfs::at(&first.folder.join("root/tmp"));
    if tmp.contents > TMP_MEBIBYTES << 20 {
        return Err(format!("it put more than {TMP_MEBIBYTES} MiB in /tmp"));
    }
    let shm = Tmpfs::at(&first.folder.join("root/dev/shm"));
    let shared = tmp.bytes() + shm.bytes() + nameless_bytes(&members)?;

    let cap = u64::from(mebibytes) << 20;
    let fits =
        |weigh: fn(&Member) -> u64| members.iter().map(weigh).sum::<u64>().saturating_add(shared) <= cap;
    if fits(Member::most_bytes) || fits(Member::exact_bytes) {
        Ok(())
    } else {
        Err(format!("it used more than {mebibytes} MiB of memory"))
    }
}

/// The bot's own processes, unless it has too many of them, or of threads.
fn members(root: u32) -> Result<Vec<Member>, String> {
    let outer_depth = ids_by_namespace(&read("/proc/self/status")).len();
    let mut members = Vec::new();
    let mut processes = 0;
    let mut threads = 0;
    let mut waiting = vec![root.to_string()];
    while let Some(process) = waiting.pop() {
        let thread_ids = thread_ids(&process);
        // Bubblewrap has a process outside the sandbox, and the first one inside.
        let status = read(format!("/proc/{process}/status"));
        let ids = ids_by_namespace(&status);
        if ids.len() > outer_depth && ids.last() != Some(&"1") {
            processes += 1;
            threads += thread_ids.len();
            members.extend(thread_ids.iter().find_map(|id| Member::living(&Path::new("/proc").join(id))));
        }
        if processes > MOST_PROCESSES {
            return Err(format!("it ran more than {MOST_PROCESSES} processes"));
        }
        if threads > MOST_THREADS {
            return Err(format!("it ran more than {MOST_THREADS} threads"));
        }
        for thread in &thread_ids {
            let children = read(format!("/proc/{process}/task/{thread}/children"));
            waiting.extend(children.split_whitespace().map(String::from));
        }
    }
    Ok(members)
}

impl Member {
    fn living(folder: &Path) -> Option<Self> {
        let status = read(folder.join("status"));
        field(&status, "RssAnon")?;
        Some(Self { folder: folder.into(), status })
    }

    /// This is quick to find, but after a fork it counts the same pages for both processes.
    fn most_bytes(&self) -> u64 {
        ["RssAnon", "VmSwap", "VmPTE"].iter().filter_map(|name| bytes(&self.status, name)).sum()
    }

    /// This divides each page among those who share it, for which the kernel must visit them all.
    fn exact_bytes(&self) -> u64 {
        let shares = read(self.folder.join("smaps_rollup"));
        // Linux tells private memory from files here since 5.3.
        match bytes(&shares, "Pss_Anon").or_else(|| bytes(&shares, "Pss")) {
            Some(resident) => {
                resident + bytes(&shares, "SwapPss").unwrap_or(0) + bytes(&self.status, "VmPTE").unwrap_or(0)
            }
            None => Self::living(&self.folder).map_or(0, |member| member.most_bytes()),
        }
    }

    /// Notes the size of each memfd that it has open, by inode.
    fn note_open_memory(&self, sizes: &mut BTreeMap<u64, u64>) -> io::Result<()> {
        for entry in fs::read_dir(self.folder.join("fd"))?.flatten() {
            if let Ok(name) = fs::read_link(entry.path())
                && is_nameless(&name.to_string_lossy())
                && let Ok(file) = fs::metadata(entry.path())
            {
                sizes.insert(file.ino(), file.blocks() * 512);
            }
        }
        Ok(())
    }

    /// The same for what it has mapped. Only root is told how much of that is used: for others, it all counts.
    fn note_mapped_memory(&self, sizes: &mut BTreeMap<u64, u64>) {
        let maps = read(self.folder.join("maps"));
        for mapping in maps.lines().filter_map(Mapping::of_nameless_memory) {
            let file =
                fs::metadata(self.folder.join(format!("map_files/{:x}-{:x}", mapping.start, mapping.end)));
            let reach = mapping.offset.saturating_add(mapping.end - mapping.start);
            let size = sizes.entry(mapping.inode).or_default();
            *size = file.map_or(reach, |file| file.blocks() * 512).max(*size);
        }
    }
}

/// The size of memfds and anonymous shared memory. Each counts once, however many processes have it.
fn nameless_bytes(members: &[Member]) -> Result<u64, String> {
    let mut open = BTreeMap::new();
    let mut sizes = BTreeMap::new();
    for member in members {
        // A process that has just ended is closed to us too.
        let is_closed = member
            .note_open_memory(&mut open)
            .is_err_and(|error| error.kind() == ErrorKind::PermissionDenied);
        if is_closed && Member::living(&member.folder).is_some() {
            return Err("it hid its memory from the sandbox".into());
        }
        member.note_mapped_memory(&mut sizes);
    }
    // What an open file says of its size is exact.
    sizes.extend(open);
    Ok(sizes.into_values().fold(0, u64::saturating_add))
}

/// A line of /proc/ID/maps.
struct Mapping {
    start: u64,
    end: u64,
    offset: u64,
    inode: u64,
}

impl Mapping {
    /// The line is as in `7f00-7f80 rw-s 00000000 00:01 1033   /memfd:name (deleted)`.
    fn of_nameless_memory(line: &str) -> Option<Self> {
        let columns: Vec<_> = line.splitn(6, ' ').collect();
        let [range, _rights, offset, _device, inode, name] = columns[..] else { return None };
        if !is_nameless(name.trim_start()) {
            return None;
        }
        let (start, end) = range.split_once('-')?;
        let hex = |digits| u64::from_str_radix(digits, 16).ok();
        Some(Self { start: hex(start)?, end: hex(end)?, offset: hex(offset)?, inode: inode.parse().ok()? })
    }
}

/// What is in a file system that lives in memory, deleted files that are still in use included.
#[derive(Default)]
struct Tmpfs {
    contents: u64,
    files: u64,
}

impl Tmpfs {
    fn at(path: &Path) -> Self {
        let Ok(space) = rustix::fs::statvfs(path) else { return Self::default() };
        Self {
            contents: (space.f_blocks - space.f_bfree) * space.f_frsize,
            files: space.f_files - space.f_ffree,
        }
    }

    fn bytes(&self) -> u64 {
        self.contents + self.files * BYTES_PER_FILE
    }
}

fn is_nameless(name: &str) -> bool {
    NAMELESS.iter().any(|start| name.starts_with(start))
}

/// A process's number in each namespace that it is in, from the outermost.
fn ids_by_namespace(status: &str) -> Vec<&str> {
    field(status, "NSpid").unwrap_or_default().split_whitespace().collect()
}

fn thread_ids(process: &str) -> Vec<String> {
    let threads = fs::read_dir(format!("/proc/{process}/task")).into_iter().flatten().flatten();
    threads.map(|thread| thread.file_name().to_string_lossy().into_owned()).collect()
}

/// The amount in a line such as `RssAnon:  112 kB`.
fn bytes(text: &str, name: &str) -> Option<u64> {
    let kibibytes: u64 = field(text, name)?.trim_end_matches("kB").trim().parse().ok()?;
    Some(kibibytes << 10)
}

fn field<'a>(text: &'a str, name: &str) -> Option<&'a str> {
    text.lines().find_map(|line| line.strip_prefix(name)?.strip_prefix(':'))
}

/// A file of a process that has ended is empty. The names in one are the bot's, and need not be UTF-8.
fn read(path: impl AsRef<Path>) -> String {
    String::from_utf8_lossy(&fs::read(path).unwrap_or_default()).into_owned()
}
