//! Parses declarations.

use super::ast::{Declaration, Expr, Meaning, Name, Parameter};
use super::cursor::{Cursor, Parsed};
use super::statements::Parser;
use crate::Problem;

impl<'a> Parser<'a> {
    pub(super) fn declaration(&mut self, keyword: &Name) -> Parsed<()> {
        if keyword.text == "team" {
            self.cursor.expect("var").map_err(|problem| problem.help("write `team var NAME: TYPE`"))?;
        }
        let name = self.declared_name(keyword)?;
        let meaning = self.cursor.meaning(keyword.text);
        self.declare(name, meaning)
    }

    pub(super) fn behaviour(&mut self, keyword: &Name<'a>) -> Parsed<()> {
        if keyword.text != "behaviour" {
            let problem = Problem::new(&keyword.span, format!("unknown statement `{}`", keyword.text));
            self.report(problem.help("did you mean `behaviour`?").replace_with("behaviour"));
        }
        let name = self.declared_name(keyword)?;
        let meaning = self.cursor.parenthesized(Cursor::parameter).and_then(|parameters| {
            self.cursor.open_brace()?;
            Ok(Meaning::Behaviour { parameters, body: self.children(keyword, 0) })
        });
        self.declare(name, meaning)
    }

    fn declared_name(&mut self, keyword: &Name) -> Parsed<Name<'a>> {
        let name = self.cursor.name("a name")?;
        if self.is_in_state() {
            let problem = Problem::new(&keyword.span, format!("`{}` cannot stand in a state", keyword.text));
            self.report(problem.help("move it to the top of the file"));
        }
        Ok(name)
    }

    /// A name is declared even if its line has a mistake, so that its uses are not reported too.
    fn declare(&mut self, name: Name<'a>, meaning: Parsed<Meaning<'a>>) -> Parsed<()> {
        let (meaning, result) = match meaning {
            Ok(meaning) => (meaning, Ok(())),
            Err(problem) => (Meaning::Broken, Err(problem)),
        };
        self.file.declarations.push(Declaration { name, meaning });
        result
    }
}

impl<'a> Cursor<'a> {
    fn meaning(&mut self, keyword: &str) -> Parsed<Meaning<'a>> {
        Ok(match keyword {
            "sense" => {
                let first = self.annotation()?;
                let is_optional = first.text == "optional" && !self.ends_statement(0);
                let ty = if is_optional { self.name("a type")? } else { first };
                Meaning::Sense { ty, is_optional }
            }
            "field" => Meaning::Field(self.annotation()?),
            "action" => Meaning::Action(self.parenthesized(Self::parameter)?),
            "message" => Meaning::Message(self.parenthesized(Self::parameter)?),
            "query" => Meaning::Query {
                parameters: self.parenthesized(Self::parameter)?,
                result: self.annotation()?,
                cost: self.clause("costs", Self::expression)?,
            },
            "choice" => Meaning::Choice(self.options()?),
            "const" => Meaning::Const(self.assigned_value()?),
            "let" if self.peek(0).text == "(" => Meaning::Function {
                parameters: self.parenthesized(Self::parameter)?,
                body: self.assigned_value()?,
            },
            "let" => Meaning::Let(self.assigned_value()?),
            _ => {
                let ty = self.clause(":", |cursor| cursor.name("a type"))?;
                let start = self.clause("=", Self::expression)?;
                if ty.is_none() && start.is_none() {
                    return Err(self.expected("`: TYPE` or `= VALUE`"));
                }
                Meaning::Var { ty, start, is_shared: keyword == "team" }
            }
        })
    }

    /// Parses `{ raider, keeper }`. A line end does as well as a comma.
    fn options(&mut self) -> Parsed<Vec<Name<'a>>> {
        let start = self.position();
        let options = self.options_in_braces();
        if options.is_err() {
            // The other options are passed over, or each would be a mistake too.
            self.go_back_to(start);
            if self.open_brace().is_ok() {
                self.skip_block();
            }
        }
        options.map_err(|problem| problem.help("write it as in `choice role { raider, keeper }`"))
    }

    fn options_in_braces(&mut self) -> Parsed<Vec<Name<'a>>> {
        self.open_brace()?;
        let mut options = Vec::new();
        loop {
            self.find_statement();
            if !options.is_empty() && self.eat("}") {
                return Ok(options);
            }
            options.push(self.name("the name of an option")?);
            if !self.eat(",") && !self.ends_statement(0) {
                return Err(self.expected("`,` or `}`"));
            }
        }
    }

    pub(super) fn assigned_value(&mut self) -> Parsed<Expr<'a>> {
        self.expect("=")?;
        self.expression()
    }

    fn annotation(&mut self) -> Parsed<Name<'a>> {
        self.expect(":").map_err(|problem| problem.help("give its type, as in `hp: number`"))?;
        self.name("a type")
    }

    fn parameter(&mut self) -> Parsed<Parameter<'a>> {
        Ok(Parameter { name: self.name("a name")?, ty: self.annotation()? })
    }
}
