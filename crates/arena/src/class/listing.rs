//! All that a folder or a zip holds, in one form for both.

use std::fs;
use std::path::{Path, PathBuf};

use hivestate_sim::{InputError, Source};
use walkdir::WalkDir;

use super::archive::Archive;
use super::text::composed;
use super::{cannot_read, kinds, labels};
use crate::bots::submission::is_litter;

/// Of a text that is read only to learn whose it is.
const MOST_PEEKED: u64 = 1 << 20;

pub(super) struct Listing {
    pub path: PathBuf,
    /// In the order of their paths, with no litter.
    pub items: Vec<Item>,
    /// The zip that was listed, if it was one.
    pub archive: Option<Archive>,
}

/// A file or a folder.
#[derive(Clone)]
pub(super) struct Item {
    /// Of its path. There is at least one.
    pub parts: Vec<String>,
    pub content: Content,
    /// There is none for what is in a zip.
    pub on_disk: Option<PathBuf>,
}

#[derive(Clone)]
pub(super) enum Content {
    Folder,
    File,
    /// With the size that the zip claims for it.
    Zipped {
        index: usize,
        size: u64,
    },
    /// With the reason why it is not read.
    Refused(String),
}

impl Item {
    pub fn path(&self) -> String {
        self.parts.join("/")
    }

    pub fn is_folder(&self) -> bool {
        matches!(self.content, Content::Folder)
    }

    /// What leads out of its folder is no mere litter, although `..` looks hidden.
    pub fn is_litter(&self) -> bool {
        self.parts.iter().any(|part| part != ".." && is_litter_name(part))
    }
}

/// A student who has only one name may have `.` for the other.
fn is_litter_name(name: &str) -> bool {
    is_litter(Path::new(name)) && (name.starts_with("._") || labels::moodle(name).is_none())
}

impl Listing {
    pub fn of(path: &Path) -> Result<Self, InputError> {
        path.metadata().map_err(|error| cannot_read(path, error))?;
        if path.is_dir() {
            return Ok(Self { path: path.into(), items: items_in_folder(path)?, archive: None });
        }
        if !kinds::is_zip(&name_of(path)) {
            return Ok(Self { path: path.into(), items: vec![item_of_file(path)], archive: None });
        }
        let archive = Archive::open(path).map_err(|cause| cannot_read(path, cause))?;
        let mut items = archive.items().map_err(|cause| cannot_read(path, cause))?;
        items.retain(|item| !item.is_litter());
        Ok(Self { path: path.into(), items, archive: Some(archive) })
    }

    /// The text of a small file, if it is one.
    pub fn peek(&mut self, item: &Item) -> Option<Source> {
        match item.content {
            Content::File => Source::read(item.on_disk.as_ref()?).ok(),
            Content::Zipped { index, size } if size <= MOST_PEEKED => {
                let mut bytes = Vec::new();
                self.archive.as_mut()?.copy(index, size, &mut bytes).ok()?;
                Source::from_bytes(&item.path(), &bytes).ok()
            }
            _ => None,
        }
    }
}

pub(super) fn name_of(path: &Path) -> String {
    composed(&path.file_name().unwrap_or_default().to_string_lossy())
}

fn item_of_file(path: &Path) -> Item {
    Item { parts: vec![name_of(path)], content: content_at(path), on_disk: Some(path.into()) }
}

/// A link at the top is the teacher's own, and is followed. One further down could lead to anybody's files.
fn items_in_folder(folder: &Path) -> Result<Vec<Item>, InputError> {
    let mut items = Vec::new();
    for top in fs::read_dir(folder).map_err(|error| cannot_read(folder, error))? {
        let top = top.map_err(|error| cannot_read(folder, error))?.path();
        let entries = WalkDir::new(&top).into_iter();
        for entry in entries.filter_entry(|entry| !is_litter_name(&name_of(entry.path()))) {
            let (path, content) = match entry {
                Ok(entry) => (entry.path().to_owned(), content_of(&entry)),
                Err(error) => {
                    let cause = error.io_error().map(ToString::to_string).unwrap_or_default();
                    (error.path().unwrap_or(&top).to_owned(), Content::Refused(cause))
                }
            };
            let inside = path.strip_prefix(folder).unwrap_or(&path);
            let parts = inside.iter().map(|part| composed(&part.to_string_lossy())).collect();
            items.push(Item { parts, content, on_disk: Some(path) });
        }
    }
    items.retain(|item| !item.is_litter());
    items.sort_by(|one, other| (&one.parts, &one.on_disk).cmp(&(&other.parts, &other.on_disk)));
    Ok(items)
}

fn content_of(entry: &walkdir::DirEntry) -> Content {
    if entry.depth() > 0 && entry.path_is_symlink() {
        Content::Refused("it is a link".into())
    } else {
        content_at(entry.path())
    }
}

fn content_at(path: &Path) -> Content {
    if path.is_dir() {
        Content::Folder
    } else if path.is_file() {
        Content::File
    } else {
        Content::Refused("it is no ordinary file".into())
    }
}
