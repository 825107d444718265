//! Parses behaviour trees.

use super::ast::{Name, NodeForm, Tree, TreeNode};
use super::cursor::{Cursor, Parsed};
use super::keywords::{DECLARATIONS, INNER_NODES, PLAIN_STATEMENTS, ROOTS};
use super::statements::Parser;
use super::tokens::Kind;
use crate::program::Span;
use crate::{Problem, limits};

impl<'a> Parser<'a> {
    pub(super) fn tree(&mut self) -> Parsed<()> {
        let root = self.node(1)?;
        let state = self.current();
        state.trees.push(Tree { lines_above: state.on_think.len(), root });
        Ok(())
    }

    /// Reports a node that cannot be a root, and passes over it.
    pub(super) fn node_outside_tree(&mut self) -> Parsed<()> {
        if self.is_in_broken_block() {
            return self.node(1).map(drop);
        }
        let word = self.cursor.peek(0).clone();
        if word.text == "if" {
            let problem = self.cursor.if_among_lines();
            self.report(problem);
            return Ok(());
        }
        let problem = Problem::new(&word.span, format!("`{}` can stand only inside a tree", word.text));
        self.node(1)?;
        self.report(problem.help("put it inside `sequence { }`"));
        Ok(())
    }

    /// `depth` is 1 for a root.
    fn node(&mut self, depth: usize) -> Parsed<TreeNode<'a>> {
        let keyword = self.cursor.name("a node of a tree")?;
        let mut name = None;
        if keyword.text == "run" {
            name = Some(self.cursor.name("the name of a behaviour")?);
        }
        let form = self.cursor.node_form(&keyword)?;
        if form.is_composite() && self.cursor.peek(0).kind == Kind::Word {
            name = Some(self.cursor.name("a name")?);
        }
        let head = self.cursor.span_from(keyword.span.start);
        let mut children = Vec::new();
        if form.has_block() {
            self.cursor.open_brace().map_err(|problem| match problem.help {
                Some(_) => problem,
                None => {
                    problem.help(format!("its children go in braces: `{} {{ … }}`", self.cursor.quote(&head)))
                }
            })?;
            children = self.children(&keyword, depth);
        } else {
            self.cursor.refuse_final_if(&head)?;
            self.cursor.end_statement()?;
        }
        Ok(TreeNode { line: keyword.line, head, name, form, children })
    }

    /// The nodes of a block whose `{` has been taken. `depth` is that of the node that it belongs to.
    pub(super) fn children(&mut self, keyword: &Name, depth: usize) -> Vec<TreeNode<'a>> {
        let mut children = Vec::new();
        if depth >= limits::NESTING {
            self.give_up(too_nested(&keyword.span));
            return children;
        }
        let mistakes_before = self.mistakes_so_far();
        self.block(keyword, |parser| {
            if parser.cursor.peek(0).text == "else" {
                return Err(parser.cursor.else_in_tree(children.last()));
            }
            children.push(parser.node(depth + 1)?);
            Ok(())
        });
        if children.is_empty() && self.mistakes_so_far() == mistakes_before {
            let problem = Problem::new(&keyword.span, "there is nothing between the braces of this node");
            self.report(problem.help("give it a child, such as `do ACTION` or `wait 1s`, or remove it"));
        }
        children
    }
}

impl<'a> Cursor<'a> {
    fn node_form(&mut self, keyword: &Name) -> Parsed<NodeForm<'a>> {
        Ok(match keyword.text {
            "sequence" => NodeForm::Sequence,
            "selector" => NodeForm::Selector,
            "reactive" => {
                self.expect("sequence")
                    .map_err(|problem| problem.help("a `selector` is reactive by itself"))?;
                NodeForm::ReactiveSequence
            }
            "committed" => {
                self.expect("selector")
                    .map_err(|problem| problem.help("a `sequence` is committed by itself"))?;
                NodeForm::CommittedSelector
            }
            "all" => NodeForm::All,
            "race" => NodeForm::Race,
            "if" => NodeForm::If(self.expression()?),
            "invert" => NodeForm::Invert,
            "try" => NodeForm::Try,
            "repeat" | "retry" if self.peek(0).text == "{" => {
                let help =
                    format!("write `{} 3`; a whole tree starts again by itself when it ends", keyword.text);
                return Err(self.expected("a count").help(help));
            }
            "repeat" => NodeForm::Repeat(self.expression()?),
            "retry" => NodeForm::Retry(self.expression()?),
            "timeout" => NodeForm::Timeout(self.expression()?),
            "cooldown" => NodeForm::Cooldown(self.expression()?),
            "run" => NodeForm::Run(self.parenthesized(Self::expression)?),
            "check" => NodeForm::Check(self.expression()?),
            "do" => {
                let actions = self.actions()?;
                match self.clause("until", Self::expression)? {
                    Some(guard) => NodeForm::DoUntil(actions, guard),
                    None => NodeForm::Do(actions),
                }
            }
            "keep" => {
                let actions = self.actions()?;
                if self.peek(0).text == "until" {
                    let problem = Problem::new(&keyword.span, "a `keep` never ends, so it has no `until`");
                    return Err(problem.help("write `do` in place of `keep`").replace_with("do"));
                }
                NodeForm::Keep(actions)
            }
            "wait" if self.peek(0).text == "until" && !self.ends_statement(1) => {
                self.advance();
                NodeForm::WaitUntil(self.expression()?)
            }
            "wait" => NodeForm::Wait(self.expression()?),
            _ => return Err(self.unknown_node(keyword)),
        })
    }

    fn unknown_node(&mut self, word: &Name) -> Problem {
        let problem = Problem::new(&word.span, format!("`{}` cannot stand in a tree", word.text));
        if let Some(action) = self.assignment_meant(word) {
            return self.lacks_do(problem, &action);
        }
        let known = [&ROOTS[..], &INNER_NODES].concat();
        let fallback = format!("a node starts with one of: {}", known.join(", "));
        match word.text {
            "when" if !self.line_has("->") => problem.help("write `if GUARD { … }` or `check GUARD`"),
            "parallel" => {
                problem.help("write `all` to wait for every child, or `race` to end with the first")
            }
            "fallback" => problem.write("selector"),
            "tell" => problem.write("do tell"),
            name if self.declares_behaviour(name) => problem.write(&format!("run {name}")),
            action if self.peek(0).text == "(" && !PLAIN_STATEMENTS.contains(&action) => {
                problem.help(format!("write `do {action}` for an action, or `run {action}` for a behaviour"))
            }
            statement
                if PLAIN_STATEMENTS.contains(&statement)
                    || DECLARATIONS.contains(&statement)
                    || matches!(statement, "best" | "behaviour") =>
            {
                problem.help("move it out of the tree, or add the `}` that the tree lacks")
            }
            unknown => problem.suggest(unknown, known, fallback),
        }
    }

    fn line_has(&self, text: &str) -> bool {
        (0..).take_while(|&ahead| !self.ends_statement(ahead)).any(|ahead| self.peek(ahead).text == text)
    }

    /// A final `if` on a leaf could mean that it fails when the guard is false, or that it is passed over.
    fn refuse_final_if(&mut self, leaf: &Span) -> Parsed<()> {
        let start = self.peek(0).span.start;
        let Some(guard) = self.clause("if", Self::expression)? else { return Ok(()) };
        let guarded = format!("if {} {{ {} }}", self.quote(&guard.span), self.quote(leaf));
        let problem = Problem::new(&self.span_from(start), "a leaf of a tree cannot end in `if`");
        Err(problem
            .help(format!("write `{guarded}` to fail when it is false, or `try {{ {guarded} }}` to go on")))
    }
}

pub(crate) fn too_nested(span: &Span) -> Problem {
    let message =
        format!("a tree may be at most {} nodes deep, with its behaviours written out", limits::NESTING);
    Problem::new(span, message).help("move a part of it to a state of its own")
}
