//! What passes between minds and the game's systems.

use std::ops::Deref;
use std::sync::Arc;

use bevy_ecs::prelude::*;
use hivestate_brain::Value;
use hivestate_brain::binding::Kind;

use crate::values::{self, Context};
use crate::{BrainValue, Team};

/// A mind does an action. Read it with a `MessageReader`, or observe it. It dereferences to the action.
#[derive(Message, EntityEvent, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Act<T: Send + Sync + 'static> {
    /// Who does it.
    pub entity: Entity,
    /// The action, with its arguments.
    pub action: T,
}

impl<T: Send + Sync + 'static> Deref for Act<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.action
    }
}

/// A lasting action begins or ends. Read it with a `MessageReader`, or observe it. It dereferences to the action.
///
/// An entity has at most one order of a type, and each ends before the next begins. Both are told by one type of
/// message, so that a reader gets them in that order. Repeating an order with the same arguments changes nothing.
#[derive(Message, EntityEvent, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Order<T: Send + Sync + 'static> {
    /// Whose order it is.
    pub entity: Entity,
    /// The action, with the arguments that it began with.
    pub action: T,
    /// Why it ends, or `None` if it begins.
    pub end: Option<OrderEnd>,
}

impl<T: Send + Sync + 'static> Deref for Order<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.action
    }
}

/// Why an [`Order`] ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum OrderEnd {
    /// The state that gave it was left.
    StateLeft,
    /// The `do … until` or `keep` that gave it ended or was halted.
    LeafReleased,
    /// Another order of its type begins at once.
    Replaced,
    /// The mind took up an edited brain or another one, in which its state or its leaf does not go on.
    BrainEdited,
    /// The [`Mind`](crate::Mind) was removed, or a new one was inserted over it.
    MindRemoved,
    /// The entity is gone.
    Despawned,
}

/// A think was cut short by the mind's [budget](crate::Mind::budget). Read it with a `MessageReader`, or observe it.
#[derive(Message, EntityEvent, Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct OverBudget {
    /// Whose think it was.
    pub entity: Entity,
    /// The line of the last rule or action that it began, if it got as far as one.
    pub line: Option<usize>,
}

/// A message from the game, which a brain declares with `message` and hears with `on` at its next think.
///
/// Send it with `commands.trigger(Tell::entity(guard, "noise").with(position))`.
#[derive(Event, Clone)]
pub struct Tell {
    pub(crate) audience: Audience,
    pub(crate) name: String,
    values: Vec<(Kind, Arc<IntoValue>)>,
}

/// An entity or a position can be converted only during a round of thinks.
type IntoValue = dyn Fn(&Context) -> Value + Send + Sync;

#[derive(Clone, Copy)]
pub(crate) enum Audience {
    Entity(Entity),
    Team(Team),
}

impl Tell {
    /// A message to one mind, whose brain must declare it.
    pub fn entity(entity: Entity, name: &str) -> Self {
        Self { audience: Audience::Entity(entity), name: name.into(), values: Vec::new() }
    }

    /// A message to each mind of a team whose brain declares it.
    pub fn team(team: Team, name: &str) -> Self {
        Self { audience: Audience::Team(team), name: name.into(), values: Vec::new() }
    }

    /// Adds the message's next value.
    pub fn with<T: BrainValue + Clone + Send + Sync + 'static>(mut self, value: T) -> Self {
        self.values
            .push((values::kind_of::<T>(), Arc::new(move |context| value.clone().into_value(context))));
        self
    }

    pub(crate) fn values(&self, context: &Context) -> Vec<(Kind, Value)> {
        self.values.iter().map(|(kind, into_value)| (*kind, into_value(context))).collect()
    }
}
