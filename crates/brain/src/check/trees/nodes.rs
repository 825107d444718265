//! What can come of a leaf or a decorator. It mirrors `run/tree.rs`.

use super::outcomes::{Ending, Obstacle, Outcomes};
use super::premises::{Premises, Reason};
use crate::Outcome::{self, Failed, Succeeded};
use crate::TreeNodeId;
use crate::check::logic::Formula;
use crate::check::translate::Moment;
use crate::check::{Checker, facts};
use crate::program::{Action, NodeId, NodeKind};

/// A shorter time than this might be lost when it is added to the clock, and so be over at once.
const SHORTEST_SECONDS: f32 = 1e-3;

impl Checker<'_> {
    pub(super) fn outcomes_of(&mut self, node: TreeNodeId, premises: &Premises) -> Outcomes {
        match self.program.tree_node(node).kind {
            NodeKind::Check(_) => {
                let guard = self.guard_of(node);
                Outcomes::instant(Ending::when(guard), Ending::when(!guard))
            }
            NodeKind::Do { actions } => {
                let has_arguments = self.has_arguments(actions);
                Outcomes::instant(Ending::when(has_arguments), Ending::when(!has_arguments))
            }
            NodeKind::Keep { actions } => {
                let failure = Ending::when(!self.has_arguments(actions));
                Outcomes { obstacle: Some(Obstacle::Keep(node)), ..Outcomes::lasting(Ending::NEVER, failure) }
            }
            NodeKind::DoUntil { actions, .. } => self.until(node, Some(actions), premises),
            NodeKind::WaitUntil(_) => self.until(node, None, premises),
            NodeKind::Wait { timer } => self.wait(node, timer, premises),
            NodeKind::Sequence => self.sequence(node, premises.clone()),
            NodeKind::CommittedSelector => self.go_on(node, premises.clone(), Failed),
            NodeKind::ReactiveSequence => self.start_over(node, premises.clone(), Succeeded),
            NodeKind::Selector => self.start_over(node, premises.clone(), Failed),
            NodeKind::All => self.all(node, premises),
            NodeKind::Race => self.race(node, premises),
            NodeKind::If(_) => self.guarded(node, premises.clone()),
            NodeKind::Invert => {
                let body = self.sequence(node, premises.clone());
                Outcomes { success: body.failure, failure: body.success, obstacle: None, ..body }
            }
            NodeKind::Try => {
                let body = self.sequence(node, premises.clone());
                let success = body.success.or(body.failure, &mut self.translator.logic);
                Outcomes { success, failure: Ending::NEVER, ..body }
            }
            NodeKind::Repeat(count) => self.rounds(node, premises.clone(), count, Succeeded),
            NodeKind::Retry(count) => self.rounds(node, premises.clone(), count, Failed),
            NodeKind::Timeout { timer } => self.timeout(node, premises.clone(), timer),
            NodeKind::Cooldown { .. } => {
                let body = self.sequence(node, premises.clone());
                if body.success.is_possible() { Outcomes { failure: Ending::ANY_TIME, ..body } } else { body }
            }
        }
    }

    /// The duration of a timer, if it is a constant.
    pub(super) fn seconds_of(&self, timer: u32) -> Option<f32> {
        self.translator.constant(self.program.timers[timer as usize].seconds)
    }

    /// That no argument of a leaf is absent. It takes note of the variables that the leaf sets.
    fn has_arguments(&mut self, actions: u32) -> Formula {
        let mut all = Formula::TRUE;
        let line = &self.program.leaf_actions[actions as usize];
        for action in &line.actions {
            match action {
                Action::Set { variable, .. } | Action::SetPlaces { variable, .. } => {
                    self.translator.note_set(*variable);
                }
                Action::Tell { arguments, .. } | Action::Game { arguments, .. } => {
                    for &argument in arguments {
                        let has_value = self.translator.has_value(argument, Moment::Now);
                        all = self.translator.logic.and(all, has_value);
                    }
                }
                Action::Log(_) | Action::Mark { .. } => {}
            }
        }
        // A leaf that fails puts its variables back, so later nodes may not see what its arguments saw.
        for (variable, _) in facts::assignments([line]) {
            self.translator.note_set(variable);
        }
        all
    }

    fn until(&mut self, node: TreeNodeId, actions: Option<u32>, premises: &Premises) -> Outcomes {
        let guard = self.guard_of(node);
        let has_arguments = actions.map_or(Formula::TRUE, |actions| self.has_arguments(actions));
        let failure = Ending::when(self.translator.logic.and(!guard, !has_arguments));
        Outcomes { can_run: self.allows(premises, !guard), ..Outcomes::instant(Ending::when(guard), failure) }
    }

    fn wait(&mut self, node: TreeNodeId, timer: u32, premises: &Premises) -> Outcomes {
        let Some(seconds) = self.seconds_of(timer) else {
            let duration = self.program.timers[timer as usize].seconds;
            let is_absent = !self.translator.has_value(duration, Moment::Now);
            return Outcomes::lasting(Ending::ANY_TIME, Ending::when(is_absent));
        };
        if seconds < SHORTEST_SECONDS {
            return Outcomes { can_run: seconds > 0.0, ..Outcomes::instant(Ending::ANY_TIME, Ending::NEVER) };
        }
        match premises.timeout {
            // A `timeout` starts no later than what is inside it, and looks at the clock first.
            Some((timeout, limit)) if seconds >= limit => Outcomes {
                obstacle: Some(Obstacle::LongWait { wait: node, timeout }),
                ..Outcomes::lasting(Ending::NEVER, Ending::NEVER)
            },
            _ => Outcomes::lasting(Ending::LATER, Ending::NEVER),
        }
    }

    fn sequence(&mut self, node: TreeNodeId, premises: Premises) -> Outcomes {
        self.go_on(node, premises, Succeeded)
    }

    fn guarded(&mut self, node: TreeNodeId, mut premises: Premises) -> Outcomes {
        let guard = self.guard_of(node);
        premises.add_lasting(guard, Reason::Admits(node));
        let body = self.sequence(node, premises);
        let logic = &mut self.translator.logic;
        Outcomes {
            success: Ending::when(guard).and(body.success, logic),
            failure: Ending::when(!guard).or(body.failure, logic),
            ..body
        }
    }

    fn rounds(
        &mut self,
        node: TreeNodeId,
        mut premises: Premises,
        count: NodeId,
        counted: Outcome,
    ) -> Outcomes {
        let rounds = self.translator.constant(count);
        if rounds == Some(1.0) {
            return self.sequence(node, premises);
        }
        let is_absent = !self.translator.has_value(count, Moment::Now);
        premises.let_time_pass();
        let mut outcomes = self.sequence(node, premises);
        outcomes.can_run |= outcomes.ending(counted).is_possible();
        match rounds {
            // A count that is worked out may be 0.
            None => *outcomes.ending_mut(counted) = Ending::ANY_TIME,
            Some(_) => outcomes.ending_mut(counted).can_be_at_once = false,
        }
        outcomes.failure = outcomes.failure.or(Ending::when(is_absent), &mut self.translator.logic);
        outcomes
    }

    fn timeout(&mut self, node: TreeNodeId, mut premises: Premises, timer: u32) -> Outcomes {
        let seconds = self.seconds_of(timer);
        if let Some(seconds) = seconds {
            premises.add_lasting(Formula::TRUE.equal_to(seconds > 0.0), Reason::Admits(node));
            if premises.timeout.is_none_or(|(_, limit)| seconds < limit) {
                premises.timeout = Some((node, seconds));
            }
        }
        let body = self.sequence(node, premises);
        let runs_out = if seconds.is_none_or(|seconds| seconds < SHORTEST_SECONDS) {
            Ending::ANY_TIME
        } else if body.can_run {
            Ending::LATER
        } else {
            Ending::NEVER
        };
        Outcomes { failure: body.failure.or(runs_out, &mut self.translator.logic), ..body }
    }
}
