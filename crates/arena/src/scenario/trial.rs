//! Plays a scenario with one mind, and judges it.

use std::collections::BTreeSet;

use hivestate_brain::{Brain, RuleId};
use hivestate_sim::{AgentId, AnyMatch, InputError, Source, Step, Take, Ticks};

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
            (trial.seed, trial.failures) = (seed, self.play(self.start(mind, seed)?, &mut trial.covered)?);
            if !trial.failures.is_empty() {
                break;
            }
        }
        Ok(trial)
    }

    fn play(&self, mut take: Take, covered: &mut BTreeSet<RuleId>) -> Result<Vec<String>, InputError> {
        let brains = take
            .playing()
            .brains()
            .iter()
            .map(|source| self.brain_of(source))
            .collect::<Result<Vec<_>, _>>()?;
        let mut judges: Vec<_> = self
            .expectations
            .iter()
            .map(|expectation| Judge { expectation, agents: Vec::new(), happened: None })
            .collect();
        let mut born = 0;
        while !take.is_finished() {
            take.tick();
            let (playing, steps) = (take.playing(), take.playing().steps());
            if std::mem::replace(&mut born, playing.agents()) != playing.agents() {
                judges
                    .iter_mut()
                    .for_each(|judge| judge.agents = self.agents_of(&judge.expectation.subject, playing));
            }
            for (_, step) in steps.iter().filter(|&&(agent, _)| self.is_under_test(agent, playing)) {
                if let Step::Fired(rule) | Step::Held(rule) = *step {
                    covered.insert(rule);
                }
            }
            for judge in judges
                .iter_mut()
                .filter(|it| it.happened.is_none() && it.expectation.window.contains(&playing.now()))
            {
                judge.happened = judge.sees_it(playing, &steps, &brains).then_some(playing.now());
            }
        }
        let forfeits = take
            .playing()
            .summary()
            .forfeits
            .into_iter()
            .map(|it| format!("{} forfeits: {}", it.brain.as_deref().unwrap_or("the bot"), it.reason));
        let complain =
            |judge: &Judge| Some(format!("{}: {}", judge.expectation.text, judge.complaint(&take, &brains)?));
        Ok(forfeits.chain(judges.iter().filter_map(complain)).collect())
    }

    fn brain_of(&self, mind: &Source) -> Result<Option<Brain>, InputError> {
        (!mind.is_bot()).then(|| self.game.compile(mind)).transpose()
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
                let mut placed = self.placements.iter().filter_map(|(placement, _)| named(&placement.name));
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
                    && agents.any(|(agent, (role, _))| {
                        let state = playing.state(agent);
                        brains[role.side]
                            .as_ref()
                            .map_or(state == *wanted, |brain| is_within(brain, &state, wanted))
                    })
            }
            Deed::Emits(kind) => {
                playing.events().iter().filter(|event| event["kind"] == **kind).any(|event| {
                    let agent = event["agent"].as_u64().map(|agent| AgentId(agent as u32));
                    agent.map_or(self.expectation.subject == Subject::Anybody, |agent| {
                        self.agents.contains(&agent)
                    })
                })
            }
            Deed::Reaches(place) => {
                agents.any(|(_, (role, it))| role.life.is_some() && distance(it.at, *place) <= REACH)
            }
        }
    }

    /// A name that means nothing fails even a `never`, so that a slip of the pen cannot pass.
    fn complaint(&self, take: &Take, brains: &[Option<Brain>]) -> Option<String> {
        let Some((agent, (role, _))) =
            self.agents.first().and_then(|&it| Some((it, take.playing().agent(it)?)))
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
        let states = take
            .entries_after(Ticks(0))
            .iter()
            .filter(|it| it.agent == Some(agent.0) && !it.is_event && !it.label.is_empty());
        let story: Vec<_> = states
            .take(LONGEST_STORY)
            .map(|it| format!("{} at {:.2} s", it.label, Ticks(it.tick).seconds()))
            .collect();
        Some(if story.is_empty() {
            verdict
        } else {
            format!("{verdict}; {} entered {}", take.playing().agent_name(agent), story.join(", "))
        })
    }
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
