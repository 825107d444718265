//! What a brain may not exceed. These keep compiling quick and every think short.

/// The size of a brain's text, in bytes.
pub const SOURCE_BYTES: usize = 1 << 20;
/// States in one brain, and likewise its declarations.
pub const NAMES: usize = 4096;
/// States inside states.
pub const NESTING: usize = 48;
/// Operators applied one upon another in an expression, with its `let` names written out.
pub const EXPRESSION_DEPTH: usize = 128;
/// Values in a message, and likewise arguments of an action.
pub const ARGUMENTS: usize = 4;
/// Operations in all of a brain's expressions, with `let` names written out and each list taken as ten things.
pub const WORK: u64 = 1_000_000;
/// Operations in one think, where minds compete or share a machine. It is a budget for
/// [`Machine::think_within`](crate::Machine::think_within), which counts each list at its real length.
pub const THINK_BUDGET: u64 = 100_000;
/// Problems reported for one brain.
pub const PROBLEMS: usize = 50;
