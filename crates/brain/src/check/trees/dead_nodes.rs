//! Says why a node can never be ticked.

use std::collections::BTreeSet;

use super::outcomes::Obstacle;
use super::premises::Reason;
use crate::Outcome::{Failed, Running, Succeeded};
use crate::check::logic::Formula;
use crate::check::{Checker, Finding, wording};
use crate::program::{NodeKind, Span};
use crate::{Problem, TreeNodeId};

/// The first child that no tick of its parent reaches.
pub(super) struct DeadNode {
    pub node: TreeNodeId,
    /// They cannot all hold.
    pub reasons: Vec<Reason>,
}

struct Cause {
    text: String,
    help: String,
}

impl Checker<'_> {
    /// A line of a behaviour is a node for each `run`. It is reported once, and only if no tick reaches any of them.
    pub(super) fn report_dead_nodes(&mut self) {
        let notes = &self.program.notes.nodes;
        let reached = notes.iter().zip(&self.trees.outcomes).filter(|(_, outcomes)| outcomes.is_some());
        let mut settled: BTreeSet<_> = reached.map(|(note, _)| note.head.start).collect();
        for dead in std::mem::take(&mut self.trees.dead_nodes) {
            if settled.insert(notes[dead.node.index()].head.start) {
                self.findings.push(self.describe_dead_node(&dead));
            }
        }
    }

    /// If a formula needs an outcome that a named node never has, this says so.
    pub(in crate::check) fn missing_outcome(&mut self, formula: Formula) -> Option<String> {
        let standings: Vec<_> = self.impossible_standings().collect();
        if !self.solver.afford(self.translator.standings.len()) {
            return None;
        }
        let are_false: Vec<_> = standings.iter().map(|standing| !standing.is_true).collect();
        let needed = self.solver.least_conflict(&self.translator.logic, &[formula], &are_false)?;
        let standing = standings[*needed.first()?];
        let asked = &self.program.asked_nodes[standing.name];
        let name = &asked.name;
        let Some(outcomes) = asked.nodes.iter().find_map(|node| self.trees.outcomes[node.index()]) else {
            return Some(format!("`{name}` never runs"));
        };
        Some(match (standing.outcome, outcomes.obstacle) {
            (Succeeded, Some(obstacle)) => {
                format!("`{name}` never succeeds, since {}", self.blocked_by(obstacle).text)
            }
            (Succeeded, None) => format!("`{name}` never succeeds"),
            (Failed, _) => format!("`{name}` never fails"),
            (Running, _) => format!("`{name}` always ends on the think in which it starts"),
        })
    }

    pub(super) fn head_of(&self, node: TreeNodeId) -> Span {
        self.program.notes.nodes[node.index()].head.clone()
    }

    fn describe_dead_node(&self, DeadNode { node, reasons }: &DeadNode) -> Finding {
        let program = self.program;
        let parent = program.notes.nodes[node.index()].parent;
        let is_last =
            parent.is_none_or(|parent| program.tree_node(parent).end == program.tree_node(*node).end);
        let subject = if is_last { "this node" } else { "this node and those after it" };
        let cause = match reasons[..] {
            [Reason::Admits(parent)] => self.never_admits(parent),
            [Reason::Ends(earlier, Succeeded)] => self.never_succeeds(earlier),
            [Reason::Ends(earlier, _)] => {
                let line = self.line_of(earlier);
                Cause {
                    text: format!("line {line} comes first, and never fails"),
                    help: format!("put line {line} inside an `if`, so that it fails when it is not wanted"),
                }
            }
            _ => self.covered(reasons).unwrap_or_else(|| self.contradictory(reasons)),
        };
        let related = reasons.iter().filter_map(|reason| match *reason {
            Reason::Admits(parent) => Some((self.head_of(parent), "this must let the tick through")),
            Reason::Ends(earlier, Succeeded) => Some((self.head_of(earlier), "this must succeed first")),
            Reason::Ends(earlier, _) => Some((self.head_of(earlier), "this must fail first")),
            Reason::State | Reason::NeverHappens => None,
        });
        let problem = Problem::new(&self.head_of(*node), format!("{subject} can never run: {}", cause.text));
        Finding { code: "dead-node", problem: problem.help(cause.help), related: related.collect() }
    }

    fn never_admits(&self, parent: TreeNodeId) -> Cause {
        let line = self.line_of(parent);
        let (text, help) = match self.program.tree_node(parent).kind {
            NodeKind::If(_) => {
                (format!("the guard on line {line} can never be true"), "mend that guard, or remove the `if`")
            }
            _ => (format!("line {line} runs out at once"), "give it more than 0s"),
        };
        Cause { text, help: help.into() }
    }

    fn never_succeeds(&self, earlier: TreeNodeId) -> Cause {
        let line = self.line_of(earlier);
        let is_timeout = matches!(self.program.tree_node(earlier).kind, NodeKind::Timeout { .. });
        match self.trees.outcomes[earlier.index()].and_then(|outcomes| outcomes.obstacle) {
            Some(Obstacle::Keep(_)) if is_timeout => Cause {
                text: format!("line {line} never succeeds, since a `timeout` fails when its time is up"),
                help: "put that `timeout` inside `try { }` to go on after it".into(),
            },
            Some(obstacle) => self.blocked_by(obstacle),
            None => Cause {
                text: format!("line {line} comes first, and never succeeds"),
                help: format!("mend line {line}, or remove what follows it"),
            },
        }
    }

    fn blocked_by(&self, obstacle: Obstacle) -> Cause {
        match obstacle {
            Obstacle::Keep(keep) => Cause {
                text: format!("the `keep` on line {} never succeeds", self.line_of(keep)),
                help: "write `do … until GUARD` in place of that `keep`".into(),
            },
            Obstacle::LongWait { wait, timeout } => Cause {
                text: format!(
                    "the `timeout` on line {} runs out before the `wait` on line {} ends",
                    self.line_of(timeout),
                    self.line_of(wait)
                ),
                help: "make the `wait` shorter than the `timeout`".into(),
            },
        }
    }

    /// For a node that only the earlier children of selectors keep from running.
    fn covered(&self, reasons: &[Reason]) -> Option<Cause> {
        let line = |reason: &Reason| match *reason {
            Reason::Ends(earlier, Failed) => Some(self.line_of(earlier)),
            _ => None,
        };
        let lines: Vec<_> = reasons.iter().map(line).collect::<Option<_>>()?;
        let help = format!(
            "narrow one of their guards, or give it a guard and move it above line {}",
            lines.first()?
        );
        let all = if lines.len() == 2 { "both" } else { "all" };
        Some(Cause {
            text: format!("{} come first, and never {all} fail", wording::lines(lines.into_iter())),
            help,
        })
    }

    fn contradictory(&self, reasons: &[Reason]) -> Cause {
        let mut needs = Vec::new();
        let mut needs_what_never_happens = false;
        for reason in reasons {
            match *reason {
                Reason::State => needs.push("its state to be active".into()),
                Reason::NeverHappens => needs_what_never_happens = true,
                Reason::Admits(parent) => {
                    needs.push(format!("the guard on line {} to be true", self.line_of(parent)));
                }
                Reason::Ends(earlier, Succeeded) => {
                    needs.push(format!("line {} to succeed", self.line_of(earlier)));
                }
                Reason::Ends(earlier, _) => needs.push(format!("line {} to fail", self.line_of(earlier))),
            }
        }
        let why_not = if needs_what_never_happens {
            "which takes a state that is never entered, or an outcome that a named node never has"
        } else {
            "which cannot happen in one think"
        };
        Cause {
            text: format!("it needs {}, {why_not}", wording::list(needs)),
            help: "mend a guard there, or remove the node".into(),
        }
    }
}
