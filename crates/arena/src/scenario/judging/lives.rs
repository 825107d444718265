//! When each agent was in play, so that a failure can point at a think that the inspector can show.

use hivestate_sim::{AgentId, AnyMatch, Step, Ticks};

/// A tick, and the agent to watch at it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Moment {
    pub tick: Ticks,
    pub agent: Option<AgentId>,
}

/// The lives of all agents, by their numbers.
#[derive(Default)]
pub(super) struct Lives {
    agents: Vec<Vec<Life>>,
}

struct Life {
    number: u32,
    first: Ticks,
    last: Ticks,
    /// From this tick on, it has thought. Some minds report nothing, and are taken to think within a second.
    has_thought: Ticks,
}

impl Lives {
    /// Call it before the first tick, and after each, with the steps of that tick.
    pub fn follow(&mut self, playing: &dyn AnyMatch, steps: &[(AgentId, Step)]) {
        let now = playing.now();
        // A page that is sent to the last tick shows the result, and not the think.
        if playing.is_over() {
            return;
        }
        self.agents.resize_with(playing.agents(), Vec::new);
        for (agent, lives) in (0..).map(AgentId).zip(&mut self.agents) {
            let Some(number) = playing.agent(agent).and_then(|(role, _)| role.life) else { continue };
            match lives.last_mut() {
                Some(life) if life.number == number && life.last + Ticks(1) == now => life.last = now,
                _ => {
                    // Everybody thinks on the first tick of a match.
                    let wait = if now == Ticks(0) { Ticks(1) } else { Ticks::SECOND };
                    lives.push(Life { number, first: now, last: now, has_thought: now + wait });
                }
            }
        }
        for (agent, _) in steps {
            if let Some(life) = self.agents.get_mut(agent.index()).and_then(|lives| lives.last_mut())
                && life.first < now
            {
                life.has_thought = life.has_thought.min(now);
            }
        }
    }

    /// Whether an agent has been in play yet.
    pub fn has_played(&self, agent: AgentId) -> bool {
        self.agents.get(agent.index()).is_some_and(|lives| !lives.is_empty())
    }

    /// How many have.
    pub fn players(&self) -> usize {
        self.agents.iter().filter(|lives| !lives.is_empty()).count()
    }

    /// The moment nearest to `wanted` at which one of these agents has a think to show. Of two that are as near, the
    /// agent that is listed first is chosen.
    pub fn moment_near(&self, wanted: Ticks, agents: &[AgentId]) -> Option<Moment> {
        let moment_of =
            |&agent: &AgentId| Some(Moment { tick: self.tick_near(wanted, agent)?, agent: Some(agent) });
        agents.iter().filter_map(moment_of).min_by_key(|moment| moment.tick.0.abs_diff(wanted.0))
    }

    /// For an agent that is dead at the wanted tick, this is just before its death, and never in its next life.
    fn tick_near(&self, wanted: Ticks, agent: AgentId) -> Option<Ticks> {
        let mut lives = self.agents.get(agent.index())?.iter().filter(|life| life.has_thought <= life.last);
        let life = lives.clone().rfind(|life| life.first <= wanted).or(lives.next())?;
        Some(wanted.clamp(life.has_thought, life.last))
    }
}
