//! `hivestate test`: scenarios, on the minds that they name, on one mind, or on a folder of submissions.

mod coverage;
mod json;
mod junit;
mod marks;
mod names;
mod report;
mod submissions;

use std::io::{self, Write};
use std::path::Path;
use std::sync::Arc;

use hivestate_arena::{Authorship, BotOptions, Scenario, ScenarioFile, ScenarioOptions, Trial, read_mind};
use hivestate_sim::{InputError, Source};
use rayon::prelude::*;

use crate::brain_file::SCRIPTS;
use crate::cli::TestArguments;
use crate::failure::{Failure, remark};
use crate::file_search;
use crate::program::Program;
use crate::{output_file, pipe};

/// One mind in one scenario.
struct Case<'a> {
    scenario: &'a Scenario,
    /// The mind's name, even if it could not be read.
    name: String,
    played: Result<Played, InputError>,
    /// Whose submission it is, if its name does not say all.
    authorship: Option<Arc<Authorship>>,
}

struct Played {
    mind: Source,
    trial: Trial,
}

impl Case<'_> {
    fn has_passed(&self) -> bool {
        self.played.as_ref().is_ok_and(|played| played.trial.failures.is_empty())
    }

    /// Why a student had nothing to test. Such a case has neither passed nor failed.
    fn why_skipped(&self) -> Option<&str> {
        self.authorship.as_ref()?.problem.as_deref()
    }

    fn marks_earned(&self) -> u32 {
        if self.has_passed() { self.scenario.marks } else { 0 }
    }
}

impl Played {
    fn of(scenario: &Scenario, mind: Source) -> Result<Self, InputError> {
        let trial = scenario.try_out(&mind)?;
        Ok(Self { mind, trial })
    }
}

/// Each failure, with what a bot last printed under its forfeit.
fn failure_lines(trial: &Trial) -> Vec<String> {
    let mut lines = Vec::new();
    for (index, failure) in trial.failures.iter().enumerate() {
        lines.push(failure.clone());
        if let Some(forfeit) = trial.forfeits.get(index) {
            lines.extend(forfeit.output.iter().map(|line| format!("  | {line}")));
        }
    }
    lines
}

pub fn test(program: Program, arguments: &TestArguments) -> Result<(), Failure> {
    for path in arguments.junit.iter().chain(&arguments.csv) {
        if file_search::is_of_kind(path, &["scenario", "brain"]) || file_search::is_of_kind(path, &SCRIPTS) {
            let message =
                format!("cannot write a report to {}: that is the name of an input", path.display());
            return Err(Failure::about(path, message));
        }
    }
    let bots = arguments.bots.options();
    bots.check()?;
    let scenarios = read_scenarios(program, arguments, bots)?;
    let cases = match &arguments.submissions {
        Some(folder) => {
            let bots = if arguments.with_bots { Some(bots) } else { None };
            submissions::try_all(&scenarios, folder, arguments.roster.as_deref(), bots)?
        }
        None => try_minds(&scenarios, arguments.mind.as_deref(), &bots)?,
    };
    let written = write_files(&scenarios, &cases, arguments);
    let printed = print_results(&scenarios, &cases, arguments);
    written?;
    printed?;
    let tested: Vec<_> = cases.iter().filter(|case| case.why_skipped().is_none()).collect();
    Failure::unless(!tested.is_empty() && tested.iter().all(|case| case.has_passed()))
}

fn write_files(scenarios: &[Scenario], cases: &[Case], arguments: &TestArguments) -> Result<(), Failure> {
    let mut outcomes = Vec::new();
    if let Some(path) = &arguments.junit {
        outcomes.push(output_file::write(path, |out| junit::write(cases, out)));
    }
    if let Some(path) = &arguments.csv {
        outcomes.push(output_file::write(path, |out| marks::write_csv(scenarios, cases, out)));
    }
    if let Some(folder) = &arguments.record {
        outcomes.extend(record_failures(cases, folder));
    }
    output_file::all_written(outcomes)
}

fn print_results(scenarios: &[Scenario], cases: &[Case], arguments: &TestArguments) -> io::Result<()> {
    let out = &mut pipe::stdout();
    if arguments.json {
        writeln!(out, "{}", json::report(scenarios, cases, arguments.submissions.is_some()))
    } else if arguments.submissions.is_some() {
        marks::write_table(scenarios, cases, out)
    } else {
        report::write(cases, out)
    }
}

fn read_scenarios(
    program: Program,
    arguments: &TestArguments,
    bots: BotOptions,
) -> Result<Vec<Scenario>, InputError> {
    let mut options = ScenarioOptions::default();
    options.ignores_minds = arguments.mind.is_some() || arguments.submissions.is_some() || arguments.starters;
    options.bots = Some(bots);
    let mut scenarios = Vec::new();
    for path in &arguments.paths {
        let files = file_search::search(path, &["scenario"])?;
        if files.is_empty() {
            return Err(file_search::error_about(
                path,
                format!("there is no .scenario file in {}", path.display()),
            ));
        }
        for file in files {
            let file = ScenarioFile::read(&file, program.games, &options)?;
            scenarios.extend(if arguments.starters { with_starter(file) } else { file.scenarios });
        }
    }
    if scenarios.is_empty() {
        return Err(InputError::new(
            "--starters needs a file with a `[challenge]`, and none of these has one",
        ));
    }
    names::tell_apart(&mut scenarios);
    for scenario in &mut scenarios {
        scenario.budget = arguments.budget.operations();
    }
    Ok(scenarios)
}

/// The scenarios of a challenge, with its starter as their mind. Any other file gives none.
fn with_starter(mut file: ScenarioFile) -> Vec<Scenario> {
    let Some(challenge) = file.challenge else { return Vec::new() };
    for scenario in &mut file.scenarios {
        scenario.mind = Some(challenge.starter.clone());
    }
    file.scenarios
}

fn try_minds<'a>(
    scenarios: &'a [Scenario],
    given: Option<&Path>,
    bots: &BotOptions,
) -> Result<Vec<Case<'a>>, InputError> {
    let try_out = |scenario: &'a Scenario| {
        let mind = match (given, &scenario.mind) {
            (Some(name), _) => read_mind(&scenario.game, name, bots)?,
            (None, Some(own)) => own.clone(),
            (None, None) => {
                let message =
                    format!("{}: this scenario names no `mind`: give one with --mind", scenario.place);
                return Err(InputError::new(message).at_line(&scenario.file, scenario.line));
            }
        };
        let name = mind.name().into();
        Ok(Case { scenario, name, played: Ok(Played::of(scenario, mind)?), authorship: None })
    };
    // All are tried first, so that the error shown does not depend on the threads.
    let tried: Vec<_> = scenarios.par_iter().map(try_out).collect();
    tried.into_iter().collect()
}

/// Gives what came of each recording.
fn record_failures(cases: &[Case], folder: &Path) -> Vec<Result<(), InputError>> {
    if let Err(error) = std::fs::create_dir_all(folder) {
        let message = format!("cannot make {}: {error}", folder.display());
        return vec![Err(file_search::error_about(folder, message))];
    }
    let mut outcomes = Vec::new();
    for (number, case) in (1..).zip(cases).filter(|(_, case)| !case.has_passed()) {
        let Ok(Played { mind, trial }) = &case.played else { continue };
        let words = format!("{} {}", case.name, case.scenario.name)
            .replace(|letter: char| !letter.is_alphanumeric(), "-");
        let path = folder.join(format!("{number}-{}.recording", &words[..words.floor_char_boundary(100)]));
        outcomes.push(record(case.scenario, mind, trial.seed, &path));
    }
    outcomes
}

fn record(scenario: &Scenario, mind: &Source, seed: u64, path: &Path) -> Result<(), InputError> {
    let take = scenario.start(mind, seed)?;
    output_file::write(path, |out| take.record(out, true).map(drop))?;
    remark(format!("Wrote {}.", path.display()));
    Ok(())
}
