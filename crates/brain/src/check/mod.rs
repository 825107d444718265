//! Finds mistakes that compile: dead rules, unreachable states, and rules that undo each other.
//!
//! A guard becomes a formula over whole numbers (`translate`), as does all that must hold for a rule to get its turn
//! (`turn`), and a search looks for numbers that satisfy them (`solver`). Whatever is not understood is a free unknown,
//! and a search that runs out of work counts as a success. So a rule that is called dead is dead.

mod dead_rules;
mod facts;
mod flip_flops;
mod logic;
mod reach;
mod solver;
mod translate;
mod turn;

use crate::program::{Program, Span};
use crate::{Problem, problem};
use translate::Translator;

/// Something in a brain that is probably not meant.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Finding {
    /// `dead-rule`, `dead-action`, `unreachable-state` or `flip-flop`.
    pub code: &'static str,
    /// Where it is, what is wrong, and what to try.
    pub problem: Problem,
    /// The bytes of other rules that have a part in it, and what that is.
    pub related: Vec<(Span, &'static str)>,
}

/// What [`Brain::check`](crate::Brain::check) found.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Findings {
    /// In file order.
    pub list: Vec<Finding>,
    /// False if some guards were too intricate to see through. What is listed is right all the same.
    pub is_complete: bool,
}

struct Checker<'a> {
    program: &'a Program,
    translator: Translator<'a>,
    solver: solver::Solver,
    is_reachable: Vec<bool>,
    findings: Vec<Finding>,
}

pub(crate) fn check(program: &Program) -> Findings {
    let mut checker = Checker {
        program,
        translator: Translator::new(program),
        solver: solver::Solver::default(),
        is_reachable: vec![false; program.states.len()],
        findings: Vec::new(),
    };
    checker.find_unreachable_states();
    checker.find_dead_rules();
    checker.find_dead_actions();
    checker.find_flip_flops();
    checker.findings.sort_by_key(|finding| finding.problem.span.start);
    problem::locate(checker.findings.iter_mut().map(|finding| &mut finding.problem), &program.notes.text);
    Findings { list: checker.findings, is_complete: !checker.solver.has_given_up }
}
