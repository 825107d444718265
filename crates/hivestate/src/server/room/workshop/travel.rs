//! Going to a tick, watching an agent there, and stopping at a state.

use std::time::Instant;

use hivestate_sim::{AgentId, Step, Ticks};

use crate::server::room::Room;

impl Room {
    pub(in crate::server::room) fn jump_to(&mut self, tick: Ticks) {
        self.members.iter_mut().for_each(|member| member.forget_the_present());
        (self.paused, self.owed) = (true, 0.0);
        self.workshop.jumps += 1;
        self.head_for(tick);
    }

    fn head_for(&mut self, tick: Ticks) {
        self.take.iter_mut().for_each(|take| take.approach(tick));
        self.workshop.goal = Some(tick);
    }

    pub(in crate::server::room) fn watch(&mut self, member: usize, agent: Option<AgentId>) {
        self.members[member].watched = agent;
        let (Some(take), inspected) = (&mut self.take, agent.filter(|_| self.workshop.is_open)) else {
            return;
        };
        take.inspect(inspected);
        // With no next think to wait for, the last few are played again.
        if inspected.is_some() && (self.paused || take.is_finished()) {
            let tick = self.workshop.goal.unwrap_or(take.playing().now());
            self.head_for(tick);
        }
    }

    /// Plays on towards the goal, if there is one, and says whether it is there.
    pub(in crate::server::room) fn travel_until(&mut self, deadline: Instant) -> bool {
        if let (Some(goal), Some(take)) = (self.workshop.goal, &mut self.take) {
            while take.playing().now() < goal && !take.is_finished() {
                take.tick_towards(goal);
                if Instant::now() >= deadline {
                    return false;
                }
            }
            (self.workshop.goal, self.has_news) = (None, true);
            self.announce_end();
        }
        self.watch_the_awaited();
        self.workshop.goal.is_none()
    }

    fn watch_the_awaited(&mut self) {
        let (Some(name), Some(playing)) =
            (&self.workshop.awaited, self.take.as_ref().map(|take| take.playing()))
        else {
            return;
        };
        match (0..playing.agents() as u32)
            .map(AgentId)
            .find(|&agent| playing.agent_name(agent).eq_ignore_ascii_case(name))
        {
            Some(agent) => self.watch(0, Some(agent)),
            None if self.paused || playing.now() > Ticks::from_seconds(60.0) => {
                self.remark(&format!("There is no `{name}` to watch at this tick."));
            }
            None => return,
        }
        self.workshop.awaited = None;
    }

    /// Pauses if the last tick entered a state that has a break, and watches the agent that did.
    pub(in crate::server::room) fn stops_at_a_break(&mut self) -> bool {
        let workshop = &self.workshop;
        let has_breaks = workshop.is_open && !workshop.breaks.is_empty();
        let Some(playing) =
            self.take.as_ref().map(|take| take.playing()).filter(|it| has_breaks && !it.is_over())
        else {
            return false;
        };
        let only = self
            .members
            .first()
            .and_then(|member| member.watched)
            .filter(|_| workshop.breaks_for_watched_only);
        let hit = playing
            .steps()
            .into_iter()
            .filter(|&(agent, _)| only.is_none_or(|only| only == agent))
            .find_map(|(agent, step)| {
                let (Step::Entered(state), (role, _)) = (step, playing.agent(agent)?) else { return None };
                workshop
                    .breaks
                    .iter()
                    .any(|(side, name)| *side == role.side && **name == *state)
                    .then_some((agent, state))
            });
        let Some((agent, state)) = hit else { return false };
        self.remark(&format!("Paused: {} entered {state}.", playing.agent_name(agent)));
        self.paused = true;
        self.watch(0, Some(agent));
        true
    }
}
