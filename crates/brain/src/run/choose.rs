//! The first half of a step: which rules fire.

use smallvec::SmallVec;

use super::machine::Think;
use crate::program::{Program, ROOT, Rule, Target, Wait};
use crate::{Effect, Senses, StateId};

/// What the earlier rules of a step have decided.
#[derive(Default)]
struct Decided<'a> {
    /// Each rule to fire, with the state whose active descendants it leaves, if it has a target.
    chosen: SmallVec<[(&'a Rule, Option<StateId>); 8]>,
    /// Each rule that holds, with its target.
    holds: SmallVec<[(&'a Rule, StateId); 8]>,
}

/// What becomes of a rule if it matches.
#[derive(Clone, Copy)]
pub(super) enum Prospect<'a> {
    Hold(StateId),
    Fire(Option<StateId>),
    BeatenBy(&'a Rule),
}

impl<'a, S: Senses + ?Sized, E: FnMut(Effect)> Think<'a, S, E> {
    /// Until a rule matches there is nothing to settle, and often there is nothing after it either.
    #[inline(always)]
    pub(super) fn step(&mut self, rules: &'a [Rule]) {
        let mut next = 0;
        while let Some(rule) = rules.get(next) {
            if !self.is_active(rule.state) {
                next = rule.skip as usize;
            } else if !self.matches(rule) {
                next += 1;
            } else {
                return match rule.target.filter(|_| rule.is_decisive) {
                    Some(target) if target.holds && self.is_active(target.state) => {
                        (self.effect)(Effect::Held { rule: rule.id });
                    }
                    Some(_) => self.fire(rule, Some(ROOT)),
                    None => self.settle(rules, Some(next), &mut |_, _, _| {}),
                };
            }
        }
    }

    /// Goes on from the first rule that matches, if that is known. The witness is shown each rule of an active state,
    /// before any fires.
    #[inline(never)]
    pub(super) fn settle(
        &mut self,
        rules: &'a [Rule],
        first_match: Option<usize>,
        witness: &mut impl FnMut(&mut Self, &Rule, Prospect),
    ) {
        let (mut decided, mut next) = (Decided::default(), first_match.unwrap_or(0));
        while let Some(rule) = rules.get(next) {
            if !self.is_active(rule.state) {
                next = rule.skip as usize;
                continue;
            }
            let (prospect, is_known) = (self.prospect(rule, &decided), first_match == Some(next));
            next += 1;
            match prospect {
                // A beaten rule's `for` goes on counting.
                Prospect::BeatenBy(_) if matches!(rule.wait, Wait::For { .. }) => _ = self.matches(rule),
                Prospect::Hold(held) if is_known || self.matches(rule) => {
                    decided.holds.push((rule, held));
                    (self.effect)(Effect::Held { rule: rule.id });
                }
                Prospect::Fire(scope) if is_known || self.matches(rule) => decided.chosen.push((rule, scope)),
                _ => {}
            }
            witness(self, rule, prospect);
        }
        // Stopped before any rule fires, since firing may enter their states and start them afresh.
        for (rule, _) in &decided.chosen {
            if let Wait::After { timer } = rule.wait {
                self.memory.deadlines[timer as usize] = f64::INFINITY;
            }
        }
        for &(rule, scope) in &decided.chosen {
            self.fire(rule, scope);
        }
    }

    #[inline]
    fn prospect(&self, rule: &Rule, decided: &Decided<'a>) -> Prospect<'a> {
        let (program, Some(target)) = (self.program, rule.target) else { return Prospect::Fire(None) };
        let mut leavers = decided.chosen.iter().filter_map(|&(earlier, scope)| Some((earlier, scope?)));
        if target.holds && self.is_active(target.state) {
            let rival = leavers.find(|&(_, scope)| program.surrounds(scope, target.state));
            return rival.map_or(Prospect::Hold(target.state), |(rival, _)| Prospect::BeatenBy(rival));
        }
        let scope = self.scope(target);
        let binds = |&(holder, held): &(&Rule, StateId)| {
            program.surrounds(scope, held) && !in_different_regions(program, holder.state, rule.state)
        };
        let leaver = leavers.find(|&(_, other)| program.covers(scope, other) || program.covers(other, scope));
        let rival = decided.holds.iter().copied().find(binds).or(leaver);
        rival.map_or(Prospect::Fire(Some(scope)), |(rival, _)| Prospect::BeatenBy(rival))
    }

    #[inline]
    fn scope(&self, target: Target) -> StateId {
        target.scope.unwrap_or_else(|| {
            let is_scope = |&outer: &StateId| self.is_active(outer) && !self.program.state(outer).parallel;
            self.program.ancestors(target.state).find(is_scope).unwrap_or(ROOT)
        })
    }

    #[inline(always)]
    fn matches(&mut self, rule: &Rule) -> bool {
        if matches!(rule.wait, Wait::None) { self.test(rule.guard) } else { self.is_due(rule) }
    }

    #[inline(never)]
    fn is_due(&mut self, rule: &Rule) -> bool {
        match rule.wait {
            Wait::None => true,
            Wait::After { timer } => self.memory.now >= self.memory.deadlines[timer as usize],
            Wait::For { timer } => {
                let timer = timer as usize;
                if !self.test(rule.guard) {
                    self.memory.deadlines[timer] = f64::INFINITY;
                } else if self.memory.deadlines[timer] == f64::INFINITY {
                    self.start_timer(timer);
                }
                self.memory.now >= self.memory.deadlines[timer]
            }
        }
    }

    pub(super) fn start_timer(&mut self, timer: usize) {
        // Thirty thinks of 1/30 s must make a second, whichever way each was rounded.
        const SLACK: f64 = 1.0 - 1e-6;
        let seconds = self.evaluate(self.program.timers[timer].seconds).number();
        self.memory.deadlines[timer] = self.memory.now + seconds.map_or(f64::INFINITY, f64::from) * SLACK;
    }
}

/// Of two active states, only those in different regions of a `parallel` can lie apart.
#[inline]
fn in_different_regions(program: &Program, one: StateId, other: StateId) -> bool {
    !program.covers(one, other) && !program.covers(other, one)
}
