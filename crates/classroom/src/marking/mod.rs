//! Plays each student's mind on each line of the rubric, and keeps the verdicts.

mod candidate;
mod gathering;
mod opponent;
mod recording;
mod scenario;
mod store;
mod totals;
mod trails;
mod verdict;

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};

use hivestate_arena::{ClassOptions, Gradebook};
use hivestate_sim::{InputError, ShouldStop, Source};
use rayon::prelude::*;

use crate::assignment::{Assignment, Line, Test};
use crate::{Marks, output, similarity};
pub(crate) use candidate::Candidate;
use opponent::{Contest, ScoresToBeat};
use store::Store;
pub(crate) use verdict::Evidence;
use verdict::Outcome;

/// How to mark a class.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct GradingOptions {
    /// A CSV file that lists the class.
    pub roster: Option<PathBuf>,
    /// Whether the submissions are all one student's, whose marks also go into Gradescope's `results.json`.
    pub for_gradescope: bool,
    /// Whether the tests that ended in a forfeit are played again.
    pub retries_forfeits: bool,
    /// The program in the commands that the pages suggest, if it is not `hivestate`.
    pub program_name: Option<String>,
}

/// A class that is being marked. While it is open, no other run can use its folder of results.
pub struct Grading<'a> {
    pub(crate) assignment: &'a Assignment,
    pub(crate) options: GradingOptions,
    pub(crate) candidates: Vec<Candidate>,
    pub(crate) gradebook: Option<Gradebook>,
    pub(crate) store: Store,
    pub(crate) out: PathBuf,
    remarks: Vec<String>,
    /// The tests that have no verdict yet, each as the places of a candidate and of a line.
    missing: Vec<(usize, usize)>,
}

impl<'a> Grading<'a> {
    /// Reads the submissions, and finds out which of their tests the database in `out` has no verdict on.
    /// It gives up with an error once `should_stop` says so.
    pub fn open(
        assignment: &'a Assignment,
        submissions: &[PathBuf],
        out: &Path,
        options: GradingOptions,
        should_stop: ShouldStop,
    ) -> Result<Self, InputError> {
        let real_out = out.canonicalize().ok();
        if real_out.is_some() && submissions.iter().any(|path| path.canonicalize().ok() == real_out) {
            return Err(InputError::new(
                "the results need a folder of their own, apart from the submissions",
            ));
        }
        let mut class_options = ClassOptions::default();
        class_options.roster.clone_from(&options.roster);
        class_options.starters = [&assignment.starters[..], &assignment.sparring_partners].concat();
        if options.for_gradescope {
            class_options.one_student = Some("submission".into());
        }
        let class = gathering::gather(submissions, &assignment.game, &class_options)?;
        let gradebook = match &options.roster {
            Some(roster) => Gradebook::read(roster, &assignment.title)?,
            None => None,
        };
        let store = Store::open(out)?;
        if options.retries_forfeits {
            store.forget_faults()?;
        }
        let admit = |student| {
            let mut candidate = Candidate::load(student, assignment);
            if !lines_missing(&candidate, assignment, &store)?.is_empty() {
                candidate.check_readiness(assignment, should_stop)?;
            }
            fail_if_stopped(should_stop)?;
            Ok(candidate)
        };
        let candidates: Vec<_> =
            class.students.into_par_iter().with_max_len(1).map(admit).collect::<Result<_, InputError>>()?;
        let mut missing = Vec::new();
        for (place, candidate) in candidates.iter().enumerate() {
            missing
                .extend(lines_missing(candidate, assignment, &store)?.into_iter().map(|line| (place, line)));
        }
        Ok(Self {
            assignment,
            options,
            candidates,
            gradebook,
            store,
            out: out.into(),
            remarks: class.remarks,
            missing,
        })
    }

    /// How many students had tests with no verdict, when it was opened.
    pub fn students_to_mark(&self) -> usize {
        self.missing.chunk_by(|(one, _), (other, _)| one == other).count()
    }

    /// How many such tests they had in all.
    pub fn tests_to_play(&self) -> usize {
        self.missing.len()
    }

    /// Plays those on all of rayon's threads, and calls `played` after each. It gives up with an error once
    /// `should_stop` says so, and the verdicts so far are kept.
    pub fn play(&self, played: &(dyn Fn() + Sync), should_stop: ShouldStop) -> Result<(), InputError> {
        let scores_to_beat = ScoresToBeat::default();
        self.missing.par_iter().with_max_len(1).try_for_each(|&(candidate, line)| {
            let candidate = &self.candidates[candidate];
            let line = &self.assignment.lines[line];
            let key = candidate.key(line);
            // A classmate with the very same file may have been marked meanwhile.
            if let (Some(mind), None) = (candidate.mind(), self.store.verdict(key)?) {
                let marking = AssertUnwindSafe(|| self.mark(mind, line, &scores_to_beat, should_stop));
                let outcome = catch_unwind(marking).unwrap_or_else(|_| {
                    Ok(Outcome::broken("the game broke down while it was played".into()))
                });
                // The signal that stops us may also have ended a bot, which must not count against it.
                fail_if_stopped(should_stop)?;
                self.store.add(key, &outcome.map_err(|error| error.note(format!("in `{}`", line.name)))?)?;
            }
            played();
            Ok(())
        })
    }

    /// Adds up the marks, looks for copies, and writes the CSV, the report and each student's page. If one of
    /// them cannot be written, the others still are.
    pub fn finish(&self) -> Result<Marks, InputError> {
        let mut marks = self.totals()?;
        self.compare_with_earlier_runs(&mut marks)?;
        let likenesses = similarity::find(self.assignment, &self.candidates);
        for place in likenesses.starters {
            marks.students[place].is_starter = true;
        }
        output::write_all(self, &mut marks, &likenesses.matches)?;
        Ok(marks)
    }

    /// An error is the assignment's fault, since the mind is known to load, and all that it can do wrong is to forfeit.
    fn mark(
        &self,
        mind: &Source,
        line: &Line,
        scores_to_beat: &ScoresToBeat,
        should_stop: ShouldStop,
    ) -> Result<Outcome, InputError> {
        let game = &self.assignment.game;
        match &line.test {
            Test::Scenario(scenario) => scenario::mark(scenario, mind, line.is_hidden, should_stop),
            Test::Opponent(opponent) => {
                Contest { game, opponent, fingerprint: line.fingerprint, scores_to_beat, mind, should_stop }
                    .mark()
            }
        }
    }
}

fn lines_missing(
    candidate: &Candidate,
    assignment: &Assignment,
    store: &Store,
) -> Result<Vec<usize>, InputError> {
    let mut missing = Vec::new();
    for (place, line) in assignment.lines.iter().enumerate() {
        if candidate.mind().is_some() && store.verdict(candidate.key(line))?.is_none() {
            missing.push(place);
        }
    }
    Ok(missing)
}

fn fail_if_stopped(should_stop: ShouldStop) -> Result<(), InputError> {
    if should_stop() { Err(InputError::new("it was stopped")) } else { Ok(()) }
}
