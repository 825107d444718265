//! A machine's memory in the words of its brain, with none of the compiler's numbers. A switch goes through it, and a
//! save holds it.
//!
//! These types are therefore version 1 of the saved form, which every later release must read. Some formats go by
//! position, so the order of fields and variants counts as much as their names.

mod describe;
mod exact;

pub(super) use describe::{has_until, rule_timers, state_name, type_name};
pub(super) use exact::Exact;

/// A reading of the machine's own clock, in seconds.
pub(super) type Time = Exact<f64>;

#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(deny_unknown_fields))]
pub(super) struct NamedMemory {
    /// A hash of the brain's text, which tells whether it has been edited since.
    pub brain_hash: Exact<u64>,
    pub now: Time,
    pub random_state: Exact<u64>,
    pub states: Vec<NamedState>,
    pub variables: Vec<NamedVariable>,
    pub standings: Vec<NamedStanding>,
}

#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(deny_unknown_fields))]
pub(super) struct NamedState {
    /// It is empty for the file itself, so that a brain can be renamed.
    pub name: String,
    pub is_active: bool,
    /// Whether it is the child that is active in its parent, or was when that was last left.
    pub is_remembered: bool,
    /// It is not known unless the brain asks a `time_in`.
    pub entered_at: Option<Time>,
    /// Those of its rules, in file order.
    pub timers: Vec<NamedTimer>,
    /// The nodes of its trees. Each is followed directly by its descendants.
    pub nodes: Vec<NamedNode>,
}

#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(deny_unknown_fields))]
pub(super) struct NamedTimer {
    /// As in `after 2s`.
    pub trigger: String,
    pub due_at: Option<Time>,
}

#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(deny_unknown_fields))]
pub(super) struct NamedNode {
    /// All of it but its children and their braces.
    pub text: String,
    pub keyword: String,
    /// It tells the two kinds of `do` apart, and the two kinds of `wait`.
    pub has_until: bool,
    /// It is 0 for a root.
    pub depth: u16,
    pub outcome: Option<NamedOutcome>,
    /// Whether it is the child that its parent has got to, where children run one at a time.
    pub is_current: bool,
    pub rounds_left: u16,
    pub due_at: Option<Time>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "snake_case"))]
pub(super) enum NamedOutcome {
    Succeeded,
    Failed,
    Running,
    /// It is running, but its parent does not run it. An edit that swaps a node with one inside it can leave it so.
    Stranded,
}

/// How the nodes of one name stood at the end of the last think.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(deny_unknown_fields))]
pub(super) struct NamedStanding {
    pub name: String,
    pub outcomes: Vec<NamedOutcome>,
}

#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(deny_unknown_fields))]
pub(super) struct NamedVariable {
    pub name: String,
    /// As in `number` or `choice mood`.
    #[cfg_attr(feature = "serde", serde(rename = "type"))]
    pub ty: String,
    pub value: NamedValue,
    /// Whether the game gave it a value of another type. If not, such a value shows that a save is damaged.
    pub is_mistyped: bool,
    pub last_set: LastSet,
    pub team: Option<NamedTeamMemory>,
}

#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "snake_case"))]
pub(super) enum NamedValue {
    Absent,
    Bool(bool),
    Number(Exact<f32>),
    Point([Exact<f32>; 2]),
    Thing(u32),
    Places(Vec<[Exact<f32>; 2]>),
    Option(String),
    /// The position of an option that the variable's type does not have.
    UnknownOption(u16),
}

#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "snake_case"))]
pub(super) enum LastSet {
    /// The brain asks no `age`.
    Unknown,
    Never,
    At(Time),
}

#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(deny_unknown_fields))]
pub(super) struct NamedTeamMemory {
    /// The first half of the value's rank.
    pub generation: Exact<f32>,
    pub lot: Exact<f32>,
    pub is_set: bool,
    pub was_told: bool,
}

impl NamedNode {
    pub fn is_running(&self) -> bool {
        matches!(self.outcome, Some(NamedOutcome::Running | NamedOutcome::Stranded))
    }

    pub fn runs_all_children(&self) -> bool {
        matches!(self.keyword.as_str(), "all" | "race")
    }

    /// Whether this parent takes it to be running, if it is.
    pub fn is_run_by(&self, parent: &Self) -> bool {
        parent.is_running() && (self.is_current || parent.runs_all_children())
    }

    pub fn has_timer(&self) -> bool {
        matches!(self.keyword.as_str(), "wait" | "timeout" | "cooldown") && !self.has_until
    }
}

/// For each of a state's nodes, the position of its parent among them.
pub(super) fn parents(nodes: &[NamedNode]) -> Vec<Option<usize>> {
    let mut parents = Vec::new();
    let mut ancestors = Vec::new();
    for (position, node) in nodes.iter().enumerate() {
        ancestors.truncate(node.depth.into());
        parents.push(ancestors.last().copied());
        ancestors.push(position);
    }
    parents
}

impl NamedValue {
    /// Whether a variable of the type with this name can hold it.
    pub fn is_of_type(&self, ty: &str) -> bool {
        match self {
            Self::Absent => ty != "places",
            Self::Bool(_) => ty == "bool",
            Self::Number(_) => ty == "number",
            Self::Point(_) => ty == "point",
            Self::Thing(_) => ty == "thing",
            Self::Places(_) => ty == "places",
            Self::Option(_) => ty.starts_with("choice "),
            Self::UnknownOption(_) => false,
        }
    }
}

/// The deadline of a timer that is due at this time, or is not running.
pub(super) fn deadline(due_at: Option<Time>) -> f64 {
    due_at.map_or(f64::INFINITY, |time| time.0)
}

/// FNV-1a, which is the same in every release.
pub(super) fn hash_of_text(text: &str) -> u64 {
    text.bytes()
        .fold(0xcbf2_9ce4_8422_2325, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3))
}
