//! Plays a scenario with one mind, and judges it.

use std::collections::BTreeSet;

use hivestate_brain::{Brain, RuleId, TreeNodeId};
use hivestate_sim::{AgentId, AnyMatch, Forfeit, InputError, Source, Step, Take};

use super::Scenario;
use super::expectation::Subject;
use super::judge::{Judge, Tick};
use crate::trees::RunningNodes;

/// How a mind did in a scenario.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Trial {
    /// What was expected and did not happen, a sentence each. With none, it passed.
    pub failures: Vec<String>,
    /// The forfeits on that seed, with what each bot last printed. The first failures tell of them, in the same order.
    pub forfeits: Vec<Forfeit>,
    /// The seed that those are from.
    pub seed: u64,
    /// The mind's rules that fired or held.
    pub covered: BTreeSet<RuleId>,
    /// The nodes of its trees that were ticked. [`first_copies`](crate::first_copies) says which share a line.
    pub ticked: BTreeSet<TreeNodeId>,
}

impl Trial {
    fn note_step(&mut self, step: &Step) {
        if let Step::Fired(rule) | Step::Held(rule) = *step {
            self.covered.insert(rule);
        }
        if let Step::Ticked { node, .. } = *step {
            self.ticked.insert(node);
        }
    }
}

impl Scenario {
    /// Plays its seeds, up to the first that fails. It is an error if the mind does not load.
    pub fn try_out(&self, mind: &Source) -> Result<Trial, InputError> {
        self.brain_of(mind)?;
        let mut trial = Trial::default();
        for seed in (0..self.seeds).map(u64::from) {
            trial.seed = seed;
            self.play(self.start(mind, seed)?, &mut trial)?;
            if !trial.failures.is_empty() {
                break;
            }
        }
        Ok(trial)
    }

    fn play(&self, mut take: Take, trial: &mut Trial) -> Result<(), InputError> {
        let minds = take.playing().brains();
        let brains = minds.iter().map(|mind| self.brain_of(mind)).collect::<Result<Vec<_>, _>>()?;
        let mut judges: Vec<_> = self.expectations.iter().map(Judge::new).collect();
        let mut running = RunningNodes::default();
        let mut born = 0;
        while !take.is_finished() {
            take.tick();
            let playing = take.playing();
            let steps = playing.steps();
            if born != playing.agents() {
                born = playing.agents();
                for judge in &mut judges {
                    judge.follow(self.agents_of(&judge.expectation.subject, playing), playing, &brains);
                }
            }
            for (_, step) in steps.iter().filter(|&&(agent, _)| self.is_under_test(agent, playing)) {
                trial.note_step(step);
            }
            running.follow(playing, &steps);
            let tick = Tick { playing, steps: &steps, running: &running, brains: &brains };
            for judge in &mut judges {
                judge.watch(&tick);
            }
        }
        trial.forfeits = take.playing().summary().forfeits;
        for forfeit in &trial.forfeits {
            let is_ours = forfeit.side == self.game.info.sides[self.side].name;
            let bot = if is_ours { "the bot" } else { "the opposing bot" };
            let who = forfeit.brain.as_deref().unwrap_or(bot);
            trial.failures.push(format!("{who} forfeits: {}", forfeit.reason));
        }
        for judge in &judges {
            if let Some(complaint) = judge.complaint(&take, &brains) {
                trial.failures.push(format!("{}: {complaint}", judge.expectation.text));
            }
        }
        Ok(())
    }

    fn brain_of(&self, mind: &Source) -> Result<Option<Brain>, InputError> {
        if mind.is_brain() { self.game.compile(mind).map(Some) } else { Ok(None) }
    }

    fn is_under_test(&self, agent: AgentId, playing: &dyn AnyMatch) -> bool {
        playing.agent(agent).is_some_and(|(role, _)| role.side == self.side)
    }

    fn agents_of(&self, subject: &Subject, playing: &dyn AnyMatch) -> Vec<AgentId> {
        let all = (0..playing.agents() as u32).map(AgentId);
        let named = |name: &str| all.clone().find(|&agent| playing.agent_name(agent) == name);
        let mut ours = all.clone().filter(|&agent| self.is_under_test(agent, playing));
        match subject {
            Subject::Anybody => ours.collect(),
            Subject::Named(name) => named(name).into_iter().collect(),
            Subject::Lead => {
                let mut placed = self.placements.iter().filter_map(|written| named(&written.placement.name));
                placed.find(|&agent| self.is_under_test(agent, playing)).or(ours.next()).into_iter().collect()
            }
        }
    }
}
