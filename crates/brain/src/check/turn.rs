//! What must be true for a rule to get its turn. It mirrors `run/choose.rs`, and errs towards letting the rule fire.

use super::Checker;
use super::logic::Formula;
use super::translate::Moment;
use crate::StateId;
use crate::program::{Node, Program, ROOT, Rule, Target, Wait};

/// An earlier rule that could beat the rule in question.
pub(super) struct Rival<'a> {
    pub rule: &'a Rule,
    /// That it does not.
    pub is_harmless: Formula,
}

/// An earlier rule that might beat a rival, and so clear the way, without beating the rule in question itself.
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
        let mut formulas = vec![self.translator.matches(rule.id, moment)];
        formulas.extend(self.what_never_happens(moment));
        formulas.extend(self.known_of_winners(rule, moment));
        formulas
    }

    /// That a rule would fire if it matched and were not beaten.
    pub(super) fn would_not_hold(&self, rule: &Rule, moment: Moment) -> Formula {
        match rule.target {
            Some(target) if target.holds => !self.translator.active(target.state, moment),
            _ => Formula::TRUE,
        }
    }

    /// That none of the earlier rules beats this one.
    pub(super) fn is_unbeaten(&mut self, rule: &Rule, moment: Moment) -> Vec<Formula> {
        self.rivals(rule, moment).iter().map(|rival| rival.is_harmless).collect()
    }

    /// The earlier rules that could beat this one. With no work left, there are none.
    pub(super) fn rivals(&mut self, rule: &Rule, moment: Moment) -> Vec<Rival<'a>> {
        let program = self.program;
        let earlier = program.rules_before(rule.id);
        let Some(own) = rule.target else { return Vec::new() };
        if !self.solver.afford(earlier.len()) {
            return Vec::new();
        }
        let mut rivals = Vec::new();
        let mut spoilers: Vec<Spoiler> = Vec::new();
        for other in earlier.iter().filter(|other| !are_exclusive(program, other.state, rule.state)) {
            let Some(target) = other.target else { continue };
            let matches = self.translator.matches(other.id, moment);
            let fires = self.would_not_hold(other, moment);
            let can_hold = target.holds && !are_exclusive(program, target.state, rule.state);
            let hold_binds = !can_hold || surely_binds(program, other, target.state, rule, own);
            let overlaps =
                !are_apart(program, narrowest_scope(program, target), narrowest_scope(program, own));

            if is_surely_due(program, other, target, rule) && self.solver.afford(spoilers.len()) {
                let logic = &mut self.translator.logic;
                let spoiling = spoilers.iter().filter(|spoiler| spoiler.may_beat(program, other, target));
                let is_spoiled = spoiling.fold(Formula::FALSE, |any, spoiler| logic.or(spoiler.needs, any));
                let if_firing = if overlaps { is_spoiled } else { Formula::TRUE };
                let is_harmless = logic.either(fires, if_firing, Formula::TRUE.equal_to(!hold_binds));
                rivals.push(Rival { rule: other, is_harmless: logic.or(!matches, is_harmless) });
            }
            if !hold_binds {
                let needs = self.translator.logic.and(matches, !fires);
                spoilers.push(Spoiler { rule: other, target, holds: true, needs });
            }
            if !overlaps {
                let needs = self.translator.logic.and(matches, fires);
                spoilers.push(Spoiler { rule: other, target, holds: false, needs });
            }
        }
        rivals
    }
}

impl Spoiler<'_> {
    fn may_beat(&self, program: &Program, victim: &Rule, target: Target) -> bool {
        let scope = widest_scope(program, victim, target);
        if self.holds {
            program.surrounds(scope, self.target.state) && !are_apart(program, self.rule.state, victim.state)
        } else {
            !are_apart(program, widest_scope(program, self.rule, self.target), scope)
        }
    }
}

/// Whether an earlier rule's timer, if it has one, must have run out by the time that a later rule's has.
/// That is so for two `after`s in one state, if the earlier waits no longer and leaves that state when it fires.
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
        || (is_sooner && earlier.state == later.state && !program.surrounds(earlier.state, target.state))
}

/// Whether a hold on this state is sure to stop a later rule.
pub(super) fn surely_binds(
    program: &Program,
    holder: &Rule,
    held: StateId,
    rule: &Rule,
    target: Target,
) -> bool {
    let scope = narrowest_scope(program, target);
    (program.surrounds(scope, held) || are_exclusive(program, scope, held))
        && !are_apart(program, holder.state, rule.state)
}

/// The innermost state whose descendants a rule may leave.
fn narrowest_scope(program: &Program, target: Target) -> StateId {
    target.scope.unwrap_or_else(|| plain_ancestor(program, target.state, |_| true))
}

/// The outermost state whose descendants a rule may leave.
fn widest_scope(program: &Program, rule: &Rule, target: Target) -> StateId {
    target
        .scope
        .unwrap_or_else(|| plain_ancestor(program, target.state, |outer| program.covers(outer, rule.state)))
}

/// The innermost wanted state around this one that is not a `parallel`.
fn plain_ancestor(program: &Program, state: StateId, is_wanted: impl Fn(StateId) -> bool) -> StateId {
    let mut ancestors = program.ancestors(state);
    ancestors.find(|&outer| !program.state(outer).parallel && is_wanted(outer)).unwrap_or(ROOT)
}

/// Whether two states can never be active at once.
pub(super) fn are_exclusive(program: &Program, one: StateId, other: StateId) -> bool {
    common_ancestor(program, one, other).is_some_and(|outer| !program.state(outer).parallel)
}

/// Whether two states lie in different regions of a `parallel`.
pub(super) fn are_apart(program: &Program, one: StateId, other: StateId) -> bool {
    common_ancestor(program, one, other).is_some_and(|outer| program.state(outer).parallel)
}

/// The innermost state around two states, unless one of them lies inside the other.
fn common_ancestor(program: &Program, one: StateId, other: StateId) -> Option<StateId> {
    let are_nested = program.covers(one, other) || program.covers(other, one);
    if are_nested { None } else { program.ancestors(one).find(|&outer| program.surrounds(outer, other)) }
}
