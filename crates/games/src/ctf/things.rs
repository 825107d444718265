//! The names of teams, moods and things.

use hivestate_brain::ThingId;
use hivestate_sim::AgentId;
use serde::Serialize;

/// One of the two sides.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export, export_to = "ctf.ts"))]
#[serde(rename_all = "snake_case")]
pub enum Team {
    /// The side of the even agent numbers.
    #[default]
    Red,
    /// The side of the odd agent numbers.
    Blue,
}

impl Team {
    pub(super) const BOTH: [Self; 2] = [Self::Red, Self::Blue];

    /// The team of an agent.
    pub fn of(agent: AgentId) -> Self {
        if agent.0.is_multiple_of(2) { Self::Red } else { Self::Blue }
    }

    /// The other team.
    pub fn enemy(self) -> Self {
        match self {
            Self::Red => Self::Blue,
            Self::Blue => Self::Red,
        }
    }

    pub(super) fn index(self) -> usize {
        self as usize
    }

    pub(super) fn name(self) -> &'static str {
        ["red", "blue"][self.index()]
    }

    /// Its member of this number, counting from 1.
    pub(super) fn member(self, number: u32) -> AgentId {
        AgentId((number - 1) * 2 + self as u32)
    }
}

/// What an agent shows above its head. It changes no rule.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export, export_to = "ctf.ts"))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Mood {
    /// Calm.
    #[default]
    Idle,
    /// Angry.
    Attacking,
    /// Afraid.
    Fleeing,
    /// Glad.
    Winning,
    /// Glum.
    Losing,
    /// Set by the game alone.
    Dead,
}

impl Mood {
    pub(super) const ALL: [Self; 6] =
        [Self::Idle, Self::Attacking, Self::Fleeing, Self::Winning, Self::Losing, Self::Dead];
    pub(super) const NAMES: [&str; 6] = ["idle", "attacking", "fleeing", "winning", "losing", "dead"];
}

/// What sort of thing something is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export, export_to = "ctf.ts"))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Kind {
    /// An agent.
    #[default]
    Fighter,
    /// A flag.
    Flag,
    /// A health kit.
    Kit,
    /// A power-up.
    PowerUp,
}

impl Kind {
    pub(super) const ALL: [Self; 4] = [Self::Fighter, Self::Flag, Self::Kit, Self::PowerUp];
    pub(super) const NAMES: [&str; 4] = ["fighter", "flag", "kit", "power_up"];
    pub(super) const ITEMS: [Self; 2] = [Self::Kit, Self::PowerUp];

    /// A thing's identifier is its kind, above its place among the things of that kind.
    const INDEX_BITS: u32 = 24;

    pub(super) fn thing(self, index: usize) -> ThingId {
        ThingId((self as u32) << Self::INDEX_BITS | index as u32)
    }

    pub(super) fn of(thing: ThingId) -> Option<Self> {
        match thing.0 >> Self::INDEX_BITS {
            0 => Some(Self::Fighter),
            1 => Some(Self::Flag),
            2 => Some(Self::Kit),
            3 => Some(Self::PowerUp),
            _ => None,
        }
    }

    pub(super) fn name(self) -> &'static str {
        Self::NAMES[self as usize]
    }
}

/// A thing's place among the things of its kind.
pub(super) fn index_of(thing: ThingId) -> usize {
    (thing.0 & ((1 << Kind::INDEX_BITS) - 1)) as usize
}

/// The thing called `red 2`, `blue flag`, `kit 1` or `power_up 3`.
pub(super) fn thing_named(name: &str) -> Option<ThingId> {
    let (first, second) = name.split_once(' ')?;
    let number = second.parse::<u16>().ok().filter(|&number| number > 0);
    match Team::BOTH.into_iter().find(|team| team.name() == first) {
        Some(team) if second == "flag" => Some(Kind::Flag.thing(team.index())),
        Some(team) => Some(Kind::Fighter.thing(team.member(number?.into()).index())),
        None => {
            let kind = Kind::ITEMS.into_iter().find(|kind| kind.name() == first)?;
            Some(kind.thing(usize::from(number?) - 1))
        }
    }
}

/// The reverse of [`thing_named`].
pub(super) fn label(thing: ThingId) -> String {
    let index = index_of(thing);
    match Kind::of(thing).unwrap_or_default() {
        Kind::Fighter => format!("{} {}", Team::BOTH[index % 2].name(), index / 2 + 1),
        Kind::Flag => format!("{} flag", Team::BOTH[index % 2].name()),
        item => format!("{} {}", item.name(), index + 1),
    }
}
