//! What can happen in a chase.

use hivestate_nav::Point;
use hivestate_sim::{AgentId, Event, EventField};
use serde::Serialize;

/// Something that happened in Professor Please.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export, export_to = "professor.ts"))]
#[serde(tag = "kind", rename_all = "snake_case")]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant's sentence names its fields")]
pub enum ChaseEvent {
    /// Student `agent` told its `group` that a professor is `at` this place.
    #[non_exhaustive]
    Ping {
        #[cfg_attr(test, ts(type = "number"))]
        agent: AgentId,
        group: u32,
        at: Point,
    },
    /// Student `agent` told its `group` that no professor is `at` this place.
    #[non_exhaustive]
    AllClear {
        #[cfg_attr(test, ts(type = "number"))]
        agent: AgentId,
        group: u32,
        at: Point,
    },
    /// Student `agent` asked professor `target` this `text`, which stays for `seconds`.
    #[non_exhaustive]
    Question {
        #[cfg_attr(test, ts(type = "number"))]
        agent: AgentId,
        #[cfg_attr(test, ts(type = "number"))]
        target: AgentId,
        text: &'static str,
        seconds: f32,
    },
    /// Professor `agent` left the ground.
    #[non_exhaustive]
    Jumped {
        #[cfg_attr(test, ts(type = "number"))]
        agent: AgentId,
    },
    /// Professor `agent` fell into a gap.
    #[non_exhaustive]
    Fell {
        #[cfg_attr(test, ts(type = "number"))]
        agent: AgentId,
    },
    /// Professor `agent` has too many bubbles.
    #[non_exhaustive]
    Lost {
        #[cfg_attr(test, ts(type = "number"))]
        agent: AgentId,
    },
}

impl Event for ChaseEvent {
    fn kind(&self) -> &'static str {
        match self {
            Self::Ping { .. } => "ping",
            Self::AllClear { .. } => "all_clear",
            Self::Question { .. } => "question",
            Self::Jumped { .. } => "jumped",
            Self::Fell { .. } => "fell",
            Self::Lost { .. } => "lost",
        }
    }

    fn fields_of(kind: &str) -> Option<&'static [(&'static str, EventField)]> {
        use EventField::{Agent, Number, Other};
        Some(match kind {
            "ping" | "all_clear" => &[("agent", Agent), ("group", Number), ("at", Other)],
            "question" => &[("agent", Agent), ("target", Agent), ("text", Other), ("seconds", Number)],
            "jumped" | "fell" | "lost" => &[("agent", Agent)],
            _ => return None,
        })
    }

    fn agent(&self) -> Option<AgentId> {
        match *self {
            Self::Ping { agent, .. }
            | Self::AllClear { agent, .. }
            | Self::Question { agent, .. }
            | Self::Jumped { agent }
            | Self::Fell { agent }
            | Self::Lost { agent } => Some(agent),
        }
    }

    fn private_to(&self) -> Option<AgentId> {
        if let Self::Question { target, .. } = self { Some(*target) } else { None }
    }
}
