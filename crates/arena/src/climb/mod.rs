//! How far up a game's ladder does a mind get?

mod stepwise;

use hivestate_sim::{GameEntry, InputError, Ladder, MindKind, ShouldStop, Source};
use serde::Serialize;

use crate::comparison::Judge;
use crate::{Comparison, Series, Verdict};
pub use stepwise::Climbing;

/// Enough matches for a verdict on a clear difference.
const FEW_MATCHES: u64 = 24;

/// A mind on its way up a [`Ladder`]. It is [compared](crate::compare) with each rung, from the lowest up.
///
/// It goes on above a rung that it does not beat, since a mind may do better against a stronger one. Those rungs do not
/// count, so each gets only a quarter of the matches. It stops short of the top only if the mind forfeits every match
/// of a rung, as a broken bot does.
pub struct Climb {
    series: Series,
    rungs: Vec<Rung>,
    /// Those of the rungs that are still to be played, the highest first.
    judges: Vec<Judge>,
}

/// How a mind has done against one rung.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Rung {
    /// The name of the built-in mind.
    pub name: &'static str,
    /// A sentence on what it does. For a brain, it is the first line of its file.
    pub about: &'static str,
    /// Whether it is a brain, which can be read, or a mind in Rust.
    pub kind: MindKind,
    /// Whether the climbing mind is this very mind, or an unchanged copy of it.
    pub is_same_mind: bool,
    /// Until it is played, the comparison has no matches in it.
    pub is_played: bool,
    /// The climbing mind's share of the points, from 0 to 1, where a draw is half a win. Repeats are left out.
    pub share: Option<f64>,
    /// The 95% interval of that. It allows for stopping early.
    pub share_interval: [f64; 2],
    /// The climbing mind is the first of the two.
    #[serde(flatten)]
    pub comparison: Comparison,
}

impl Rung {
    /// Whether the climbing mind is surely the better of the two.
    pub fn is_beaten(&self) -> bool {
        self.comparison.verdict == Verdict::Better
    }

    /// Whether it was played, and the climbing mind forfeited every time.
    pub fn is_all_forfeited(&self) -> bool {
        let Comparison { wins, losses, draws, forfeits, .. } = self.comparison;
        self.is_played && forfeits[0] == wins + losses + draws
    }
}

impl Climb {
    /// Checks the ladder, the series and the mind, and plays nothing yet.
    ///
    /// The series is that of each rung. Its side is the ladder's. If it has no preset, no levels or no minds for the
    /// other sides, it takes the ladder's preset, that preset's levels in turn, and the ladder's opponent.
    pub fn new(
        game: &GameEntry,
        ladder: &Ladder,
        mind: &Source,
        series: &Series,
    ) -> Result<Self, InputError> {
        if ladder.rungs.is_empty() {
            return Err(InputError::new(format!("a ladder of `{}` has no rungs", game.info.name)));
        }
        let series = filled_in(game, ladder, series.clone())?;
        let mut rungs = Vec::new();
        let mut judges = Vec::new();
        for &name in ladder.rungs {
            let rival = built_in_mind(game, name)?;
            let is_same_mind = is_same_mind(mind, &rival);
            let kind = rival.kind();
            let mut judge = Judge::new(game, &[mind.clone(), rival], &series)?;
            if is_same_mind {
                // No number of matches would tell the two apart.
                judge.limit_matches(FEW_MATCHES);
            }
            rungs.push(Rung {
                name,
                about: game.minds().find(|known| known.name == name).map_or("", |known| known.about),
                kind,
                is_same_mind,
                is_played: false,
                share: None,
                share_interval: [0.0, 1.0],
                comparison: judge.result(),
            });
            judges.push(judge);
        }
        judges.reverse();
        Ok(Self { series, rungs, judges })
    }

    /// Plays the lowest rung that is left, until the answer is clear. It gives `None` once the climb is over.
    ///
    /// `played` is called after each match. An error ends the climb, and there is one once `should_stop` says so.
    pub fn play_next(
        &mut self,
        played: &mut (dyn FnMut() + Send),
        should_stop: ShouldStop,
    ) -> Result<Option<&Rung>, InputError> {
        let Some(mut judge) = self.begin_rung() else { return Ok(None) };
        if let Err(error) = judge.play_out(played, should_stop) {
            self.judges.clear();
            return Err(error);
        }
        Ok(Some(self.finish_rung(&judge)))
    }

    /// The judge of the lowest rung that is left.
    fn begin_rung(&mut self) -> Option<Judge> {
        let mut judge = self.judges.pop()?;
        if self.height() < self.rung_under_way() {
            judge.limit_matches(FEW_MATCHES.max(self.series.matches / 4));
        }
        Some(judge)
    }

    fn finish_rung(&mut self, judge: &Judge) -> &Rung {
        let index = self.rung_under_way();
        let rung = &mut self.rungs[index];
        rung.is_played = true;
        rung.share = judge.share();
        rung.share_interval = judge.share_interval();
        rung.comparison = judge.result();
        if rung.is_all_forfeited() {
            self.judges.clear();
        }
        rung
    }

    fn rung_under_way(&self) -> usize {
        self.rungs.len() - 1 - self.judges.len()
    }

    /// Every rung, the lowest first, whether or not it has been played.
    pub fn rungs(&self) -> &[Rung] {
        &self.rungs
    }

    /// How many rungs in a row the mind has beaten, from the lowest up.
    ///
    /// It is too high at most one time in twenty, however many rungs there are. For that, the verdict on the lowest
    /// rung that the mind is not truly better than would have to be wrong.
    pub fn height(&self) -> usize {
        self.rungs.iter().take_while(|rung| rung.is_beaten()).count()
    }

    /// The series of each rung, with the ladder's choices and the game's time limit filled in.
    pub fn series(&self) -> &Series {
        &self.series
    }
}

fn filled_in(game: &GameEntry, ladder: &Ladder, mut series: Series) -> Result<Series, InputError> {
    series.side = side_of(game, ladder)?;
    if series.setup.preset.is_none() {
        series.setup.preset = ladder.preset.map(|name| game.preset(name)).transpose()?;
    }
    if series.setup.brains.is_empty()
        && let Some(opponent) = ladder.opponent
    {
        series.setup.brains = vec![built_in_mind(game, opponent)?; game.info.sides.len()];
    }
    series.fill_in_levels(game);
    series.prepared_for(game)
}

fn side_of(game: &GameEntry, ladder: &Ladder) -> Result<Option<usize>, InputError> {
    let info = &game.info;
    let Some(name) = ladder.side else {
        if info.sides.len() != 2 {
            let message = format!("`{}` does not have two sides, so its ladders must be by score", info.name);
            return Err(InputError::new(message));
        }
        return Ok(None);
    };
    match info.sides.iter().position(|side| side.name == name) {
        Some(side) => Ok(Some(side)),
        None => Err(unknown_in_ladder(game, "side", name, info.sides.iter().map(|side| side.name))),
    }
}

fn built_in_mind(game: &GameEntry, name: &str) -> Result<Source, InputError> {
    let known = game.minds().map(|mind| mind.name);
    game.named_mind(name).ok_or_else(|| unknown_in_ladder(game, "mind", name, known))
}

fn unknown_in_ladder(
    game: &GameEntry,
    what: &str,
    name: &str,
    known: impl Iterator<Item = &'static str>,
) -> InputError {
    InputError::unknown(what, name, known).note(format!("a ladder of `{}` names it", game.info.name))
}

fn is_same_mind(mind: &Source, rung: &Source) -> bool {
    if mind.is_brain() && rung.is_brain() { mind.text() == rung.text() } else { mind == rung }
}
