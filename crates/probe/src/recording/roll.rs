//! Which agents and which brains a game has, and what has changed about that since the last frame.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};
use std::sync::Arc;

use hivestate_brain::Brain;
use hivestate_sim::StateLabel;

use super::batch::Change;
use crate::format::MOST_BRAINS;

/// One text of a brain.
pub struct Edition {
    pub number: u32,
    pub name: String,
    pub brain: Brain,
    /// Each agent follows its thinks with a clone of this.
    pub label: StateLabel,
}

#[derive(Default)]
pub struct Roll {
    changes: Vec<Change>,
    /// How many numbers have ever been given to agents.
    agents: u32,
    /// Numbers are used again, lowest first, since the page keeps lists by them and has lanes for only the first.
    free_numbers: BinaryHeap<Reverse<u32>>,
    /// The agents that have left in this frame. They may have thought in it, so the record loses them in the next.
    leaving: Vec<u32>,
    /// Those in use for each name of a brain, and its newest, which is last.
    editions: BTreeMap<String, Vec<Arc<Edition>>>,
    editions_so_far: u32,
}

impl Roll {
    pub fn number_for_agent(&mut self) -> u32 {
        if let Some(Reverse(number)) = self.free_numbers.pop() {
            return number;
        }
        self.agents += 1;
        self.agents - 1
    }

    /// How many agents there are.
    pub fn agents(&self) -> usize {
        self.agents as usize - self.free_numbers.len()
    }

    pub fn join(&mut self, agent: u32, name: String) {
        self.changes.push(Change::Joined { agent, name });
    }

    pub fn leave(&mut self, agent: u32, has_joined: bool) {
        if has_joined {
            self.leaving.push(agent);
        } else {
            self.free_numbers.push(Reverse(agent));
        }
    }

    /// It goes by the text, since a game may compile one text again for each agent.
    /// There is none past the limit on brains.
    pub fn edition(&mut self, name: &str, brain: &Brain) -> Option<Arc<Edition>> {
        if self.editions.len() == MOST_BRAINS && !self.editions.contains_key(name) {
            return None;
        }
        let editions = self.editions.entry(name.into()).or_default();
        let is_same = |edition: &&Arc<Edition>| {
            edition.brain.is_clone_of(brain) || edition.brain.text() == brain.text()
        };
        if let Some(edition) = editions.iter().rev().find(is_same) {
            return Some(edition.clone());
        }
        let number = self.editions_so_far;
        self.editions_so_far += 1;
        let edition = Arc::new(Edition {
            number,
            name: name.into(),
            brain: brain.clone(),
            label: StateLabel::new(brain),
        });
        editions.push(edition.clone());
        self.changes.push(Change::Edition { number, name: name.into(), brain: brain.clone() });
        Some(edition)
    }

    /// Gives the changes of the frame that ends, and begins those of the next.
    pub fn end_frame(&mut self) -> Vec<Change> {
        let changes = std::mem::take(&mut self.changes);
        for agent in self.leaving.drain(..) {
            self.changes.push(Change::Left { agent });
            self.free_numbers.push(Reverse(agent));
        }
        for editions in self.editions.values_mut() {
            let older = ..editions.len() - 1;
            for unused in editions.extract_if(older, |edition| Arc::strong_count(edition) == 1) {
                self.changes.push(Change::Retired { edition: unused.number });
            }
        }
        changes
    }
}
