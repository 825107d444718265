//! How far up a game's ladder does a mind get?

use hivestate_arena::{Climb, Climbing, Series};
use hivestate_sim::{GameInfo, InputError, Ladder, Setup};

use super::Job;
use super::rivalry::{self, MOST_MATCHES, Rivalry};
use crate::protocol::{Report, Standing};
use crate::{Choices, Plan};

pub(crate) struct LadderJob {
    climbing: Climbing,
    rivalry: Rivalry,
    name: String,
    about: String,
}

/// The ladders that a mind of this side can climb.
pub(crate) fn ladders_of(info: &GameInfo, side: usize) -> impl Iterator<Item = &'static Ladder> {
    let name = info.sides[side].name;
    info.ladders.iter().filter(move |ladder| ladder.side.is_none_or(|own| own == name))
}

impl LadderJob {
    /// The mind of `side` in the plan climbs the ladder of the plan's preset, or else the first that it can.
    pub fn new(plan: Plan, side: usize) -> Result<Self, InputError> {
        let Plan { game, choices, minds, .. } = plan;
        let mind = &minds[side].saved;
        rivalry::refuse_bots([mind])?;
        let of_preset =
            ladders_of(&game.info, side).find(|ladder| ladder.preset == choices.preset.as_deref());
        let Some(ladder) = of_preset.or(ladders_of(&game.info, side).next()) else {
            return Err(InputError::new(format!("`{}` has no ladder for this side", game.info.name)));
        };
        let climb = Climb::new(&game, ladder, mind, &Series::new(Setup::default(), MOST_MATCHES))?;
        let series = climb.series();
        let common = Choices {
            preset: ladder.preset.map(String::from),
            minds: series.setup.brains.iter().map(|fixed| fixed.name().into()).collect(),
            settings: Vec::new(),
            ..choices.clone()
        };
        Ok(Self {
            about: format!(
                "For each rung: {}",
                rivalry::series_in_words(&game, series).replacen("Up", "up", 1)
            ),
            climbing: Climbing::new(climb),
            rivalry: Rivalry { choices: common, mind: choices.minds[side].clone() },
            name: mind.name().into(),
        })
    }

    fn rungs_played(&self) -> usize {
        self.climbing.climb().rungs().iter().filter(|rung| rung.is_played).count()
    }

    fn conclusion(&self) -> String {
        let name = &self.name;
        let climb = self.climbing.climb();
        let total = climb.rungs().len();
        match climb.rungs().split_at(climb.height()) {
            (_, []) => format!("{name} reaches the top: it beats every rung."),
            ([], [first, ..]) => format!("{name} is not shown to beat the first rung, {}.", first.name),
            (beaten, [next, ..]) => {
                format!("{name} climbs {} of {total} rungs. The next to beat is {}.", beaten.len(), next.name)
            }
        }
    }
}

impl Job for LadderJob {
    fn play_tick(&mut self) -> Result<(), InputError> {
        self.climbing.advance(1).map(drop)
    }

    fn is_done(&self) -> bool {
        self.climbing.under_way().is_none()
    }

    fn milestone(&self) -> (usize, u64) {
        (self.rungs_played(), self.climbing.under_way().map_or(0, |comparing| comparing.matches_played()))
    }

    fn report(&self) -> Report {
        let climb = self.climbing.climb();
        let (rungs_played, matches) = self.milestone();
        let mut rows = Vec::new();
        for (index, rung) in climb.rungs().iter().enumerate() {
            let comparison = match self.climbing.under_way() {
                Some(comparing) if index == rungs_played => comparing.result(),
                _ => rung.comparison.clone(),
            };
            let mut row = self.rivalry.row(rung.name, rung.name, &comparison, rung.is_played);
            if !rung.about.is_empty() {
                row.details.insert(0, rung.about.into());
            }
            // Only the first rung that stands in the way is worth studying.
            if index != climb.height() {
                row.replays.clear();
            }
            rows.push(row);
        }
        let is_at_the_top = climb.height() == rows.len();
        Report {
            about: self.about.clone(),
            progress: (rungs_played as f32 + matches as f32 / MOST_MATCHES as f32) / rows.len() as f32,
            rows,
            standing: if is_at_the_top { Standing::Good } else { Standing::Unclear },
            conclusion: self.conclusion(),
        }
    }
}
