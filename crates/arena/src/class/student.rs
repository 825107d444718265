//! One student's row, and their mind.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use hivestate_sim::{GameEntry, InputError, Source};
use xxhash_rust::xxh3::xxh3_64;

use super::candidate::{self, Candidate, Kind};
use super::explanation::{absence, explain, with_troubles};
use super::hand_in::HandIn;
use super::text::printable;
use super::unpacking::{HandedFile, Unpacked};
use super::{choice, export, kinds};
use crate::BotOptions;
use crate::bots::submission::{Submission, Unloadable};
use crate::files::ScratchFolder;

/// One student of a class, or one group. Either `file` or `problem` is there, and never both.
#[derive(Clone, Debug)]
#[non_exhaustive]
#[doc(hidden)]
pub struct Student {
    /// It is unique in the class, and has no control characters.
    pub name: String,
    /// From the roster, or else from the export.
    pub id: Option<String>,
    /// The file that is their mind, by its path within what they handed in. A zip counts as a folder there.
    pub file: Option<String>,
    /// Why that file was chosen, if there were others, and what could not be read.
    pub choice: Option<String>,
    /// Why that file does not seem to be a mind for this game, as in `does not look like a bot`. It was taken for want
    /// of another.
    pub unfitness: Option<String>,
    /// Why they have no mind, such as that they handed nothing in.
    pub problem: Option<String>,
    /// Whether they are on the roster, and have handed nothing in.
    pub is_absent: bool,
    /// The number by which Moodle takes their feedback back, if their work is from there.
    pub moodle_id: Option<String>,
    /// Their files and folders at the top of the class. There are none if that is a zip.
    pub places: Vec<PathBuf>,
    pub(super) roster_place: Option<usize>,
    mind: Option<Mind>,
}

#[derive(Clone, Debug)]
struct Mind {
    kind: Kind,
    main: HandedFile,
    /// The other files in a bot's folder, and below it.
    others: Vec<HandedFile>,
    /// It holds the files that were unpacked, and goes with the last student.
    _scratch: Option<Arc<ScratchFolder>>,
}

/// A student's mind, ready to play.
#[derive(Clone, Debug)]
#[non_exhaustive]
#[doc(hidden)]
pub struct Work {
    /// It is named by the student's [`file`](Student::file).
    pub mind: Source,
    /// It changes when any of the mind's files does.
    pub fingerprint: u64,
    /// The brain, or the bot's scripts with the main one first.
    pub texts: Vec<Source>,
}

impl Student {
    pub(super) fn new(hand_in: HandIn, unpacked: Unpacked, game: &GameEntry, starters: &[Source]) -> Self {
        let name = printable(hand_in.name.trim());
        let mut student = Self {
            name: if name.is_empty() { "no name".into() } else { name },
            id: hand_in.id.as_deref().map(printable),
            file: None,
            choice: None,
            unfitness: None,
            problem: None,
            is_absent: hand_in.files.is_empty() && hand_in.problem.is_some(),
            moodle_id: hand_in.moodle_id,
            places: hand_in.places,
            roster_place: hand_in.roster_place,
            mind: None,
        };
        let candidates = candidate::find(&unpacked.files);
        let chosen = match hand_in.problem {
            Some(problem) => Err(problem),
            None if export::is_among(unpacked.names()) => {
                Err("it is the export of a whole class: give it alone, as the submissions".into())
            }
            None if candidates.is_empty() => Err(absence(&unpacked)),
            None => choice::choose(&candidates, game, starters, hand_in.has_attempts),
        };
        match chosen {
            Ok(mut choice) => {
                if hand_in.has_attempts {
                    choice.reasons.extend(choice::last_attempt_lacks_a_mind(&candidates, &unpacked));
                }
                let chosen = &candidates[choice.place];
                student.unfitness = choice::unfitness(chosen, game).as_deref().map(printable);
                student.file = Some(printable(&chosen.file.name));
                student.choice = explain(&choice, &candidates, &unpacked, game).as_deref().map(printable);
                student.mind = Some(Mind::new(chosen, &unpacked));
            }
            Err(problem) => student.problem = Some(printable(&with_troubles(problem, &unpacked))),
        }
        student
    }

    /// Takes what the same student has handed in later, and keeps who they are.
    pub fn replace_work(&mut self, later: Self) {
        *self = Self {
            name: self.name.clone(),
            id: self.id.take().or(later.id),
            moodle_id: self.moodle_id.take().or(later.moodle_id),
            roster_place: self.roster_place.or(later.roster_place),
            ..later
        };
    }

    /// Whether their mind is a program, which should be run only in a sandbox.
    pub fn has_bot(&self) -> bool {
        self.mind.as_ref().is_some_and(|mind| mind.kind != Kind::Brain)
    }

    /// Where their [`file`](Self::file) is, unless it came out of a zip.
    pub fn path(&self) -> Option<&Path> {
        self.mind.as_ref().filter(|mind| !mind.main.was_zipped)?.main.path.as_deref()
    }

    /// Reads their mind. It fails if they have a [`problem`](Self::problem), or a brain that does not compile.
    /// No bot is started.
    pub fn load(&self, game: &GameEntry, bots: BotOptions) -> Result<Work, InputError> {
        let (Some(mind), Some(file)) = (&self.mind, &self.file) else {
            return Err(InputError::new(self.problem.as_deref().unwrap_or_default()));
        };
        let submission = self.submission(game, file, bots).map_err(|cause| cause.about(file))?;
        submission.check_machine()?;
        let source = submission.source();
        Ok(match &submission {
            Submission::Bot(_, bundle) => {
                Work { mind: source, fingerprint: bundle.fingerprint(), texts: mind.scripts() }
            }
            _ => Work {
                fingerprint: xxh3_64(source.text().as_bytes()),
                texts: vec![source.clone()],
                mind: source,
            },
        })
    }

    /// Their mind under this name. Its mistakes name the student's own file.
    pub(crate) fn submission(
        &self,
        game: &GameEntry,
        name: &str,
        bots: BotOptions,
    ) -> Result<Submission, Unloadable> {
        let Some(mind) = &self.mind else {
            return Err(Unloadable::Other(self.problem.clone().unwrap_or_default()));
        };
        if mind.kind == Kind::Brain {
            let brain = mind.main.read().map_err(Unloadable::Brain)?;
            game.compile(&brain).map_err(Unloadable::Brain)?;
            return Ok(Submission::Brain(Source::new(name, brain.text())));
        }
        let files = mind.files().filter_map(|file| Some((file.path.clone()?, mind.path_in_bundle(file))));
        Submission::bot(name, mind.path_in_bundle(&mind.main), files.collect(), bots)
    }

    /// Whether their bot's main script names any of their other files.
    pub(crate) fn needs_other_files(&self) -> bool {
        let Some(mind) = &self.mind else { return false };
        let Some(script) = mind.main.text() else { return false };
        mind.others.iter().any(|other| script.text().contains(kinds::stem(&other.name)))
    }
}

impl Mind {
    fn new(chosen: &Candidate, unpacked: &Unpacked) -> Self {
        let folder = kinds::folder_of(&chosen.file.name);
        let is_part_of_it = |file: &&HandedFile| {
            let is_beside_it = file.name.starts_with(folder) && file.depth == chosen.file.depth;
            let is_another = kinds::without_txt(&file.name) != kinds::without_txt(&chosen.file.name);
            chosen.kind != Kind::Brain && file.path.is_some() && is_beside_it && is_another
        };
        Self {
            kind: chosen.kind,
            main: chosen.file.clone(),
            others: unpacked.files.iter().filter(is_part_of_it).cloned().collect(),
            _scratch: unpacked.scratch.clone(),
        }
    }

    fn files(&self) -> impl Iterator<Item = &HandedFile> {
        std::iter::once(&self.main).chain(&self.others)
    }

    fn path_in_bundle(&self, file: &HandedFile) -> PathBuf {
        let inside = &file.name[kinds::folder_of(&self.main.name).len()..];
        if kinds::is_a_script(inside) { kinds::without_txt(inside).into() } else { inside.into() }
    }

    fn scripts(&self) -> Vec<Source> {
        let scripts = self.files().filter(|file| kinds::is_a_script(&file.name) && !file.is_in_a_library());
        scripts.filter_map(|file| file.read().ok()).collect()
    }
}
