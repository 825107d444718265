//! What came of a tick.

use std::sync::Arc;

use hivestate_brain::{Outcome, RuleId, TreeNodeId};
use serde::Serialize;

use crate::{AgentId, Event, Game, Refusal, Ticks};

/// An event of the game, or a change of state or of leaf, with its time.
#[derive(Clone, Debug, Serialize)]
#[serde(untagged)]
#[non_exhaustive]
pub enum Happening<E> {
    /// An agent's innermost state changed, in one region.
    #[non_exhaustive]
    State {
        /// When it thought.
        tick: Ticks,
        /// Always `state`.
        kind: &'static str,
        /// Which agent.
        agent: AgentId,
        /// The state that it left, or `None` at the start of a life.
        from: Option<Arc<str>>,
        /// The state that it entered.
        to: Arc<str>,
    },
    /// Something happened by the game's rules.
    #[non_exhaustive]
    Game {
        /// The end of the tick on which it happened.
        tick: Ticks,
        /// What happened.
        #[serde(flatten)]
        event: E,
    },
    /// An agent turned to another leaf of a behaviour tree. It is not repeated while the agent stays there, even if its
    /// tree ends and starts again on every think.
    #[non_exhaustive]
    Leaf {
        /// When it thought.
        tick: Ticks,
        /// Always `leaf`.
        kind: &'static str,
        /// Which agent.
        agent: AgentId,
        /// The leaf's number among the brain's nodes, or `None` if no leaf acted or waited.
        node: Option<u32>,
        /// The leaf's line.
        line: Option<u32>,
        /// What is shown for it, as in `raid: move_to(enemy_flag)`, or else `idle`.
        label: Arc<str>,
    },
}

impl<E: Event> Happening<E> {
    /// The name of its kind.
    pub fn kind(&self) -> &'static str {
        match self {
            Self::State { kind, .. } | Self::Leaf { kind, .. } => kind,
            Self::Game { event, .. } => event.kind(),
        }
    }
}

/// Something that an agent's mind did on one tick.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Step {
    /// A rule of its brain fired.
    Fired(RuleId),
    /// A rule held its target.
    Held(RuleId),
    /// It entered a state, at any depth.
    Entered(Arc<str>),
    /// One of its commands was not carried out.
    Refused {
        /// The command's name, as a brain spells it.
        action: String,
        /// The reason.
        why: &'static str,
    },
    /// A node of one of its brain's trees was ticked. Its children were reported first.
    Ticked {
        /// Which node.
        node: TreeNodeId,
        /// What came of it.
        outcome: Outcome,
        /// Whether it started afresh, because it was not running.
        is_start: bool,
    },
    /// A running node was stopped before its end. Its children were reported first.
    Halted(TreeNodeId),
    /// What its trees are doing has changed, and so has its [`state`](crate::Mind::state).
    ActivityChanged,
}

/// Takes what a game has to say about one tick.
#[derive(Clone, Debug)]
pub struct Report<G: Game> {
    pub(super) now: Ticks,
    pub(super) happenings: Vec<Happening<G::Event>>,
    pub(super) refused: Vec<(AgentId, G::Command, Refusal)>,
}

impl<G: Game> Report<G> {
    /// Notes that something happened.
    pub fn event(&mut self, event: G::Event) {
        self.happenings.push(Happening::Game { tick: self.now, event });
    }

    /// Tells an agent that a command came to nothing, as when another took the item first.
    pub fn refuse(&mut self, agent: AgentId, command: G::Command, why: Refusal) {
        self.refused.push((agent, command, why));
    }
}
