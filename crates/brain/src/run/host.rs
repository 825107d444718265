//! What passes between a machine and the game around it.

use crate::{ActionId, FieldId, Message, RuleId, SenseId, StateId, ThingId, Value};

/// What an agent knows during one think. The answers must not change while it lasts.
pub trait Senses {
    /// The value of a sense that is not a list.
    fn sense(&self, sense: SenseId) -> Value;

    /// The thing at this position in a list sense, or `None` past its end. It must have a position.
    fn listed(&self, _list: SenseId, _position: usize) -> Option<ThingId> {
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
    },
    /// The game should pass a message to the agent's team.
    Tell(Message),
    /// An action or a message was left out because one of its arguments is absent.
    #[non_exhaustive]
    Skipped {
        /// The action's line.
        line: u32,
    },
}
