//! What must be true for a rule to get its turn. It mirrors `run/choose.rs`, and errs towards letting the rule fire.

use super::Checker;
use super::logic::Formula;
use super::translate::Moment;
use crate::StateId;
use crate::program::{Node, Program, Rule, Target, Wait};

/// An earlier rule that might stop others without stopping the rule in question.
struct Spoiler<'a> {
    rule: &'a Rule,
    target: Target,
    holds: bool,
    /// What it needs in order to do so.
    needs: Formula,
}

impl<'a> Checker<'a> {
    /// That a rule matches, in a state that can be reached.
    pub(super) fn is_tried(&mut self, rule: &Rule, moment: Moment) -> Vec<Formula> {
        self.solver.afford(self.words.named_states.len());
        let ghosts = self.words.named_states.iter().filter(|state| !self.is_reachable[state.index()]);
        let ghosts = ghosts.map(|&state| !self.words.active(state, moment));
        [self.words.matches(rule.id, moment)].into_iter().chain(ghosts).collect()
    }

    /// That a rule would fire if it matched and were not beaten.
    pub(super) fn would_not_hold(&self, rule: &Rule, moment: Moment) -> Formula {
        let held = rule.target.filter(|target| target.holds);
        held.map_or(Formula::TRUE, |target| !self.words.active(target.state, moment))
    }

    /// For each of the earlier rules that could beat this one, that it does not. With no work left, there are none.
    pub(super) fn is_unbeaten(
        &mut self,
        rule: &Rule,
        earlier: &'a [Rule],
        moment: Moment,
    ) -> Vec<(&'a Rule, Formula)> {
        let (program, mut clauses, mut spoilers) = (self.program, Vec::new(), Vec::<Spoiler>::new());
        let Some(own) = rule.target.filter(|_| self.solver.afford(earlier.len())) else { return clauses };
        for other in earlier.iter().filter(|other| !are_exclusive(program, other.state, rule.state)) {
            let Some(target) = other.target else { continue };
            let (matches, fires) = (self.words.matches(other.id, moment), self.would_not_hold(other, moment));
            let can_hold = target.holds && !are_exclusive(program, target.state, rule.state);
            let hold_binds = !can_hold || surely_binds(program, other, target.state, rule, own);
            let overlaps = !are_apart(program, narrowest(program, target), narrowest(program, own));

            if is_surely_due(program, other, target, rule) && self.solver.afford(spoilers.len()) {
                let logic = &mut self.words.logic;
                let spoiling = spoilers.iter().filter(|spoiler| spoiler.may_beat(program, other, target));
                let is_spoiled = spoiling.fold(Formula::FALSE, |any, spoiler| logic.or(spoiler.needs, any));
                let if_firing = if overlaps { is_spoiled } else { Formula::TRUE };
                let is_harmless = logic.either(fires, if_firing, Formula::TRUE.equal_to(!hold_binds));
                clauses.push((other, logic.or(!matches, is_harmless)));
            }
            for (holds, is_spoiler) in [(true, !hold_binds), (false, !overlaps)] {
                if is_spoiler {
                    let needs = self.words.logic.and(matches, fires.equal_to(!holds));
                    spoilers.push(Spoiler { rule: other, target, holds, needs });
                }
            }
        }
        clauses
    }
}

impl Spoiler<'_> {
    fn may_beat(&self, program: &Program, victim: &Rule, target: Target) -> bool {
        let scope = widest(program, victim, target);
        if self.holds {
            program.surrounds(scope, self.target.state) && !are_apart(program, self.rule.state, victim.state)
        } else {
            !are_apart(program, widest(program, self.rule, self.target), scope)
        }
    }
}

/// Whether an earlier rule's timer, if it has one, must have run out by the time that a later rule's has.
/// So it is of two `after`s in one state, if the earlier is no longer and would have left that state by firing.
fn is_surely_due(program: &Program, earlier: &Rule, target: Target, later: &Rule) -> bool {
    let seconds = |rule: &Rule| match rule.wait {
        Wait::After { timer } => match program.nodes[program.timers[timer as usize].seconds.0 as usize] {
            Node::Constant(seconds) => seconds.number(),
            _ => None,
        },
        _ => None,
    };
    let is_sooner = seconds(earlier).zip(seconds(later)).is_some_and(|(one, other)| one <= other);
    matches!(earlier.wait, Wait::None)
        || is_sooner && earlier.state == later.state && !program.surrounds(earlier.state, target.state)
}

/// Whether a hold on this state is sure to stop a later rule.
pub(super) fn surely_binds(
    program: &Program,
    holder: &Rule,
    held: StateId,
    rule: &Rule,
    target: Target,
) -> bool {
    let scope = narrowest(program, target);
    (program.surrounds(scope, held) || are_exclusive(program, scope, held))
        && !are_apart(program, holder.state, rule.state)
}

/// The innermost state whose descendants a rule may leave.
fn narrowest(program: &Program, target: Target) -> StateId {
    target.scope.unwrap_or_else(|| plain_ancestor(program, target.state, |_| true))
}

/// The outermost.
fn widest(program: &Program, rule: &Rule, target: Target) -> StateId {
    target
        .scope
        .unwrap_or_else(|| plain_ancestor(program, target.state, |outer| program.covers(outer, rule.state)))
}

fn plain_ancestor(program: &Program, state: StateId, is_wanted: impl Fn(StateId) -> bool) -> StateId {
    let mut ancestors = program.ancestors(state);
    ancestors.find(|&outer| !program.state(outer).parallel && is_wanted(outer)).unwrap_or(StateId::new(0))
}

/// Whether two states can never be active at once.
pub(super) fn are_exclusive(program: &Program, one: StateId, other: StateId) -> bool {
    fork(program, one, other).is_some_and(|fork| !program.state(fork).parallel)
}

/// Whether two states lie in different regions of a `parallel`.
pub(super) fn are_apart(program: &Program, one: StateId, other: StateId) -> bool {
    fork(program, one, other).is_some_and(|fork| program.state(fork).parallel)
}

/// Where the ways to two states part, unless one lies inside the other.
fn fork(program: &Program, one: StateId, other: StateId) -> Option<StateId> {
    let are_nested = program.covers(one, other) || program.covers(other, one);
    if are_nested { None } else { program.ancestors(one).find(|&outer| program.surrounds(outer, other)) }
}
