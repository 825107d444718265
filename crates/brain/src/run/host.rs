//! What passes between a machine and the game around it.

use crate::{
    ActionId, FieldId, Message, QueryId, RuleId, SenseId, SettingId, StateId, ThingId, TreeNodeId, Value,
};

/// What an agent knows during one think. The answers must not change while it lasts.
pub trait Senses {
    /// The value of a sense that is not a list.
    fn sense(&self, sense: SenseId) -> Value;

    /// The thing at this position in a list sense, or `None` past its end. It must have a position.
    fn listed(&self, _list: SenseId, _position: usize) -> Option<ThingId> {
        None
    }

    /// The point at this position in a sense of [`Type::Places`](crate::Type::Places), or `None` past its end.
    fn listed_place(&self, _list: SenseId, _position: usize) -> Option<[f32; 2]> {
        None
    }

    /// A field of a thing. It is absent if the agent does not know of the thing.
    fn field(&self, _thing: ThingId, _field: FieldId) -> Value {
        Value::Absent
    }

    /// Where a thing is. `None` means that the agent does not know of it, which makes it absent.
    fn position(&self, _thing: ThingId) -> Option<[f32; 2]> {
        None
    }

    /// Where the agent is.
    fn here(&self) -> [f32; 2] {
        [0.0; 2]
    }

    /// The answer to a question about the world. There is one argument for each parameter, and none is absent.
    fn ask(&self, _query: QueryId, _arguments: &[Value]) -> Value {
        Value::Absent
    }

    /// What has happened since the last think that the agent could know of. The identifier of each is its position in
    /// [`Vocabulary::events`](crate::Vocabulary::events).
    fn events(&self) -> &[Message] {
        &[]
    }

    /// The value of one of the game's settings.
    fn setting(&self, _setting: SettingId) -> Value {
        Value::Absent
    }

    /// Whether a command of this action has been refused since the last think.
    fn was_refused(&self, _action: ActionId) -> bool {
        false
    }

    /// What to call a thing in an explanation, such as `intruder`. A think never asks.
    fn name_of(&self, _thing: ThingId) -> Option<&str> {
        None
    }
}

/// The values of the senses, in the order of their declaration.
impl Senses for [Value] {
    #[inline]
    fn sense(&self, sense: SenseId) -> Value {
        self.get(sense.index()).copied().unwrap_or_default()
    }
}

/// Something that a think does, reported in the order in which it happens.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Effect<'a> {
    /// A rule fires. Its exits, actions and entries follow.
    #[non_exhaustive]
    Fired {
        /// Which rule.
        rule: RuleId,
    },
    /// A rule holds its target, which is active already.
    #[non_exhaustive]
    Held {
        /// Which rule.
        rule: RuleId,
    },
    /// A state is left. Its `exit` actions follow.
    Exited(StateId),
    /// A state is entered. Its `enter` actions follow.
    Entered(StateId),
    /// The game should carry out an action.
    #[non_exhaustive]
    Action {
        /// Which action.
        action: ActionId,
        /// Its arguments, none of them absent.
        arguments: &'a [Value],
        /// The state on whose behalf it is done. An order that lasts should end when that state is left.
        owner: StateId,
        /// The `do … until` or `keep` that does it, if any. An order that lasts should also end when that leaf is
        /// [released](Self::Released).
        leaf: Option<TreeNodeId>,
    },
    /// The game should pass a message to the agent's team.
    Tell(Message),
    /// An action or a message was left out because one of its arguments is absent.
    #[non_exhaustive]
    Skipped {
        /// The action's line.
        line: u32,
    },
    /// A node of a tree has been ticked. Its children were reported first.
    #[non_exhaustive]
    Ticked {
        /// Which node.
        node: TreeNodeId,
        /// What came of it.
        outcome: Outcome,
        /// Whether it started afresh, because it was not running.
        is_start: bool,
    },
    /// A running node has been stopped before its end. Its children were reported first.
    #[non_exhaustive]
    Halted {
        /// Which node.
        node: TreeNodeId,
    },
    /// A running `do … until` or `keep` has ended or been halted. The orders that it gave should end, unless others have
    /// replaced them.
    #[non_exhaustive]
    Released {
        /// Which leaf.
        leaf: TreeNodeId,
    },
}

/// What comes of ticking a node of a tree.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// It has done its job.
    Succeeded,
    /// It cannot do its job.
    Failed,
    /// It needs more ticks.
    Running,
}
