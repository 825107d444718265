//! Reads a `.scenario` file, which is TOML.

use std::ops::Range;

use hivestate_brain::limits::THINK_BUDGET;
use hivestate_sim::{GameEntry, InputError, Setup, Source, Ticks};
use toml::{Spanned, Value};

use super::expecting::ExpectReader;
use super::grid::Grid;
use super::keys::{CELL, FORMAT, Keys, MARKS, Number, SECONDS, SEEDS, blame};
use super::lookup::Lookup;
use super::{Scenario, ScenarioFile, challenge};

const MOST_SCENARIOS: usize = 1000;
/// Of placements in one scenario, and likewise of expectations.
pub(super) const MOST_ENTRIES: usize = 1000;

/// One scenario's keys, over those of its file.
pub(super) struct Reader<'a> {
    source: &'a Source,
    line_starts: &'a [usize],
    lookup: &'a dyn Lookup,
    expect_reader: &'a ExpectReader<'a>,
    pub own: &'a Keys,
    pub shared: &'a Keys,
    span: Range<usize>,
}

pub(super) fn read(
    source: &Source,
    lookup: &dyn Lookup,
    games: &[GameEntry],
) -> Result<ScenarioFile, InputError> {
    let shared: Keys = toml::from_str(source.text())
        .map_err(|error| InputError::at(source, error.span().unwrap_or_default(), error.message(), None))?;
    if let Some(format) = &shared.format
        && *format.get_ref() != FORMAT
    {
        let message = format!("this release knows only format {FORMAT}");
        return Err(InputError::at(source, format.span(), &message, None));
    }
    if let Some(extra) = shared.scenario.get(MOST_SCENARIOS) {
        let message = format!("a file may have {MOST_SCENARIOS} scenarios");
        return Err(InputError::at(source, extra.span(), &message, None));
    }
    let mut line_starts = vec![0];
    line_starts.extend(source.text().match_indices('\n').map(|(line_end, _)| line_end + 1));
    let expect_reader = ExpectReader::new(source);
    let read = |own, span| {
        let reader = Reader {
            source,
            line_starts: &line_starts,
            lookup,
            expect_reader: &expect_reader,
            own,
            shared: &shared,
            span,
        };
        reader.scenario(games)
    };
    let scenarios = match &shared.scenario[..] {
        [] => vec![read(&shared, 0..0)?],
        listed => listed.iter().map(|own| read(own.get_ref(), own.span())).collect::<Result<_, _>>()?,
    };
    let challenge = challenge::read(source, &shared, &scenarios, lookup)?;
    Ok(ScenarioFile { scenarios, challenge })
}

impl<'a> Reader<'a> {
    fn scenario(&self, games: &[GameEntry]) -> Result<Scenario, InputError> {
        let name = self.key(|keys| &keys.game).ok_or_else(|| self.lacks("game", "game = \"ctf\""))?;
        let game = games[self.position("game", name, games.iter().map(|game| game.info.name))?];
        let sides = game.info.sides.iter().map(|side| side.name);
        let side = self.key(|keys| &keys.side).map_or(Ok(0), |name| self.position("side", name, sides))?;
        let cell = self.number("cell", |keys| &keys.cell, CELL)?;
        let legend = self.key(|keys| &keys.legend).map(Spanned::get_ref).cloned().unwrap_or_default();
        let mut grid = self.key(|keys| &keys.grid).map(|drawing| Grid::new(drawing.get_ref(), legend, cell));
        let (mut placements, landmarks) = self.placements(&game, grid.as_mut())?;
        placements.extend(self.start(&game, side)?);

        let setup = self.setup(&game, side, grid)?;
        let written = self.written_expectations()?;
        let seeds = self.number("seeds", |keys| &keys.seeds, SEEDS)?;
        let place = self.place(self.span.start);
        Ok(Scenario {
            name: self.own.name.clone().unwrap_or_else(|| place.clone()),
            mind: self.mind(&game)?,
            marks: self.number("marks", |keys| &keys.marks, MARKS)?,
            budget: Some(THINK_BUDGET),
            seeds,
            must_pass: self.number(
                "must_pass",
                |keys| &keys.must_pass,
                Number { default: seeds, range: 1..=seeds },
            )?,
            expectations: self.expect_reader.read(written, &game, side, &setup, &landmarks)?,
            place,
            file: self.source.name().into(),
            line: self.line(self.span.start),
            game,
            side,
            setup,
            placements,
        })
    }

    fn setup(&self, game: &GameEntry, side: usize, grid: Option<Grid>) -> Result<Setup, InputError> {
        let mut setup = Setup::default();
        let seconds = self.number("seconds", |keys| &keys.seconds, SECONDS)?;
        setup.limit = Some(Ticks::from_seconds(seconds));
        if let Some(name) = self.key(|keys| &keys.preset) {
            setup.preset = Some(game.preset(name.get_ref()).map_err(|error| self.blame(name, error))?);
        }
        setup.level = self.level(game, grid)?;
        let still = Source::new("still", &format!("brain still for {}", game.info.name));
        let against = match self.key(|keys| &keys.against) {
            Some(name) => self.lookup.mind(game, name.get_ref()).map_err(|error| self.blame(name, error))?,
            None => still.clone(),
        };
        setup.brains = vec![against; game.info.sides.len()];
        setup.brains[side] = still;
        for (key, value) in self.shared.settings.iter().chain(&self.own.settings) {
            let pair = format!("{}={value}", key.get_ref());
            game.check_setting(&pair).map_err(|error| {
                self.blame(key, error).note(format!("in the scenario at {}", self.place(self.span.start)))
            })?;
            setup.settings.push(pair);
        }
        Ok(setup)
    }

    fn written_expectations(&self) -> Result<&'a [Spanned<Value>], InputError> {
        let written = self.key(|keys| &keys.expect).map(Vec::as_slice).unwrap_or_default();
        if written.is_empty() {
            return Err(self.lacks("expect", "expect = [\"enters flee within 1s\"]"));
        }
        if written.len() > MOST_ENTRIES {
            return Err(
                self.error(self.span.clone(), &format!("a scenario may expect {MOST_ENTRIES} things"))
            );
        }
        Ok(written)
    }

    fn level(&self, game: &GameEntry, grid: Option<Grid>) -> Result<Option<Source>, InputError> {
        match (self.key(|keys| &keys.level), self.key(|keys| &keys.grid).zip(grid)) {
            (Some(level), Some(_)) if self.own.level.is_some() == self.own.grid.is_some() => {
                Err(self.error(level.span(), "give either a `level` or a `grid`"))
            }
            (Some(level), _) if self.own.grid.is_none() => {
                self.lookup.level(game, level.get_ref()).map(Some).map_err(|error| self.blame(level, error))
            }
            (_, Some((drawing, grid))) if !game.info.levels.is_empty() => {
                Ok(Some(Source::new(self.source.name(), &grid.level(self.line(drawing.span().start)))))
            }
            _ => Ok(None),
        }
    }

    fn mind(&self, game: &GameEntry) -> Result<Option<Source>, InputError> {
        let Some(name) = self.key(|keys| &keys.mind) else { return Ok(None) };
        self.lookup.mind_under_test(game, name.get_ref()).map_err(|error| self.blame(name, error))
    }

    fn blame(&self, name: &Spanned<String>, error: InputError) -> InputError {
        blame(self.source, name, error)
    }

    pub fn key<T>(&self, key: fn(&Keys) -> &Option<T>) -> Option<&'a T> {
        key(self.own).as_ref().or(key(self.shared).as_ref())
    }

    fn number<T: Copy + PartialOrd + std::fmt::Display>(
        &self,
        name: &str,
        key: fn(&Keys) -> &Option<Spanned<T>>,
        Number { default, range }: Number<T>,
    ) -> Result<T, InputError> {
        let Some(given) = key(self.own).as_ref().or(key(self.shared).as_ref()) else { return Ok(default) };
        if !range.contains(given.get_ref()) {
            let message = format!("`{name}` must be from {} to {}", range.start(), range.end());
            return Err(self.error(given.span(), &message));
        }
        Ok(*given.get_ref())
    }

    fn position<'n>(
        &self,
        what: &str,
        name: &Spanned<String>,
        known: impl Iterator<Item = &'n str>,
    ) -> Result<usize, InputError> {
        let known: Vec<_> = known.collect();
        let unknown =
            || self.error(name.span(), &format!("unknown {what}: choose from {}", known.join(", ")));
        known.iter().position(|known| known == name.get_ref()).ok_or_else(unknown)
    }

    fn lacks(&self, key: &str, example: &str) -> InputError {
        self.error(self.span.clone(), &format!("this scenario needs `{key}`, as in {example}"))
    }

    pub fn error(&self, span: Range<usize>, message: &str) -> InputError {
        InputError::at(self.source, span, message, None)
    }

    pub fn line(&self, offset: usize) -> usize {
        self.line_starts.partition_point(|&start| start <= offset)
    }

    fn place(&self, offset: usize) -> String {
        format!("{}:{}", self.source.name(), self.line(offset))
    }
}
