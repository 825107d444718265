//! Spells out the text of a rule or a node with the values in it.

use crate::notes::{Condition, OperandNote, TestNote};
use crate::program::Span;
use crate::run::machine::Think;
use crate::run::meter::Meter;
use crate::{Effect, Senses, Term};

/// How many `let` definitions one rule or node shows. A brain could otherwise have each spell out thousands.
const MOST_DEFINITIONS: usize = 8;

/// A rule or a node with the values in it, and the same for each `let` name that its guard rests on.
#[derive(Default)]
pub(super) struct Spelled {
    pub terms: Vec<Term>,
    pub definitions: Vec<(String, Vec<Term>)>,
}

impl<S: Senses + ?Sized, E: FnMut(Effect), M: Meter> Think<'_, S, E, M> {
    /// Works something out for the explanation alone. A choice among places that is made here is not the think's.
    pub(super) fn aside<T>(&mut self, work_out: impl FnOnce(&mut Self) -> T) -> T {
        let known_lets = self.known_lets;
        let was_aside =
            self.meter.witness().is_some_and(|witness| std::mem::replace(&mut witness.is_aside, true));
        let result = work_out(self);
        if let Some(witness) = self.meter.witness() {
            witness.is_aside = was_aside;
        }
        // The think must not find a choice in the cache, or it would not be seen to make it.
        if !self.program.notes.place_choices.is_empty() && !was_aside {
            self.known_lets &= known_lets;
        }
        result
    }

    /// `operands` are values in the text before the guard.
    pub(super) fn spell(
        &mut self,
        whole: Span,
        operands: &[OperandNote],
        guard: Option<&Condition>,
    ) -> Spelled {
        self.meter.spend(whole.len());
        match guard {
            Some(guard) => {
                Spelled { terms: self.terms(whole, operands, guard), definitions: self.definitions(guard) }
            }
            None => Spelled { terms: vec![self.with_values(whole, operands)], definitions: Vec::new() },
        }
    }

    /// The definitions of the `let` names in the guard, and then of those in their definitions.
    fn definitions(&mut self, guard: &Condition) -> Vec<(String, Vec<Term>)> {
        let lets = &self.program.notes.lets;
        let mut names = Vec::new();
        let mut definitions = Vec::new();
        let mut latest = guard;
        while definitions.len() < MOST_DEFINITIONS {
            for name in latest.tests.iter().filter_map(|test| test.named_let) {
                if names.len() < MOST_DEFINITIONS && !names.contains(&name) {
                    names.push(name);
                }
            }
            let Some(next) = names.get(definitions.len()).map(|&name| &lets[name]) else { break };
            let Some(definition) = &next.definition else { break };
            if !self.take_room(next.name.len() + definition.span.len()) {
                break;
            }
            definitions.push((next.name.clone(), self.terms(definition.span.clone(), &[], definition)));
            latest = definition;
        }
        definitions
    }

    /// Says whether there is room for this much of the text of `let` names, and if so takes it.
    pub(super) fn take_room(&mut self, bytes: usize) -> bool {
        let Some(witness) = self.meter.witness() else { return false };
        let Some(room_left) = witness.room_for_definitions.checked_sub(bytes) else { return false };
        witness.room_for_definitions = room_left;
        true
    }

    /// Splits the text of `whole` into the tests of the condition inside it, with their values, and the words between.
    fn terms(&mut self, whole: Span, mut operands: &[OperandNote], condition: &Condition) -> Vec<Term> {
        let mut terms = Vec::new();
        let mut done = whole.start;
        for test in &condition.tests {
            terms.push(self.with_values(done..test.span.start, std::mem::take(&mut operands)));
            let term = self.test_with_values(test);
            terms.push(Term { truth: Some(self.evaluate(test.node).is_true()), ..term });
            done = test.span.end;
        }
        terms.push(self.with_values(done..whole.end, operands));
        terms
    }

    pub(super) fn test_with_values(&mut self, test: &TestNote) -> Term {
        self.with_values(test.span.clone(), &test.operands)
    }

    pub(super) fn with_values(&mut self, span: Span, operands: &[OperandNote]) -> Term {
        let program = self.program;
        let mut parts = Vec::new();
        let mut start = span.start;
        for &OperandNote { end, node, ty } in operands {
            let value = self.present(node).unwrap_or_default();
            let value = program.vocabulary.spell_for(self.senses, value, ty);
            parts.push((program.notes.excerpt(start..end), Some(value)));
            start = end;
        }
        parts.push((program.notes.excerpt(start..span.end), None));
        Term { parts, truth: None }
    }
}
