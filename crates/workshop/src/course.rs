//! A course is some scenario files, in the order of their names. Those that have a text are its challenges.

use std::collections::VecDeque;
use std::sync::Arc;

use hivestate_arena::{Challenge, Scenario, ScenarioFile};
use hivestate_sim::{GameEntry, InputError, Source};

use crate::dropped::Kind;
use crate::protocol::{ChallengeCard, CourseCard, FileCard, ScenarioChoice};
use crate::{Catalog, Choices};

const MOST_SCENARIOS: usize = 1000;
/// The page keeps no more than this, and a few may be served beside it.
const MOST_COURSES: usize = 32;

/// Scenario files that belong together.
pub struct Course {
    name: String,
    /// Each with its name.
    files: Vec<(String, ScenarioFile)>,
    /// Why the other files are left out.
    complaints: Vec<String>,
}

impl Course {
    /// `all` has the scenario files, and the brains and the levels that they may name. A file with a mistake is left out,
    /// unless that leaves none.
    pub(crate) fn read(name: &str, all: &[Source], catalog: &Catalog) -> Result<Self, InputError> {
        let games: Vec<GameEntry> = catalog.games().copied().collect();
        let is_scenario =
            |source: &&Source| Kind::of(source.name(), source.text().as_bytes()) == Kind::Scenario;
        let mut sources: Vec<_> = all.iter().filter(is_scenario).collect();
        sources.sort_by_key(|source| natural_order(source.name()));
        let mut files = Vec::new();
        let mut mistakes = Vec::new();
        let mut scenarios = 0;
        for source in sources {
            let file = match ScenarioFile::parse(source, all, &games) {
                Ok(file) => file,
                Err(mistake) => {
                    mistakes.push(mistake);
                    continue;
                }
            };
            scenarios += file.scenarios.len();
            if scenarios > MOST_SCENARIOS {
                let message =
                    format!("{}: a course may have {MOST_SCENARIOS} scenarios in all", source.name());
                return Err(InputError::new(message));
            }
            files.push((source.name().into(), file));
        }
        if files.is_empty() && !mistakes.is_empty() {
            return Err(mistakes.remove(0));
        }
        Ok(Self {
            name: name.into(),
            files,
            complaints: mistakes.iter().map(InputError::to_string).collect(),
        })
    }

    pub(crate) fn card(&self) -> CourseCard {
        let mut files = Vec::new();
        for (name, file) in &self.files {
            let first = &file.scenarios[0];
            let choice = ScenarioChoice { course: self.name.clone(), file: name.clone(), number: 0 };
            files.push(FileCard {
                name: name.clone(),
                side: first.side(),
                opening: choices_of(first, choice, None, 0),
                challenge: file.challenge.as_ref().map(challenge_card),
            });
        }
        CourseCard { name: self.name.clone(), files, complaints: self.complaints.clone() }
    }
}

/// The courses that one workshop has been sent, and the one that comes with the games.
#[derive(Default)]
pub(crate) struct Courses {
    /// It is read when it is first needed.
    built_in: Option<Course>,
    /// The oldest first.
    sent: VecDeque<Arc<Course>>,
}

impl Courses {
    pub fn add(&mut self, course: Arc<Course>) {
        self.sent.retain(|other| other.name != course.name);
        if self.sent.len() == MOST_COURSES {
            self.sent.pop_front();
        }
        self.sent.push_back(course);
    }

    pub fn get(&mut self, name: &str, catalog: &Catalog) -> Result<&Course, InputError> {
        if !name.is_empty() {
            let found = self.sent.iter().find(|course| course.name == name);
            return found
                .map(Arc::as_ref)
                .ok_or_else(|| InputError::new(format!("the course `{name}` is not open: drop it again")));
        }
        let course = match self.built_in.take() {
            Some(course) => course,
            None => {
                let files: Vec<_> =
                    catalog.games().flat_map(|game| game.info.course).map(Source::from).collect();
                Course::read("", &files, catalog)?
            }
        };
        Ok(self.built_in.insert(course))
    }

    pub fn scenarios(
        &mut self,
        course: &str,
        file: &str,
        catalog: &Catalog,
    ) -> Result<&[Scenario], InputError> {
        let files = &self.get(course, catalog)?.files;
        match files.iter().find(|(name, _)| name == file) {
            Some((_, found)) => Ok(&found.scenarios),
            None => Err(InputError::unknown("challenge", file, files.iter().map(|(name, _)| name.as_str()))),
        }
    }
}

/// The choices that start a scenario. An empty name of a mind stands for the one that the scenario gives that side.
pub(crate) fn choices_of(
    scenario: &Scenario,
    choice: ScenarioChoice,
    mind: Option<&str>,
    seed: u64,
) -> Choices {
    let mut minds = vec![String::new(); scenario.game.info.sides.len()];
    minds[scenario.side()] = mind.unwrap_or_default().into();
    Choices {
        game: scenario.game.info.name.into(),
        seed: seed.to_string(),
        level: None,
        preset: None,
        minds,
        settings: Vec::new(),
        scenario: Some(choice),
    }
}

/// The mind that a scenario is written for.
pub(crate) fn own_mind(scenario: &Scenario) -> Result<Source, InputError> {
    scenario.mind.clone().ok_or_else(|| {
        InputError::new(format!("{}: this scenario names no mind that came with it", scenario.place))
            .note("choose a mind to test, or drop the scenario together with its brain")
    })
}

/// By this, `2-sense` comes before `10-cover`.
fn natural_order(name: &str) -> Vec<(usize, Vec<u8>)> {
    let name = name.to_lowercase();
    let mut pieces = Vec::new();
    for piece in name.as_bytes().chunk_by(|one, next| one.is_ascii_digit() && next.is_ascii_digit()) {
        if piece[0].is_ascii_digit() {
            let digits: Vec<_> = piece.iter().copied().skip_while(|&digit| digit == b'0').collect();
            pieces.push((digits.len(), digits));
        } else {
            pieces.push((usize::MAX, piece.into()));
        }
    }
    pieces
}

fn challenge_card(challenge: &Challenge) -> ChallengeCard {
    ChallengeCard {
        title: challenge.title.clone(),
        text: challenge.text.clone(),
        goal: challenge.goal.clone(),
        hints: challenge.hints.clone(),
        starter: challenge.starter.text().into(),
    }
}
