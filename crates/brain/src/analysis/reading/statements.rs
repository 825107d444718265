//! Reads statements and the blocks that they open, and gets past what it cannot read.

use super::super::Kind;
use super::super::names::{Namespace, Wanted};
use super::{Block, Expected, Read, Reader, Statement, Stuck};
use crate::Type;
use crate::syntax::{DECLARATIONS, INNER_NODES, ROOTS};

/// The words that may follow a value, and are followed by one.
const LINKING_WORDS: [&str; 9] = ["and", "or", "where", "if", "then", "else", "for", "until", "when"];

impl Reader<'_, '_> {
    pub(super) fn read_statements(&mut self) {
        let mut end = 0;
        while self.tokens.find_statement() {
            if self.tokens.eat("}") {
                self.close_block(self.tokens.end_of_last());
            } else {
                while self.lacks_a_brace() {
                    self.close_block(end);
                }
                self.read_statement();
            }
            end = self.tokens.end_of_last();
        }
        while !self.open.is_empty() {
            self.close_block(end);
        }
    }

    pub(super) fn block(&self) -> Block {
        let innermost = self.open.last().and_then(|&(statement, _)| self.statements[statement].block);
        innermost.unwrap_or(Block::File)
    }

    /// Whether the next statement cannot be in the open block, whose `}` has then not been typed yet.
    fn lacks_a_brace(&self) -> bool {
        let Some(word) = self.next_word() else { return false };
        match self.block() {
            Block::File | Block::State => false,
            Block::Tree | Block::Best => {
                let is_declaration = word == "behaviour" || DECLARATIONS.contains(&word);
                word == "state" || is_declaration
            }
            Block::Choice => !self.tokens.ends_statement(1) && self.tokens.peek(1).text != ",",
        }
    }

    fn close_block(&mut self, end: usize) {
        if let Some((statement, locals)) = self.open.pop() {
            self.statements[statement].span.end = end;
            self.locals.truncate(locals);
        }
    }

    fn read_statement(&mut self) {
        let span = self.tokens.peek(0).span.clone();
        let parent = self.open.last().map(|&(statement, _)| statement);
        self.statements.push(Statement {
            span: span.clone(),
            head: span,
            parent,
            block: None,
            declares: None,
        });
        let locals = self.locals.len();

        let is_whole = self.head().is_ok();
        self.pass_cursor();
        let is_option = is_whole && self.block() == Block::Choice;
        if !is_option {
            self.read_leftovers();
        }
        self.statement().head = self.tokens.span_from(self.statement_start());
        self.statement().span = self.tokens.span_from(self.statement_start());

        let may_open = self.statement().block.is_some() || self.tokens.peek(0).text == "{";
        if may_open && self.tokens.open_brace().is_ok() {
            // A block whose line is broken is taken to hold the same as the one around it.
            let around = self.block();
            self.statement().block.get_or_insert(around);
            self.open.push((self.statements.len() - 1, locals));
        } else {
            self.locals.truncate(locals);
        }
    }

    fn statement_start(&self) -> usize {
        self.statements.last().map_or(0, |statement| statement.span.start)
    }

    /// All that could stand at the cursor has been noted by now.
    fn pass_cursor(&mut self) {
        if self.is_at_cursor() {
            self.tokens.advance();
        }
    }

    /// Reads what is left of a line that has gone wrong, piece by piece, so that its names are still known.
    fn read_leftovers(&mut self) {
        while !self.tokens.ends_statement(0) && self.tokens.peek(0).text != "{" {
            let start = self.tokens.position();
            let is_stuck = self.leftover().is_err();
            if self.tokens.position() == start {
                self.tokens.advance();
            } else if is_stuck || !self.expected.is_empty() {
                self.pass_cursor();
            }
        }
    }

    fn leftover(&mut self) -> Read {
        if self.tokens.eat("->") {
            return self.target();
        }
        if self.tokens.eat(".") {
            return self.name(Namespace::Field).map(drop);
        }
        match self.next_word() {
            Some("do") => {
                self.take_keyword();
                self.actions()
            }
            Some(word) if LINKING_WORDS.contains(&word) => {
                self.take_keyword();
                Ok(())
            }
            Some(word) if self.starts_only_an_action(word) => self.actions(),
            _ => self.expression(Wanted::Any).map(drop),
        }
    }

    fn starts_only_an_action(&self, word: &str) -> bool {
        let is_value = self.value_named(word, Wanted::Any).is_some();
        let is_function = self.names.find(Namespace::Function, word).is_some();
        !is_value && !is_function && (matches!(word, "set" | "tell") || self.kind_of_verb().is_some())
    }

    /// Reads a statement up to its block. Its first word decides what it is, even where it may not stand.
    fn head(&mut self) -> Read {
        let block = self.block();
        if block == Block::Choice {
            return self.option();
        }
        if self.statements.len() == 1 && (self.is_at_cursor() || self.next_word() == Some("brain")) {
            return self.header();
        }
        self.expect(Expected::Statement(block));
        let word = self.next_word().ok_or(Stuck)?;
        if !crate::STATEMENTS.iter().any(|&(known, _)| known == word) {
            // An action that lacks its `do` is a common slip.
            return self.actions();
        }
        self.take_keyword();
        match word {
            "state" | "parallel" => {
                self.statement().block = Some(Block::State);
                self.statement_name(Kind::State).map(drop)
            }
            "initial" => self.name(Namespace::State).map(drop),
            "best" => {
                self.statement().block = Some(Block::Best);
                Ok(())
            }
            "margin" => self.value(Type::Number),
            "when" | "otherwise" | "after" | "on" | "score" => self.rule(word),
            "enter" | "exit" => self.action_line(),
            "do" if block != Block::Tree => self.action_line(),
            _ if ROOTS.contains(&word) || INNER_NODES.contains(&word) => self.node(word),
            _ => self.declaration(word),
        }
    }

    fn header(&mut self) -> Read {
        if !self.keyword("brain") {
            return Err(Stuck);
        }
        self.new_name(Kind::State)?;
        if self.keyword("for") {
            self.name(Namespace::Game)?;
        }
        Ok(())
    }

    fn node(&mut self, keyword: &str) -> Read {
        if !matches!(keyword, "run" | "check" | "do" | "keep" | "wait") {
            self.statement().block = Some(Block::Tree);
        }
        match keyword {
            "run" => {
                let behaviour = self.name(Namespace::Behaviour)?;
                self.arguments(behaviour).map(drop)
            }
            "if" | "check" => self.value(Type::Bool),
            "repeat" | "retry" | "timeout" | "cooldown" => self.value(Type::Number),
            "invert" | "try" => Ok(()),
            "keep" => self.actions(),
            "do" => {
                self.actions()?;
                self.clause("until", Type::Bool)
            }
            "wait" => {
                let is_a_name = self.next_word() == Some("until") && self.tokens.ends_statement(1);
                let has_guard = !is_a_name && self.keyword("until");
                self.value(if has_guard { Type::Bool } else { Type::Number })
            }
            _ => self.composite(keyword),
        }
    }

    fn composite(&mut self, keyword: &str) -> Read {
        let has_all_keywords = match keyword {
            "reactive" => self.keyword("sequence"),
            "committed" => self.keyword("selector"),
            _ => true,
        };
        if !has_all_keywords {
            return Err(Stuck);
        }
        if self.next_word().is_some() {
            self.statement_name(Kind::Node)?;
        }
        Ok(())
    }
}
