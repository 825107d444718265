//! Compiles rules, and works out ahead of time what each will leave.

use std::collections::BTreeSet;

use super::scores::{CompiledOption, best_of};
use super::{Compiled, Compiler, Reported};
use crate::notes::RuleNote;
use crate::program::{BranchId, Program, ROOT, Rule, Target, Timer, Wait};
use crate::syntax::ast::{self, EntryKind, Expr, File, Form, Name, Trigger};
use crate::{MessageId, Problem, RuleId, StateId, Type};

impl<'a> Compiler<'a, '_> {
    pub(super) fn compile_rules(&mut self, file: &File<'a>) {
        let mut plain = Vec::new();
        let vocabulary = &self.program.vocabulary;
        let messages = vocabulary.messages().len();
        let mut by_message: Vec<_> = (0..messages + vocabulary.events().len()).map(|_| Vec::new()).collect();
        // The options of one `best` are compiled together, and any other rule by itself.
        for group in file.rules.chunk_by(|one, next| best_of(one).is_some() && best_of(one) == best_of(next))
        {
            let mut options = self.compile_best(group).into_iter();
            for written in group {
                let option = options.next();
                if let Ok((message, rule)) = self.rule(written, option.as_ref()) {
                    let step = match message {
                        Some(message) => &mut by_message[message.index()],
                        None => &mut plain,
                    };
                    self.note_rule(written, message, step.len(), option);
                    step.push(rule);
                }
                self.payload.clear();
            }
        }
        for rules in by_message.iter_mut().chain([&mut plain]) {
            link_skips(rules, &self.program);
            mark_decisive(rules, &self.program);
        }
        let by_event = by_message.split_off(messages);
        if by_event.iter().any(|rules| !rules.is_empty()) {
            self.program.event_rules = by_event;
        }
        self.program.rules = plain;
        self.program.message_rules = by_message;
    }

    fn note_rule(
        &mut self,
        written: &ast::Rule,
        message: Option<MessageId>,
        position: usize,
        option: Option<CompiledOption>,
    ) {
        let span = written.span.clone();
        let trigger = span.start..written.trigger_end;
        let mut note = RuleNote { span, trigger, guard: None, option: None, message, position };
        if let Trigger::When { guard, .. } | Trigger::On { guard: Some(guard), .. } = &written.trigger {
            note.guard = self.note_condition(guard);
        }
        if let Some(option) = option {
            note.guard = Some(option.wins);
            note.option = Some(option.note);
        }
        self.program.notes.rules.push(note);
    }

    fn rule(
        &mut self,
        written: &ast::Rule<'a>,
        option: Option<&CompiledOption>,
    ) -> Compiled<(Option<MessageId>, Rule)> {
        let state = StateId::new(written.state);
        let may_hold =
            matches!(written.trigger, Trigger::When { .. } | Trigger::Otherwise | Trigger::Score { .. });
        // The parts are compiled before any of them can fail the rule, so that the mistakes of each are reported.
        let target = written.target.as_ref().map(|(entry, name)| self.target(state, *entry, name, may_hold));
        let mut message = None;
        let mut guard = Ok(BranchId::TRUE);
        let mut wait = Ok(Wait::None);
        match &written.trigger {
            Trigger::When { guard: condition, lasting } => {
                if let Some(seconds) = lasting {
                    wait = self.timer(seconds, state, false).map(|timer| Wait::For { timer });
                }
                guard = self.guard(Some(condition));
            }
            Trigger::Otherwise => {}
            Trigger::Score { .. } => {
                guard = option.map(|option| self.branch_on(option.wins.node)).ok_or(Reported);
            }
            Trigger::After(seconds) => {
                wait = self.timer(seconds, state, true).map(|timer| Wait::After { timer });
            }
            Trigger::On { message: name, values, guard: condition } => {
                message = Some(self.bind_payload(name, values)?);
                guard = self.guard(condition.as_ref());
            }
        }
        let actions = match &written.actions {
            Some(line) => Some(Box::new(self.action_line(line)?)),
            None => None,
        };
        let rule = Rule {
            id: RuleId(self.program.notes.rules.len() as u32),
            line: written.line,
            state,
            skip: 0,
            is_decisive: false,
            guard: guard?,
            wait: wait?,
            target: target.transpose()?,
            actions,
        };
        Ok((message, rule))
    }

    fn timer(&mut self, seconds: &Expr<'a>, state: StateId, starts_on_entry: bool) -> Compiled<u32> {
        let timer = self.new_timer(seconds, starts_on_entry)?;
        self.program.states[state.index()].timers.push(timer as usize);
        Ok(timer)
    }

    pub(super) fn new_timer(&mut self, seconds: &Expr<'a>, starts_on_entry: bool) -> Compiled<u32> {
        if let Form::Number(number) = *seconds.form {
            let problem = Problem::new(&seconds.span, "a duration needs a unit");
            return Err(self.report(
                problem.help(format!("write `{number}s` for seconds")).replace_with(format!("{number}s")),
            ));
        }
        let node = self.typed_and_charged(seconds, Type::Number)?;
        if self.constant_of(node).is_some_and(|value| value.number().is_none_or(|number| number < 0.0)) {
            return Err(self.report(Problem::new(&seconds.span, "a duration must be 0s or more")));
        }
        self.program.timers.push(Timer { seconds: node, starts_on_entry });
        Ok(self.program.timers.len() as u32 - 1)
    }

    fn target(&mut self, own: StateId, entry: EntryKind, name: &Name, may_hold: bool) -> Compiled<Target> {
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
            resumes: entry == EntryKind::Resume,
            holds: may_hold && entry != EntryKind::Restart,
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

/// Marks the rules that end their step if they match first. That holds in a plain list of priorities, in which
/// this rule and all after it have no timer and lead to outermost states, and no later one shares its target.
fn mark_decisive(rules: &mut [Rule], program: &Program) {
    let mut later_targets = BTreeSet::new();
    for rule in rules.iter_mut().rev() {
        let Some(target) = rule.target else { return };
        let is_outermost = target.scope == Some(ROOT) && program.state(target.state).parent == ROOT;
        if !is_outermost || !matches!(rule.wait, Wait::None) {
            return;
        }
        rule.is_decisive = later_targets.insert(target.state);
    }
}
