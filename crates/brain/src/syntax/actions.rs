//! Parses actions.

use super::ast::{Action, ActionLine, Form, Name};
use super::cursor::{Cursor, Parsed};
use super::tokens::Kind;
use crate::Problem;

const ARITHMETIC: [&str; 5] = ["+", "-", "*", "/", "%"];

impl<'a> Cursor<'a> {
    /// Actions with commas between them, and their final `if`.
    pub(super) fn action_line(&mut self) -> Parsed<ActionLine<'a>> {
        let mut line = self.actions()?;
        line.condition = self.clause("if", Self::expression)?;
        Ok(line)
    }

    /// The same with no `if`.
    pub(super) fn actions(&mut self) -> Parsed<ActionLine<'a>> {
        let line = self.peek(0).line;
        let mut actions = vec![self.action()?];
        while self.eat(",") {
            actions.push(self.action()?);
        }
        Ok(ActionLine { line, actions, condition: None })
    }

    fn action(&mut self) -> Parsed<Action<'a>> {
        let name = self.name("an action")?;
        let name_follows = self.name_follows("if");
        if name.text == "set" && (name_follows || self.peek(1).text == "=") {
            let variable = self.name("a variable")?;
            if self.peek(0).text != "=" {
                self.refuse_assignment(name.span.start, &variable, "a variable is changed with `=` alone")?;
            }
            return Ok(Action::Set(variable, self.assigned_value()?));
        }
        if name.text == "tell" && name_follows {
            return Ok(Action::Tell(self.name("a message")?, self.parenthesized(Self::expression)?));
        }
        let until_follows = self.peek(0).text == "until" && !self.ends_statement(1);
        if name_follows && !until_follows {
            let help = format!("arguments go in parentheses: `{}({})`", name.text, self.peek(0).text);
            return Err(self.expected("`(`").help(help));
        }
        self.refuse_assignment(name.span.start, &name, "a variable is changed with `set`")?;
        Ok(Action::Game(name, self.parenthesized(Self::expression)?))
    }

    /// Reports what follows a variable's name, if that is an assignment as other languages write it.
    /// `start` is where the action starts.
    fn refuse_assignment(&mut self, start: usize, variable: &Name, message: &str) -> Parsed<()> {
        match self.assignment_meant(variable) {
            Some(action) => {
                let problem = Problem::new(&self.span_from(variable.span.start), message);
                Err(problem.help(format!("write `{action}`")).replace(self.span_from(start), action))
            }
            None => Ok(()),
        }
    }

    /// For a line that has just been found to be an assignment with nothing before it.
    pub(super) fn lacks_do(&self, problem: Problem, action: &str) -> Problem {
        let line = self.span_from(problem.span.start);
        problem.help(format!("write `do {action}`")).replace(line, format!("do {action}"))
    }

    /// If this word and what follows are `n = 1`, `n += 1` or `n++`, with or without `set`, the action that was meant.
    /// Otherwise nothing is taken.
    pub(super) fn assignment_meant(&mut self, word: &Name) -> Option<String> {
        let start = self.position();
        let action = self.foreign_assignment(word);
        if action.is_none() {
            self.go_back_to(start);
        }
        action
    }

    fn foreign_assignment(&mut self, word: &Name) -> Option<String> {
        let has_set = word.text == "set" && self.peek(0).kind == Kind::Word;
        let variable = if has_set { self.advance().text } else { word.text };
        let operator = self.peek(0).text;
        if self.eat("=") {
            let value = self.expression().ok()?;
            return Some(format!("set {variable} = {}", self.quote(&value.span)));
        }
        if !ARITHMETIC.contains(&operator) {
            return None;
        }
        if matches!(operator, "+" | "-") && self.peek(1).text == operator {
            self.advance();
            self.advance();
            return Some(format!("set {variable} = {variable} {operator} 1"));
        }
        if self.peek(1).text != "=" {
            return None;
        }
        self.advance();
        let value = self.assigned_value().ok()?;
        let text = self.quote(&value.span);
        if matches!(*value.form, Form::Infix(..) | Form::If(..)) {
            return Some(format!("set {variable} = {variable} {operator} ({text})"));
        }
        Some(format!("set {variable} = {variable} {operator} {text}"))
    }
}
