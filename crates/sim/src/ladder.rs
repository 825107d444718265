//! A game's built-in minds in the order of their strength.

/// Built-in minds to measure a mind against, one after another. Each of them is a *rung*.
///
/// ```
/// use hivestate_sim::Ladder;
///
/// const LADDERS: &[Ladder] = &[
///     Ladder::head_to_head(&["walker", "runner", "dodger"]).under("night"),
///     Ladder::by_score("hunters", &["stalker", "pack"]).against("dodger"),
/// ];
/// ```
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Ladder {
    /// The names of built-in brains or Rust minds, the weakest first.
    pub rungs: &'static [&'static str],
    /// The name of the side that a mind and a rung take in turn, to be judged by score. With none, the two meet.
    pub side: Option<&'static str>,
    /// The name of the preset that it is played under. With none, it is played under the standard rules.
    pub preset: Option<&'static str>,
    /// In a ladder by score, the name of the mind that every other side keeps. With none, each keeps its default.
    pub opponent: Option<&'static str>,
}

impl Ladder {
    /// One in which a mind plays against each rung. The game must have two sides.
    pub const fn head_to_head(rungs: &'static [&'static str]) -> Self {
        Self { rungs, side: None, preset: None, opponent: None }
    }

    /// One in which a mind must score more than each rung does, on the side of this name and on the same seeds.
    pub const fn by_score(side: &'static str, rungs: &'static [&'static str]) -> Self {
        Self { side: Some(side), ..Self::head_to_head(rungs) }
    }

    /// The same, under the preset of this name.
    #[must_use]
    pub const fn under(self, preset: &'static str) -> Self {
        Self { preset: Some(preset), ..self }
    }

    /// The same, with the mind of this name on every side that is not judged.
    #[must_use]
    pub const fn against(self, opponent: &'static str) -> Self {
        Self { opponent: Some(opponent), ..self }
    }
}
