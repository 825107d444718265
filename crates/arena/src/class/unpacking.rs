//! Unpacks one student's files, within limits. Each is written under a number, so no zip has a say in where.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use hivestate_sim::InputError;

use super::archive::Archive;
use super::listing::{Content, Item, Listing};
use super::{cannot_read, kinds};
use crate::files::ScratchFolder;

/// Of what is unpacked for one student.
const MOST_BYTES: u64 = 64 << 20;
const MOST_FILES: usize = 2000;
/// Of zips in zips, within one student's hand-in.
const DEEPEST_ZIP: usize = 3;
/// Of what is kept for the whole class.
const MOST_BYTES_IN_ALL: u64 = 4 << 30;
const MOST_FILES_IN_ALL: usize = 200_000;

/// A file that a student handed in.
#[derive(Clone, Debug)]
pub(super) struct HandedFile {
    /// Its path within the hand-in, in which a zip counts as a folder.
    pub name: String,
    /// Where it can be read. A report has no such place, since nothing reads it.
    pub path: Option<PathBuf>,
    pub was_zipped: bool,
    /// How many of the student's own zips it lies in.
    pub depth: usize,
}

#[derive(Default)]
pub(super) struct Unpacked {
    pub files: Vec<HandedFile>,
    /// What could not be read, and why.
    pub troubles: Vec<String>,
    /// The unpacked files last as long as this.
    pub scratch: Option<Arc<ScratchFolder>>,
}

#[derive(Default)]
struct Amount {
    bytes: u64,
    files: usize,
}

pub(super) struct Unpacker {
    listing: Listing,
    scratch: Option<Arc<ScratchFolder>>,
    /// All that was written for the present student, even in vain.
    spent: Amount,
    kept_in_all: Amount,
    files_made: u64,
}

/// Why a file or a zip is left out.
enum Failure {
    Student(String),
    /// It is no fault of the student's, as with a full disk.
    Run(InputError),
}

impl Unpacker {
    pub fn new(listing: Listing) -> Self {
        Self {
            listing,
            scratch: None,
            spent: Amount::default(),
            kept_in_all: Amount::default(),
            files_made: 0,
        }
    }

    pub fn unpack(&mut self, items: &[Item]) -> Result<Unpacked, InputError> {
        self.spent = Amount::default();
        let mut unpacked = Unpacked::default();
        let mut export = self.listing.archive.take();
        for item in items {
            let added = self.add(item, item.path(), export.as_mut(), 0, &mut unpacked);
            unpacked.note(&item.path(), added)?;
        }
        self.listing.archive = export;
        unpacked.files.sort_by(|one, other| one.name.cmp(&other.name));
        unpacked.scratch = self.scratch.clone();
        self.count_kept(&unpacked)?;
        Ok(unpacked)
    }

    /// `depth` is how many of the student's zips the item lies in.
    fn add(
        &mut self,
        item: &Item,
        name: String,
        archive: Option<&mut Archive>,
        depth: usize,
        unpacked: &mut Unpacked,
    ) -> Result<(), Failure> {
        let path = match (&item.content, archive) {
            (Content::Refused(reason), _) => return Err(Failure::Student(reason.clone())),
            _ if kinds::is_document(&name) => None,
            (&Content::Zipped { index, size }, Some(archive)) => Some(self.write(archive, index, size)?),
            _ => item.on_disk.clone(),
        };
        // An archive is also kept as it is, since it may be a bot's data.
        let was_zipped = item.on_disk.is_none();
        unpacked.files.push(HandedFile { name: name.clone(), path: path.clone(), was_zipped, depth });
        match path {
            Some(path) if kinds::is_zip(&name) => self.add_zip(&path, &name, depth + 1, unpacked),
            _ if kinds::is_archive(&name) => Err(Failure::Student("only zips can be unpacked".into())),
            _ => Ok(()),
        }
    }

    /// A zip counts whole or not at all, so that nobody is marked on half of their files.
    fn add_zip(
        &mut self,
        path: &Path,
        name: &str,
        depth: usize,
        unpacked: &mut Unpacked,
    ) -> Result<(), Failure> {
        if depth > DEEPEST_ZIP {
            return Err(Failure::Student(format!("zips may be nested only {DEEPEST_ZIP} deep")));
        }
        let mut archive = Archive::open(path).map_err(Failure::Student)?;
        let mut items = archive.items().map_err(Failure::Student)?;
        items.retain(|item| !item.is_litter() && !item.is_folder());
        self.spend(0, items.len())?;
        let files_before = unpacked.files.len();
        for item in &items {
            let inner_name = format!("{name}/{}", item.path());
            let added = self.add(item, inner_name.clone(), Some(&mut archive), depth, unpacked);
            let can_be_spared = matches!(item.content, Content::Refused(_)) || kinds::is_archive(&inner_name);
            if added.is_err() && !can_be_spared {
                for path in unpacked.files.drain(files_before..).filter_map(|file| file.path) {
                    _ = fs::remove_file(path);
                }
                return added;
            }
            unpacked.note(&inner_name, added).map_err(Failure::Run)?;
        }
        Ok(())
    }

    fn write(&mut self, archive: &mut Archive, index: usize, size: u64) -> Result<PathBuf, Failure> {
        self.spend(size, 0)?;
        let mut bytes = Vec::new();
        // One byte more shows whether the zip lies about the size.
        if archive.copy(index, size + 1, &mut bytes).map_err(Failure::Student)? != size {
            return Err(Failure::Student("it is damaged".into()));
        }
        self.keep(&bytes).map_err(cannot_unpack)
    }

    fn spend(&mut self, bytes: u64, files: usize) -> Result<(), Failure> {
        if bytes > MOST_BYTES - self.spent.bytes {
            let reason = format!("one student's files may unpack to only {} MiB", MOST_BYTES >> 20);
            return Err(Failure::Student(reason));
        }
        if files > MOST_FILES - self.spent.files {
            return Err(Failure::Student(format!("one student's zips may hold only {MOST_FILES} files")));
        }
        self.spent.bytes += bytes;
        self.spent.files += files;
        Ok(())
    }

    fn keep(&mut self, bytes: &[u8]) -> std::io::Result<PathBuf> {
        let scratch = match &self.scratch {
            Some(scratch) => scratch,
            None => self.scratch.insert(Arc::new(ScratchFolder::new()?)),
        };
        self.files_made += 1;
        scratch.write(&self.files_made.to_string(), bytes)
    }

    fn count_kept(&mut self, unpacked: &Unpacked) -> Result<(), InputError> {
        let written = unpacked.files.iter().filter(|file| file.was_zipped);
        for path in written.filter_map(|file| file.path.as_ref()) {
            self.kept_in_all.bytes += path.metadata().map_or(0, |found| found.len());
            self.kept_in_all.files += 1;
        }
        if self.kept_in_all.bytes > MOST_BYTES_IN_ALL || self.kept_in_all.files > MOST_FILES_IN_ALL {
            let most = format!("{} GiB or {MOST_FILES_IN_ALL} files", MOST_BYTES_IN_ALL >> 30);
            return Err(cannot_read(&self.listing.path, format!("it unpacks to more than {most}")));
        }
        Ok(())
    }
}

impl Unpacked {
    /// Of its files, less the archives, for which their contents or a trouble stand.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.files.iter().map(|file| file.name.as_str()).filter(|name| !kinds::is_archive(name))
    }

    fn note(&mut self, name: &str, added: Result<(), Failure>) -> Result<(), InputError> {
        match added {
            Ok(()) => {}
            Err(Failure::Student(reason)) => self.troubles.push(format!("{name} was not read: {reason}")),
            Err(Failure::Run(error)) => return Err(error),
        }
        Ok(())
    }
}

fn cannot_unpack(error: std::io::Error) -> Failure {
    let folder = std::env::temp_dir();
    Failure::Run(InputError::new(format!("cannot unpack the submissions in {}: {error}", folder.display())))
}
