//! Parses statements. After a mistake it goes on with the next line, so that all are found in one go.

use super::ast::{File, Name, State};
use super::cursor::{Cursor, Parsed};
use super::keywords::{DECLARATIONS, INNER_NODES, PLAIN_STATEMENTS, ROOTS};
use crate::{Problem, limits};

/// The file, unless too little of it could be read to go on, and the mistakes in it.
pub(crate) fn parse(text: &str) -> (Option<File<'_>>, Vec<Problem>) {
    let mut cursor = Cursor::new(text);
    let (name, game) = match cursor.header() {
        Ok(header) => header,
        Err(problem) => return (None, vec![problem]),
    };
    let file = File {
        text,
        game,
        declarations: vec![],
        states: vec![State::new(name, 0, false)],
        rules: vec![],
        bests: vec![],
        stray_texts: cursor.stray_texts(),
    };
    let mut parser = Parser { cursor, file, open: vec![0], problems: vec![], has_given_up: false };
    parser.statements();
    let file = if parser.has_given_up { None } else { Some(parser.file) };
    (file, parser.problems)
}

pub(super) struct Parser<'a> {
    pub cursor: Cursor<'a>,
    pub file: File<'a>,
    /// The states whose `}` is still to come, outermost first.
    open: Vec<usize>,
    problems: Vec<Problem>,
    /// Set at a limit, past which the rest of the file is not read.
    pub has_given_up: bool,
}

impl<'a> Parser<'a> {
    fn statements(&mut self) {
        while self.has_statement() {
            let start = self.cursor.peek(0).clone();
            if let Err(problem) = self.statement() {
                // A `{` on a broken line still opens a state, or its `}` would be a second mistake.
                if self.recover(problem) {
                    let brace = self.cursor.last();
                    self.open_state(Name { text: "", span: brace.span.clone(), line: brace.line }, false);
                }
            }
            if let Some(limit) = self.exceeded_limit() {
                self.give_up(Problem::new(&start.span, limit));
            }
        }
        if self.has_given_up {
            return;
        }
        while self.open.len() > 1 {
            let name = self.current().name.clone();
            self.report_unclosed(&format!("state `{}`", name.text), &name);
            self.close();
        }
        self.close();
    }

    /// Passes over line ends, and says whether there is more to read.
    pub(super) fn has_statement(&mut self) -> bool {
        !self.has_given_up && self.cursor.find_statement()
    }

    pub(super) fn report(&mut self, problem: Problem) {
        if !self.has_given_up {
            self.problems.push(problem);
        }
        self.has_given_up |= self.problems.len() >= limits::PROBLEMS;
    }

    pub(super) fn give_up(&mut self, problem: Problem) {
        self.report(problem);
        self.has_given_up = true;
    }

    pub(super) fn mistakes_so_far(&self) -> usize {
        self.problems.len()
    }

    pub(super) fn report_unclosed(&mut self, what: &str, opener: &Name) {
        let problem = Problem::new(&opener.span, format!("{what} is never closed"));
        self.report(problem.help("add a `}` after its last line"));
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

    fn statement(&mut self) -> Parsed<()> {
        let word = self.cursor.peek(0).text;
        if word == "}" {
            let span = self.cursor.advance().span;
            if !self.is_in_state() {
                return Err(Problem::new(&span, "this `}` closes no state"));
            }
            self.close();
            return Ok(());
        }
        if ROOTS.contains(&word) {
            return self.tree();
        }
        if word != "do" && INNER_NODES.contains(&word) {
            return self.node_outside_tree();
        }
        let keyword = self.cursor.name("a statement")?;
        match keyword.text {
            "state" | "parallel" => return self.state(keyword.text == "parallel"),
            "best" => return self.best(keyword),
            "behaviour" | "behavior" => return self.behaviour(&keyword),
            "initial" => self.initial()?,
            "when" | "otherwise" | "after" | "on" => self.rule(&keyword)?,
            "enter" | "do" | "exit" => self.state_actions(&keyword)?,
            known if DECLARATIONS.contains(&known) => self.declaration(&keyword)?,
            _ => return Err(self.unknown_statement(&keyword)),
        }
        self.cursor.end_statement()
    }

    fn unknown_statement(&mut self, word: &Name) -> Problem {
        let problem = Problem::new(&word.span, format!("unknown statement `{}`", word.text));
        if let Some(action) = self.cursor.assignment_meant(word) {
            return self.cursor.lacks_do(problem, &action);
        }
        let known = [&PLAIN_STATEMENTS[..], &["best"], &ROOTS, &["behaviour"], &DECLARATIONS].concat();
        let next = self.cursor.peek(0);
        let is_call = next.text == "(" && next.span.start == word.span.end;
        let fallback = if next.text == "(" {
            format!("an action needs `do` before it, as in `do {}(…)`", word.text)
        } else {
            format!("a statement starts with one of: {}", known.join(", "))
        };
        match word.text {
            "else" => problem.write("otherwise"),
            "tell" => problem.write("do tell"),
            "score" | "margin" => problem.help("put it inside `best { }`"),
            name if self.cursor.declares_behaviour(name) => problem.write(&format!("run {name}")),
            action if is_call => problem.help(fallback).replace_with(format!("do {action}")),
            unknown => problem.suggest(unknown, known, fallback),
        }
    }

    fn state(&mut self, parallel: bool) -> Parsed<()> {
        let name = self.cursor.name("the name of the state")?;
        self.open_state(name, parallel);
        // The state is kept even with no body, so that rules which name it are not reported too.
        if let Err(problem) = self.cursor.open_brace() {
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

    fn state_actions(&mut self, keyword: &Name) -> Parsed<()> {
        let start = self.cursor.position();
        let starts_with_if = keyword.text == "do" && self.cursor.peek(0).text == "if";
        let actions = self.cursor.action_line();
        if starts_with_if && (actions.is_err() || !self.cursor.ends_statement(0)) {
            self.cursor.go_back_to(start);
            let problem = self.cursor.if_among_lines();
            return Err(Problem { span: keyword.span.start..problem.span.end, ..problem });
        }
        let actions = actions?;
        if self.cursor.peek(0).text == "until" {
            if self.is_in_broken_block() {
                self.cursor.advance();
                return self.cursor.expression().map(drop);
            }
            let problem = Problem::new(&self.cursor.peek(0).span, "`until` can stand only in a tree");
            return Err(problem.help("put this line inside `sequence { }`"));
        }
        if self.cursor.peek(0).text == "else"
            && let Some(condition) = &actions.condition
        {
            return Err(self.cursor.else_after_actions(keyword, condition));
        }
        match keyword.text {
            "enter" => self.current().on_enter.push(actions),
            "do" => self.current().on_think.push(actions),
            _ => self.current().on_exit.push(actions),
        }
        Ok(())
    }

    pub(super) fn is_in_state(&self) -> bool {
        self.open.len() > 1
    }

    /// Whether the line that opened this block has a mistake. It may have been meant as a tree.
    pub(super) fn is_in_broken_block(&self) -> bool {
        self.file.states[self.current_index()].name.text.is_empty()
    }

    /// The innermost open state.
    pub(super) fn current_index(&self) -> usize {
        self.open[self.open.len() - 1]
    }

    pub(super) fn current(&mut self) -> &mut State<'a> {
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
}
