//! Brains that are named on the command line with no match around them, and the warnings about any brain.

use std::path::Path;

use hivestate_brain::{Brain, Findings, Problems};
use hivestate_games::GAMES;
use hivestate_sim::{GameEntry, InputError, Source};

use crate::failure::remark;

const MOST_SHOWN: usize = 50;

/// A file, or else the built-in brain of this name. `professor/classic` picks among games.
pub fn read(name: &Path) -> Result<Source, InputError> {
    let mut built_in =
        GAMES.iter().flat_map(|game| game.info.brains.iter().map(|brain| (game.info.name, brain)));
    let found = built_in
        .find(|(game, brain)| name == Path::new(brain.name) || name == Path::new(game).join(brain.name));
    found.filter(|_| !name.is_file()).map_or_else(|| Source::read(name), |(_, brain)| Ok(brain.into()))
}

/// For whichever game it names, or none.
pub fn compile(source: &Source) -> Result<Brain, Problems> {
    let games: Vec<_> = GAMES.iter().map(GameEntry::vocabulary).collect();
    Brain::compile_for(source.text(), &games.iter().collect::<Vec<_>>())
}

pub fn load(name: &Path) -> Result<(Source, Brain), InputError> {
    let source = read(name)?;
    let brain = compile(&source).map_err(|problems| InputError::in_brain(&source, &problems))?;
    Ok((source, brain))
}

/// Each finding with its lines, and a blank line after it.
pub fn warnings(source: &Source, findings: &Findings) -> String {
    let mut text: String =
        findings.list.iter().take(MOST_SHOWN).map(|finding| source.warning(finding) + "\n\n").collect();
    if findings.list.len() > MOST_SHOWN {
        text += &format!(
            "{} more findings in {} are not shown.\n\n",
            findings.list.len() - MOST_SHOWN,
            source.name()
        );
    }
    text
}

pub fn warn_about(source: &Source, brain: &Brain) {
    let findings = brain.check();
    if !findings.list.is_empty() {
        remark(warnings(source, &findings).trim_end().to_string() + "\n");
    }
}

pub fn warn_about_all(game: &GameEntry, sources: &[Source]) {
    for (index, source) in sources.iter().enumerate() {
        if let Some(brain) = game.compile(source).ok().filter(|_| !sources[..index].contains(source)) {
            warn_about(source, &brain);
        }
    }
}
