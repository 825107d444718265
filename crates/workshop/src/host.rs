//! What a workshop asks of its host, and what the host tells it. Files come in as events, and go out as effects.

use hivestate_sim::{InputError, Source};

use crate::{Dropped, Notice, RecordingJob};

/// Something for the host to do.
#[non_exhaustive]
pub enum Effect {
    /// Send this to the page.
    Notify(Notice),
    /// Read these files as they are now, and answer with [`Event::FilesRead`]. A match or a comparison is waiting to start.
    ReadFiles(Vec<HostFile>),
    /// Write a brain to its file, and answer with [`Event::Saved`].
    Save(Save),
    /// Run this where it holds nothing up, and send the page what it gives.
    Record(Box<RecordingJob>),
}

/// Something that has happened outside the workshop.
#[non_exhaustive]
pub enum Event {
    /// The answer to [`Effect::ReadFiles`].
    FilesRead(Vec<FileRead>),
    /// The host has looked at one of the [`watched_files`](crate::Workshop::watched_files). It may be unchanged.
    FileSeen(HostFile, Result<Source, InputError>),
    /// The answer to [`Effect::Save`]. An error completes the sentence "The file was not saved: …".
    Saved(Save, Result<SavedAs, String>),
    /// The person has dropped files on the page, and [`Catalog::open_dropped`](crate::Catalog::open_dropped) has read them.
    Dropped(Dropped),
}

/// One of the files in the host's [`Launch`](crate::Launch). A workshop never deals in paths, so it can ask for no other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum HostFile {
    /// The brain or the bot that was given for this side.
    Mind(usize),
    /// The level.
    Level,
    /// The file of settings.
    Settings,
}

/// A file as the host has just read it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct FileRead {
    /// Which file it is.
    pub file: HostFile,
    /// What it holds, or why it cannot be read.
    pub contents: Result<Source, InputError>,
    /// What tells it from every other file, such as its path from the root with links followed. Without, its name does.
    pub real_path: Option<String>,
    /// For a brain: the last text of it that had no mistake. That plays in its place while it has one.
    pub last_good: Option<Source>,
}

impl FileRead {
    /// A file of which nothing is known but what it holds.
    pub fn new(file: HostFile, contents: Result<Source, InputError>) -> Self {
        Self { file, contents, real_path: None, last_good: None }
    }
}

/// A brain to write to its file.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Save {
    /// Which file.
    pub file: HostFile,
    /// What the page takes the file to hold. If another editor has changed it since, it must not be written over.
    pub known: Source,
    /// What to write.
    pub new: Source,
    /// What the page knows this brain by.
    pub(crate) brain_id: String,
}

impl Save {
    /// What to tell the person, who is told an error too.
    pub(crate) fn report(&self, outcome: Result<SavedAs, String>) -> Result<String, String> {
        let name = self.new.name();
        match outcome {
            Ok(SavedAs::SameEncoding) => Ok(format!("Saved {name}.")),
            Ok(SavedAs::Utf8) => {
                Ok(format!("Saved {name} as UTF-8, since its encoding cannot hold this text."))
            }
            Err(cause) => Err(format!("{name} was not saved: {cause}.")),
        }
    }
}

/// How a file was written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SavedAs {
    /// In the encoding that it had.
    SameEncoding,
    /// As UTF-8, since its encoding cannot hold the new text.
    Utf8,
}
