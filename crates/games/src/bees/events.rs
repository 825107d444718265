//! What can happen in the meadow.

use hivestate_nav::Point;
use hivestate_sim::{AgentId, Event, EventField};
use serde::Serialize;

/// Something that happened among the bees. `flower` is the identifier of a flower.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export, export_to = "bees.ts"))]
#[serde(tag = "kind", rename_all = "snake_case")]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant's sentence names its fields")]
pub enum BeesEvent {
    /// The hive made `agent` for `cost`, and has `hive_pollen` left.
    #[non_exhaustive]
    BeeBorn {
        #[cfg_attr(test, ts(type = "number"))]
        agent: AgentId,
        cost: u32,
        #[cfg_attr(test, ts(type = "number"))]
        hive_pollen: u64,
    },
    /// `agent` took one unit from `flower`.
    #[non_exhaustive]
    PollenGathered {
        #[cfg_attr(test, ts(type = "number"))]
        agent: AgentId,
        flower: u32,
    },
    /// `agent` took the last of `flower`, which stood `at` this place.
    #[non_exhaustive]
    FlowerEmptied {
        #[cfg_attr(test, ts(type = "number"))]
        agent: AgentId,
        flower: u32,
        at: Point,
    },
    /// `agent` put this `amount` in the hive.
    #[non_exhaustive]
    PollenDeposited {
        #[cfg_attr(test, ts(type = "number"))]
        agent: AgentId,
        amount: u32,
    },
    /// A new `flower` with this `amount` grew, or was planted, `at` this place.
    #[non_exhaustive]
    FlowerGrown { flower: u32, at: Point, amount: u32 },
}

impl Event for BeesEvent {
    fn kind(&self) -> &'static str {
        match self {
            Self::BeeBorn { .. } => "bee_born",
            Self::PollenGathered { .. } => "pollen_gathered",
            Self::FlowerEmptied { .. } => "flower_emptied",
            Self::PollenDeposited { .. } => "pollen_deposited",
            Self::FlowerGrown { .. } => "flower_grown",
        }
    }

    fn fields_of(kind: &str) -> Option<&'static [(&'static str, EventField)]> {
        use EventField::{Agent, Number, Other};
        Some(match kind {
            "bee_born" => &[("agent", Agent), ("cost", Number), ("hive_pollen", Number)],
            "pollen_gathered" => &[("agent", Agent), ("flower", Number)],
            "flower_emptied" => &[("agent", Agent), ("flower", Number), ("at", Other)],
            "pollen_deposited" => &[("agent", Agent), ("amount", Number)],
            "flower_grown" => &[("flower", Number), ("at", Other), ("amount", Number)],
            _ => return None,
        })
    }

    fn agent(&self) -> Option<AgentId> {
        match *self {
            Self::BeeBorn { agent, .. }
            | Self::PollenGathered { agent, .. }
            | Self::FlowerEmptied { agent, .. }
            | Self::PollenDeposited { agent, .. } => Some(agent),
            Self::FlowerGrown { .. } => None,
        }
    }
}
