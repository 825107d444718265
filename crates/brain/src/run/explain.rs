//! Explains a think by playing it on a copy, with a witness to each rule.

use super::choose::Prospect;
use super::machine::Think;
use super::meter::{Budget, Meter};
use crate::notes::Condition;
use crate::program::{Rule, Span, Wait};
use crate::{Effect, Explanation, Fate, Machine, Message, Senses, Term, Verdict};

/// For one rule. A brain could otherwise have every rule spell out thousands of names.
const MOST_DEFINITIONS: usize = 8;
/// For all rules together, in bytes of text. Thousands of rules could otherwise each repeat one very long definition.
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
        let (program, mut copy) = (&*self.brain.program, self.clone());
        let (words, mut told) = (&program.vocabulary, Explanation::default());
        let mut think = copy.begin(senses, Budget::new(budget), |effect: Effect| match effect {
            Effect::Action { action, arguments, .. } => {
                told.actions.push(words.spell_call(&words.actions()[action.index()], |at| arguments[at]));
            }
            Effect::Tell(message) => {
                let call = words.spell_call(&words.messages()[message.id().index()], |at| message.value(at));
                told.actions.push(format!("tell {call}"));
            }
            Effect::Skipped { line } => told.skipped.push(line),
            _ => {}
        });
        told.lets = think.lets(budget);
        told.verdicts = think.unheard(messages);
        let mut room = ROOM_FOR_DEFINITIONS;
        think.run(messages, seconds, |think, rules| {
            think.settle(rules, None, &mut |think, rule, prospect| {
                let verdict = think.verdict(rule, prospect, &mut room);
                if !think.meter.has_run_out() {
                    told.verdicts.push(verdict);
                }
            });
        });

        let active = self.brain.states().filter(|&state| copy.is_active(state));
        told.active = active.map(|state| self.brain.state_name(state).into()).collect();
        let variables = program.notes.variables.iter().zip(&copy.memory.values);
        told.variables =
            variables.map(|(it, &value)| (it.name.clone(), words.spell(value.value(), it.ty))).collect();
        told
    }
}

impl<S: Senses + ?Sized, E: FnMut(Effect)> Think<'_, S, E, Budget> {
    fn unheard(&self, messages: &[Message]) -> Vec<Verdict> {
        let rules = self.program.all_rules().zip(&self.program.notes.rules).filter(|(rule, note)| {
            self.is_active(rule.state)
                && note.message.is_some_and(|id| messages.iter().all(|it| it.id() != id))
        });
        let verdict = |rule: &Rule, span| Verdict {
            rule: rule.id.0,
            line: rule.line,
            fate: Fate::Unheard,
            terms: vec![self.words(span)],
            definitions: Vec::new(),
        };
        rules.map(|(rule, note)| verdict(rule, note.span.clone())).collect()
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
        let seconds = match rule.wait {
            Wait::None => 0.0,
            Wait::For { timer } | Wait::After { timer } => {
                self.memory.deadlines[timer as usize] - self.memory.now
            }
        };
        let fate = match prospect {
            _ if !self.test(rule.guard) || seconds.is_infinite() => Fate::False,
            _ if seconds > 0.0 => Fate::Waiting { seconds: seconds as f32 },
            Prospect::Hold(_) => Fate::Held,
            Prospect::Fire(_) => Fate::Fired,
            Prospect::BeatenBy(rival) => Fate::Beaten { line: rival.line },
        };
        let (terms, definitions) = match &note.guard {
            Some(guard) => (self.terms(guard, note.span.clone()), self.definitions(guard, room)),
            None => (vec![self.words(note.span.clone())], Vec::new()),
        };
        Verdict { rule: rule.id.0, line: rule.line, fate, terms, definitions }
    }

    /// The names in the guard, and then those in their definitions.
    fn definitions(&mut self, guard: &Condition, room: &mut usize) -> Vec<(String, Vec<Term>)> {
        let (lets, mut names, mut definitions) = (&self.program.notes.lets, Vec::new(), Vec::new());
        let mut latest = guard;
        while definitions.len() < MOST_DEFINITIONS {
            for name in latest.tests.iter().filter_map(|test| test.names) {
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

    /// The text of `whole`, which has the condition in it.
    fn terms(&mut self, condition: &Condition, whole: Span) -> Vec<Term> {
        let (program, mut terms, mut done) = (self.program, Vec::new(), whole.start);
        for test in &condition.tests {
            terms.push(self.words(done..test.span.start));
            let (mut parts, mut start) = (Vec::new(), test.span.start);
            for &(end, node, ty) in &test.operands {
                let value = program.vocabulary.spell(self.present(node).unwrap_or_default(), ty);
                parts.push((program.notes.excerpt(start..end), Some(value)));
                start = end;
            }
            parts.push((program.notes.excerpt(start..test.span.end), None));
            terms.push(Term { parts, truth: Some(self.evaluate(test.node).is_true()) });
            done = test.span.end;
        }
        terms.push(self.words(done..whole.end));
        terms
    }

    fn words(&self, span: Span) -> Term {
        Term { parts: vec![(self.program.notes.excerpt(span), None)], truth: None }
    }
}
