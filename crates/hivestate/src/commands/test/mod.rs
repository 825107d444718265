//! `hivestate test`: scenarios, on the minds that they name, on one mind, or on a folder of submissions.

mod coverage;
mod junit;
mod marks;
mod names;
mod report;

use std::path::{Path, PathBuf};

use hivestate_arena::{BotOptions, Scenario, Trial, read_mind};
use hivestate_sim::{InputError, Source};
use rayon::prelude::*;
use walkdir::WalkDir;

use crate::cli::TestArguments;
use crate::failure::{Failure, remark};
use crate::program::Program;
use crate::words::counted;
use crate::{output_file, pipe};

/// The extensions of a bot's file.
const SCRIPTS: [&str; 3] = ["py", "js", "mjs"];

/// One mind in one scenario.
struct Case<'a> {
    scenario: &'a Scenario,
    /// The mind's name, even if it could not be read.
    name: String,
    played: Result<Played, InputError>,
}

struct Played {
    mind: Source,
    trial: Trial,
}

impl Case<'_> {
    fn has_passed(&self) -> bool {
        self.played.as_ref().is_ok_and(|played| played.trial.failures.is_empty())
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

pub fn test(program: Program, arguments: &TestArguments) -> Result<(), Failure> {
    for path in arguments.junit.iter().chain(&arguments.csv) {
        if ["scenario", "brain"].iter().chain(&SCRIPTS).any(|kind| has_extension(path, kind)) {
            let message =
                format!("cannot write a report to {}: that is the name of an input", path.display());
            return Err(Failure::new(message));
        }
    }
    let bots = arguments.bots.options();
    bots.check()?;
    let replaces_minds = arguments.mind.is_some() || arguments.submissions.is_some();
    let read = if replaces_minds { Scenario::read_without_minds } else { Scenario::read };
    let mut scenarios = Vec::new();
    for path in &arguments.paths {
        for file in files(path, "scenario")? {
            scenarios.extend(read(&file, program.games)?);
        }
    }
    names::tell_apart(&mut scenarios);
    for scenario in &mut scenarios {
        scenario.budget = arguments.budget.operations();
    }
    let cases = match &arguments.submissions {
        Some(folder) => try_submissions(&scenarios, folder)?,
        None => try_minds(&scenarios, arguments.mind.as_deref(), &bots)?,
    };
    if let Some(path) = &arguments.junit {
        output_file::write(path, |out| junit::write(&cases, out))?;
    }
    if let Some(path) = &arguments.csv {
        output_file::write(path, |out| marks::write_csv(&scenarios, &cases, out))?;
    }
    if let Some(folder) = &arguments.record {
        record_failures(&cases, folder)?;
    }
    let out = &mut pipe::stdout();
    match arguments.submissions {
        Some(_) => marks::write_table(&scenarios, &cases, out)?,
        None => report::write(&cases, out)?,
    }
    Failure::unless(cases.iter().all(Case::has_passed))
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
                return Err(InputError::new(message));
            }
        };
        let name = mind.name().into();
        Ok(Case { scenario, name, played: Ok(Played::of(scenario, mind)?) })
    };
    // All are tried first, so that the error shown does not depend on the threads.
    let tried: Vec<_> = scenarios.par_iter().map(try_out).collect();
    tried.into_iter().collect()
}

/// For each submission in turn, every scenario. One that does not load fails them all, and the rest go on.
fn try_submissions<'a>(scenarios: &'a [Scenario], folder: &Path) -> Result<Vec<Case<'a>>, InputError> {
    let try_out = |file: PathBuf| {
        let name = if file == folder { &file } else { file.strip_prefix(folder).unwrap_or(&file) };
        let name = name.display().to_string();
        let mind = Source::read(&file);
        scenarios.par_iter().map(move |scenario| {
            let played = mind.clone().and_then(|mind| Played::of(scenario, mind));
            Case { scenario, name: name.clone(), played }
        })
    };
    let brains = files(folder, "brain")?;
    remark_on_bots(folder);
    Ok(brains.into_par_iter().flat_map(try_out).collect())
}

/// A tournament takes bots from the same folder, so a teacher may expect marks for them.
fn remark_on_bots(folder: &Path) {
    let scripts: Vec<_> = SCRIPTS.iter().flat_map(|kind| files(folder, kind)).flatten().collect();
    if let Some(first) = scripts.first() {
        remark(format!(
            "Only brains get marks, so this passes over {}, such as {}. Test a bot with --mind.",
            counted(scripts.len(), "script"),
            first.display()
        ));
    }
}

/// The file itself, or those of one kind anywhere in a folder, by name. Hidden ones are passed over.
fn files(path: &Path, extension: &str) -> Result<Vec<PathBuf>, InputError> {
    if !path.is_dir() {
        path.metadata()
            .map_err(|error| InputError::new(format!("cannot read {}: {error}", path.display())))?;
        return Ok(vec![path.into()]);
    }
    let walk = WalkDir::new(path).sort_by_file_name().into_iter();
    let mut found = Vec::new();
    for entry in walk
        .filter_entry(|entry| entry.depth() == 0 || !entry.file_name().as_encoded_bytes().starts_with(b"."))
    {
        let file = entry.map_err(|error| InputError::new(error.to_string()))?.into_path();
        if has_extension(&file, extension) && file.is_file() {
            found.push(file);
        }
    }
    if found.is_empty() {
        Err(InputError::new(format!("there is no .{extension} file in {}", path.display())))
    } else {
        Ok(found)
    }
}

fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|found| found.eq_ignore_ascii_case(extension))
}

fn record_failures(cases: &[Case], folder: &Path) -> Result<(), Failure> {
    std::fs::create_dir_all(folder)
        .map_err(|error| Failure::new(format!("cannot make {}: {error}", folder.display())))?;
    for (number, case) in (1..).zip(cases).filter(|(_, case)| !case.has_passed()) {
        let Ok(Played { mind, trial }) = &case.played else { continue };
        let words = format!("{} {}", case.name, case.scenario.name)
            .replace(|letter: char| !letter.is_alphanumeric(), "-");
        let path = folder.join(format!("{number}-{}.recording", &words[..words.floor_char_boundary(100)]));
        let take = case.scenario.start(mind, trial.seed)?;
        output_file::write(&path, |out| take.record(out, true).map(drop))?;
        remark(format!("Wrote {}.", path.display()));
    }
    Ok(())
}
