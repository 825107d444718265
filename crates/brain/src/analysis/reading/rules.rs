//! Reads rules and actions.

use super::super::Kind;
use super::super::names::{Namespace, Wanted};
use super::{Expected, Read, Reader};
use crate::Type;

impl Reader<'_, '_> {
    pub(super) fn rule(&mut self, keyword: &str) -> Read {
        match keyword {
            "when" => {
                self.value(Type::Bool)?;
                self.clause("for", Type::Number)?;
            }
            "after" => self.value(Type::Number)?,
            "on" => {
                self.heard_message()?;
                self.clause("when", Type::Bool)?;
            }
            "score" => {
                self.value(Type::Number)?;
                self.clause("if", Type::Bool)?;
            }
            _ => {}
        }
        if self.tokens.eat("->") {
            self.target()?;
        }
        if self.keyword("do") {
            self.action_line()?;
        }
        Ok(())
    }

    /// A keyword with a value after it, if that comes next.
    pub(super) fn clause(&mut self, keyword: &'static str, ty: Type) -> Read {
        if self.keyword(keyword) { self.value(ty) } else { Ok(()) }
    }

    fn heard_message(&mut self) -> Read {
        let message = self.name(Namespace::Heard)?;
        self.parenthesized(&mut |reader, position| {
            let value = reader.new_name(Kind::Parameter)?;
            if let Wanted::Of(ty) = reader.parameter(message, position) {
                reader.names[value].ty = Some(ty);
            }
            reader.bind(value);
            Ok(())
        })
    }

    pub(super) fn target(&mut self) -> Read {
        _ = self.prefix("resume", "do") || self.prefix("restart", "do");
        self.name(Namespace::State).map(drop)
    }

    /// Takes a keyword that stands before a name. With no name after it, it is a name itself.
    fn prefix(&mut self, keyword: &'static str, next_clause: &str) -> bool {
        self.expect(Expected::Keyword(keyword));
        if self.next_word() != Some(keyword) {
            return false;
        }
        let start = self.tokens.position();
        self.tokens.advance();
        let name_follows =
            self.is_at_cursor() || self.tokens.name_follows(next_clause) || self.tokens.peek(1).text == "=";
        self.tokens.go_back_to(start);
        if name_follows {
            self.take_keyword();
        }
        name_follows
    }

    pub(super) fn action_line(&mut self) -> Read {
        self.actions()?;
        self.clause("if", Type::Bool)
    }

    pub(super) fn actions(&mut self) -> Read {
        self.action()?;
        while self.tokens.eat(",") {
            self.action()?;
        }
        Ok(())
    }

    fn action(&mut self) -> Read {
        if self.prefix("set", "if") {
            let variable = self.name(Namespace::Variable)?;
            self.sign("=")?;
            let ty = variable.and_then(|variable| self.names[variable].ty);
            return self.expression(Wanted::like(ty)).map(drop);
        }
        let namespace = if self.prefix("tell", "if") {
            Namespace::Told
        } else {
            self.kind_of_verb().unwrap_or(Namespace::Action)
        };
        let verb = self.name(namespace)?;
        self.arguments(verb).map(drop)
    }

    /// What the next word is, where an action should stand. Its `set`, `tell` or `run` may have been forgotten.
    pub(super) fn kind_of_verb(&self) -> Option<Namespace> {
        let word = self.next_word()?;
        let mut namespaces = [Namespace::Action, Namespace::Told, Namespace::Behaviour, Namespace::Variable];
        if matches!(self.tokens.peek(1).text, "=" | "+" | "-" | "*" | "/") {
            namespaces.reverse();
        }
        namespaces.into_iter().find(|&namespace| self.names.find(namespace, word).is_some())
    }
}
