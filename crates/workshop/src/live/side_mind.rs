//! One side's mind as the workshop knows it: where it came from, and what has become of it.

use hivestate_sim::{GameEntry, InputError, MindKind, Source};

use crate::protocol::{BrainCard, MindCard};
use crate::{Chart, FileRead, HostFile, editor};

pub(crate) struct SideMind {
    /// The text of its file, the built-in one, or the one that its recording has at this tick.
    pub saved: Source,
    /// The brain that plays in its place after a restart.
    pub edit: Option<Source>,
    /// While the match has yet to take up a new `saved`: what to tell the owner when it has.
    pub news: Option<String>,
    origin: Origin,
    /// Whether the owner has been told that its file cannot be read.
    is_unreadable: bool,
}

#[derive(PartialEq)]
enum Origin {
    Game,
    Recording,
    File {
        file: HostFile,
        real_path: String,
    },
    /// One of the host's files, in a match that a guest has started.
    SecretFile,
    /// The page keeps it, and has lent it under this key.
    Page {
        key: String,
    },
}

impl SideMind {
    pub fn without_file(saved: Source) -> Self {
        Self::new(saved, Origin::Game)
    }

    pub fn of_recording(saved: Source) -> Self {
        Self::new(saved, Origin::Recording)
    }

    pub fn of_secret_file(saved: Source) -> Self {
        Self::new(saved, Origin::SecretFile)
    }

    /// If the file has a mistake, its last good text plays.
    pub fn of_file(read: &FileRead, game: &GameEntry) -> Result<Self, InputError> {
        let saved = read.contents.clone()?;
        let real_path = read.real_path.clone().unwrap_or_else(|| saved.name().into());
        let mut mind = Self::new(saved, Origin::File { file: read.file, real_path });
        if mind.brain_file().is_some() && game.compile(&mind.saved).is_err() {
            mind.edit.clone_from(&read.last_good);
        }
        Ok(mind)
    }

    /// If it has a mistake, a brain that does nothing plays, so that the match and its editor still open.
    pub fn of_page(key: &str, saved: Source, game: &GameEntry) -> Self {
        let mut mind = Self::new(saved, Origin::Page { key: key.into() });
        if game.compile(&mind.saved).is_err() {
            mind.edit = Some(Source::new(mind.saved.name(), &format!("brain still for {}", game.info.name)));
        }
        mind
    }

    /// The key under which the page has lent it, if it is one of the page's own.
    pub fn lent_as(&self) -> Option<&str> {
        match &self.origin {
            Origin::Page { key } => Some(key),
            _ => None,
        }
    }

    fn new(saved: Source, origin: Origin) -> Self {
        Self { saved, edit: None, news: None, origin, is_unreadable: false }
    }

    /// What a match starts with.
    pub fn to_play(&self) -> &Source {
        self.edit.as_ref().unwrap_or(&self.saved)
    }

    /// Whether the page may see its text and its thoughts.
    pub fn is_readable(&self) -> bool {
        self.origin != Origin::SecretFile
    }

    /// The file that is watched for changes, and that the page may save to.
    pub fn brain_file(&self) -> Option<HostFile> {
        match self.origin {
            Origin::File { file, .. } if self.saved.is_brain() => Some(file),
            _ => None,
        }
    }

    /// Takes in its file as the host has seen it. Gives an error once, when the file becomes unreadable.
    pub fn see_file(&mut self, contents: &Result<Source, InputError>) -> Result<(), InputError> {
        let was_unreadable = std::mem::replace(&mut self.is_unreadable, contents.is_err());
        match contents {
            Ok(source) if *source != self.saved => {
                self.saved = source.clone();
                self.news = Some(format!("Reloaded {}.", source.name()));
                Ok(())
            }
            Err(error) if !was_unreadable => Err(error.clone()),
            _ => Ok(()),
        }
    }

    /// The match plays on with this brain.
    pub fn note_playing(&mut self, brain: &Source) {
        self.edit = if *brain == self.saved { None } else { Some(brain.clone()) };
    }

    /// A file is one text whichever sides play it, and any other brain is a copy for each side.
    /// Browsers keep unsaved text under this, so its form must not change.
    pub fn id(&self, game: &GameEntry, side: usize) -> String {
        let game = game.info.name;
        match &self.origin {
            Origin::File { real_path, .. } => format!("{game}.file.{real_path}"),
            Origin::Page { key } => format!("{game}.page.{key}"),
            Origin::Recording => {
                let checksum = crc32fast::hash(self.saved.text().as_bytes());
                format!("{game}.recorded.{side}.{checksum:08x}")
            }
            Origin::Game | Origin::SecretFile => format!("{game}.built-in.{side}.{}", self.saved.name()),
        }
    }

    pub fn card(&self, game: &GameEntry, side: usize, running: &Source) -> MindCard {
        MindCard {
            name: self.saved.name().into(),
            is_file: matches!(self.origin, Origin::File { .. } | Origin::SecretFile),
            is_bot: self.saved.is_bot(),
            is_rust: self.saved.kind() == MindKind::Rust,
            lent_as: self.lent_as().map(String::from),
            brain: self.brain_card(game, side, running),
        }
    }

    fn brain_card(&self, game: &GameEntry, side: usize, running: &Source) -> Option<BrainCard> {
        if !self.is_readable() {
            return None;
        }
        let brain = game.compile(running).ok()?;
        let errors = match game.compile(&self.saved) {
            Ok(_) => Vec::new(),
            Err(_) => editor::check(&game.vocabulary(), self.saved.text()),
        };
        Some(BrainCard {
            id: self.id(game, side),
            saved: self.saved.text().into(),
            running: running.text().into(),
            is_recorded: self.origin == Origin::Recording,
            errors,
            chart: Chart::of(&brain),
            node_keys: editor::NodeKeys::of(&brain).all(),
            findings: editor::findings(&brain),
        })
    }
}
