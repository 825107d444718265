//! Turns the command line into contests and figures.

use hivestate_sim::{InputError, Setup, Source, Ticks};

use crate::Outcome;
use crate::contest::{Contest, Fixture};
use crate::duel::Duel;
use crate::files::Files;
use crate::options::Options;
use crate::report::{Report, Target};

pub const CHAMPION: &str = "champion";
const LEAGUE: &str = "league";
/// What `--preset` calls the rules with no preset.
const STANDARD: &str = "standard";

/// What every part works with.
pub struct Measurer<'a> {
    pub options: &'a Options,
    pub report: &'a mut Report,
}

impl Measurer<'_> {
    pub fn files(&self, game: &str) -> Outcome<Files> {
        Files::new(game, self.options.from.as_deref().filter(|_| self.options.game == game))
    }

    /// The league, as the command line has changed it.
    pub fn league(&self, files: &Files) -> Outcome<Contest> {
        self.changed_rules(files, Some(LEAGUE))
    }

    pub fn league_rungs(&self, files: &Files) -> Outcome<Vec<Source>> {
        let ladder = files.game.info.ladders.iter().find(|ladder| ladder.preset == Some(LEAGUE));
        let ladder = ladder.ok_or_else(|| InputError::new("the league has no ladder"))?;
        files.brains(&given_or(&self.options.rungs, ladder.rungs))
    }

    /// A preset's rules and levels, as the command line has changed them.
    pub fn changed_rules(&self, files: &Files, preset: Option<&str>) -> Outcome<Contest> {
        let options = self.options;
        let preset = options.preset.as_deref().or(preset).filter(|&preset| preset != STANDARD);
        let mut contest = rules(files, preset)?;
        if !options.levels.is_empty() {
            contest.levels = files.levels(&options.levels)?;
        }
        contest.setup.settings.clone_from(&options.settings);
        contest.setup.limit = options.seconds.or(contest.setup.limit);
        Ok(contest)
    }

    pub fn fixtures(&self, contest: &Contest) -> Vec<Fixture> {
        contest.fixtures(self.options.seed, self.options.matches)
    }

    pub fn play(&self, contest: &Contest, mind: &Source, opponent: &Source) -> Outcome<Duel> {
        Duel::play(contest, mind, opponent, &self.fixtures(contest))
    }

    /// Plays a duel, and reports it.
    pub fn measure(
        &mut self,
        contest: &Contest,
        mind: &Source,
        opponent: &Source,
        target: Target,
    ) -> Outcome {
        let duel = self.play(contest, mind, opponent)?;
        self.report.add_duel(&against(mind, opponent), &duel, Some(target));
        Ok(())
    }
}

/// A game under a preset, or under its standard rules, on the levels that go with those.
pub fn rules(files: &Files, preset: Option<&str>) -> Outcome<Contest> {
    let info = &files.game.info;
    let mut setup = Setup::default();
    setup.preset = preset.map(|name| files.preset(name)).transpose()?;
    setup.limit = info.default_seconds.map(Ticks::from_seconds);
    let levels: Vec<_> = info.default_levels(preset).iter().map(|level| level.name).collect();
    Ok(Contest { game: files.game, setup, levels: files.levels(&levels)?, scored_side: None })
}

pub fn given_or<'a>(given: &'a [String], usual: &[&'a str]) -> Vec<&'a str> {
    if given.is_empty() { usual.to_vec() } else { given.iter().map(String::as_str).collect() }
}

pub fn against(mind: &Source, opponent: &Source) -> String {
    format!("{} against {}", mind.name(), opponent.name())
}
