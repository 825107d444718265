//! An event of any game.

use std::borrow::Cow;

use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::{Map, Value};

use super::json;
use crate::{AgentId, Event, Happening, Ticks};

/// Something that happened in a match of any game. It serializes as one object, with `tick`, `kind` and the rest of
/// its fields side by side, as `run --events` writes it.
#[derive(Clone, Debug, PartialEq)]
pub struct MatchEvent {
    kind: Cow<'static, str>,
    agent: Option<AgentId>,
    fields: Map<String, Value>,
}

impl MatchEvent {
    /// An event with no further fields.
    pub fn new(tick: Ticks, kind: impl Into<Cow<'static, str>>, agent: Option<AgentId>) -> Self {
        let kind = kind.into();
        let mut fields = Map::new();
        fields.insert("tick".into(), tick.0.into());
        fields.insert("kind".into(), kind.as_ref().into());
        if let Some(agent) = agent {
            fields.insert("agent".into(), agent.0.into());
        }
        Self { kind, agent, fields }
    }

    /// Adds a field other than `tick`, `kind` and `agent`.
    #[must_use]
    pub fn with(mut self, name: &str, value: impl Into<Value>) -> Self {
        self.fields.insert(name.into(), value.into());
        self
    }

    /// The name of its kind.
    pub fn kind(&self) -> &str {
        &self.kind
    }

    /// The agent that it is about, if any.
    pub fn agent(&self) -> Option<AgentId> {
        self.agent
    }

    /// All its fields, in the order in which they are written.
    pub fn fields(&self) -> &Map<String, Value> {
        &self.fields
    }

    /// Whether it is a change of state or of leaf. A game may have events of its own of the kind `leaf`.
    pub(crate) fn is_of_a_mind(&self) -> bool {
        let has_fields_of_a_leaf =
            || ["node", "line", "label"].iter().all(|name| self.fields.contains_key(*name));
        self.kind == "state" || (self.kind == "leaf" && has_fields_of_a_leaf())
    }

    pub(crate) fn of<E: Event>(happening: &Happening<E>) -> Self {
        Self { kind: happening.kind().into(), agent: agent_of(happening), fields: json::fields_of(happening) }
    }
}

impl From<MatchEvent> for Value {
    fn from(event: MatchEvent) -> Self {
        Self::Object(event.fields)
    }
}

impl Serialize for MatchEvent {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.fields.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for MatchEvent {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let fields = Map::deserialize(deserializer)?;
        let kind = fields.get("kind").and_then(Value::as_str).unwrap_or_default().to_owned();
        Ok(Self { kind: kind.into(), agent: agent_among(&fields), fields })
    }
}

pub(super) fn agent_of<E: Event>(happening: &Happening<E>) -> Option<AgentId> {
    match happening {
        Happening::State { agent, .. } | Happening::Leaf { agent, .. } => Some(*agent),
        Happening::Game { event, .. } => event.agent(),
    }
}

/// The field `agent` of an event, for a game that does not say which agent its events are about.
pub(crate) fn agent_field_of(event: &impl Serialize) -> Option<AgentId> {
    agent_among(&json::fields_of(event))
}

fn agent_among(fields: &Map<String, Value>) -> Option<AgentId> {
    AgentId::deserialize(fields.get("agent")?).ok()
}
