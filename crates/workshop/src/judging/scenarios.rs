//! Does a mind pass the scenarios of a file? That is also how a challenge is checked.

use hivestate_arena::{Scenario, Trial, Trying};
use hivestate_sim::{InputError, Source};

use super::{Job, rivalry};
use crate::course::{choices_of, own_mind};
use crate::protocol::{Replay, Report, Row, ScenarioChoice, Spot, Standing};

pub(crate) struct ScenariosJob {
    /// The first scenario of the file.
    choice: ScenarioChoice,
    /// What the page calls the mind, unless each scenario has its own.
    key: Option<String>,
    /// Each with the mind that it tests.
    scenarios: Vec<(Scenario, Source)>,
    /// Those of the first few scenarios.
    trials: Vec<Trial>,
    under_way: Option<Trying>,
}

impl ScenariosJob {
    /// `mind` is what the page calls a mind, and that mind.
    pub fn new(
        choice: ScenarioChoice,
        all: &[Scenario],
        mind: Option<(String, Source)>,
    ) -> Result<Self, InputError> {
        let (key, given) = mind.unzip();
        rivalry::refuse_bots(&given)?;
        let mut scenarios = Vec::new();
        for scenario in all {
            let mind = given.clone().map_or_else(|| own_mind(scenario), Ok)?;
            scenarios.push((scenario.clone(), mind));
        }
        Ok(Self { choice, key, scenarios, trials: Vec::new(), under_way: None })
    }

    fn row(&self, number: usize, scenario: &Scenario) -> Row {
        let mut row = Row {
            name: scenario.name.clone(),
            standing: Standing::Pending,
            details: Vec::new(),
            replays: Vec::new(),
        };
        let Some(trial) = self.trials.get(number) else { return row };
        if trial.failures.is_empty() {
            row.standing = Standing::Good;
            return row;
        }
        row.standing = Standing::Bad;
        row.details.clone_from(&trial.failures);
        let choice = ScenarioChoice { number, ..self.choice.clone() };
        row.replays.push(Replay {
            label: format!("at {:.1} s", trial.tick.seconds()),
            choices: choices_of(scenario, choice, self.key.as_deref(), trial.seed),
            side: scenario.side(),
            at: Some(Spot { tick: trial.tick.0, agent: trial.agent.map(|agent| agent.0) }),
        });
        row
    }
}

impl Job for ScenariosJob {
    fn play_tick(&mut self) -> Result<(), InputError> {
        let Some((scenario, mind)) = self.scenarios.get(self.trials.len()) else { return Ok(()) };
        let trying = match &mut self.under_way {
            Some(trying) => trying,
            None => self.under_way.insert(Trying::new(scenario, mind)?),
        };
        trying.advance(1)?;
        if trying.is_done() {
            self.trials.push(trying.result());
            self.under_way = None;
        }
        Ok(())
    }

    fn is_done(&self) -> bool {
        self.trials.len() == self.scenarios.len()
    }

    fn milestone(&self) -> (usize, u64) {
        (self.trials.len(), self.under_way.as_ref().map_or(0, Trying::seeds_played).into())
    }

    fn report(&self) -> Report {
        let seeds_of = |scenarios: &[(Scenario, Source)]| -> u32 {
            scenarios.iter().map(|(scenario, _)| scenario.seeds()).sum()
        };
        let (tried, seeds_played) = self.milestone();
        let all_seeds = seeds_of(&self.scenarios);
        let total = self.scenarios.len();
        let passed = self.trials.iter().filter(|trial| trial.failures.is_empty()).count();
        let conclusion = match (passed == total, total) {
            (true, _) => "Passed.".into(),
            (false, 1) => "Not yet.".into(),
            (false, _) => format!("Not yet: {passed} of {total} tests pass."),
        };
        let has_several_seeds = all_seeds as usize > total;
        let about =
            if has_several_seeds { "A test is played several times, with different luck." } else { "" };
        let numbered = self.scenarios.iter().enumerate();
        Report {
            about: about.into(),
            progress: (seeds_of(&self.scenarios[..tried]) as f32 + seeds_played as f32) / all_seeds as f32,
            rows: numbered.map(|(number, (scenario, _))| self.row(number, scenario)).collect(),
            standing: if passed == total { Standing::Good } else { Standing::Bad },
            conclusion,
        }
    }
}
