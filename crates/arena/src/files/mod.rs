//! Writing files safely, for people and their spreadsheets.

mod failures;
mod names;

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Component, Path, PathBuf, Prefix, absolute};
use std::sync::{Mutex, MutexGuard, PoisonError};

use serde::Serialize;
use tempfile::NamedTempFile;

pub use failures::{all_written, explain_if_in_use};
pub use names::windows_forbids;

/// The hidden files that are being written, each beside the file that it is to replace, and the scratch folders.
static DRAFTS: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

/// Writes a file whole or not at all: a failure half way leaves an existing file as it was.
///
/// The contents go to a hidden draft beside the file, which then takes its place and its permissions.
pub fn replace(path: &Path, contents: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    let fill = |file: &File| {
        let mut out = BufWriter::new(file);
        contents(&mut out)?;
        out.flush()
    };
    // A pipe or a device is written through, as is whatever /dev/stdout stands for.
    let earlier = fs::metadata(path).ok();
    if is_a_stream(path) || earlier.as_ref().is_some_and(|found| !found.is_file()) {
        return fill(&File::create(path)?);
    }
    // A link stays, and the file that it leads to is replaced.
    let path = path.canonicalize().unwrap_or(path.into());
    let folder = path.parent().unwrap_or(Path::new("."));
    let (_listing, draft) = start_draft(folder)?;
    match earlier.map(|earlier| earlier.permissions()) {
        Some(permissions) if permissions.readonly() => return Err(io::Error::other("it is read-only")),
        Some(permissions) => draft.as_file().set_permissions(permissions)?,
        None => {}
    }
    fill(draft.as_file())?;
    // Some file systems say that they are full only when asked to keep what was written.
    draft.as_file().sync_all()?;
    draft.into_temp_path().persist(path).map_err(|failure| explain_if_in_use(failure.error))
}

/// Whether the path stands for something that is open already, or for a device of Windows, such as `NUL`.
fn is_a_stream(path: &Path) -> bool {
    if cfg!(windows) {
        let path = absolute(path).unwrap_or_default();
        let Some(Component::Prefix(prefix)) = path.components().next() else { return false };
        return matches!(prefix.kind(), Prefix::DeviceNS(_));
    }
    // On macOS, those in /dev/fd are not links.
    path.starts_with("/dev/fd")
        || (path.is_symlink() && (path.starts_with("/dev") || path.starts_with("/proc")))
}

/// Deletes the drafts that [`replace`] is writing, for a process that is about to be ended by a signal, which runs no
/// destructor. From here on, `replace` never returns.
pub fn abandon_drafts() {
    let drafts = drafts();
    for draft in drafts.iter() {
        _ = if draft.is_dir() { fs::remove_dir_all(draft) } else { fs::remove_file(draft) };
    }
    // The lock is kept, so that no thread begins another draft or complains of the loss of its own.
    std::mem::forget(drafts);
}

/// Keeps a path in [`DRAFTS`] until it is dropped.
#[derive(Debug)]
struct Listing(PathBuf);

impl Drop for Listing {
    fn drop(&mut self) {
        drafts().retain(|draft| *draft != self.0);
    }
}

/// A temporary folder that only its owner can read. It goes when it is dropped, and with the drafts.
#[cfg(feature = "tournaments")]
#[derive(Debug)]
pub(crate) struct ScratchFolder {
    folder: tempfile::TempDir,
    _listing: Listing,
}

#[cfg(feature = "tournaments")]
impl ScratchFolder {
    pub fn new() -> io::Result<Self> {
        let mut drafts = drafts();
        let folder = tempfile::Builder::new().prefix("hivestate-").tempdir()?;
        #[cfg(unix)]
        fs::set_permissions(folder.path(), std::os::unix::fs::PermissionsExt::from_mode(0o700))?;
        drafts.push(folder.path().into());
        Ok(Self { _listing: Listing(folder.path().into()), folder })
    }

    /// Writes a file in it, and gives its path.
    pub fn write(&self, name: &str, bytes: &[u8]) -> io::Result<PathBuf> {
        // With the lock held, no file can appear while the folder is being abandoned.
        let _drafts = drafts();
        let path = self.folder.path().join(name);
        fs::write(&path, bytes)?;
        Ok(path)
    }
}

fn start_draft(folder: &Path) -> io::Result<(Listing, NamedTempFile)> {
    let mut drafts = drafts();
    let draft = tempfile::Builder::new().make_in(folder, |draft| File::create_new(draft))?;
    drafts.push(draft.path().into());
    Ok((Listing(draft.path().into()), draft))
}

fn drafts() -> MutexGuard<'static, Vec<PathBuf>> {
    DRAFTS.lock().unwrap_or_else(PoisonError::into_inner)
}

/// A CSV file that spreadsheets read as it is meant.
pub struct Sheet<'a>(csv::Writer<&'a mut dyn Write>);

impl<'a> Sheet<'a> {
    /// It starts with a byte order mark, without which Excel does not take it for UTF-8.
    pub fn new(out: &'a mut dyn Write) -> io::Result<Self> {
        out.write_all("\u{feff}".as_bytes())?;
        Ok(Self(csv::Writer::from_writer(out)))
    }

    /// Writes a tuple or a list of cells. A list inside it gives a cell for each of its items.
    pub fn add_row(&mut self, cells: impl Serialize) -> io::Result<()> {
        Ok(self.0.serialize(cells)?)
    }

    /// Writes what is still held back.
    pub fn finish(mut self) -> io::Result<()> {
        self.0.flush()
    }

    /// A cell for text that somebody else chose. A spreadsheet would run one that starts like a formula.
    pub fn text(cell: &str) -> String {
        if cell.starts_with(['=', '+', '-', '@', '\t', '\r']) { format!("'{cell}") } else { cell.into() }
    }
}
