//! What a machine remembers for trees, lists of places, team variables and clocks. A brain that has none of those
//! keeps none of this, so that its machines stay small.

use smallvec::SmallVec;

use super::team::TeamMemory;
use super::tree::NodeMemory;
use crate::program::Program;
use crate::{Outcome, limits};

/// Oldest first. It never grows past its room, so setting it allocates nothing.
pub(super) type StoredPlaces = SmallVec<[[f32; 2]; limits::STORED_PLACES]>;

#[derive(Clone, Debug, Default)]
pub(super) struct Extras {
    pub nodes: Box<[NodeMemory]>,
    /// How the nodes of each name that is asked about stood at the end of the last think.
    pub standings: Box<[Standing]>,
    pub places: Box<[StoredPlaces]>,
    pub team: Box<[TeamMemory]>,
    /// When each variable was last set. It is empty unless an `age` asks.
    pub set_at: Box<[Option<f64>]>,
    /// When each state was last entered. It is empty unless a `time_in` asks.
    pub entered_at: Box<[f64]>,
}

impl Extras {
    pub fn of(program: &Program) -> Option<Box<Self>> {
        let clocked_variables = if program.asks_age { program.variables.len() } else { 0 };
        let clocked_states = if program.asks_time_in { program.states.len() } else { 0 };
        let entries = program.tree_nodes.len()
            + program.asked_nodes.len()
            + program.stored_places.len()
            + program.team_variables.len()
            + clocked_variables
            + clocked_states;
        // One flag then tells a think whether there is more to do than rules and actions.
        if entries == 0 && program.event_rules.is_empty() {
            return None;
        }
        Some(Box::new(Self {
            nodes: blank(program.tree_nodes.len()),
            standings: blank(program.asked_nodes.len()),
            places: blank(program.stored_places.len()),
            team: blank(program.team_variables.len()),
            set_at: blank(clocked_variables),
            entered_at: blank(clocked_states),
        }))
    }

    pub fn reset(&mut self) {
        self.nodes.fill(NodeMemory::default());
        self.standings.fill(Standing::default());
        self.places.fill(StoredPlaces::new());
        self.team.fill(TeamMemory::default());
        self.set_at.fill(None);
    }
}

fn blank<T: Clone + Default>(length: usize) -> Box<[T]> {
    vec![T::default(); length].into()
}

/// Several nodes can have one name, and so several outcomes.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Standing([bool; 3]);

impl Standing {
    pub fn add(&mut self, outcome: Outcome) {
        self.0[outcome as usize] = true;
    }

    pub fn has(self, outcome: Outcome) -> bool {
        self.0[outcome as usize]
    }
}
