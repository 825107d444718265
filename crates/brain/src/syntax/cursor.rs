//! The parser's place in the tokens.

use super::tokens::{Kind, Token, tokenize};
use super::tree::Name;
use crate::Problem;
use crate::program::Span;

pub(super) type Parsed<T> = Result<T, Problem>;

pub(super) struct Cursor<'a> {
    tokens: Vec<Token<'a>>,
    next: usize,
    /// How many expressions are open around this place.
    pub nesting: usize,
}

impl<'a> Cursor<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { tokens: tokenize(text), next: 0, nesting: 0 }
    }

    pub fn peek(&self, ahead: usize) -> &Token<'a> {
        &self.tokens[(self.next + ahead).min(self.tokens.len() - 1)]
    }

    pub fn advance(&mut self) -> Token<'a> {
        let token = self.peek(0).clone();
        if token.kind != Kind::FileEnd {
            self.next += 1;
        }
        token
    }

    /// The span from `start` to the end of the last token taken.
    pub fn span_from(&self, start: usize) -> Span {
        start..self.end_of_last().max(start)
    }

    /// The end of the last token taken.
    pub fn end_of_last(&self) -> usize {
        self.tokens[self.next.saturating_sub(1)].span.end
    }

    /// Takes the next token if it has this text, and says whether it did.
    pub fn eat(&mut self, text: &str) -> bool {
        let found = self.peek(0).text == text;
        if found {
            self.next += 1;
        }
        found
    }

    /// Parses an optional clause: this keyword, and what follows it.
    pub fn clause<T>(
        &mut self,
        keyword: &str,
        parse: impl FnOnce(&mut Self) -> Parsed<T>,
    ) -> Parsed<Option<T>> {
        if self.eat(keyword) { parse(self).map(Some) } else { Ok(None) }
    }

    pub fn expect(&mut self, text: &str) -> Parsed<()> {
        if self.eat(text) { Ok(()) } else { Err(self.expected(&format!("`{text}`"))) }
    }

    pub fn name(&mut self, what: &str) -> Parsed<Name<'a>> {
        if self.peek(0).kind != Kind::Word {
            return Err(self.expected(what));
        }
        let Token { text, span, .. } = self.advance();
        Ok(Name { text, span })
    }

    /// Parses `(a, b, c)`. No parentheses at all are an empty list.
    pub fn parenthesized<T>(&mut self, mut item: impl FnMut(&mut Self) -> Parsed<T>) -> Parsed<Vec<T>> {
        let mut items = Vec::new();
        if self.eat("(") {
            while !self.eat(")") {
                items.push(item(self)?);
                if !self.eat(",") && self.peek(0).text != ")" {
                    return Err(self.expected("`,` or `)`"));
                }
            }
        }
        Ok(items)
    }

    pub fn ends_statement(&self, ahead: usize) -> bool {
        let token = self.peek(ahead);
        matches!(token.kind, Kind::LineEnd | Kind::FileEnd) || token.text == "}"
    }

    /// Passes over line ends, and says whether anything follows them.
    pub fn find_statement(&mut self) -> bool {
        while self.peek(0).kind == Kind::LineEnd {
            self.advance();
        }
        self.peek(0).kind != Kind::FileEnd
    }

    pub fn expected(&self, what: &str) -> Problem {
        let token = self.peek(0);
        let found = match token.kind {
            Kind::LineEnd => "the end of the line".into(),
            Kind::FileEnd => "the end of the file".into(),
            _ => format!("`{}`", token.text.chars().take(40).collect::<String>()),
        };
        let span = match token.kind {
            Kind::LineEnd | Kind::FileEnd => self.end_of_last()..self.end_of_last(),
            _ => token.span.clone(),
        };
        let problem = Problem::new(&span, format!("expected {what}, found {found}"));
        match (token.text, self.peek(1).text) {
            ("&&" | "&", _) => problem.help("write `and`"),
            ("||" | "|", _) => problem.help("write `or`"),
            ("!", _) => problem.help("write `not`"),
            ("=", _) => problem.help("write `==` to compare, or `set NAME = VALUE` to change a variable"),
            ("=>" | "→", _) => problem.help("write `->`"),
            ("/", "/") => problem.help("a comment starts with `#`"),
            (";", _) => problem.help("write one statement a line, with no `;`"),
            ("“" | "”" | "'" | "\"", _) => problem.help("text stands between straight double quotes"),
            _ => problem,
        }
    }
}
