//! The frame that one page shows.

use std::sync::Arc;

use hivestate_sim::{AgentId, Frame, Insight, Inspection, Step, Ticks, Watched};

use super::{Edition, Subject, picture};
use crate::history::{Cursor, MOST_LABELLED, SharedHistory};
use crate::replay::{Inspector, steps_of};

/// A place in a record. Moving it forwards a little is quick, and any other move reads from the key frame before.
pub struct Playhead {
    history: SharedHistory,
    is_y_up: bool,
    cursor: Cursor,
    inspector: Option<Inspector>,
}

/// An agent's last think, explained.
pub struct Inspected {
    /// It has no tick if that think has been forgotten.
    pub inspection: Inspection,
    /// The brain that thought.
    pub edition: Option<Arc<Edition>>,
    /// What the explanation shows as absent only because it was not recorded.
    pub lack: Option<String>,
}

impl Playhead {
    /// One that is before the oldest frame.
    pub fn new(subject: &Subject) -> Self {
        let history = subject.history.clone();
        let is_y_up = history.read().header.is_y_up;
        Self { cursor: Cursor::before(&history, 0), history, is_y_up, inspector: None }
    }

    /// The number of its frame.
    pub fn frame(&self) -> u32 {
        self.cursor.cast.frame
    }

    /// The game's time at the end of its frame.
    pub fn seconds(&self) -> f64 {
        self.cursor.cast.seconds
    }

    /// The number of the next frame and the time at its end, if there is one yet.
    pub fn next_frame(&mut self) -> Option<(u32, f64)> {
        self.cursor.peek().map(|frame| (frame.number, frame.seconds))
    }

    /// Goes to the last frame up to this one, or else to the oldest.
    pub fn go_to(&mut self, frame: u32) {
        let history = self.history.read();
        let frame = frame.max(history.first_frame()).min(history.latest.frame);
        drop(history);
        if !self.cursor.leads_to(frame) {
            self.cursor = Cursor::before(&self.history, frame);
        }
        while self.cursor.next_until(frame).is_some() {}
    }

    /// Goes on by one frame, and gives the first agent for which `test` has an answer to one of its steps there.
    pub fn play_frame<T>(
        &mut self,
        mut test: impl FnMut(&Edition, AgentId, &Step) -> Option<T>,
    ) -> Option<(AgentId, T)> {
        let frame = self.cursor.next_until(u32::MAX)?;
        frame.thinks.iter().find_map(|think| {
            let edition = self.cursor.cast.edition(think.edition)?;
            let agent = AgentId(think.agent);
            let answer =
                steps_of(think, &edition.brain).iter().find_map(|step| test(edition, agent, step))?;
            Some((agent, answer))
        })
    }

    /// By side, the brain that runs at this frame. The sides that come later are not there yet.
    pub fn brains(&self) -> &[Arc<Edition>] {
        &self.cursor.cast.running
    }

    /// What the game calls an agent that is there at this frame.
    pub fn agent_name(&self, agent: AgentId) -> Option<&str> {
        Some(&self.cursor.cast.member(agent.0)?.name)
    }

    /// The frame at which the agent of this number came, which tells it from others that have had the number.
    pub fn joined_at(&self, agent: AgentId) -> Option<u32> {
        Some(self.cursor.cast.member(agent.0)?.joined_at)
    }

    /// The agents that have lanes at this frame, and the watched one, each with its name.
    pub fn names(&self, watched: Option<AgentId>) -> Vec<(u32, String)> {
        let agents =
            (0..MOST_LABELLED).chain(watched.map(|agent| agent.0).filter(|&agent| agent >= MOST_LABELLED));
        agents.filter_map(|agent| Some((agent, self.agent_name(AgentId(agent))?.into()))).collect()
    }

    /// The first agent of this name, in any case of letters.
    pub fn agent_named(&self, name: &str) -> Option<AgentId> {
        let (agent, _) =
            self.cursor.cast.members().find(|(_, member)| member.name.eq_ignore_ascii_case(name))?;
        Some(AgentId(agent))
    }

    /// The terrain at this frame, which is only for telling whether it has changed.
    pub fn terrain(&self) -> Option<Arc<[u8]>> {
        self.cursor.cast.terrain.clone()
    }

    /// As [`Show::scenery`](hivestate_sim::Show::scenery) gives it.
    pub fn scenery(&self) -> Vec<u8> {
        picture::backdrop(&self.cursor.cast, self.is_y_up).to_bytes()
    }

    /// As [`Show::frame`](hivestate_sim::Show::frame) gives it.
    pub fn picture(&self, watched: Option<AgentId>) -> Vec<u8> {
        let cast = &self.cursor.cast;
        let mut scene = picture::scene(cast, watched, self.is_y_up);
        scene.lines.extend(self.history.read().shortcomings());
        let mut frame = Frame::new(Ticks(cast.frame), scene.ready_to_draw());
        let state_of =
            |agent: u32| cast.member(agent).map(|member| member.state.to_string()).unwrap_or_default();
        if cast.members().count() <= MOST_LABELLED as usize {
            let last = cast.members().last().map_or(0, |(agent, _)| agent + 1);
            frame.states = (0..last).map(state_of).collect();
        }
        frame.watched = watched.map(|agent| Watched::new(agent, state_of(agent.0), Insight::default()));
        frame.to_bytes()
    }

    /// An agent's last think up to this frame.
    pub fn inspect(&mut self, agent: AgentId) -> Inspected {
        let Some(member) = self.cursor.cast.member(agent.0) else {
            return Inspected { inspection: Inspection::new(agent), edition: None, lack: None };
        };
        let inspector = Inspector::at(self.inspector.take(), &self.history, agent.0, member);
        let inspected = Inspected {
            inspection: inspector.inspection.clone(),
            edition: inspector.edition.clone(),
            lack: inspector.lack.clone(),
        };
        self.inspector = Some(inspector);
        inspected
    }
}
