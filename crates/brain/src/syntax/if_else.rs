//! Turns an `if … else`, as other languages write it, into a hint that says the same in this one.

use super::ast::{Expr, Name, NodeForm, TreeNode};
use super::cursor::Cursor;
use super::keywords::{INNER_NODES, PLAIN_STATEMENTS, ROOTS};
use super::tokens::Kind;
use crate::Problem;

/// A hint spells out no more lines than this.
const MOST_LINES: usize = 12;

/// One part of an `if … else`.
struct Arm {
    /// A final `else` has none.
    guard: Option<String>,
    lines: Vec<String>,
}

impl Arm {
    /// Its lines as one list of actions.
    fn actions(&self) -> String {
        let actions: Vec<_> =
            self.lines.iter().map(|line| line.strip_prefix("do ").unwrap_or(line)).collect();
        actions.join(", ")
    }
}

impl Cursor<'_> {
    /// Passes over a whole `if … else` that stands among a state's lines, and describes the mistake.
    pub(super) fn if_among_lines(&mut self) -> Problem {
        let problem = Problem::new(&self.peek(0).span, "`if` cannot start a line of a state");
        let arms = self.arms();
        let lines = || arms.iter().flat_map(|arm| &arm.lines);
        let is_short = (1..=MOST_LINES).contains(&lines().count()) && arms.len() <= MOST_LINES;
        if is_short && arms.iter().all(is_transition) {
            return problem.help(write_lines(&as_rules(&arms)));
        }
        if is_short && lines().all(|line| is_action_line(line)) {
            return problem.help(write_lines(&as_actions("do", &arms)));
        }
        if arms.len() == 1 && lines().next().is_some() && lines().all(|line| starts_node(line)) {
            return problem.help("an `if` with children is a node of a tree: put it inside `selector { }`");
        }
        problem.help(
            "a rule starts with `when`, and a line of actions ends in its condition: `do ACTION if GUARD`",
        )
    }

    /// For `do flee if hurt else attack`, at the `else`.
    pub(super) fn else_after_actions(&mut self, keyword: &Name, condition: &Expr) -> Problem {
        let actions = self.quote(&(keyword.span.end..condition.span.start));
        let actions = actions.trim().trim_end_matches("if").trim_end().into();
        let problem = Problem::new(&self.advance().span, "a line of actions has no `else`");
        let arms = [
            Arm { guard: Some(self.quote(&condition.span)), lines: vec![actions] },
            Arm { guard: None, lines: vec![self.rest_of_arm()] },
        ];
        problem.help(write_lines(&as_actions(keyword.text, &arms)))
    }

    /// At an `else` among a node's children.
    pub(super) fn else_in_tree(&self, before: Option<&TreeNode>) -> Problem {
        let problem = Problem::new(&self.peek(0).span, "a tree has no `else`");
        let guard = match before.map(|node| &node.form) {
            Some(NodeForm::If(guard)) => self.quote(&guard.span),
            _ => "GUARD".into(),
        };
        problem.help(format!("write `if not ({guard})` in its place, and have a `selector` around both"))
    }

    fn arms(&mut self) -> Vec<Arm> {
        let column = self.column();
        let mut arms = Vec::new();
        loop {
            let has_guard = self.eat("if") || self.eat("elif");
            let guard = if has_guard { Some(self.guard_of_arm()) } else { None };
            arms.push(Arm { guard, lines: self.lines_of_arm(column) });
            if self.peek(0).kind == Kind::LineEnd && matches!(self.peek(1).text, "else" | "elif") {
                self.advance();
            }
            if self.peek(0).text != "elif" && !self.eat("else") {
                return arms;
            }
        }
    }

    fn guard_of_arm(&mut self) -> String {
        match self.expression() {
            Ok(guard) => self.quote(&guard.span),
            Err(_) => "GUARD".into(),
        }
    }

    /// The lines in braces, or on the rest of the line, or indented further than the `if` in this column.
    fn lines_of_arm(&mut self, column: usize) -> Vec<String> {
        _ = self.eat("then") || self.eat(":");
        let mut lines = Vec::new();
        if self.open_brace().is_ok() {
            while self.find_statement() && !self.eat("}") {
                lines.push(self.line_of_arm());
            }
        } else if !self.ends_statement(0) {
            lines.push(self.rest_of_arm());
        } else {
            while self.peek(0).kind == Kind::LineEnd {
                let line_end = self.position();
                self.advance();
                if self.ends_statement(0) || self.column() <= column {
                    self.go_back_to(line_end);
                    break;
                }
                lines.push(self.line_of_arm());
            }
        }
        lines
    }

    fn line_of_arm(&mut self) -> String {
        self.text_until(|cursor| cursor.ends_statement(0))
    }

    fn rest_of_arm(&mut self) -> String {
        self.text_until(|cursor| cursor.ends_statement(0) || cursor.peek(0).text == "else")
    }

    /// Takes tokens, and whole blocks, up to a place.
    fn text_until(&mut self, is_at_end: impl Fn(&Self) -> bool) -> String {
        let start = self.peek(0).span.start;
        while !is_at_end(self) {
            if self.advance().text == "{" {
                self.skip_block();
            }
        }
        self.quote(&self.span_from(start))
    }

    /// How many bytes stand before the next token on its line.
    fn column(&self) -> usize {
        let start = self.peek(0).span.start;
        start - self.text[..start].rfind('\n').map_or(0, |line_end| line_end + 1)
    }
}

fn first_word(line: &str) -> &str {
    line.split([' ', '(', '{']).next().unwrap_or_default()
}

fn starts_node(line: &str) -> bool {
    ROOTS.contains(&first_word(line)) || INNER_NODES.contains(&first_word(line))
}

fn is_transition(arm: &Arm) -> bool {
    matches!(&arm.lines[..], [only] if only.starts_with("->"))
}

/// Whether a line is actions alone, with or without their `do`.
fn is_action_line(line: &str) -> bool {
    let word = first_word(line);
    let is_other_statement = word != "do" && (starts_node(line) || PLAIN_STATEMENTS.contains(&word));
    let has_clause = line.split(' ').any(|word| matches!(word, "->" | "if" | "until"));
    !is_other_statement && !has_clause
}

/// Rules are tried in order, so a later one need not repeat the guards above it.
fn as_rules(arms: &[Arm]) -> Vec<String> {
    let as_rule = |arm: &Arm| match &arm.guard {
        Some(guard) => format!("when {guard} {}", arm.lines[0]),
        None => format!("otherwise {}", arm.lines[0]),
    };
    arms.iter().map(as_rule).collect()
}

/// Each line of actions tests its guard anew. If that could give another answer, only a selector means the same.
fn as_actions(keyword: &str, arms: &[Arm]) -> Vec<String> {
    let can_change_guard = |arm: &Arm| {
        let is_random =
            arm.guard.as_ref().is_some_and(|guard| guard.contains("chance(") || guard.contains("random("));
        is_random || arm.actions().split(' ').any(|word| word == "set")
    };
    match arms.split_last() {
        Some((_, earlier)) if keyword == "do" && earlier.iter().any(can_change_guard) => as_selector(arms),
        _ => as_action_lines(keyword, arms),
    }
}

/// The `try` keeps an absent argument from passing the turn to the next arm.
fn as_selector(arms: &[Arm]) -> Vec<String> {
    let mut lines = vec!["selector {".into()];
    for arm in arms {
        let leaf = if arm.lines.is_empty() { "check true".into() } else { format!("do {}", arm.actions()) };
        lines.push(match &arm.guard {
            Some(guard) => format!("if {guard} {{ try {{ {leaf} }} }}"),
            None => leaf,
        });
    }
    lines.push("}".into());
    lines
}

fn as_action_lines(keyword: &str, arms: &[Arm]) -> Vec<String> {
    let mut lines = Vec::new();
    let mut ruled_out = Vec::new();
    for arm in arms {
        let mut conditions = ruled_out.clone();
        if let Some(guard) = &arm.guard {
            conditions.push(if ruled_out.is_empty() { guard.clone() } else { format!("({guard})") });
            ruled_out.push(format!("not ({guard})"));
        }
        if !arm.lines.is_empty() {
            lines.push(format!("{keyword} {} if {}", arm.actions(), conditions.join(" and ")));
        }
    }
    lines
}

fn write_lines(lines: &[String]) -> String {
    format!("write `{}`", lines.join("`, and below it `"))
}
