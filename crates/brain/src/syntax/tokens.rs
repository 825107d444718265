//! Splits text into tokens, and decides where each statement ends.

use logos::Logos;

use crate::program::Span;

#[derive(Logos, Clone, Copy, Debug, PartialEq, Eq)]
#[logos(skip r"[\s\u{feff}\u{200b}--\n]+")]
#[logos(skip(r"#[^\n]*", allow_greedy = true))]
pub(crate) enum Kind {
    #[regex(r"[\p{XID_Start}_]\p{XID_Continue}*")]
    Word,
    /// With its unit, if it has one.
    #[regex(r"([0-9]+(\.[0-9]+)?|\.[0-9]+)([eE][+-]?[0-9]+)?[a-z]*")]
    Number,
    #[regex(r#""[^"\n]*""#)]
    Text,
    #[regex(r"'[^'\n]*'|‘[^’\n]*’|“[^”\n]*”")]
    MisquotedText,
    #[regex(r"->|<=|>=|==|!=|&&|\|\||=>|[-+*/%<>=(){}\[\],.:]")]
    Symbol,
    #[token("\n")]
    LineEnd,
    Unknown,
    FileEnd,
}

#[derive(Clone, Debug)]
pub(crate) struct Token<'a> {
    pub kind: Kind,
    pub text: &'a str,
    pub span: Span,
    pub line: u32,
}

impl<'a> Token<'a> {
    /// What stands between the quotes of a text.
    pub fn without_quotes(&self) -> &'a str {
        let mut letters = self.text.chars();
        letters.next();
        letters.next_back();
        letters.as_str()
    }
}

/// The tokens of a file, ending in `FileEnd`.
pub(crate) fn tokenize(text: &str) -> Vec<Token<'_>> {
    let mut tokens: Vec<Token> = Vec::new();
    let mut line = 1;
    let mut line_start = 0;
    let mut statement = Statement::default();
    for (kind, span) in Kind::lexer(text).spanned() {
        let token = Token { kind: kind.unwrap_or(Kind::Unknown), text: &text[span.clone()], span, line };
        let follows_line_end = tokens.last().is_none_or(|last| last.kind == Kind::LineEnd);
        if token.kind == Kind::LineEnd {
            line += 1;
            line_start = token.span.end;
            if !follows_line_end {
                tokens.push(token);
            }
            continue;
        }
        if follows_line_end {
            let before = &text[line_start..token.span.start];
            let indent = before.chars().filter(|letter| letter.is_whitespace()).count();
            if statement.goes_on_with(&token, indent) {
                tokens.pop();
            } else {
                statement = Statement { indent, open_parentheses: 0 };
            }
        }
        statement.count_parentheses(&token);
        tokens.push(token);
    }
    tokens.push(Token { kind: Kind::FileEnd, text: "", span: text.len()..text.len(), line });
    tokens
}

#[derive(Default)]
struct Statement {
    indent: usize,
    open_parentheses: usize,
}

impl Statement {
    /// Whether a line that starts with this token continues the statement. It must be indented further, so
    /// that one forgotten `)` does not swallow the rest of the file.
    fn goes_on_with(&self, token: &Token, indent: usize) -> bool {
        self.open_parentheses > 0 && (indent > self.indent || matches!(token.text, ")" | "]"))
    }

    fn count_parentheses(&mut self, token: &Token) {
        match token.text {
            "(" | "[" => self.open_parentheses += 1,
            ")" | "]" => self.open_parentheses = self.open_parentheses.saturating_sub(1),
            _ => {}
        }
    }
}
