//! Compiles rules, and works out ahead of time what each will leave.

use std::collections::BTreeSet;

use super::{Compiled, Compiler};
use crate::notes::RuleNote;
use crate::program::{BranchId, Program, ROOT, Rule, Target, Timer, Wait};
use crate::syntax::tree::{self, Entry, Expr, File, Form, Name, Trigger};
use crate::{MessageId, Problem, RuleId, StateId, Type};

impl<'a> Compiler<'a, '_> {
    pub(super) fn compile_rules(&mut self, file: &File<'a>) {
        let mut plain = Vec::new();
        let mut by_message: Vec<_> = self.program.vocabulary.messages().iter().map(|_| Vec::new()).collect();
        for written in &file.rules {
            if let Ok((message, rule)) = self.rule(written) {
                let step = message.map_or(&mut plain, |message| &mut by_message[message.index()]);
                self.note_rule(written, message, step.len());
                step.push(rule);
            }
            self.payload.clear();
        }
        for rules in by_message.iter_mut().chain([&mut plain]) {
            link_skips(rules, &self.program);
            mark_decisive(rules, &self.program);
        }
        (self.program.rules, self.program.message_rules) = (plain, by_message);
    }

    fn note_rule(&mut self, written: &tree::Rule, message: Option<MessageId>, position: usize) {
        let guard = match &written.trigger {
            Trigger::When { guard, .. } | Trigger::On { guard: Some(guard), .. } => {
                self.note_condition(guard)
            }
            _ => None,
        };
        let (span, trigger) = (written.span.clone(), written.span.start..written.trigger_end);
        self.program.notes.rules.push(RuleNote { span, trigger, guard, message, position });
    }

    fn rule(&mut self, written: &tree::Rule<'a>) -> Compiled<(Option<MessageId>, Rule)> {
        let state = StateId::new(written.state);
        let may_hold = matches!(written.trigger, Trigger::When { .. } | Trigger::Otherwise);
        let target = written.target.as_ref().map(|(entry, name)| self.target(state, *entry, name, may_hold));
        let (message, guard, wait) = match &written.trigger {
            Trigger::When { guard, lasting } => {
                let timer = lasting.as_ref().map(|seconds| self.timer(seconds, state, false)).transpose();
                let wait = timer.map(|timer| timer.map_or(Wait::None, |timer| Wait::For { timer }));
                (None, self.guard(Some(guard)), wait)
            }
            Trigger::Otherwise => (None, Ok(BranchId::TRUE), Ok(Wait::None)),
            Trigger::After(seconds) => (
                None,
                Ok(BranchId::TRUE),
                self.timer(seconds, state, true).map(|timer| Wait::After { timer }),
            ),
            Trigger::On { message, values, guard } => {
                (Some(self.bind_payload(message, values)?), self.guard(guard.as_ref()), Ok(Wait::None))
            }
        };
        let actions =
            written.actions.as_ref().map(|line| self.action_line(line).map(Box::new)).transpose()?;
        let target = target.transpose()?;
        let id = RuleId(self.program.notes.rules.len() as u32);
        Ok((
            message,
            Rule {
                id,
                line: written.line,
                state,
                skip: 0,
                is_decisive: false,
                guard: guard?,
                wait: wait?,
                target,
                actions,
            },
        ))
    }

    fn bind_payload(&mut self, message: &Name, values: &[Name<'a>]) -> Compiled<MessageId> {
        let (id, verb) = self.message_named(message)?;
        if !values.is_empty() {
            self.check_count(message, &verb, values.len())?;
        }
        self.payload = values.iter().zip(&verb.parameters).map(|(name, &(_, ty))| (name.text, ty)).collect();
        Ok(id)
    }

    fn timer(&mut self, seconds: &Expr<'a>, state: StateId, starts_on_entry: bool) -> Compiled<u32> {
        if let Form::Number(number) = *seconds.form {
            let problem = Problem::new(&seconds.span, "a duration needs a unit");
            return Err(self.report(problem.help(format!("write `{number}s` for seconds"))));
        }
        let node = self.whole(seconds, Type::Number)?;
        if self.constant_of(node).is_some_and(|value| value.number().is_none_or(|number| number < 0.0)) {
            return Err(self.report(Problem::new(&seconds.span, "a duration must be 0s or more")));
        }
        let timer = self.program.timers.len();
        self.program.timers.push(Timer { seconds: node, starts_on_entry });
        self.program.states[state.index()].timers.push(timer);
        Ok(timer as u32)
    }

    fn target(&mut self, own: StateId, entry: Entry, name: &Name, may_hold: bool) -> Compiled<Target> {
        let state = self.state_named(name)?;
        let program = &self.program;
        let mut around = program.ancestors(state).filter(|&outer| !program.state(outer).parallel);
        let scope = if program.surrounds(own, state) {
            // The rule's own state is active whenever the rule is tried, but those further in need not be.
            around.next().filter(|&innermost| program.covers(innermost, own))
        } else {
            around.find(|&outer| program.surrounds(outer, own))
        };
        Ok(Target {
            state,
            resumes: entry == Entry::Resume,
            holds: may_hold && entry != Entry::Restart,
            scope,
        })
    }
}

/// The rules of a state and its descendants stand together in a file, so one jump passes them all.
fn link_skips(rules: &mut [Rule], program: &Program) {
    for index in (0..rules.len()).rev() {
        let mut next = index + 1;
        while rules.get(next).is_some_and(|later| program.covers(rules[index].state, later.state)) {
            next = rules[next].skip as usize;
        }
        rules[index].skip = next as u32;
    }
}

/// In a plain list of priorities, each with a different outermost state for its target, the first match settles it.
fn mark_decisive(rules: &mut [Rule], program: &Program) {
    let mut later_targets = BTreeSet::new();
    for rule in rules.iter_mut().rev() {
        let is_outermost =
            |target: &Target| target.scope == Some(ROOT) && program.state(target.state).parent == ROOT;
        let Some(target) = rule.target.filter(|it| is_outermost(it) && matches!(rule.wait, Wait::None))
        else {
            return;
        };
        rule.is_decisive = later_targets.insert(target.state);
    }
}
