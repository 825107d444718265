//! Explains a think by playing it on a copy of the machine, and noting what becomes of each rule and each node.

mod nodes;
mod rules;
mod shown;
mod terms;
mod witness;

use super::Word;
use super::machine::{Memory, Think};
use super::meter::{Budget, Meter};
use crate::program::Program;
use crate::{Effect, Explanation, LogLine, Machine, Message, Senses, TreeNodeId, Type};
use nodes::{Hindsight, TreeEvents};
use terms::Spelled;
pub(super) use witness::Witness;

/// What one explanation shows at most. A last log line says so if there was more.
const MOST_LOGS: usize = 64;
const MOST_MARKS: usize = 256;
const MOST_PLACE_CHOICES: usize = 16;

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
        self.explain_on_copy(budget, senses, Some((messages, seconds)))
    }

    /// What [`start`](Self::start) would do: its actions, logs and marks, and the states and variables after it.
    pub fn explain_start<S: Senses + ?Sized>(&self, senses: &S) -> Explanation {
        self.explain_on_copy(u64::MAX, senses, None)
    }

    /// Starts a copy if need be, and has it think if it is given the messages and the time for that.
    fn explain_on_copy<S: Senses + ?Sized>(
        &self,
        budget: u64,
        senses: &S,
        news: Option<(&[Message], f64)>,
    ) -> Explanation {
        let program = &*self.brain.program;
        let words = &program.vocabulary;
        let mut copy = self.clone();
        let mut explanation = Explanation::default();
        let mut events = TreeEvents::new(program);
        let mut think = copy.new_think(senses, Witness::new(budget), |effect: Effect| match effect {
            Effect::Action { action, arguments, .. } => {
                let call = words.spell_call_for(senses, &words.actions()[action.index()], |at| arguments[at]);
                explanation.actions.push(call);
            }
            Effect::Tell(message) => {
                let call = words
                    .spell_call_for(senses, &words.messages()[message.id().index()], |at| message.value(at));
                explanation.actions.push(format!("tell {call}"));
            }
            Effect::Skipped { line } => explanation.skipped.push(line),
            _ => events.note(program, effect),
        });
        think.begin();
        let seconds = news.map_or(0.0, |(_, seconds)| seconds);
        explanation.lets = think.aside(|think| think.lets(budget, seconds));
        if let Some((messages, _)) = news {
            explanation.verdicts = think.unheard(messages);
            think.run(messages, seconds, |think, rules| {
                think.settle(rules, None, &mut |think, rule, prospect| {
                    let verdict = think.aside(|think| think.verdict(rule, prospect));
                    let best = think.aside(|think| think.best_starting_at(rule));
                    if !think.meter.has_run_out() {
                        explanation.verdicts.push(verdict);
                        explanation.bests.extend(best);
                    }
                });
            });
        }
        let is_cut_short = think.meter.has_run_out();
        let spelled = think.spell_all_nodes();
        let witness = think.into_meter();

        let absent_arguments = &witness.absent_arguments;
        let hindsight = Hindsight {
            program,
            memory: &copy.memory,
            events: &events,
            absent_arguments,
            spelled,
            is_cut_short,
        };
        explanation.nodes = hindsight.verdicts();
        add_what_was_shown(&mut explanation, witness);
        let active = self.brain.states().filter(|&state| copy.is_active(state));
        explanation.active = active.map(|state| self.brain.state_name(state).into()).collect();
        explanation.variables = variables(program, &copy.memory, senses);
        explanation
    }
}

impl<S: Senses + ?Sized, E: FnMut(Effect)> Think<'_, S, E, Witness> {
    /// Each `let` name and its value once this time has passed. A name that no rule uses is no part of the think, so
    /// they have a budget of their own.
    fn lets(&mut self, budget: u64, seconds: f64) -> Vec<(String, String)> {
        let program = self.program;
        let known_lets = self.known_lets;
        let now = self.memory.now;
        self.let_time_pass(seconds);
        let budget_of_the_think = std::mem::replace(&mut self.meter.budget, Budget::new(budget));
        let mut lets = Vec::new();
        for name in program.notes.lets.iter().filter(|name| name.is_affordable) {
            let value = self.present(name.value).unwrap_or_default();
            if self.meter.has_run_out() {
                break;
            }
            lets.push((name.name.clone(), program.vocabulary.spell_for(self.senses, value, name.ty)));
        }
        // The think must go as if none of this had been worked out.
        self.known_lets = known_lets;
        self.memory.now = now;
        self.meter.budget = budget_of_the_think;
        lets
    }

    /// A node that was ticked has the values from then. Any other of an active state has those at the end of the think.
    fn spell_all_nodes(&mut self) -> Vec<Spelled> {
        let program = self.program;
        let mut all = Vec::new();
        for (index, node) in program.tree_nodes.iter().enumerate() {
            let id = TreeNodeId::new(index);
            let mut spelled = self.meter.nodes.remove(&id);
            if spelled.is_none() && self.is_active(node.state) && !self.meter.has_run_out() {
                spelled = Some(self.spell_node(id)).filter(|_| !self.meter.has_run_out());
            }
            all.push(spelled.unwrap_or_else(|| {
                let text = self.with_values(program.notes.nodes[index].head.clone(), &[]);
                Spelled { terms: vec![text], definitions: Vec::new() }
            }));
        }
        all
    }

    fn into_meter(self) -> Witness {
        self.meter
    }
}

fn add_what_was_shown(explanation: &mut Explanation, witness: Witness) {
    let mut place_choices: Vec<_> = witness.place_choices.into_values().collect();
    let mut logs = witness.logs;
    let mut marks = witness.marks;
    let mut left_out = Vec::new();
    if let Some(first) = logs.get(MOST_LOGS) {
        left_out.push(LogLine {
            line: first.line,
            text: format!("(only the first {MOST_LOGS} log lines of a think are shown)"),
        });
    }
    if let Some(first) = marks.get(MOST_MARKS) {
        left_out.push(LogLine {
            line: first.line,
            text: format!("(only the first {MOST_MARKS} marks of a think are drawn)"),
        });
    }
    if let Some(first) = place_choices.get(MOST_PLACE_CHOICES) {
        let text = format!("(only {MOST_PLACE_CHOICES} of a think's choices among places are drawn)");
        left_out.push(LogLine { line: first.line, text });
    }
    logs.truncate(MOST_LOGS);
    logs.append(&mut left_out);
    marks.truncate(MOST_MARKS);
    place_choices.truncate(MOST_PLACE_CHOICES);
    explanation.logs = logs;
    explanation.marks = marks;
    explanation.place_choices = place_choices;
}

/// Each variable and its value.
fn variables<S: Senses + ?Sized>(program: &Program, memory: &Memory, senses: &S) -> Vec<(String, String)> {
    let words = &program.vocabulary;
    let mut variables = Vec::new();
    for (index, variable) in program.notes.variables.iter().enumerate() {
        let value = match (program.store_of(index), &memory.extras) {
            (Some(store), Some(extras)) => shown::spell_list(
                words,
                senses,
                extras.places[store].iter().copied().map(Word::from),
                Type::Point,
            ),
            _ => words.spell_for(senses, memory.values[index].value(), variable.ty),
        };
        variables.push((variable.name.clone(), value));
    }
    variables
}
