//! Parses expressions by precedence climbing.

use super::ast::{Expr, Form, Infix};
use super::cursor::{Cursor, Parsed};
use super::tokens::{Kind, Token};
use crate::program::{Binary, Comparison};
use crate::{Problem, limits};

/// How tightly an operator binds, loosest first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Binding {
    Loosest,
    Filter,
    Or,
    And,
    Not,
    Compare,
    Sum,
    Product,
}

/// Words that may follow an operand.
const JOINING_WORDS: [&str; 9] = ["and", "or", "where", "as", "for", "do", "if", "then", "else"];

pub(crate) fn infix(text: &str) -> Option<(Infix, Binding)> {
    let compare = |comparison| (Infix::Compare(comparison), Binding::Compare);
    Some(match text {
        "where" => (Infix::Where, Binding::Filter),
        "or" => (Infix::Or, Binding::Or),
        "and" => (Infix::And, Binding::And),
        "<" => compare(Comparison::Less),
        "<=" => compare(Comparison::LessOrEqual),
        ">" => compare(Comparison::Greater),
        ">=" => compare(Comparison::GreaterOrEqual),
        "==" => compare(Comparison::Equal),
        "!=" => compare(Comparison::NotEqual),
        "+" => (Infix::Arithmetic(Binary::Add), Binding::Sum),
        "-" => (Infix::Arithmetic(Binary::Subtract), Binding::Sum),
        "*" => (Infix::Arithmetic(Binary::Multiply), Binding::Product),
        "/" => (Infix::Arithmetic(Binary::Divide), Binding::Product),
        "%" => (Infix::Arithmetic(Binary::Remainder), Binding::Product),
        _ => return None,
    })
}

/// Whether this token stands between two operands.
pub(super) fn is_infix(text: &str) -> bool {
    infix(text).is_some()
}

impl<'a> Cursor<'a> {
    pub(super) fn expression(&mut self) -> Parsed<Expr<'a>> {
        self.tighter_than(Binding::Loosest)
    }

    fn tighter_than(&mut self, floor: Binding) -> Parsed<Expr<'a>> {
        // One pair of parentheses can open an operand at each of several bindings.
        if self.nesting >= limits::EXPRESSION_DEPTH {
            return Err(too_deep(&self.peek(0).span));
        }
        self.nesting += 1;
        let expression = self.operators(floor);
        self.nesting -= 1;
        expression
    }

    fn operators(&mut self, floor: Binding) -> Parsed<Expr<'a>> {
        let start = self.peek(0).span.start;
        let mut left = self.operand()?;
        loop {
            let form = if self.eat(".") {
                Form::Field(left, self.name("the name of a field")?)
            } else if floor < Binding::Filter && self.eat("as") {
                Form::Alias(left, self.name("a name for each thing in the list")?)
            } else if let Some((operator, binding)) = infix(self.peek(0).text)
                && binding > floor
            {
                self.advance();
                Form::Infix(operator, left, self.tighter_than(binding)?)
            } else {
                return Ok(left);
            };
            left = self.finish(start, form)?;
        }
    }

    fn operand(&mut self) -> Parsed<Expr<'a>> {
        let Token { kind, text, span, .. } = self.peek(0).clone();
        let form = match kind {
            Kind::Number => number(&self.advance())?,
            Kind::Text => Form::Text(self.advance().without_quotes()),
            Kind::MisquotedText => Form::MisquotedText(self.advance().without_quotes()),
            Kind::Word => self.word()?,
            _ if self.eat("-") => Form::Negate(self.tighter_than(Binding::Product)?),
            _ if self.eat("[") => Form::Places(self.items_up_to("]", Self::expression)?),
            _ if text == "(" => {
                self.advance();
                let inner = self.expression()?;
                if self.peek(0).text == "," {
                    return Err(self.expected("`)`").help("a point is written `point(X, Y)`"));
                }
                self.expect(")")?;
                return Ok(Expr { span: self.span_from(span.start), ..inner });
            }
            _ => return Err(self.expected("a value")),
        };
        self.finish(span.start, form)
    }

    fn word(&mut self) -> Parsed<Form<'a>> {
        let name = self.name("a value")?;
        let has_operand = self.starts_operand(0);
        Ok(match name.text {
            "not" if has_operand => Form::Not(self.tighter_than(Binding::Not)?),
            "not" if self.seems_to_go_on() => return Err(self.expected("a value")),
            "in" if has_operand && self.peek(0).kind == Kind::Word => Form::In(self.name("a state")?),
            "if" if has_operand => {
                let condition = self.expression()?;
                self.expect("then")?;
                let then = self.expression()?;
                let otherwise = self.clause("else", Self::expression)?;
                Form::If(condition, then, otherwise)
            }
            _ if self.peek(0).text == "(" => Form::Call(name, self.parenthesized(Self::expression)?),
            _ => Form::Name(name),
        })
    }

    /// Tells `not ready` from a sense that is called `not`, as in `not and ready`.
    pub(crate) fn starts_operand(&self, ahead: usize) -> bool {
        let token = self.peek(ahead);
        match token.kind {
            Kind::Word if JOINING_WORDS.contains(&token.text) => ahead > 3 || !self.starts_operand(ahead + 1),
            Kind::Word | Kind::Number | Kind::Text | Kind::MisquotedText => true,
            _ => token.text == "(" || (token.text == "-" && ahead == 0),
        }
    }

    fn finish(&self, start: usize, form: Form<'a>) -> Parsed<Expr<'a>> {
        let span = self.span_from(start);
        let depth = form.inner_depth() + 1;
        if depth > limits::EXPRESSION_DEPTH {
            return Err(too_deep(&span));
        }
        Ok(Expr { span, depth, form: Box::new(form) })
    }
}

pub(crate) fn too_deep(span: &std::ops::Range<usize>) -> Problem {
    Problem::new(span, format!("an expression may be at most {} operators deep", limits::EXPRESSION_DEPTH))
        .help("split it over several rules, or store a part of it in a variable")
}

fn number<'a>(token: &Token) -> Parsed<Form<'a>> {
    let digits = token.text.trim_end_matches(|letter: char| letter.is_ascii_lowercase());
    let value = digits.parse::<f32>().ok().filter(|value| value.is_finite());
    let value = value.ok_or_else(|| Problem::new(&token.span, "this number is too large"))?;
    match &token.text[digits.len()..] {
        "" => Ok(Form::Number(value)),
        "s" => Ok(Form::Seconds(value)),
        "ms" => Ok(Form::Seconds(value / 1000.0)),
        unit => Err(Problem::new(&token.span, format!("unknown unit `{unit}`"))
            .help("durations are in `s` or `ms`, as in `1.5s`")),
    }
}
