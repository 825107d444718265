//! What the earlier rules of a step leave or hold, and which of them stands in the way of a later rule.
//!
//! A rule that fires and has a target is a *leaver*: it claims the states that it leaves. A rule whose target is
//! already active claims that state as a *hold*. A later rule's *rival* is the claim that it conflicts with.

use smallvec::SmallVec;

use super::claim_index::ClaimIndex;
use crate::StateId;
use crate::program::{Program, Rule};

/// Up to this many claims are searched one by one, which is quicker than an index and allocates nothing.
const MOST_SCANNED: usize = 16;
/// What the index counts for, in operations, at each level of states that it has to pass.
const COST_OF_A_LEVEL: usize = 8;

/// A rule, with the state that it holds or the scope that it leaves. A scope is a state whose active descendants are left.
#[derive(Clone, Copy)]
pub(super) struct Claim<'a> {
    pub rule: &'a Rule,
    pub state: StateId,
}

pub(super) struct Claims<'a> {
    program: &'a Program,
    /// In file order. No scope lies inside another.
    leavers: SmallVec<[Claim<'a>; 8]>,
    /// In file order.
    holds: SmallVec<[Claim<'a>; 8]>,
    index: Option<Box<ClaimIndex>>,
}

impl<'a> Claims<'a> {
    #[inline]
    pub fn new(program: &'a Program) -> Self {
        Self { program, leavers: SmallVec::new(), holds: SmallVec::new(), index: None }
    }

    #[inline]
    pub fn add_leaver(&mut self, rule: &'a Rule, scope: StateId) {
        self.leavers.push(Claim { rule, state: scope });
        self.update_index();
    }

    #[inline]
    pub fn add_hold(&mut self, rule: &'a Rule, held: StateId) {
        self.holds.push(Claim { rule, state: held });
        self.update_index();
    }

    /// The operations that it takes to look for a rule's rival, and to add the rule if it has none.
    #[inline]
    pub fn cost(&self, rule: &Rule) -> usize {
        let Some(target) = rule.target else { return 0 };
        if self.index.is_none() {
            return self.leavers.len() + self.holds.len();
        }
        let levels = self.program.ancestors(rule.state).chain(self.program.ancestors(target.state));
        COST_OF_A_LEVEL * levels.count()
    }

    /// The rule that leaves this state, so that no later one can hold it.
    #[inline]
    pub fn rival_of_hold(&self, held: StateId) -> Option<&'a Rule> {
        let program = self.program;
        let position = match &self.index {
            Some(index) => index.leaver_around(program, held),
            None => self.leavers.iter().position(|leaver| program.surrounds(leaver.state, held)),
        };
        position.map(|position| self.leavers[position].rule)
    }

    /// The first rule that holds a state inside this scope, or else the first that leaves any of the same states.
    #[inline]
    pub fn rival_of_leaver(&self, rule: &Rule, scope: StateId) -> Option<&'a Rule> {
        if let Some(position) = self.binding_hold(rule, scope) {
            return Some(self.holds[position].rule);
        }
        let program = self.program;
        let position = match &self.index {
            Some(index) => index.leaver_within(scope).or_else(|| index.leaver_around(program, scope)),
            None => self.leavers.iter().position(|leaver| are_nested(program, leaver.state, scope)),
        };
        position.map(|position| self.leavers[position].rule)
    }

    /// A hold does not bind the rules of another region. Two active states are in one region if they are nested.
    #[inline]
    fn binding_hold(&self, rule: &Rule, scope: StateId) -> Option<usize> {
        let program = self.program;
        let binds = |hold: &Claim| {
            program.surrounds(scope, hold.state) && are_nested(program, hold.rule.state, rule.state)
        };
        match &self.index {
            Some(index) => index.binding_hold(program, &self.holds, rule.state, scope),
            None => self.holds.iter().position(binds),
        }
    }

    #[inline]
    fn update_index(&mut self) {
        if self.leavers.len() + self.holds.len() > MOST_SCANNED {
            self.index.get_or_insert_default().catch_up(self.program, &self.leavers, &self.holds);
        }
    }
}

#[inline]
fn are_nested(program: &Program, one: StateId, other: StateId) -> bool {
    program.covers(one, other) || program.covers(other, one)
}
