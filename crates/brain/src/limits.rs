//! What a brain may not exceed. These keep compiling quick and every think short.

/// The size of a brain's text, in bytes.
pub const SOURCE_BYTES: usize = 1 << 20;
/// States in one brain, and likewise its declarations.
pub const NAMES: usize = 4096;
/// States inside states, and likewise nodes inside the nodes of a tree.
pub const NESTING: usize = 48;
/// Operators applied one upon another in an expression, with its `let` names written out.
pub const EXPRESSION_DEPTH: usize = 128;
/// Values in a message, and likewise arguments of an action or a question.
pub const ARGUMENTS: usize = 4;
/// Operations in all of a brain's expressions, with `let` names written out and each list taken as ten things.
pub const WORK: u64 = 1_000_000;
/// Operations in one think, where minds compete or share a machine. It is a budget for
/// [`Machine::think_within`](crate::Machine::think_within), which counts each list at its real length.
pub const THINK_BUDGET: u64 = 100_000;
/// Nodes in all the trees of one brain, with each `run` written out.
pub const TREE_NODES: usize = 4096;
/// The bytes that a brain grows by when each call of a function and each `run` is written out.
pub const WRITTEN_OUT_BYTES: usize = 1 << 20;
/// Parameters of a function or a behaviour, and likewise the texts and values of a `log`.
pub const PARAMETERS: usize = 8;
/// Actions in one leaf of a tree.
pub const LEAF_ACTIONS: usize = 16;
/// Rounds of a `repeat` or a `retry`.
pub const ROUNDS: u16 = 10_000;
/// Options of a `best`, and likewise of a `choice`.
pub const OPTIONS: usize = 64;
/// Places that a variable keeps. It drops the oldest.
pub const STORED_PLACES: usize = 32;
/// Places in a `ring`, between square brackets, or from one sense.
pub const LISTED_PLACES: usize = 64;
/// Places that several lists could have when they are joined with `+`.
pub const JOINED_PLACES: usize = 128;
/// Variables in one brain that hold lists of places.
pub const PLACE_VARIABLES: usize = 16;
/// Team variables in one brain.
pub const TEAM_VARIABLES: usize = 8;
/// Problems reported for one brain.
pub const PROBLEMS: usize = 50;
