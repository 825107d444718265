//! Parses statements. After a mistake it goes on with the next line, so that all are found in one go.

use super::cursor::{Cursor, Parsed};
use super::tokens::Kind;
use super::tree::{
    Action, ActionLine, Declaration, EntryKind, Expr, File, Meaning, Name, Parameter, Rule, State, Trigger,
};
use crate::{Problem, limits};

const STATEMENTS: [&str; 17] = [
    "state",
    "parallel",
    "initial",
    "when",
    "otherwise",
    "after",
    "on",
    "enter",
    "do",
    "exit",
    "const",
    "var",
    "let",
    "message",
    "sense",
    "field",
    "action",
];

/// The file, unless too little of it could be read to go on, and the mistakes in it.
pub(crate) fn parse(text: &str) -> (Option<File<'_>>, Vec<Problem>) {
    let mut cursor = Cursor::new(text);
    let (name, game) = match cursor.header() {
        Ok(header) => header,
        Err(problem) => return (None, vec![problem]),
    };
    let file = File { game, declarations: vec![], states: vec![State::new(name, 0, false)], rules: vec![] };
    let mut parser = Parser { cursor, file, open: vec![0], problems: vec![] };
    let reached_the_end = parser.statements();
    let file = if reached_the_end { Some(parser.file) } else { None };
    (file, parser.problems)
}

struct Parser<'a> {
    cursor: Cursor<'a>,
    file: File<'a>,
    /// The states whose `}` is still to come, outermost first.
    open: Vec<usize>,
    problems: Vec<Problem>,
}

impl<'a> Parser<'a> {
    /// Reads to the end of the file, or to a limit, and says whether it got to the end.
    fn statements(&mut self) -> bool {
        while self.cursor.find_statement() {
            let start = self.cursor.peek(0).span.clone();
            if let Err(problem) = self.statement() {
                self.problems.push(problem);
                self.skip_statement();
            }
            if let Some(limit) = self.exceeded_limit() {
                self.problems.push(Problem::new(&start, limit));
                return false;
            }
            if self.problems.len() >= limits::PROBLEMS {
                return false;
            }
        }
        while self.open.len() > 1 {
            let name = self.current().name.clone();
            let problem = Problem::new(&name.span, format!("state `{}` is never closed", name.text));
            self.problems.push(problem.help("add a `}` after its last line"));
            self.close();
        }
        self.close();
        true
    }

    fn exceeded_limit(&self) -> Option<String> {
        if self.open.len() > limits::NESTING + 1 {
            Some(format!("states may nest at most {} deep", limits::NESTING))
        } else if self.file.states.len() > limits::NAMES + 1 || self.file.declarations.len() > limits::NAMES {
            Some(format!("a brain may have at most {0} states and {0} declarations", limits::NAMES))
        } else {
            None
        }
    }

    /// A `{` on a broken line still opens a state, or its `}` would be a second mistake.
    fn skip_statement(&mut self) {
        while !self.cursor.ends_statement(0) {
            let token = self.cursor.advance();
            if token.text == "{" {
                self.open_state(Name { text: "", span: token.span }, false);
                return;
            }
        }
    }

    fn statement(&mut self) -> Parsed<()> {
        if self.cursor.peek(0).text == "}" {
            let span = self.cursor.advance().span;
            if self.open.len() == 1 {
                return Err(Problem::new(&span, "this `}` closes no state"));
            }
            self.close();
            return Ok(());
        }
        let line = self.cursor.peek(0).line;
        let keyword = self.cursor.name("a statement")?;
        match keyword.text {
            "state" | "parallel" => return self.state(keyword.text == "parallel"),
            "initial" => self.initial()?,
            "when" | "otherwise" | "after" | "on" => {
                let state = self.current_index();
                let rule = self.cursor.rule(&keyword, line, state)?;
                self.file.rules.push(rule);
            }
            "enter" | "do" | "exit" => {
                let actions = self.cursor.action_line()?;
                match keyword.text {
                    "enter" => self.current().on_enter.push(actions),
                    "do" => self.current().on_think.push(actions),
                    _ => self.current().on_exit.push(actions),
                }
            }
            known if STATEMENTS.contains(&known) => self.declaration(&keyword)?,
            unknown => {
                let fallback = format!("a statement starts with one of: {}", STATEMENTS.join(", "));
                let problem = Problem::new(&keyword.span, format!("unknown statement `{unknown}`"));
                return Err(match unknown {
                    "if" => problem.help("a rule starts with `when`"),
                    "else" => problem.help("write `otherwise`"),
                    _ => problem.suggest(unknown, STATEMENTS, fallback),
                });
            }
        }
        if self.cursor.ends_statement(0) { Ok(()) } else { Err(self.cursor.expected("the end of the line")) }
    }

    fn state(&mut self, parallel: bool) -> Parsed<()> {
        let name = self.cursor.name("the name of the state")?;
        self.open_state(name, parallel);
        let brace_is_on_next_line =
            self.cursor.peek(0).kind == Kind::LineEnd && self.cursor.peek(1).text == "{";
        if brace_is_on_next_line {
            self.cursor.advance();
        }
        // The state is kept even with no body, so that rules which name it are not reported too.
        if let Err(problem) = self.cursor.expect("{") {
            self.close();
            return Err(problem);
        }
        Ok(())
    }

    fn initial(&mut self) -> Parsed<()> {
        let name = self.cursor.name("the name of a state")?;
        let state = self.current();
        if state.parallel {
            return Err(Problem::new(
                &name.span,
                "a `parallel` starts all of its states, so it has no `initial`",
            ));
        }
        match state.initial.replace(name.clone()) {
            Some(_) => Err(Problem::new(&name.span, "this state already has an `initial`")),
            None => Ok(()),
        }
    }

    fn declaration(&mut self, keyword: &Name) -> Parsed<()> {
        let name = self.cursor.name("a name")?;
        if self.open.len() > 1 {
            let problem = Problem::new(&keyword.span, format!("`{}` cannot stand in a state", keyword.text));
            self.problems.push(problem.help("move it to the top of the file"));
        }
        let (meaning, result) = match self.cursor.meaning(keyword.text) {
            Ok(meaning) => (meaning, Ok(())),
            Err(problem) => (Meaning::Broken, Err(problem)),
        };
        self.file.declarations.push(Declaration { name, meaning });
        result
    }

    /// The innermost open state.
    fn current_index(&self) -> usize {
        self.open[self.open.len() - 1]
    }

    fn current(&mut self) -> &mut State<'a> {
        let index = self.current_index();
        &mut self.file.states[index]
    }

    fn open_state(&mut self, name: Name<'a>, parallel: bool) {
        self.file.states.push(State::new(name, self.current_index(), parallel));
        self.open.push(self.file.states.len() - 1);
    }

    fn close(&mut self) {
        self.current().end = self.file.states.len();
        self.open.pop();
    }
}

impl<'a> Cursor<'a> {
    fn header(&mut self) -> Parsed<(Name<'a>, Option<Name<'a>>)> {
        self.find_statement();
        self.expect("brain")
            .map_err(|problem| problem.help("start with `brain NAME for GAME`, or `brain NAME`"))?;
        let name = self.name("the name of the brain")?;
        let game = self.clause("for", |cursor| cursor.name("the name of a game"))?;
        if !self.ends_statement(0) {
            let problem = self.expected("the end of the line");
            let is_in_a_name = self.peek(0).span.start == self.end_of_last();
            return Err(if is_in_a_name {
                problem.help("a name has only letters, digits and `_`")
            } else {
                problem
            });
        }
        Ok((name, game))
    }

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
            "const" => Meaning::Const(self.assigned_value()?),
            "let" => Meaning::Let(self.assigned_value()?),
            _ => {
                let ty = self.clause(":", |cursor| cursor.name("a type"))?;
                let start = self.clause("=", Self::expression)?;
                if ty.is_none() && start.is_none() {
                    return Err(self.expected("`: TYPE` or `= VALUE`"));
                }
                Meaning::Var { ty, start }
            }
        })
    }

    fn assigned_value(&mut self) -> Parsed<Expr<'a>> {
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

    fn rule(&mut self, keyword: &Name, line: u32, state: usize) -> Parsed<Rule<'a>> {
        let trigger = match keyword.text {
            "when" => {
                Trigger::When { guard: self.expression()?, lasting: self.clause("for", Self::expression)? }
            }
            "after" => Trigger::After(self.expression()?),
            "on" => Trigger::On {
                message: self.name("the name of a message")?,
                values: self.parenthesized(|cursor| cursor.name("a name for this value"))?,
                guard: self.clause("when", Self::expression)?,
            },
            _ => Trigger::Otherwise,
        };
        let trigger_end = self.end_of_last();
        let target = self.clause("->", Self::target)?;
        let actions = self.clause("do", Self::action_line)?;
        if target.is_none() && actions.is_none() {
            return Err(self.expected("`-> STATE` or `do ACTION`"));
        }
        Ok(Rule {
            span: self.span_from(keyword.span.start),
            trigger_end,
            line,
            state,
            trigger,
            target,
            actions,
        })
    }

    fn target(&mut self) -> Parsed<(EntryKind, Name<'a>)> {
        let first = self.name("the name of a state")?;
        let name_follows = self.name_follows("do");
        match first.text {
            "resume" if name_follows => Ok((EntryKind::Resume, self.name("the name of a state")?)),
            "restart" if name_follows => Ok((EntryKind::Restart, self.name("the name of a state")?)),
            _ => Ok((EntryKind::Plain, first)),
        }
    }

    /// Whether the next word is a name, and not the keyword that could also stand here.
    fn name_follows(&self, keyword: &str) -> bool {
        let is_keyword =
            self.peek(0).text == keyword && !self.ends_statement(1) && self.peek(1).text != keyword;
        self.peek(0).kind == Kind::Word && !is_keyword
    }

    fn action_line(&mut self) -> Parsed<ActionLine<'a>> {
        let line = self.peek(0).line;
        let mut actions = vec![self.action()?];
        while self.eat(",") {
            actions.push(self.action()?);
        }
        let condition = self.clause("if", Self::expression)?;
        Ok(ActionLine { line, actions, condition })
    }

    fn action(&mut self) -> Parsed<Action<'a>> {
        let name = self.name("an action")?;
        let name_follows = self.name_follows("if");
        Ok(match name.text {
            "set" if name_follows || self.peek(1).text == "=" => {
                let variable = self.name("a variable")?;
                Action::Set(variable, self.assigned_value()?)
            }
            "tell" if name_follows => {
                Action::Tell(self.name("a message")?, self.parenthesized(Self::expression)?)
            }
            action if name_follows => {
                let help = format!("arguments go in parentheses: `{action}({})`", self.peek(0).text);
                return Err(self.expected("`(`").help(help));
            }
            _ => Action::Game(name, self.parenthesized(Self::expression)?),
        })
    }
}
