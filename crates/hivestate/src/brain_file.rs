//! Brains that are named on the command line with no match around them, and the warnings about any brain.

use std::path::Path;

use hivestate_brain::{Brain, Findings, Problems};
use hivestate_sim::{GameEntry, InputError, Source};

use crate::failure::remark;
use crate::other_files;
use crate::program::Program;

/// The extensions of a bot's file.
pub const SCRIPTS: [&str; 3] = ["py", "js", "mjs"];
const MOST_SHOWN: usize = 50;

/// A file, or else the built-in brain of this name. `professor/classic` picks among games.
pub fn read(program: Program, name: &Path) -> Result<Source, InputError> {
    let read_file = || Source::read(name).map_err(|error| other_kind_of_file(program, name).unwrap_or(error));
    if name.is_file() {
        return read_file();
    }
    for game in program.games {
        let short_name = name.strip_prefix(game.info.name).ok().filter(|rest| *rest != Path::new(""));
        if let Some(mind) = short_name.unwrap_or(name).to_str().and_then(|name| game.named_mind(name)) {
            return only_a_brain(mind);
        }
    }
    read_file()
}

/// Refuses a mind that has no text to work on.
pub fn only_a_brain(mind: Source) -> Result<Source, InputError> {
    if !mind.is_brain() {
        return Err(InputError::new(format!("`{}` is written in Rust, and this needs a brain", mind.name())));
    }
    Ok(mind)
}

/// Compiles a brain for whichever game it names. It may name none.
pub fn compile(program: Program, source: &Source) -> Result<Brain, Problems> {
    let vocabularies: Vec<_> = program.games.iter().map(GameEntry::vocabulary).collect();
    let borrowed: Vec<_> = vocabularies.iter().collect();
    Brain::compile_for(source.text(), &borrowed)
}

pub fn load(program: Program, name: &Path) -> Result<(Source, Brain), InputError> {
    let source = read(program, name)?;
    let brain = compile(program, &source).map_err(|problems| {
        other_kind_of_file(program, name).unwrap_or_else(|| InputError::in_brain(&source, &problems))
    })?;
    Ok((source, brain))
}

/// What to say in place of the mistakes in a file, if it is not meant to be a brain at all.
pub fn other_kind_of_file(program: Program, path: &Path) -> Option<InputError> {
    let advice = other_files::advice(program, path)?;
    Some(InputError::new(advice).in_file(&path.to_string_lossy()))
}

/// Each finding with its lines, and a blank line after it. The advice comes last.
pub fn warnings(source: &Source, findings: &Findings) -> String {
    let mut text = String::new();
    for finding in findings.with_advice().take(MOST_SHOWN) {
        text += &source.warning(finding);
        text += "\n\n";
    }
    let left_out = findings.with_advice().count().saturating_sub(MOST_SHOWN);
    if left_out > 0 {
        text += &format!("{left_out} more findings in {} are not shown.\n\n", source.name());
    }
    text
}

/// Advice is left to `check`, so that a brain which loaded in silence in an earlier release still does.
pub fn warn_about(source: &Source, brain: &Brain) {
    let mut findings = brain.check();
    findings.advice.clear();
    if !findings.list.is_empty() {
        remark(warnings(source, &findings).trim_end().to_string() + "\n");
    }
}

/// Warns once about each brain, even if it plays several sides.
pub fn warn_about_all(game: &GameEntry, sources: &[Source]) {
    for (index, source) in sources.iter().enumerate() {
        let is_repeated = sources[..index].contains(source);
        if !is_repeated && let Ok(brain) = game.compile(source) {
            warn_about(source, &brain);
        }
    }
}
