//! Finds mistakes that compile: rules, options and nodes that are dead, unreachable states, rules that undo each other,
//! nodes that restart for ever, and names that do nothing.
//!
//! A guard becomes a formula over whole numbers (`translate`). So does all that must hold for a rule to get its turn
//! (`turn`), for an option to win (`scores`) and for a node to be ticked (`trees`). A search looks for numbers that satisfy
//! them (`solver`). Whatever is not understood is a free unknown, and a search that runs out of work counts as a success.
//! So what is called dead is dead.

mod advice;
mod bounds;
mod dead_options;
mod dead_rules;
mod facts;
mod flip_flops;
mod logic;
mod reach;
mod scores;
mod solver;
mod translate;
mod trees;
mod turn;
mod wording;

use crate::program::{Program, Span};
use crate::{Problem, problem};
use translate::Translator;

/// Something in a brain that is probably not meant.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Finding {
    /// `dead-rule`, `dead-action`, `dead-option`, `dead-node`, `skipped-step`, `unreachable-state`, `flip-flop` or `endless-restart`.
    /// Advice is `unused-name`, `unset-variable`, `futile-action` or `possible-restart`.
    pub code: &'static str,
    /// Where it is, what is wrong, and what to try.
    pub problem: Problem,
    /// The bytes of other rules or nodes that have a part in it, and what that is.
    pub related: Vec<(Span, &'static str)>,
}

/// What [`Brain::check`](crate::Brain::check) found.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Findings {
    /// In file order.
    pub list: Vec<Finding>,
    /// Lesser findings, in file order, such as a name that is never used. They do not fail a check.
    pub advice: Vec<Finding>,
    /// False if some guards were too intricate to see through. What is listed is right all the same.
    pub is_complete: bool,
}

impl Findings {
    /// The list, and then the advice.
    pub fn with_advice(&self) -> impl Iterator<Item = &Finding> {
        self.list.iter().chain(&self.advice)
    }
}

struct Checker<'a> {
    program: &'a Program,
    translator: Translator<'a>,
    solver: solver::Solver,
    is_reachable: Vec<bool>,
    /// One for each `best`.
    contests: Vec<scores::Contest>,
    trees: trees::TreeFacts,
    findings: Vec<Finding>,
    advice: Vec<Finding>,
}

pub(crate) fn check(program: &Program) -> Findings {
    let mut checker = Checker {
        program,
        translator: Translator::new(program),
        solver: solver::Solver::default(),
        is_reachable: vec![false; program.states.len()],
        contests: Vec::new(),
        trees: trees::TreeFacts::new(program),
        findings: Vec::new(),
        advice: advice::gather(program),
    };
    checker.weigh_options();
    checker.find_unreachable_states();
    checker.find_mistakes_in_trees();
    checker.find_dead_rules();
    checker.find_dead_actions();
    checker.find_flip_flops();
    Findings {
        list: in_file_order(checker.findings, program),
        advice: in_file_order(checker.advice, program),
        is_complete: !checker.solver.has_given_up,
    }
}

fn in_file_order(mut findings: Vec<Finding>, program: &Program) -> Vec<Finding> {
    findings.sort_by_key(|finding| finding.problem.span.start);
    problem::locate(findings.iter_mut().map(|finding| &mut finding.problem), &program.notes.text);
    findings
}
