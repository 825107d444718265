//! What an explanation notes while its think goes on, because it could not be told afterwards.

use std::collections::BTreeMap;

use super::terms::Spelled;
use crate::run::leaves::AbsentArgument;
use crate::run::meter::{Budget, Meter};
use crate::{LogLine, Mark, PlaceChoice, TreeNodeId};

/// The bytes of definitions that all rules and nodes together show. Thousands could otherwise each repeat a long one.
const ROOM_FOR_DEFINITIONS: usize = 1 << 20;

pub(in crate::run) struct Witness {
    pub(super) budget: Budget,
    /// What is left of [`ROOM_FOR_DEFINITIONS`].
    pub(super) room_for_definitions: usize,
    /// Whether what is being worked out is for the explanation alone, and no part of the think.
    pub(super) is_aside: bool,
    /// The text of each node that was ticked, with the values from just before.
    pub(super) nodes: BTreeMap<TreeNodeId, Spelled>,
    pub absent_arguments: BTreeMap<TreeNodeId, AbsentArgument>,
    /// By the position of the list in the program.
    pub(super) place_choices: BTreeMap<u32, PlaceChoice>,
    pub(super) logs: Vec<LogLine>,
    pub(super) marks: Vec<Mark>,
}

/// How many log lines and marks there were at some moment.
#[derive(Clone, Copy)]
pub(in crate::run) struct Shown {
    logs: usize,
    marks: usize,
}

impl Witness {
    pub(super) fn new(budget: u64) -> Self {
        Self {
            budget: Budget::new(budget),
            room_for_definitions: ROOM_FOR_DEFINITIONS,
            is_aside: false,
            nodes: BTreeMap::new(),
            absent_arguments: BTreeMap::new(),
            place_choices: BTreeMap::new(),
            logs: Vec::new(),
            marks: Vec::new(),
        }
    }

    pub fn shown_so_far(&self) -> Shown {
        Shown { logs: self.logs.len(), marks: self.marks.len() }
    }

    pub fn forget_shown_since(&mut self, shown: Shown) {
        self.logs.truncate(shown.logs);
        self.marks.truncate(shown.marks);
    }
}

impl Meter for Witness {
    const IS_WATCHED: bool = true;

    fn spend(&mut self, operations: usize) {
        self.budget.spend(operations);
    }

    fn has_run_out(&self) -> bool {
        self.budget.has_run_out()
    }

    fn note_line(&mut self, line: u32) {
        self.budget.note_line(line);
    }

    fn witness(&mut self) -> Option<&mut Witness> {
        Some(self)
    }
}
