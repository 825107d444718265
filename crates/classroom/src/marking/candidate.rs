//! A student, with work that can be marked or the reason why there is none.

use hivestate_arena::{Student, Work};
use hivestate_sim::{InputError, Runner, Setup, ShouldStop, Source};
use xxhash_rust::xxh3::xxh3_64;

use super::store::Key;
use super::verdict::fault_of;
use crate::assignment::{Assignment, Line, Test};

pub(crate) struct Candidate {
    pub student: Student,
    /// Work that loads may still have an obstacle, as a bot does that never gets ready.
    pub work: Option<Work>,
    pub obstacle: Option<Obstacle>,
    /// Of all about the work that decides its verdicts.
    pub fingerprint: u64,
}

/// Why a student's work is not played.
pub(crate) struct Obstacle {
    pub in_short: String,
    /// With the lines that it is about.
    pub in_full: String,
    /// Whether this machine is to blame, and not the student.
    pub is_ours: bool,
}

impl Candidate {
    pub fn load(student: Student, assignment: &Assignment) -> Self {
        let mut candidate = Self { student, work: None, obstacle: None, fingerprint: 0 };
        if let Some(problem) = &candidate.student.problem {
            candidate.obstacle = Some(Obstacle::new(problem.clone(), problem.clone()));
            return candidate;
        }
        if candidate.student.has_bot()
            && let Err(error) = assignment.bots.check()
        {
            let words = format!("not marked, since it is a bot and {}", error.headline());
            candidate.obstacle = Some(Obstacle { is_ours: true, ..Obstacle::new(words.clone(), words) });
            return candidate;
        }
        match candidate.student.load(&assignment.game, assignment.bots) {
            Ok(work) => candidate.take_work(work, assignment),
            Err(error) => candidate.obstacle = Some(Obstacle::of(&error)),
        }
        candidate
    }

    fn take_work(&mut self, work: Work, assignment: &Assignment) {
        // Recordings hold the file's name, so two students share verdicts only if that is the same too.
        let mut essence = format!("{} {}", work.fingerprint, work.mind.name());
        if work.mind.is_bot() {
            essence += &format!(" {:?}", assignment.bots);
        }
        self.fingerprint = xxh3_64(essence.as_bytes());
        self.work = Some(work);
    }

    /// The mind, unless something keeps it from being played.
    pub fn mind(&self) -> Option<&Source> {
        self.work.as_ref().filter(|_| self.obstacle.is_none()).map(|work| &work.mind)
    }

    /// A script that neither looks like a bot nor starts as one is no more a mind than a report is.
    pub fn has_handed_in_a_mind(&self) -> bool {
        let is_another_script =
            self.student.has_bot() && self.student.unfitness.is_some() && self.obstacle.is_some();
        self.student.file.is_some() && !is_another_script
    }

    /// The brain, or the bot's scripts.
    pub fn texts(&self) -> &[Source] {
        self.work.as_ref().map_or(&[], |work| &work.texts)
    }

    pub fn key(&self, line: &Line) -> Key {
        Key { work: self.fingerprint, line: line.fingerprint }
    }

    /// Starts a bot once. One that does not get ready would otherwise be waited for in every test.
    pub fn check_readiness(
        &mut self,
        assignment: &Assignment,
        should_stop: ShouldStop,
    ) -> Result<(), InputError> {
        let Some(mind) = self.mind().filter(|mind| mind.is_bot()) else { return Ok(()) };
        let side = match &assignment.lines[0].test {
            Test::Scenario(scenario) => scenario.side(),
            Test::Opponent(opponent) => opponent.scored_side.unwrap_or(0),
        };
        // It is greeted with the usual rules, since what it prints is shown to the student.
        let mut setup = Setup::default();
        setup.brains = vec![Source::bot("", None); assignment.game.info.sides.len()];
        setup.brains[side] = mind.clone();
        if let Some(fault) = Runner::start(&assignment.game, &setup)?.start_bots_unless(should_stop)?.pop() {
            let headline = match &self.student.unfitness {
                Some(unfitness) => format!("{} {unfitness}, and does not start", mind.name()),
                None => "the bot does not start".into(),
            };
            let in_short = format!("{headline}: {}", fault_of(&fault));
            let in_full = format!("{headline}: {}\n{}", fault.reason, fault.output.join("\n"));
            self.obstacle = Some(Obstacle::new(in_short, in_full));
        }
        Ok(())
    }
}

impl Obstacle {
    fn new(in_short: String, in_full: String) -> Self {
        Self { in_short, in_full, is_ours: false }
    }

    fn of(error: &InputError) -> Self {
        Self::new(error.diagnostics()[0].one_line(), error.to_string())
    }
}
