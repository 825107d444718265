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
    holds: SmallVec<[Hold; 8]>,
}

struct Hold {
    held: StateId,
    written_in: StateId,
}

enum Fate {
    Hold(StateId),
    Fire(Option<StateId>),
    Beaten,
}

impl<'a, S: Senses + ?Sized, E: FnMut(Effect)> Think<'a, S, E> {
    #[inline]
    pub(super) fn step(&mut self, rules: &'a [Rule]) {
        let mut decided = Decided::default();
        let mut next = 0;
        while let Some(rule) = rules.get(next) {
            if !self.is_active(rule.state) {
                next = rule.skip as usize;
                continue;
            }
            next += 1;
            match self.fate(rule, &decided) {
                // A beaten rule's `for` goes on counting.
                Fate::Beaten if matches!(rule.wait, Wait::For { .. }) => _ = self.matches(rule),
                Fate::Hold(held) if self.matches(rule) => {
                    decided.holds.push(Hold { held, written_in: rule.state });
                }
                Fate::Fire(scope) if self.matches(rule) => decided.chosen.push((rule, scope)),
                _ => {}
            }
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

    /// What would become of a rule if it matched.
    #[inline]
    fn fate(&self, rule: &Rule, decided: &Decided) -> Fate {
        let Some(target) = rule.target else { return Fate::Fire(None) };
        if target.holds && self.is_active(target.state) {
            return Fate::Hold(target.state);
        }
        let (program, scope) = (self.program, self.scope(target));
        let overlaps = |other| program.covers(scope, other) || program.covers(other, scope);
        let binds = |hold: &Hold| {
            program.surrounds(scope, hold.held) && !in_different_regions(program, hold.written_in, rule.state)
        };
        if decided.chosen.iter().any(|&(_, other)| other.is_some_and(overlaps))
            || decided.holds.iter().any(binds)
        {
            Fate::Beaten
        } else {
            Fate::Fire(Some(scope))
        }
    }

    #[inline]
    fn scope(&self, target: Target) -> StateId {
        target.scope.unwrap_or_else(|| {
            let is_scope = |&outer: &StateId| self.is_active(outer) && !self.program.state(outer).parallel;
            self.program.ancestors(target.state).find(is_scope).unwrap_or(ROOT)
        })
    }

    #[inline]
    fn matches(&mut self, rule: &Rule) -> bool {
        match rule.wait {
            Wait::None => self.test(rule.guard),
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
