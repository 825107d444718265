//! Finds a rule's rival among very many claims. A search costs as much as the states are deep, however many
//! claims there are, so a step is linear in its rules. Each answer is a position in a list of claims.

use std::collections::BTreeMap;

use super::claims::Claim;
use crate::StateId;
use crate::program::Program;

#[derive(Default)]
pub(super) struct ClaimIndex {
    known_leavers: usize,
    known_holds: usize,
    leaver_by_scope: BTreeMap<StateId, usize>,
    /// For each state, the first leaver whose scope is that state or lies inside it.
    first_leaver_within: BTreeMap<StateId, usize>,
    /// For each state, the holds on states inside it, in file order.
    holds_inside: BTreeMap<StateId, Vec<usize>>,
    /// The first of those that is written in a given state, which is the second part of the key.
    first_hold_by_writer: BTreeMap<(StateId, StateId), usize>,
}

impl ClaimIndex {
    /// Takes in the claims that have been added since the last call.
    pub fn catch_up(&mut self, program: &Program, leavers: &[Claim], holds: &[Claim]) {
        for (position, leaver) in leavers.iter().enumerate().skip(self.known_leavers) {
            self.leaver_by_scope.insert(leaver.state, position);
            for outer in outwards(program, leaver.state) {
                self.first_leaver_within.entry(outer).or_insert(position);
            }
        }
        for (position, hold) in holds.iter().enumerate().skip(self.known_holds) {
            for outer in program.ancestors(hold.state) {
                self.holds_inside.entry(outer).or_default().push(position);
                self.first_hold_by_writer.entry((outer, hold.rule.state)).or_insert(position);
            }
        }
        self.known_leavers = leavers.len();
        self.known_holds = holds.len();
    }

    /// The leaver whose scope lies strictly around this state. There is at most one.
    pub fn leaver_around(&self, program: &Program, state: StateId) -> Option<usize> {
        program.ancestors(state).find_map(|outer| self.leaver_by_scope.get(&outer).copied())
    }

    /// The first leaver whose scope is this state or lies inside it.
    pub fn leaver_within(&self, state: StateId) -> Option<usize> {
        self.first_leaver_within.get(&state).copied()
    }

    /// The first hold on a state inside `scope` that is written in `writer`, around it or inside it.
    /// `writer` is the state of a rule that comes after all the holds.
    pub fn binding_hold(
        &self,
        program: &Program,
        holds: &[Claim],
        writer: StateId,
        scope: StateId,
    ) -> Option<usize> {
        let candidates = self.holds_inside.get(&scope)?;
        // The text of `writer` has not ended yet, so the holds that are written in it are the latest ones.
        let written_before =
            candidates.partition_point(|&hold| !program.covers(writer, holds[hold].rule.state));
        let written_inside = candidates.get(written_before);
        let written_around =
            program.ancestors(writer).filter_map(|outer| self.first_hold_by_writer.get(&(scope, outer)));
        written_around.chain(written_inside).min().copied()
    }
}

/// A state, and then those around it.
fn outwards(program: &Program, state: StateId) -> impl Iterator<Item = StateId> {
    std::iter::once(state).chain(program.ancestors(state))
}
