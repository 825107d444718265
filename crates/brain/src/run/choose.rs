//! The first half of a step: which rules fire.

use smallvec::SmallVec;

use super::claims::Claims;
use super::machine::Think;
use super::meter::Meter;
use crate::program::{ROOT, Rule, Target, Wait};
use crate::{Effect, Senses, StateId};

/// What becomes of a rule if it matches.
#[derive(Clone, Copy)]
pub(super) enum Prospect<'a> {
    /// It keeps this state active.
    Hold(StateId),
    /// It fires. If it has a target, it leaves the active descendants of this state, which is its scope.
    Fire(Option<StateId>),
    BeatenBy(&'a Rule),
}

impl<'a, S: Senses + ?Sized, E: FnMut(Effect), M: Meter> Think<'a, S, E, M> {
    /// Takes one step. This is the fast path: until a rule matches there are no conflicts to settle, and a
    /// decisive rule ends the step at once.
    #[inline(always)]
    pub(super) fn step(&mut self, rules: &'a [Rule]) {
        let mut next = 0;
        while let Some(rule) = rules.get(next) {
            if !self.meter.afford_line(rule.line) {
                return;
            }
            if !self.is_active(rule.state) {
                next = rule.skip as usize;
            } else if !self.matches(rule) {
                next += 1;
            } else {
                match rule.target.filter(|_| rule.is_decisive) {
                    Some(target) if target.holds && self.is_active(target.state) => {
                        self.report(Effect::Held { rule: rule.id });
                    }
                    Some(_) => self.fire(rule, Some(ROOT)),
                    None => self.settle(rules, Some(next), &mut |_, _, _| {}),
                }
                return;
            }
        }
    }

    /// Decides which of the matching rules win their conflicts, and fires them. It starts from the first rule
    /// that matches, if that is known. `observer` is shown each rule of an active state, before any fires.
    #[inline(never)]
    pub(super) fn settle(
        &mut self,
        rules: &'a [Rule],
        first_match: Option<usize>,
        observer: &mut impl FnMut(&mut Self, &Rule, Prospect),
    ) {
        let mut claims = Claims::new(self.program);
        // Each rule to fire, with the state whose active descendants it leaves, if it has a target.
        let mut chosen = SmallVec::<[(&Rule, Option<StateId>); 8]>::new();
        let mut next = first_match.unwrap_or(0);
        while let Some(rule) = rules.get(next) {
            if !self.meter.afford_line(rule.line) {
                return;
            }
            if !self.is_active(rule.state) {
                next = rule.skip as usize;
                continue;
            }
            self.meter.spend(claims.cost(rule));
            let prospect = self.prospect(rule, &claims);
            let is_known_to_match = first_match == Some(next);
            next += 1;
            match prospect {
                // A beaten rule's `for` goes on counting.
                Prospect::BeatenBy(_) if matches!(rule.wait, Wait::For { .. }) => {
                    self.matches(rule);
                }
                Prospect::Hold(held) if is_known_to_match || self.matches(rule) => {
                    claims.add_hold(rule, held);
                    self.report(Effect::Held { rule: rule.id });
                }
                Prospect::Fire(scope) if is_known_to_match || self.matches(rule) => {
                    chosen.push((rule, scope));
                    if let Some(scope) = scope {
                        claims.add_leaver(rule, scope);
                    }
                }
                _ => {}
            }
            observer(self, rule, prospect);
        }
        // The `after` timers stop before any rule fires, since firing may enter their states and restart them.
        for (rule, _) in &chosen {
            if let Wait::After { timer } = rule.wait {
                self.memory.deadlines[timer as usize] = f64::INFINITY;
            }
        }
        for &(rule, scope) in &chosen {
            self.fire(rule, scope);
        }
    }

    #[inline]
    fn prospect(&self, rule: &Rule, claims: &Claims<'a>) -> Prospect<'a> {
        let Some(target) = rule.target else { return Prospect::Fire(None) };
        if target.holds && self.is_active(target.state) {
            return match claims.rival_of_hold(target.state) {
                Some(rival) => Prospect::BeatenBy(rival),
                None => Prospect::Hold(target.state),
            };
        }
        let scope = self.scope(target);
        match claims.rival_of_leaver(rule, scope) {
            Some(rival) => Prospect::BeatenBy(rival),
            None => Prospect::Fire(Some(scope)),
        }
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
        let seconds = seconds.map_or(f64::INFINITY, f64::from);
        self.memory.deadlines[timer] = self.memory.now + seconds * SLACK;
    }
}
