//! One side's brain as the workshop knows it: where it came from, and what has become of it.

use std::path::PathBuf;

use flate2::Crc;
use hivestate_sim::{GameEntry, InputError, Source};

use crate::chart::Chart;
use crate::server::editing;
use crate::server::workshop_protocol::{BrainCard, MindCard};

pub(in crate::server::room) struct Mind {
    /// The text of its file, the built-in one, or the one that its recording has at this tick.
    pub saved: Source,
    /// The brain that plays in its place after a restart.
    pub edit: Option<Source>,
    /// As the command line has it.
    pub(super) file: Option<PathBuf>,
    /// The same from the root, with links followed.
    pub(super) real_path: Option<PathBuf>,
    /// Only the owner may read a file.
    pub(super) is_readable: bool,
    /// While the match has yet to take up a new `saved`: what to tell the owner when it has.
    pub(super) news: Option<String>,
    is_recorded: bool,
    /// The file at the last look. It counts once two looks agree, so half a save never does.
    last_look: Option<Result<Source, InputError>>,
    is_unreadable: bool,
}

impl Mind {
    pub fn new(saved: Source, file: Option<PathBuf>, is_owner: bool) -> Self {
        Self {
            saved,
            edit: None,
            real_path: file.as_ref().map(|file| file.canonicalize().unwrap_or_else(|_| file.clone())),
            is_readable: is_owner || file.is_none(),
            file,
            news: None,
            is_recorded: false,
            last_look: None,
            is_unreadable: false,
        }
    }

    pub fn is_owners_file(&self) -> bool {
        self.is_readable && self.file.is_some() && !self.saved.is_bot()
    }

    /// Looks for a change in its file. Gives an error once, when the file becomes unreadable.
    pub(super) fn read_again(&mut self) -> Result<(), InputError> {
        let Some(file) = self.file.as_ref().filter(|file| self.is_owners_file() && file.is_file()) else {
            return Ok(());
        };
        let found = Source::read(file);
        if self.last_look.as_ref() != Some(&found) {
            self.last_look = Some(found);
            return Ok(());
        }
        let was_unreadable = std::mem::replace(&mut self.is_unreadable, found.is_err());
        match found {
            Ok(source) if source != self.saved => {
                let news = format!("Reloaded {}.", source.name());
                self.note_saved(source, news);
                Ok(())
            }
            Err(error) if !was_unreadable => Err(error),
            _ => Ok(()),
        }
    }

    pub(super) fn note_saved(&mut self, saved: Source, news: String) {
        self.saved = saved;
        self.news = Some(news);
    }

    /// A recording may hold edits, so the brain to edit is the one that it plays at the tick on show.
    pub(super) fn follow_recording(&mut self, running: &Source) {
        self.saved = running.clone();
        self.is_recorded = true;
    }

    /// A file is one text whichever sides play it, and any other brain is a copy for each side.
    /// Browsers keep unsaved text under this, so its form must not change.
    pub(super) fn id(&self, game: &GameEntry, side: usize) -> String {
        let game = game.info.name;
        if let Some(path) = &self.real_path {
            format!("{game}.file.{}", path.display())
        } else if self.is_recorded {
            let mut checksum = Crc::new();
            checksum.update(self.saved.text().as_bytes());
            format!("{game}.recorded.{side}.{:08x}", checksum.sum())
        } else {
            format!("{game}.built-in.{side}.{}", self.saved.name())
        }
    }

    pub(super) fn card(&self, game: &GameEntry, side: usize, running: &Source) -> MindCard {
        let brain = game.compile(running).ok().filter(|_| self.is_readable).map(|brain| BrainCard {
            id: self.id(game, side),
            saved: self.saved.text().into(),
            running: running.text().into(),
            is_recorded: self.is_recorded,
            errors: match game.compile(&self.saved) {
                Ok(_) => Vec::new(),
                Err(_) => editing::check(&game.vocabulary(), self.saved.text()),
            },
            chart: Chart::of(&brain),
            findings: editing::findings(&brain),
        });
        MindCard {
            name: self.saved.name().into(),
            is_file: self.file.is_some(),
            is_bot: self.saved.is_bot(),
            brain,
        }
    }
}
