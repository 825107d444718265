//! What can happen in a match.

use hivestate_sim::{AgentId, Event, EventField};
use serde::Serialize;

use super::{Kind, Team};

/// Something that happened in capture the flag. `flag` is the team that owns the flag.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export, export_to = "ctf.ts"))]
#[serde(tag = "kind", rename_all = "snake_case")]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant's sentence names its fields")]
pub enum CtfEvent {
    /// `agent` hit `target` for `damage`, which was multiplied if the blow came `from_behind`.
    #[non_exhaustive]
    Hit {
        #[cfg_attr(test, ts(type = "number"))]
        agent: AgentId,
        #[cfg_attr(test, ts(type = "number"))]
        target: AgentId,
        damage: f32,
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        #[cfg_attr(test, ts(as = "Option<bool>", optional))]
        from_behind: bool,
    },
    /// `agent` was killed, last hit `by` that agent.
    #[non_exhaustive]
    Died {
        #[cfg_attr(test, ts(type = "number"))]
        agent: AgentId,
        #[cfg_attr(test, ts(type = "number | null"))]
        by: Option<AgentId>,
    },
    /// `agent` is back at its base.
    #[non_exhaustive]
    Respawned {
        #[cfg_attr(test, ts(type = "number"))]
        agent: AgentId,
    },
    /// `agent` picked a flag up.
    #[non_exhaustive]
    FlagTaken {
        #[cfg_attr(test, ts(type = "number"))]
        agent: AgentId,
        flag: Team,
    },
    /// `agent` let go of a flag.
    #[non_exhaustive]
    FlagDropped {
        #[cfg_attr(test, ts(type = "number"))]
        agent: AgentId,
        flag: Team,
    },
    /// A dropped flag went home, because `agent` touched it or its time ran out.
    #[non_exhaustive]
    FlagReturned {
        #[serde(default, skip_serializing_if = "Option::is_none")]
        #[cfg_attr(test, ts(as = "Option<u32>", optional))]
        agent: Option<AgentId>,
        flag: Team,
    },
    /// `team` gained a point, through `agent` if it was a capture.
    #[non_exhaustive]
    Scored {
        #[serde(default, skip_serializing_if = "Option::is_none")]
        #[cfg_attr(test, ts(as = "Option<u32>", optional))]
        agent: Option<AgentId>,
        team: Team,
    },
    /// `agent` picked an `item` up.
    #[non_exhaustive]
    ItemTaken {
        #[cfg_attr(test, ts(type = "number"))]
        agent: AgentId,
        item: Kind,
    },
    /// `agent` used an `item` up.
    #[non_exhaustive]
    ItemUsed {
        #[cfg_attr(test, ts(type = "number"))]
        agent: AgentId,
        item: Kind,
    },
    /// `agent` now leads `team`.
    #[non_exhaustive]
    LeaderChanged {
        #[cfg_attr(test, ts(type = "number"))]
        agent: AgentId,
        team: Team,
    },
    /// `agent` stood on the right plate, and opened a flag's cage.
    #[non_exhaustive]
    CageOpened {
        #[cfg_attr(test, ts(type = "number"))]
        agent: AgentId,
        flag: Team,
    },
    /// `agent` stood on a wrong plate, and a flag has been hidden anew.
    #[non_exhaustive]
    Alarm {
        #[cfg_attr(test, ts(type = "number"))]
        agent: AgentId,
        flag: Team,
    },
    /// The score was level at full time, and `team` gained a point for its longer time on the right plates.
    #[non_exhaustive]
    TieBroken { team: Team },
}

impl Event for CtfEvent {
    fn kind(&self) -> &'static str {
        match self {
            Self::Hit { .. } => "hit",
            Self::Died { .. } => "died",
            Self::Respawned { .. } => "respawned",
            Self::FlagTaken { .. } => "flag_taken",
            Self::FlagDropped { .. } => "flag_dropped",
            Self::FlagReturned { .. } => "flag_returned",
            Self::Scored { .. } => "scored",
            Self::ItemTaken { .. } => "item_taken",
            Self::ItemUsed { .. } => "item_used",
            Self::LeaderChanged { .. } => "leader_changed",
            Self::CageOpened { .. } => "cage_opened",
            Self::Alarm { .. } => "alarm",
            Self::TieBroken { .. } => "tie_broken",
        }
    }

    fn fields_of(kind: &str) -> Option<&'static [(&'static str, EventField)]> {
        use EventField::{Agent, Bool, Number, Word};
        const TEAM: EventField = Word(&["red", "blue"]);
        Some(match kind {
            "hit" => &[("agent", Agent), ("target", Agent), ("damage", Number), ("from_behind", Bool)],
            "died" => &[("agent", Agent), ("by", Agent)],
            "respawned" => &[("agent", Agent)],
            "flag_taken" | "flag_dropped" | "flag_returned" | "cage_opened" | "alarm" => {
                &[("agent", Agent), ("flag", TEAM)]
            }
            "scored" | "leader_changed" => &[("agent", Agent), ("team", TEAM)],
            "item_taken" | "item_used" => &[("agent", Agent), ("item", Word(&["kit", "power_up"]))],
            "tie_broken" => &[("team", TEAM)],
            _ => return None,
        })
    }

    fn agent(&self) -> Option<AgentId> {
        match *self {
            Self::Hit { agent, .. }
            | Self::Died { agent, .. }
            | Self::Respawned { agent }
            | Self::FlagTaken { agent, .. }
            | Self::FlagDropped { agent, .. }
            | Self::ItemTaken { agent, .. }
            | Self::ItemUsed { agent, .. }
            | Self::CageOpened { agent, .. }
            | Self::Alarm { agent, .. }
            | Self::LeaderChanged { agent, .. } => Some(agent),
            Self::FlagReturned { agent, .. } | Self::Scored { agent, .. } => agent,
            Self::TieBroken { .. } => None,
        }
    }
}
