//! The `[[opponent]]` tables of an assignment, as lines of its rubric.

use std::collections::BTreeSet;
use std::path::Path;

use hivestate_arena::read_mind;
use hivestate_sim::{GameEntry, InputError, Setup, Source, Ticks};
use toml::Spanned;

use super::fingerprint::Fingerprint;
use super::keys::{MARKS, MATCHES, OpponentKeys, SECONDS, WIN_SHARE, Written};
use super::{Assignment, Line, Test};

/// A fixed mind that a student has to beat often enough.
pub(crate) struct Opponent {
    pub mind: Source,
    /// What to call it, without the teacher's folders.
    pub name: String,
    pub matches: u32,
    pub wins_needed: u32,
    /// The settings, the time limit and, if the two are compared by score, the minds of the other sides.
    pub setup: Setup,
    /// The seeds take them in turn.
    pub levels: Vec<Source>,
    /// The side that the student and the opponent each play, on the same seeds. With none, they meet.
    pub scored_side: Option<usize>,
    /// The first seed, if the students are not to know it. Otherwise the seeds count from 0.
    pub secret_seed: Option<u64>,
}

impl Assignment {
    pub(super) fn add_opponents(&mut self, written: &Written) -> Result<(), InputError> {
        let side = self.students_side(written)?;
        for keys in &written.keys.opponent {
            let opponent = self.read_opponent(written, keys, side)?;
            self.note_paths(opponent.levels.iter().chain(&opponent.setup.brains).chain([&opponent.mind]));
            self.lines.push(Line {
                name: keys.name.clone().unwrap_or_else(|| opponent.demand()),
                marks: written.number("marks", &keys.marks, MARKS)?,
                is_hidden: false,
                fingerprint: opponent.fingerprint(&self.game)?,
                test: Test::Opponent(Box::new(opponent)),
            });
        }
        Ok(())
    }

    /// The side that is named, or else that of the first scenario, or else the one that the first opponent is meant for.
    fn students_side(&self, written: &Written) -> Result<usize, InputError> {
        let sides = self.game.info.sides;
        if let Some(name) = &written.keys.side {
            let unknown = InputError::unknown("side", name.get_ref(), sides.iter().map(|side| side.name));
            let found = sides.iter().position(|side| side.name == name.get_ref());
            return found.ok_or_else(|| written.blame(name, unknown));
        }
        if let Some(Line { test: Test::Scenario(scenario), .. }) = self.lines.first() {
            return Ok(scenario.side());
        }
        let first_mind = written.keys.opponent.first().map(|keys| keys.mind.get_ref());
        Ok(first_mind.and_then(|mind| side_meant_for(&self.game, mind)).unwrap_or(0))
    }

    fn read_opponent(
        &self,
        written: &Written,
        keys: &OpponentKeys,
        side: usize,
    ) -> Result<Opponent, InputError> {
        let game = &self.game;
        let matches = written.number("matches", &keys.matches, MATCHES)?;
        let win_share = written.number("win_share", &keys.win_share, WIN_SHARE)?;
        let mind = self.read_mind(written, &keys.mind)?;
        let mut setup = read_rules(game, written, keys)?;
        let do_meet = has_two_like_sides(game) && keys.against.is_none();
        setup.brains = vec![mind.clone(); game.info.sides.len()];
        if !do_meet {
            self.fill_other_sides(&mut setup, written, keys, side)?;
        }
        let levels = read_levels(game, written, keys, &setup)?;
        let opponent = Opponent {
            name: Path::new(mind.name()).file_stem().unwrap_or_default().to_string_lossy().into(),
            mind,
            matches,
            // Without the allowance, 0.7 of 10 would be a hair over 7.
            wins_needed: (win_share * f64::from(matches) - 1e-9).ceil() as u32,
            setup,
            levels,
            scored_side: if do_meet { None } else { Some(side) },
            secret_seed: written.keys.seed,
        };
        for round in 0..opponent.levels.len().max(1) {
            game.start(&opponent.setup_of(0, round)).map_err(|error| written.blame(&keys.mind, error))?;
        }
        Ok(opponent)
    }

    fn fill_other_sides(
        &self,
        setup: &mut Setup,
        written: &Written,
        keys: &OpponentKeys,
        side: usize,
    ) -> Result<(), InputError> {
        let info = &self.game.info;
        let name = keys.mind.get_ref();
        if !info.sides[side].minds.contains(&name.as_str()) && side_meant_for(&self.game, name).is_some() {
            let message = format!(
                "`{name}` does not play the side `{}`, which the students write for: give it as `against`, and as `mind` \
                 one whose score they have to beat, such as `{}`",
                info.sides[side].name,
                info.default_mind(side, None).unwrap_or("rival.brain")
            );
            return Err(written.error(&keys.mind, &message));
        }
        if let (Some(against), [_]) = (&keys.against, info.sides) {
            return Err(
                written.error(against, &format!("`{}` has one side, so leave `against` out", info.name))
            );
        }
        for other in (0..info.sides.len()).filter(|&other| other != side) {
            let usual =
                info.default_mind(other, setup.preset_name()).and_then(|name| self.game.named_mind(name));
            setup.brains[other] = match (&keys.against, usual) {
                (Some(against), _) => self.read_mind(written, against)?,
                (None, Some(usual)) => usual,
                (None, None) => {
                    let message =
                        format!("the side `{}` needs a mind: give one as `against`", info.sides[other].name);
                    return Err(written.error(&keys.mind, &message));
                }
            };
        }
        Ok(())
    }

    /// A built-in mind, or a brain or a bot by its path from the assignment's folder.
    fn read_mind(&self, written: &Written, name: &Spanned<String>) -> Result<Source, InputError> {
        if name.get_ref().starts_with("exec:") {
            return Err(
                written.error(name, "an assignment cannot run a command: name a bot's file or folder")
            );
        }
        let path = written.folder.join(name.get_ref());
        let mind = self.game.mind(Path::new(name.get_ref()), &written.folder, |_| {
            if path.exists() { read_mind(&self.game, &path, &self.bots).map(Some) } else { Ok(None) }
        });
        mind.map_err(|error| written.blame(name, error))
    }
}

impl Opponent {
    /// The setup of the matches on one seed. The opponent stands in for the student.
    pub fn setup_of(&self, first_seed: u64, round: usize) -> Setup {
        let mut setup = self.setup.clone();
        setup.seed = first_seed.wrapping_add(round as u64);
        setup.level = self.levels.get(round % self.levels.len().max(1)).cloned();
        setup
    }

    fn demand(&self) -> String {
        let Self { name, wins_needed, matches, .. } = self;
        format!("Beat {name}: win {wins_needed} of {matches}")
    }

    fn fingerprint(&self, game: &GameEntry) -> Result<u64, InputError> {
        let mut fingerprint = Fingerprint::new(game);
        fingerprint.add((&self.name, self.matches, self.wins_needed, self.scored_side, self.secret_seed));
        fingerprint.add(self.levels.iter().map(Source::text).collect::<Vec<_>>());
        fingerprint.add_setup(&self.setup)?;
        Ok(fingerprint.finish())
    }
}

fn read_rules(game: &GameEntry, written: &Written, keys: &OpponentKeys) -> Result<Setup, InputError> {
    let mut setup = Setup::default();
    let seconds = match &keys.seconds {
        Some(seconds) => written.number("seconds", seconds, SECONDS)?,
        None => game.info.default_seconds.unwrap_or(*SECONDS.end()),
    };
    setup.limit = Some(Ticks::from_seconds(seconds));
    if let Some(name) = &keys.preset {
        setup.preset = Some(game.preset(name.get_ref()).map_err(|error| written.blame(name, error))?);
    }
    for (key, value) in &keys.settings {
        let pair = format!("{}={value}", key.get_ref());
        game.check_setting(&pair).map_err(|error| written.error(key, error.headline()))?;
        setup.settings.push(pair);
    }
    Ok(setup)
}

fn read_levels(
    game: &GameEntry,
    written: &Written,
    keys: &OpponentKeys,
    setup: &Setup,
) -> Result<Vec<Source>, InputError> {
    if keys.levels.is_empty() {
        return Ok(game.info.default_levels(setup.preset_name()).into_iter().map(Source::from).collect());
    }
    let read = |name: &Spanned<String>| {
        let bare = Path::new(name.get_ref());
        let path = if bare.extension().is_some() { written.folder.join(bare) } else { bare.into() };
        game.level(path).map_err(|error| written.blame(name, error))
    };
    keys.levels.iter().map(read).collect()
}

fn side_meant_for(game: &GameEntry, mind: &str) -> Option<usize> {
    game.info.sides.iter().position(|side| side.minds.contains(&mind))
}

fn has_two_like_sides(game: &GameEntry) -> bool {
    matches!(game.info.sides, [one, other] if BTreeSet::from_iter(one.minds) == BTreeSet::from_iter(other.minds))
}
