//! Is one mind better than another?

use hivestate_arena::{Comparing, Series, Verdict};
use hivestate_sim::{InputError, Source};

use super::Job;
use super::ladders_of;
use super::rivalry::{self, MOST_MATCHES, Rivalry};
use crate::Plan;
use crate::protocol::Report;

pub(crate) struct CompareJob {
    comparing: Comparing,
    rivalry: Rivalry,
    /// What the page calls the rival.
    rival: String,
    /// The names of the mind and of its rival.
    names: [String; 2],
    about: String,
}

impl CompareJob {
    /// The mind of `side` in the plan, against `rival`, which the page calls `rival_key`.
    pub fn new(plan: Plan, side: usize, rival_key: String, rival: Source) -> Result<Self, InputError> {
        let info = &plan.game.info;
        let minds = [plan.minds[side].saved.clone(), rival];
        let mut series = Series::new(plan.setup, MOST_MATCHES);
        series.setup.seed = 0;
        // A game that ranks a side by score has sides that differ, so the two minds cannot change places.
        let is_by_score = info.sides.len() != 2 || ladders_of(info, side).any(|ladder| ladder.side.is_some());
        if is_by_score {
            series.side = Some(side);
            series.setup.brains = plan.minds.iter().map(|mind| mind.saved.clone()).collect();
        }
        rivalry::refuse_bots(minds.iter().chain(&series.setup.brains))?;
        // One of the usual levels stands for them all, and any other was chosen for its own sake.
        let usual = info.default_levels(series.setup.preset_name());
        series.levels = match series.setup.level.take() {
            Some(level) if usual.iter().all(|known| known.name != level.name()) => vec![level],
            _ => usual.into_iter().map(Source::from).collect(),
        };
        Ok(Self {
            comparing: Comparing::new(&plan.game, &minds, &series)?,
            about: rivalry::series_in_words(&plan.game, &series),
            rivalry: Rivalry { mind: plan.choices.minds[side].clone(), choices: plan.choices },
            rival: rival_key,
            names: minds.map(|mind| mind.name().into()),
        })
    }
}

impl Job for CompareJob {
    fn play_tick(&mut self) -> Result<(), InputError> {
        self.comparing.advance(1).map(drop)
    }

    fn is_done(&self) -> bool {
        self.comparing.is_done()
    }

    fn milestone(&self) -> (usize, u64) {
        (0, self.comparing.matches_played())
    }

    fn report(&self) -> Report {
        let comparison = self.comparing.result();
        let [mind, rival] = &self.names;
        let conclusion = match comparison.verdict {
            Verdict::Better => format!("{mind} is better than {rival}."),
            Verdict::Worse => format!("{mind} is worse than {rival}."),
            _ => format!("Too close to call between {mind} and {rival}."),
        };
        Report {
            about: self.about.clone(),
            progress: self.comparing.matches_played() as f32 / MOST_MATCHES as f32,
            rows: vec![self.rivalry.row(&self.rival, rival, &comparison, self.is_done())],
            standing: rivalry::standing(&comparison),
            conclusion,
        }
    }
}
