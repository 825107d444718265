//! The brains of a probe's game as the editor knows them: what runs, and what is in their files.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

use hivestate_brain::{Brain, Vocabulary};
use hivestate_probe::viewing::{Edition, Playhead, Subject};
use hivestate_sim::{InputError, Source};

use super::{Page, cards};
use crate::protocol::{BrainCard, MindCard, ToolNotice};
use crate::{Chart, Effect, HostFile, Save, SavedAs, editor};

const NO_SUCH_BRAIN: &str = "The game has no such brain.";

pub struct Brains {
    subject: Subject,
    /// By side, each file that has been looked at. It has no text if it could not be read.
    files: BTreeMap<usize, Option<Source>>,
    /// By side, the edition on show and the newest, as the page was last told. There are none if there is more to tell.
    announced: Option<Vec<[u32; 2]>>,
}

impl Brains {
    pub fn new(subject: &Subject) -> Self {
        Self { subject: subject.clone(), files: BTreeMap::new(), announced: None }
    }

    /// By side, the brain that runs at the playhead's frame. One that the game brings in later is as it is at the end.
    pub fn at(&self, playhead: &Playhead) -> Vec<Arc<Edition>> {
        let mut brains = playhead.brains().to_vec();
        brains.extend(self.subject.newest_brains().into_iter().skip(brains.len()));
        brains
    }

    pub fn files(&self) -> Vec<HostFile> {
        self.files.keys().copied().map(HostFile::Mind).collect()
    }

    pub fn path(&self, side: usize) -> Option<PathBuf> {
        self.subject.brain_file(&self.newest(side)?.name)
    }

    /// Tells the page of the brains, if they have changed. It first has the host read any file that is new.
    pub fn announce(&mut self, playhead: &Playhead, page: &mut Page) {
        let shown = self.at(playhead);
        let newest = self.subject.newest_brains();
        let is_unread = |edition: &&Arc<Edition>| {
            !self.files.contains_key(&edition.side) && self.subject.brain_file(&edition.name).is_some()
        };
        let unread: Vec<_> =
            newest.iter().filter(is_unread).map(|edition| HostFile::Mind(edition.side)).collect();
        if !unread.is_empty() {
            return page.effects.push(Effect::ReadFiles(unread));
        }
        let numbers =
            shown.iter().zip(&newest).map(|(shown, newest)| [shown.number, newest.number]).collect();
        if self.announced.as_ref() != Some(&numbers) {
            self.announced = Some(numbers);
            let minds = shown.iter().zip(&newest).map(|(shown, newest)| self.card(shown, newest)).collect();
            page.notify(ToolNotice::Minds { minds });
        }
    }

    /// Takes in a file as the host has seen it. To reload one that another editor has saved is up to the game.
    pub fn see_file(&mut self, file: HostFile, contents: Result<Source, InputError>, page: &mut Page) {
        let HostFile::Mind(side) = file else { return };
        let text = contents.as_ref().ok().cloned();
        if self.files.insert(side, text.clone()) != Some(text) {
            self.announced = None;
            if let Err(error) = contents {
                page.remark(error.to_string());
            }
        }
    }

    /// The words with which an edit of a side's brain is read.
    pub fn vocabulary(&self, side: usize) -> Vocabulary {
        self.newest(side).map_or_else(Vocabulary::default, |edition| edition.brain.game_vocabulary())
    }

    /// An edit of a side's brain, with the edition that it would replace.
    pub fn compile(&self, side: usize, text: &str) -> Result<(Arc<Edition>, Brain), &'static str> {
        let edition = self.newest(side).ok_or(NO_SUCH_BRAIN)?;
        let words = edition.brain.game_vocabulary();
        match Brain::compile_for(Source::new("", text).text(), &[&words]) {
            Ok(brain) if brain.vocabulary().game() == words.game() => Ok((edition, brain)),
            _ => Err("That brain has a mistake, so nothing is done with it."),
        }
    }

    /// Asks the host to write a text to a side's file.
    pub fn save(&self, side: usize, text: &str, page: &mut Page) {
        let (Some(edition), Some(known)) = (self.newest(side), self.files.get(&side)) else {
            return page.remark("The game has not said which file this brain is in.");
        };
        page.effects.push(Effect::Save(Save {
            file: HostFile::Mind(side),
            known: known.clone().unwrap_or_else(|| Source::new(&edition.name, edition.brain.text())),
            new: Source::new(&edition.name, text),
            brain_id: self.id(&edition),
        }));
    }

    /// Gives the side, if its file has been written.
    pub fn finish_saving(
        &mut self,
        save: &Save,
        outcome: Result<SavedAs, String>,
        page: &mut Page,
    ) -> Option<usize> {
        let HostFile::Mind(side) = save.file else { return None };
        let report = save.report(outcome);
        let is_saved = report.is_ok();
        page.remark(report.unwrap_or_else(|failure| failure));
        if !is_saved {
            return None;
        }
        page.notify(ToolNotice::Saved { id: save.brain_id.clone(), text: save.new.text().into() });
        self.see_file(save.file, Ok(save.new.clone()), page);
        Some(side)
    }

    fn newest(&self, side: usize) -> Option<Arc<Edition>> {
        self.subject.newest_brains().get(side).cloned()
    }

    /// Browsers keep unsaved text under this, so its form must not change.
    fn id(&self, edition: &Edition) -> String {
        format!("{}.brain.{}", cards::game_key(&self.subject), edition.name)
    }

    /// With no file, the newest text stands for the saved one.
    fn card(&self, shown: &Edition, newest: &Edition) -> MindCard {
        let file = self.files.get(&shown.side);
        let saved = file.and_then(Option::as_ref).map_or(newest.brain.text(), Source::text);
        let mut errors = Vec::new();
        if saved != newest.brain.text() {
            errors = editor::check(&newest.brain.game_vocabulary(), saved);
            errors.retain(|mark| mark.is_error);
        }
        let brain = BrainCard {
            id: self.id(shown),
            saved: saved.into(),
            running: shown.brain.text().into(),
            is_recorded: false,
            errors,
            chart: Chart::of(&shown.brain),
            node_keys: editor::NodeKeys::of(&shown.brain).all(),
            findings: editor::findings(&shown.brain),
        };
        MindCard {
            name: shown.name.clone(),
            is_file: file.is_some(),
            is_bot: false,
            is_rust: false,
            lent_as: None,
            brain: Some(brain),
        }
    }
}
