//! Keeps a page's eye on one agent. A probe gives the number of an agent that has left to the next that comes.

use hivestate_sim::AgentId;

use super::{Page, Transport};

pub struct Watching {
    /// The name of an agent to watch as soon as it comes.
    awaited: Option<String>,
    /// The watched agent as of the last beat.
    seen: Option<Seen>,
}

struct Seen {
    agent: AgentId,
    joined_at: u32,
    name: String,
    /// After a jump, whoever has the number at that frame is the one to watch.
    jumps: u32,
}

impl Watching {
    pub fn awaiting(name: Option<String>) -> Self {
        Self { awaited: name, seen: None }
    }

    /// Call it on each beat, once the playhead has moved.
    pub fn keep_up(&mut self, transport: &Transport, page: &mut Page) {
        self.look_for_the_awaited(transport, page);
        let playhead = &transport.playhead;
        if let Some(seen) = &self.seen
            && (page.watched, transport.jumps) == (Some(seen.agent), seen.jumps)
            && playhead.joined_at(seen.agent) != Some(seen.joined_at)
        {
            page.remark(format!("{} has left the game, by frame {}.", seen.name, playhead.frame()));
            page.watched = None;
        }
        self.seen = page.watched.and_then(|agent| {
            let name = playhead.agent_name(agent)?.into();
            Some(Seen { agent, joined_at: playhead.joined_at(agent)?, name, jumps: transport.jumps })
        });
    }

    fn look_for_the_awaited(&mut self, transport: &Transport, page: &mut Page) {
        let Some(name) = &self.awaited else { return };
        if let Some(agent) = transport.playhead.agent_named(name) {
            page.watched = Some(agent);
            self.awaited = None;
        } else if transport.is_paused() {
            page.remark(format!("There is no `{name}` to watch at this frame."));
            self.awaited = None;
        }
    }
}
