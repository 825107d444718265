//! The rules and levels that minds are measured on, and how one match of them came out.

use std::collections::BTreeMap;
use std::hash::{DefaultHasher, Hash, Hasher};

use hivestate_brain::limits::THINK_BUDGET;
use hivestate_sim::{AgentId, AnyMatch, GameEntry, Ranking, Setup, Source, Ticks};
use rayon::prelude::*;

use crate::Outcome;

/// The kinds of event that say what a mind is doing, and not what has happened.
const OF_MINDS: [&str; 2] = ["state", "leaf"];

/// A game with its settings and levels.
#[derive(Clone)]
pub struct Contest {
    pub game: GameEntry,
    /// The settings and the time limit.
    pub setup: Setup,
    /// They are played in turn. A game that takes no level has none.
    pub levels: Vec<Source>,
    /// The side that is judged by its score. With none, two minds meet, and take both sides in turn.
    pub scored_side: Option<usize>,
}

/// Where one match is played, and which side the judged mind takes.
#[derive(Clone, Copy, Debug)]
pub struct Fixture {
    pub seed: u64,
    /// It counts round the contest's levels.
    pub level: usize,
    pub side: usize,
}

/// How a match came out for the judged mind.
#[derive(Clone, Debug, PartialEq)]
pub struct Played {
    /// A win is 1 and a draw a half.
    pub points: f64,
    pub own: SideTotals,
    pub other: SideTotals,
    pub seconds: f64,
    /// A hash of where everybody went. Unlike the match's own, it leaves out what does not matter, such as moods.
    pub course: u64,
}

/// What one side did in a match.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct SideTotals {
    pub score: f64,
    pub has_forfeited: bool,
    events: BTreeMap<String, u32>,
}

impl SideTotals {
    /// How many events of a kind were about its agents.
    pub fn count(&self, kind: &str) -> f64 {
        self.events.get(kind).copied().unwrap_or_default().into()
    }
}

impl Contest {
    /// The matches behind a figure. Minds that meet play each seed from both sides, so an odd number is rounded up.
    pub fn fixtures(&self, first_seed: u64, matches: u64) -> Vec<Fixture> {
        let sides = self.scored_side.map_or(vec![0, 1], |side| vec![side]);
        let mut fixtures = Vec::new();
        for round in 0..matches.div_ceil(sides.len() as u64) {
            for &side in &sides {
                fixtures.push(Fixture { seed: first_seed + round, level: round as usize, side });
            }
        }
        fixtures
    }

    /// The results are in the order of the fixtures, however many threads play them.
    pub fn play_all(&self, mind: &Source, opponent: &Source, fixtures: &[Fixture]) -> Outcome<Vec<Played>> {
        fixtures.par_iter().with_max_len(1).map(|&fixture| self.play(mind, opponent, fixture)).collect()
    }

    /// The opponent plays the other side, if the game has one.
    pub fn start(&self, mind: &Source, opponent: &Source, fixture: Fixture) -> Outcome<Box<dyn AnyMatch>> {
        let mut setup = self.setup.clone();
        setup.seed = fixture.seed;
        setup.level = self.levels.get(fixture.level % self.levels.len().max(1)).cloned();
        setup.brains = vec![opponent.clone(); self.game.info.sides.len()];
        setup.brains[fixture.side] = mind.clone();
        let mut playing = self.game.start(&setup)?;
        playing.limit_work(Some(THINK_BUDGET));
        Ok(playing)
    }

    pub fn play(&self, mind: &Source, opponent: &Source, fixture: Fixture) -> Outcome<Played> {
        let mut playing = self.start(mind, opponent, fixture)?;
        let mut own = SideTotals::default();
        let mut other = SideTotals::default();
        let mut course = DefaultHasher::new();
        while !playing.is_over() {
            playing.tick();
            if playing.now().0.is_multiple_of(Ticks::SECOND.0) {
                for (_, whereabouts) in (0..).map_while(|agent| playing.agent(AgentId(agent))) {
                    whereabouts.at.map(f32::to_bits).hash(&mut course);
                }
            }
            for event in playing.shown().events().iter().filter(|event| !OF_MINDS.contains(&event.kind())) {
                let Some((role, _)) = event.agent().and_then(|agent| playing.agent(agent)) else { continue };
                let totals = if role.side == fixture.side { &mut own } else { &mut other };
                *totals.events.entry(event.kind().into()).or_default() += 1;
            }
        }
        let ranking = Ranking::of(&self.game.info, &*playing);
        for (side, result) in ranking.sides.iter().enumerate() {
            let totals = if side == fixture.side { &mut own } else { &mut other };
            totals.score = result.score;
            totals.has_forfeited = result.forfeited;
        }
        (&own.events, &other.events).hash(&mut course);
        let points = match ranking.winning_side() {
            None => 0.5,
            Some(winner) if winner == fixture.side => 1.0,
            Some(_) => 0.0,
        };
        Ok(Played { points, own, other, seconds: playing.now().seconds().into(), course: course.finish() })
    }
}
