//! The kinds of mind, and what is known of one that comes with a program.

use serde::Serialize;

/// What a mind is made of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum MindKind {
    /// A text in the brain language.
    Brain,
    /// Something outside the match that speaks the bot protocol, such as a process.
    Bot,
    /// A Rust type, which the program has [registered](crate::GameEntry::with_mind) under a name.
    Rust,
}

/// A mind that comes with the program, and can be picked by its name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct MindInfo {
    /// What users call it.
    pub name: &'static str,
    /// A sentence about it.
    pub about: &'static str,
    /// Whether it is a brain or a Rust type.
    pub kind: MindKind,
}
