//! Who is in a game after some frame, in which state, and what the game looks like.

use std::collections::BTreeMap;
use std::sync::Arc;

use hivestate_brain::Brain;

use crate::format::{Frame, Note, Think};

/// One text of a brain.
pub struct Edition {
    /// No other edition of the record has it.
    pub number: u32,
    /// What the game calls the brain through all its editions.
    pub name: String,
    /// The place of that name among those of the record, in the order in which they came.
    pub side: usize,
    /// The frame in which it came into use.
    pub first_frame: u32,
    /// The text, compiled.
    pub brain: Brain,
}

#[derive(Clone, Default)]
pub struct Cast {
    pub frame: u32,
    pub seconds: f64,
    /// By their numbers.
    pub agents: Vec<Option<Member>>,
    /// By side, the edition that an agent has last taken up.
    pub running: Vec<Arc<Edition>>,
    /// The two are MessagePack, which only a frame that is shown needs to read.
    pub terrain: Option<Arc<[u8]>>,
    pub scene: Option<Arc<[u8]>>,
    editions: BTreeMap<u32, Arc<Edition>>,
}

#[derive(Clone)]
pub struct Member {
    pub name: Arc<str>,
    /// It tells the agent from others that have had its number.
    pub joined_at: u32,
    /// The frame of its last think. What follows is as of that think.
    pub thought_at: Option<u32>,
    pub edition: Option<Arc<Edition>>,
    pub state: Arc<str>,
    pub here: [f32; 2],
}

impl Cast {
    /// Moves on by a frame. `edition_of` finds those that the frame brings in.
    pub fn apply(&mut self, frame: &Frame, edition_of: impl Fn(u32) -> Option<Arc<Edition>>) {
        self.frame = frame.number;
        self.seconds = frame.seconds;
        for note in &frame.notes {
            match note {
                Note::Edition { number, .. } => self.add_edition(edition_of(*number)),
                Note::Retired { edition } => _ = self.editions.remove(edition),
                Note::Joined { agent, name } => {
                    *self.place_of(*agent) = Some(Member::new(name, frame.number));
                }
                Note::Left { agent } => *self.place_of(*agent) = None,
                Note::Terrain(terrain) => self.terrain = Some(terrain[..].into()),
            }
        }
        if let Some(scene) = &frame.scene {
            self.scene = Some(scene[..].into());
        }
        for think in &frame.thinks {
            self.note_think(think);
        }
    }

    pub fn member(&self, agent: u32) -> Option<&Member> {
        self.agents.get(agent as usize)?.as_ref()
    }

    /// Each agent with its number.
    pub fn members(&self) -> impl Iterator<Item = (u32, &Member)> {
        (0..).zip(&self.agents).filter_map(|(agent, member)| Some((agent, member.as_ref()?)))
    }

    pub fn edition(&self, number: u32) -> Option<&Arc<Edition>> {
        self.editions.get(&number)
    }

    /// About how many bytes a clone of it takes.
    pub fn size(&self) -> usize {
        self.agents.len() * size_of::<Option<Member>>() + self.scene.as_ref().map_or(0, |scene| scene.len())
    }

    fn add_edition(&mut self, edition: Option<Arc<Edition>>) {
        let Some(edition) = edition else { return };
        if edition.side == self.running.len() {
            self.running.push(edition.clone());
        }
        self.editions.insert(edition.number, edition);
    }

    fn place_of(&mut self, agent: u32) -> &mut Option<Member> {
        let agent = agent as usize;
        if self.agents.len() <= agent {
            self.agents.resize(agent + 1, None);
        }
        &mut self.agents[agent]
    }

    fn note_think(&mut self, think: &Think) {
        let Some(Some(member)) = self.agents.get_mut(think.agent as usize) else { return };
        member.thought_at = Some(self.frame);
        member.here = think.here;
        if let Some(state) = &think.state {
            member.state = state.as_str().into();
        }
        if member.edition.as_ref().is_none_or(|last| last.number != think.edition)
            && let Some(edition) = self.editions.get(&think.edition)
        {
            member.edition = Some(edition.clone());
            if let Some(running) = self.running.get_mut(edition.side) {
                *running = edition.clone();
            }
        }
    }
}

impl Member {
    fn new(name: &str, joined_at: u32) -> Self {
        Self {
            name: name.into(),
            joined_at,
            thought_at: None,
            edition: None,
            state: "".into(),
            here: [0.0; 2],
        }
    }
}
