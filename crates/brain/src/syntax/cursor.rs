//! The parser's place in the tokens.

use super::ast::Name;
use super::tokens::{Kind, Token, tokenize};
use crate::Problem;
use crate::program::Span;

pub(super) type Parsed<T> = Result<T, Problem>;

pub(crate) struct Cursor<'a> {
    pub text: &'a str,
    tokens: Vec<Token<'a>>,
    next: usize,
    /// How many expressions are open around this place.
    pub nesting: usize,
}

impl<'a> Cursor<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text, tokens: tokenize(text), next: 0, nesting: 0 }
    }

    /// A condition by itself has no statements, so its line ends mean nothing, and `=` can only compare.
    pub fn of_condition(text: &'a str) -> Self {
        let mut cursor = Self::new(text);
        cursor.tokens.retain(|token| token.kind != Kind::LineEnd);
        for token in &mut cursor.tokens {
            if token.text == "=" {
                token.text = "==";
            }
        }
        cursor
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

    /// The last token taken.
    pub fn last(&self) -> &Token<'a> {
        &self.tokens[self.next.saturating_sub(1)]
    }

    /// How many tokens have been taken, for [`go_back_to`](Self::go_back_to).
    pub fn position(&self) -> usize {
        self.next
    }

    /// Whether the token at this position is the first of a line, other than the file's first.
    pub fn starts_line(&self, position: usize) -> bool {
        position > 0 && self.tokens[position - 1].kind == Kind::LineEnd
    }

    /// It may be declared below this place, where the parser has not been yet.
    pub fn declares_behaviour(&self, name: &str) -> bool {
        let mut pairs = self.tokens.windows(2);
        pairs.any(|pair| pair[0].text == "behaviour" && pair[1].text == name)
    }

    pub fn go_back_to(&mut self, position: usize) {
        self.next = position;
    }

    /// The span from `start` to the end of the last token taken.
    pub fn span_from(&self, start: usize) -> Span {
        start..self.end_of_last().max(start)
    }

    /// The end of the last token taken.
    pub fn end_of_last(&self) -> usize {
        self.last().span.end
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
        let Token { text, span, line, .. } = self.advance();
        Ok(Name { text, span, line })
    }

    /// Parses `(a, b, c)`. No parentheses at all are an empty list.
    pub fn parenthesized<T>(&mut self, item: impl FnMut(&mut Self) -> Parsed<T>) -> Parsed<Vec<T>> {
        if self.eat("(") { self.items_up_to(")", item) } else { Ok(Vec::new()) }
    }

    /// Parses items with commas between them, and the bracket that closes them.
    pub fn items_up_to<T>(
        &mut self,
        closing: &str,
        mut item: impl FnMut(&mut Self) -> Parsed<T>,
    ) -> Parsed<Vec<T>> {
        let mut items = Vec::new();
        while !self.eat(closing) {
            items.push(item(self)?);
            if !self.eat(",") && self.peek(0).text != closing {
                return Err(self.expected(&format!("`,` or `{closing}`")));
            }
        }
        Ok(items)
    }

    /// Takes a `{`, which may stand on the next line.
    pub fn open_brace(&mut self) -> Parsed<()> {
        if self.peek(0).kind == Kind::LineEnd && self.peek(1).text == "{" {
            self.advance();
        }
        self.expect("{")
    }

    /// Whether the next word is a name, and not the keyword that could also stand here.
    pub fn name_follows(&self, keyword: &str) -> bool {
        let is_keyword =
            self.peek(0).text == keyword && !self.ends_statement(1) && self.peek(1).text != keyword;
        self.peek(0).kind == Kind::Word && !is_keyword
    }

    pub fn end_statement(&self) -> Parsed<()> {
        if self.ends_statement(0) { Ok(()) } else { Err(self.expected("the end of the line")) }
    }

    /// The texts in quotes that are no arguments of `named` or `log`.
    pub fn stray_texts(&self) -> Vec<&'a str> {
        let mut texts = Vec::new();
        // The word before each parenthesis that is open.
        let mut callers = Vec::new();
        for (before, token) in self.tokens.iter().zip(&self.tokens[1..]) {
            match token.kind {
                Kind::LineEnd => callers.clear(),
                Kind::Text | Kind::MisquotedText if !matches!(callers.last(), Some(&("named" | "log"))) => {
                    texts.push(token.without_quotes());
                }
                _ if token.text == "(" => callers.push(before.text),
                _ if token.text == ")" => _ = callers.pop(),
                _ => {}
            }
        }
        texts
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
            ("&&" | "&", _) => problem.write("and"),
            ("||" | "|", _) => problem.write("or"),
            ("!", _) => problem.write("not"),
            ("=", _) => problem
                .help("write `==` to compare, or `set NAME = VALUE` to change a variable")
                .replace_with("=="),
            ("=>" | "→", _) => problem.write("->"),
            ("[", _) => problem.help("write `at(LIST, POSITION)`"),
            ("/", "/") => {
                let slashes = token.span.start..self.peek(1).span.end;
                problem.help("a comment starts with `#`").replace(slashes, "#")
            }
            (";", _) => problem.help("write one statement a line, with no `;`"),
            ("“" | "”" | "'" | "\"", _) => problem.help("text stands between straight double quotes"),
            _ => problem,
        }
    }
}
