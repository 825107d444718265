//! Plays a scenario with one mind, and judges it.

use std::collections::BTreeSet;

use hivestate_brain::{Brain, RuleId};
use hivestate_sim::{AgentId, AnyMatch, Forfeit, InputError, MatchEvent, Source, Step, Take, Ticks};

use super::Scenario;
use super::expectation::{Deed, Expectation, Subject};
use crate::distance;

/// An agent this near a place has reached it.
const REACH: f32 = 1.5;
const LONGEST_STORY: usize = 8;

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
}

struct Judge<'a> {
    expectation: &'a Expectation,
    /// The agents that it is about, of those born so far.
    agents: Vec<AgentId>,
    happened: Option<Ticks>,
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
        let mut judges: Vec<_> = self
            .expectations
            .iter()
            .map(|expectation| Judge { expectation, agents: Vec::new(), happened: None })
            .collect();
        let mut born = 0;
        while !take.is_finished() {
            take.tick();
            let playing = take.playing();
            let steps = playing.steps();
            if born != playing.agents() {
                born = playing.agents();
                for judge in &mut judges {
                    judge.agents = self.agents_of(&judge.expectation.subject, playing);
                }
            }
            for (_, step) in steps.iter().filter(|&&(agent, _)| self.is_under_test(agent, playing)) {
                if let Step::Fired(rule) | Step::Held(rule) = *step {
                    trial.covered.insert(rule);
                }
            }
            for judge in &mut judges {
                let is_looking =
                    judge.happened.is_none() && judge.expectation.window.contains(&playing.now());
                if is_looking && judge.sees_it(playing, &steps, &brains) {
                    judge.happened = Some(playing.now());
                }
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

impl Judge<'_> {
    fn sees_it(&self, playing: &dyn AnyMatch, steps: &[(AgentId, Step)], brains: &[Option<Brain>]) -> bool {
        let mut agents = self.agents.iter().filter_map(|&agent| Some((agent, playing.agent(agent)?)));
        match &self.expectation.deed {
            Deed::Enters(wanted) => steps.iter().any(|(agent, step)| {
                matches!(step, Step::Entered(state) if **state == **wanted) && self.agents.contains(agent)
            }),
            Deed::EndsIn(wanted) => {
                playing.is_over()
                    && agents.any(|(agent, (role, _))| match &brains[role.side] {
                        Some(brain) => is_within(brain, &playing.state(agent), wanted),
                        None => playing.state(agent) == *wanted,
                    })
            }
            Deed::Emits(kind) => {
                playing.shown().events().iter().any(|event| event.kind() == kind && self.is_about(event))
            }
            Deed::Reaches(place) => agents.any(|(_, (role, whereabouts))| {
                role.life.is_some() && distance(whereabouts.at, *place) <= REACH
            }),
        }
    }

    fn is_about(&self, event: &MatchEvent) -> bool {
        match event.agent() {
            Some(agent) => self.agents.contains(&agent),
            None => self.expectation.subject == Subject::Anybody,
        }
    }

    /// A name that means nothing fails even a `never`, so that a slip of the pen cannot pass.
    fn complaint(&self, take: &Take, brains: &[Option<Brain>]) -> Option<String> {
        let Some((agent, (role, _))) =
            self.agents.first().and_then(|&agent| Some((agent, take.playing().agent(agent)?)))
        else {
            return Some("there is no such agent".into());
        };
        if let Deed::Enters(state) | Deed::EndsIn(state) = &self.expectation.deed
            && brains[role.side].as_ref().is_some_and(|brain| brain.state_named(state).is_none())
        {
            return Some(format!("the brain has no state `{state}`"));
        }
        let verdict = match (self.expectation.is_wanted, self.happened) {
            (true, None) => "it did not".into(),
            (false, Some(tick)) => format!("it did, at {:.2} s", tick.seconds()),
            _ => return None,
        };
        let story = story_of(agent, take);
        if story.is_empty() {
            return Some(verdict);
        }
        Some(format!("{verdict}; {} entered {}", take.playing().agent_name(agent), story.join(", ")))
    }
}

/// The first few states that an agent entered, each with its time.
fn story_of(agent: AgentId, take: &Take) -> Vec<String> {
    let timeline = take.entries_after(Ticks(0)).iter();
    let states =
        timeline.filter(|entry| entry.agent == Some(agent.0) && !entry.is_event && !entry.label.is_empty());
    let first_states = states.take(LONGEST_STORY);
    first_states.map(|entry| format!("{} at {:.2} s", entry.label, Ticks(entry.tick).seconds())).collect()
}

/// Whether one of these innermost states is the wanted one, or lies inside it.
fn is_within(brain: &Brain, innermost: &str, wanted: &str) -> bool {
    let outwards = |state| {
        std::iter::successors(state, |&inner| Some(brain.parent(inner)).filter(|outer| outer.index() > 0))
    };
    innermost
        .split(" · ")
        .flat_map(|name| outwards(brain.state_named(name)))
        .any(|state| brain.state_name(state) == wanted)
}
