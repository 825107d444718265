//! The files that the host was launched with: reading them again, watching them, and saving brains to them.

mod saving;
mod watcher;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use hivestate_sim::{GameEntry, InputError, Source};
use hivestate_workshop::{Catalog, FileRead, HostFile, Save, SavedAs};

pub(crate) use saving::save_over;
pub(crate) use watcher::{WatchedFiles, Watcher};

/// Where the files of a [`Launch`](hivestate_workshop::Launch) are, and how they are read.
/// A page can make the server touch these, and no others.
#[doc(hidden)]
pub trait LaunchFiles: Send + Sync {
    /// The path that was given for it.
    fn path(&self, file: HostFile) -> Option<&Path>;

    /// Reads it as it is now, in the same way as at the launch.
    fn read(&self, file: HostFile) -> Result<Source, InputError>;
}

pub(crate) struct HostFiles {
    files: Box<dyn LaunchFiles>,
    game: GameEntry,
    /// The last text of each brain that had no mistake. It outlasts a page, so a reload still has a brain to play.
    last_good: Mutex<BTreeMap<HostFile, Source>>,
}

impl HostFiles {
    pub fn new(files: Box<dyn LaunchFiles>, catalog: &Catalog) -> Self {
        let mut last_good = BTreeMap::new();
        for (side, mind) in catalog.launch().setup.brains.iter().enumerate() {
            last_good.insert(HostFile::Mind(side), mind.clone());
        }
        Self { files, game: *catalog.launched_game(), last_good: Mutex::new(last_good) }
    }

    pub fn read_all(&self, files: &[HostFile]) -> Vec<FileRead> {
        files.iter().map(|&file| self.read(file)).collect()
    }

    fn read(&self, file: HostFile) -> FileRead {
        let mut read = FileRead::new(file, self.files.read(file));
        if let Ok(contents) = &read.contents {
            self.remember_if_good(file, contents);
        }
        read.last_good = self.last_good().get(&file).cloned();
        if let Some(path) = self.files.path(file) {
            let real_path = path.canonicalize().unwrap_or_else(|_| path.into());
            read.real_path = Some(real_path.display().to_string());
        }
        read
    }

    pub fn save(&self, save: &Save) -> Result<SavedAs, String> {
        let path = self.files.path(save.file).ok_or("it has no file")?;
        let saved_as = saving::save_over(path, &save.known, &save.new).map_err(|cause| cause.to_string())?;
        self.remember_if_good(save.file, &save.new);
        Ok(saved_as)
    }

    fn remember_if_good(&self, file: HostFile, text: &Source) {
        if matches!(file, HostFile::Mind(_)) && self.game.compile(text).is_ok() {
            self.last_good().insert(file, text.clone());
        }
    }

    fn last_good(&self) -> MutexGuard<'_, BTreeMap<HostFile, Source>> {
        self.last_good.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl WatchedFiles for HostFiles {
    fn path_of(&self, file: HostFile) -> Option<PathBuf> {
        self.files.path(file).map(Path::to_path_buf)
    }

    fn note_settled(&self, file: HostFile, text: &Source) {
        self.remember_if_good(file, text);
    }
}
