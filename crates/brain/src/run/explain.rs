//! Explains a think by playing it on a copy of the machine, and noting what becomes of each rule.

use super::choose::Prospect;
use super::machine::Think;
use super::meter::{Budget, Meter};
use crate::notes::{Condition, OperandNote};
use crate::program::{Rule, Span, Wait};
use crate::{Effect, Explanation, Fate, Machine, Message, Senses, Term, Verdict};

/// How many `let` definitions one rule shows. A brain could otherwise have every rule spell out thousands.
const MOST_DEFINITIONS: usize = 8;
/// The bytes of definitions that all rules together show. Thousands of rules could otherwise each repeat a long one.
const ROOM_FOR_DEFINITIONS: usize = 1 << 20;

impl Machine {
    /// What [`think`](Self::think) would do with the same arguments, and why. The machine is left as it is.
    pub fn explain<S: Senses + ?Sized>(&self, senses: &S, messages: &[Message], seconds: f64) -> Explanation {
        self.explain_within(u64::MAX, senses, messages, seconds)
    }

    /// The same, as far as a budget of operations goes: the `let` names and the rules past it are left out.
    /// An explanation takes many times the work of its think, since it looks into every guard and copies its text.
    pub fn explain_within<S: Senses + ?Sized>(
        &self,
        budget: u64,
        senses: &S,
        messages: &[Message],
        seconds: f64,
    ) -> Explanation {
        let program = &*self.brain.program;
        let words = &program.vocabulary;
        let mut copy = self.clone();
        let mut explanation = Explanation::default();
        let mut think = copy.begin(senses, Budget::new(budget), |effect: Effect| match effect {
            Effect::Action { action, arguments, .. } => {
                let call = words.spell_call(&words.actions()[action.index()], |at| arguments[at]);
                explanation.actions.push(call);
            }
            Effect::Tell(message) => {
                let call = words.spell_call(&words.messages()[message.id().index()], |at| message.value(at));
                explanation.actions.push(format!("tell {call}"));
            }
            Effect::Skipped { line } => explanation.skipped.push(line),
            _ => {}
        });
        explanation.lets = think.lets(budget);
        explanation.verdicts = think.unheard(messages);
        let mut room = ROOM_FOR_DEFINITIONS;
        think.run(messages, seconds, |think, rules| {
            think.settle(rules, None, &mut |think, rule, prospect| {
                let verdict = think.verdict(rule, prospect, &mut room);
                if !think.meter.has_run_out() {
                    explanation.verdicts.push(verdict);
                }
            });
        });

        let active = self.brain.states().filter(|&state| copy.is_active(state));
        explanation.active = active.map(|state| self.brain.state_name(state).into()).collect();
        for (variable, word) in program.notes.variables.iter().zip(&copy.memory.values) {
            let value = words.spell(word.value(), variable.ty);
            explanation.variables.push((variable.name.clone(), value));
        }
        explanation
    }
}

impl<S: Senses + ?Sized, E: FnMut(Effect)> Think<'_, S, E, Budget> {
    /// A verdict for each `on` rule of an active state whose message did not arrive.
    fn unheard(&self, messages: &[Message]) -> Vec<Verdict> {
        let mut verdicts = Vec::new();
        for (rule, note) in self.program.all_rules().zip(&self.program.notes.rules) {
            let Some(awaited) = note.message else { continue };
            if self.is_active(rule.state) && messages.iter().all(|message| message.id() != awaited) {
                verdicts.push(Verdict {
                    rule: rule.id.0,
                    line: rule.line,
                    fate: Fate::Unheard,
                    terms: vec![self.plain_term(note.span.clone())],
                    definitions: Vec::new(),
                });
            }
        }
        verdicts
    }

    /// Each `let` name and its value. A name that no rule uses is no part of the think, so they have a budget of their own.
    fn lets(&mut self, budget: u64) -> Vec<(String, String)> {
        let program = self.program;
        let meter_of_the_think = std::mem::replace(&mut self.meter, Budget::new(budget));
        let mut lets = Vec::new();
        for name in program.notes.lets.iter().filter(|name| name.is_affordable) {
            let value = self.present(name.value).unwrap_or_default();
            if self.meter.has_run_out() {
                // A value that was cut short must not be taken from the cache.
                self.known_lets = 0;
                break;
            }
            lets.push((name.name.clone(), program.vocabulary.spell(value, name.ty)));
        }
        self.meter = meter_of_the_think;
        lets
    }

    /// `room` is what is left of [`ROOM_FOR_DEFINITIONS`].
    fn verdict(&mut self, rule: &Rule, prospect: Prospect, room: &mut usize) -> Verdict {
        let note = &self.program.notes.rules[rule.id.index()];
        self.meter.spend(note.span.len());
        let seconds_left = match rule.wait {
            Wait::None => 0.0,
            Wait::For { timer } | Wait::After { timer } => {
                self.memory.deadlines[timer as usize] - self.memory.now
            }
        };
        let fate = if !self.test(rule.guard) || seconds_left.is_infinite() {
            Fate::False
        } else if seconds_left > 0.0 {
            Fate::Waiting { seconds: seconds_left as f32 }
        } else {
            match prospect {
                Prospect::Hold(_) => Fate::Held,
                Prospect::Fire(_) => Fate::Fired,
                Prospect::BeatenBy(rival) => Fate::Beaten { line: rival.line },
            }
        };
        let (terms, definitions) = match &note.guard {
            Some(guard) => (self.terms(guard, note.span.clone()), self.definitions(guard, room)),
            None => (vec![self.plain_term(note.span.clone())], Vec::new()),
        };
        Verdict { rule: rule.id.0, line: rule.line, fate, terms, definitions }
    }

    /// The definitions of the `let` names in the guard, and then of those in their definitions.
    fn definitions(&mut self, guard: &Condition, room: &mut usize) -> Vec<(String, Vec<Term>)> {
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
            let Some(room_left) = room.checked_sub(next.name.len() + definition.span.len()) else { break };
            *room = room_left;
            definitions.push((next.name.clone(), self.terms(definition, definition.span.clone())));
            latest = definition;
        }
        definitions
    }

    /// Splits the text of `whole` into the tests of the condition inside it, with their values, and the words between.
    fn terms(&mut self, condition: &Condition, whole: Span) -> Vec<Term> {
        let program = self.program;
        let mut terms = Vec::new();
        let mut done = whole.start;
        for test in &condition.tests {
            terms.push(self.plain_term(done..test.span.start));
            let mut parts = Vec::new();
            let mut start = test.span.start;
            for &OperandNote { end, node, ty } in &test.operands {
                let value = program.vocabulary.spell(self.present(node).unwrap_or_default(), ty);
                parts.push((program.notes.excerpt(start..end), Some(value)));
                start = end;
            }
            parts.push((program.notes.excerpt(start..test.span.end), None));
            terms.push(Term { parts, truth: Some(self.evaluate(test.node).is_true()) });
            done = test.span.end;
        }
        terms.push(self.plain_term(done..whole.end));
        terms
    }

    /// Text with no values in it.
    fn plain_term(&self, span: Span) -> Term {
        Term { parts: vec![(self.program.notes.excerpt(span), None)], truth: None }
    }
}
