//! Pairs of rules that send an agent back and forth while nothing changes.

use super::facts::{actions_of, variables_set};
use super::logic::Formula;
use super::translate::Moment::{self, Next, Now};
use super::turn::{are_apart, are_exclusive, surely_binds};
use super::{Checker, Finding};
use crate::program::{Node, Program, Rule, Target, Wait};
use crate::{Problem, StateId};

/// A rule that fires as soon as its guard is true, and the innermost state in which it leaves the agent.
#[derive(Clone, Copy)]
struct Transition<'a> {
    rule: &'a Rule,
    target: Target,
    landing: StateId,
    /// Whether its guard asks which states are active.
    reads_states: bool,
}

impl<'a> Checker<'a> {
    pub(super) fn find_flip_flops(&mut self) {
        let program = self.program;
        let transitions: Vec<_> = program.rules.iter().filter_map(|rule| self.transition(rule)).collect();
        for (index, &later) in transitions.iter().enumerate() {
            if !self.solver.afford(index) {
                return;
            }
            for &earlier in &transitions[..index] {
                if could_alternate(program, earlier, later) && self.alternate(earlier, later) {
                    self.findings.push(describe(program, earlier, later));
                    break;
                }
            }
        }
    }

    fn transition(&self, rule: &'a Rule) -> Option<Transition<'a>> {
        let program = self.program;
        let target = rule.target?;
        let note = &program.notes.rules[rule.id.index()];
        let facts = note.guard.as_ref().map(|guard| self.translator.facts(guard.node));
        let is_steady = facts.is_none_or(|facts| !facts.is_random && !facts.reads_the_past);
        let is_prompt = matches!(rule.wait, Wait::None) && is_steady;
        if !is_prompt || !self.is_reachable[rule.state.index()] || !self.is_reachable[target.state.index()] {
            return None;
        }
        let mut landing = target.state;
        while !target.resumes
            && !program.state(landing).parallel
            && let Some(initial) = program.state(landing).initial
        {
            landing = initial;
        }
        let reads_states = match &note.option {
            // A margin only helps the option that has won already.
            Some(option) => {
                let mut operands = program.operands(Node::Winner(option.best as u32)).once.into_iter();
                operands.any(|operand| self.translator.facts(operand).reads_states)
            }
            None => facts.is_some_and(|facts| facts.reads_states),
        };
        Some(Transition { rule, target, landing, reads_states })
    }

    /// Whether the same senses can fire each where the other lands.
    fn alternate(&mut self, one: Transition, other: Transition) -> bool {
        let program = self.program;
        let mark = self.translator.logic.mark();
        let mut formulas = self.fires_from(one.rule, other.landing, Now);
        formulas.extend(self.fires_from(other.rule, one.landing, Next));
        // The states of other regions stay as they are.
        for &state in &self.translator.named_states {
            if are_apart(program, state, one.landing) {
                let now = self.translator.active(state, Now);
                let next = self.translator.active(state, Next);
                formulas.push(self.translator.logic.either(now, next, !next));
            }
        }
        let mut can_alternate =
            self.solver.satisfies(&self.translator.logic, &formulas) && !self.may_end_by_itself(one, other);
        // The earlier rules make the question much larger, so they are added only once the rest has passed.
        if can_alternate {
            formulas.extend(self.is_unbeaten(one.rule, Now));
            formulas.extend(self.is_unbeaten(other.rule, Next));
            can_alternate = self.solver.satisfies(&self.translator.logic, &formulas);
        }
        self.translator.logic.forget_since(mark);
        can_alternate
    }

    /// That a state is active and a rule fires, unless an earlier rule beats it.
    fn fires_from(&mut self, rule: &Rule, state: StateId, moment: Moment) -> Vec<Formula> {
        let mut formulas = vec![self.translator.active(state, moment), self.would_not_hold(rule, moment)];
        formulas.extend(self.is_tried(rule, moment));
        if let Some(option) = &self.program.notes.rules[rule.id.index()].option {
            formulas.push(self.surely_wins(option, moment));
        }
        formulas
    }

    /// Whether a guard reads something that going back and forth can change, which could end the loop: a variable that
    /// is set on the way, the time in a state, or what came of a node or a command.
    fn may_end_by_itself(&mut self, earlier: Transition, later: Transition) -> bool {
        let program = self.program;
        self.solver.afford(program.states.len() + program.rules.len() + program.tree_nodes.len());
        let is_visited = |state| {
            !are_exclusive(program, state, earlier.landing) || !are_exclusive(program, state, later.landing)
        };
        let states = (0..).map(StateId::new).zip(&program.states).filter(|&(id, _)| is_visited(id));
        let in_states = states.flat_map(|(_, state)| state.action_lines());
        let without_target =
            program.rules.iter().filter(|rule| rule.target.is_none() && is_visited(rule.state));
        let in_rules =
            without_target.chain([earlier.rule, later.rule]).filter_map(|rule| rule.actions.as_deref());
        let nodes = program.tree_nodes.iter().filter(|node| is_visited(node.state));
        let in_leaves = nodes.filter_map(|node| actions_of(program, node.kind));
        let set = variables_set(in_states.chain(in_rules).chain(in_leaves));
        let rules = program.rules_through(later.rule.id);
        let deciding = rules.iter().filter(|rule| rule.target.is_some() && is_visited(rule.state));
        let guards = deciding.filter_map(|rule| program.notes.rules[rule.id.index()].guard.as_ref());
        let mut facts = guards.map(|guard| self.translator.facts(guard.node));
        facts.any(|facts| facts.reads_the_past || facts.variables & set != 0)
    }
}

/// A quick test that rules most pairs out with no search.
fn could_alternate(program: &Program, earlier: Transition, later: Transition) -> bool {
    // The usual priority list: the earlier rule is still true where it lands, and holds on.
    let holds_on = earlier.target.holds
        && !earlier.reads_states
        && program.covers(earlier.rule.state, earlier.landing)
        && surely_binds(program, earlier.rule, earlier.target.state, later.rule, later.target);
    !holds_on
        && are_exclusive(program, earlier.landing, later.landing)
        && !are_exclusive(program, earlier.rule.state, later.landing)
        && !are_exclusive(program, later.rule.state, earlier.landing)
}

fn describe(program: &Program, earlier: Transition, later: Transition) -> Finding {
    let span = |rule: &Rule| program.notes.rules[rule.id.index()].span.clone();
    let one = &program.state_names[later.target.state.index()];
    let other = &program.state_names[earlier.target.state.index()];
    let message = format!(
        "this rule and line {} can send an agent back and forth between `{one}` and `{other}` on every think",
        earlier.rule.line
    );
    let is_option = |transition: Transition| program.notes.rules[transition.rule.id.index()].option.is_some();
    let help = if is_option(earlier) || is_option(later) {
        "make their conditions exclude each other, or let one wait with `time_in(STATE) > 1`"
    } else {
        "make the two guards exclude each other, or give one a `for`"
    };
    let problem = Problem::new(&span(later.rule), message).help(help);
    Finding { code: "flip-flop", problem, related: vec![(span(earlier.rule), "this sends it back")] }
}
