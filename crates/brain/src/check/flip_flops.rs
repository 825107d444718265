//! Pairs of rules that send an agent back and forth while nothing changes.

use super::facts::variables_set;
use super::translate::Moment::{Next, Now};
use super::turn::{are_apart, are_exclusive, surely_binds};
use super::{Checker, Finding};
use crate::program::{Program, Rule, Target, Wait};
use crate::{Problem, StateId};

/// A rule that fires as soon as its guard is true, and the innermost state in which it leaves the agent.
#[derive(Clone, Copy)]
struct Leap<'a> {
    rule: &'a Rule,
    target: Target,
    landing: StateId,
    reads_states: bool,
}

impl<'a> Checker<'a> {
    pub(super) fn find_flip_flops(&mut self) {
        let leaps: Vec<_> = self.program.rules.iter().filter_map(|rule| self.leap(rule)).collect();
        for (index, &later) in leaps.iter().enumerate() {
            if !self.solver.afford(index) {
                return;
            }
            let program = self.program;
            let mut candidates =
                leaps[..index].iter().filter(|&&earlier| could_alternate(program, earlier, later));
            if let Some(earlier) = candidates.find(|&&earlier| self.alternate(earlier, later)) {
                self.findings.push(describe(program, *earlier, later));
            }
        }
    }

    fn leap(&self, rule: &'a Rule) -> Option<Leap<'a>> {
        let program = self.program;
        let guard =
            program.notes.rules[rule.id.index()].guard.as_ref().map(|guard| self.words.facts(guard.node));
        let is_prompt = matches!(rule.wait, Wait::None) && guard.is_none_or(|guard| !guard.is_random);
        let target = rule.target.filter(|it| {
            is_prompt && self.is_reachable[rule.state.index()] && self.is_reachable[it.state.index()]
        })?;
        let below = |&state: &StateId| {
            program.state(state).initial.filter(|_| !program.state(state).parallel && !target.resumes)
        };
        let landing = std::iter::successors(Some(target.state), below).last()?;
        Some(Leap { rule, target, landing, reads_states: guard.is_some_and(|guard| guard.reads_states) })
    }

    /// Whether the same senses can fire each where the other lands.
    fn alternate(&mut self, one: Leap, other: Leap) -> bool {
        let (program, mark) = (self.program, self.words.logic.mark());
        let mut formulas = Vec::new();
        for (leap, from, moment) in [(one, other.landing, Now), (other, one.landing, Next)] {
            formulas.extend([self.words.active(from, moment), self.would_not_hold(leap.rule, moment)]);
            formulas.extend(self.is_tried(leap.rule, moment));
        }
        for &state in self.words.named_states.iter().filter(|&&state| are_apart(program, state, one.landing))
        {
            let [now, next] = [Now, Next].map(|moment| self.words.active(state, moment));
            formulas.push(self.words.logic.either(now, next, !next));
        }
        let alternate =
            self.solver.satisfies(&self.words.logic, &formulas) && !self.changes_its_mind(one, other) && {
                for (leap, moment) in [(one, Now), (other, Next)] {
                    let rules = program.rules_through(leap.rule.id);
                    formulas.extend(
                        self.is_unbeaten(leap.rule, &rules[..rules.len() - 1], moment)
                            .into_iter()
                            .map(|it| it.1),
                    );
                }
                self.solver.satisfies(&self.words.logic, &formulas)
            };
        self.words.logic.forget_since(mark);
        alternate
    }

    /// Whether something on the way sets a variable that could end it.
    fn changes_its_mind(&mut self, one: Leap, later: Leap) -> bool {
        let program = self.program;
        self.solver.afford(program.states.len() + program.rules.len());
        let is_visited = |state| [one, later].iter().any(|leap| !are_exclusive(program, state, leap.landing));
        let states = (0..).map(StateId::new).zip(&program.states).filter(|&(id, _)| is_visited(id));
        let in_states =
            states.flat_map(|(_, state)| [&state.on_enter, &state.on_think, &state.on_exit]).flatten();
        let asides = program.rules.iter().filter(|rule| rule.target.is_none() && is_visited(rule.state));
        let in_rules = asides.chain([one.rule, later.rule]).filter_map(|rule| rule.actions.as_deref());
        let set = variables_set(in_states.chain(in_rules));
        let deciding = program
            .rules_through(later.rule.id)
            .iter()
            .filter(|rule| rule.target.is_some() && is_visited(rule.state));
        let mut guards = deciding.filter_map(|rule| program.notes.rules[rule.id.index()].guard.as_ref());
        guards.any(|guard| self.words.facts(guard.node).variables & set != 0)
    }
}

fn could_alternate(program: &Program, earlier: Leap, later: Leap) -> bool {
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

fn describe(program: &Program, earlier: Leap, later: Leap) -> Finding {
    let [one, other] = [later, earlier].map(|leap| &program.state_names[leap.target.state.index()]);
    let [first, second] = [earlier, later].map(|leap| program.notes.rules[leap.rule.id.index()].span.clone());
    let message = format!(
        "this rule and line {} can send an agent back and forth between `{one}` and `{other}` on every think",
        earlier.rule.line
    );
    let problem =
        Problem::new(&second, message).help("make the two guards exclude each other, or give one a `for`");
    Finding { code: "flip-flop", problem, related: vec![(first, "this sends it back")] }
}
