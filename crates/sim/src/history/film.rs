//! A recording that is watched from its frames, because it cannot be simulated.

use std::sync::Arc;

use hivestate_brain::Senses;

use crate::hosting::Sealed;
use crate::recording::FramePlayer;
use crate::{AgentId, AnyMatch, Forfeit, GameInfo, Input, InputError, Recording, Show, Ticks};

/// Why a recording is shown from its frames, and not simulated.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum FilmReason {
    /// It was made under another version of the rules.
    OtherRules,
    /// Its match cannot be set up, as when it names a Rust mind that this program does not have.
    CannotStart(InputError),
    /// At this tick, simulating stopped giving what was recorded.
    Diverged(Ticks),
}

#[derive(Clone)]
pub(super) struct Film {
    pub player: FramePlayer,
    pub reason: FilmReason,
}

impl Film {
    pub fn new(game: GameInfo, recording: Arc<Recording>, start: Ticks, reason: FilmReason) -> Self {
        Self { player: FramePlayer::new(game, recording, start), reason }
    }

    /// Why it takes no input.
    pub fn refusal() -> InputError {
        InputError::new("this recording cannot be simulated under these rules, so it can only be watched")
    }
}

impl Sealed for Film {}

/// This is only for [`Take::playing`](crate::Take::playing), which has promised a match even for a film. Nothing in
/// this crate plays a film through it.
impl AnyMatch for Film {
    fn shown(&self) -> &dyn Show {
        &self.player
    }

    fn tick(&mut self) {
        self.player.next_tick();
    }

    fn apply(&mut self, _: &Input) -> Result<(), InputError> {
        Err(Self::refusal())
    }

    fn snapshot(&self) -> Option<Box<dyn AnyMatch>> {
        Some(Box::new(self.clone()))
    }

    fn limit_work(&mut self, _: Option<u64>) {}

    fn overruns(&self) -> Vec<Forfeit> {
        Vec::new()
    }

    fn hash(&self) -> u64 {
        0
    }

    fn score(&self, _: usize) -> f64 {
        0.0
    }

    fn question(&mut self, _: usize) -> Option<String> {
        None
    }

    fn sense(&mut self, _: usize, _: &mut dyn FnMut(AgentId, &dyn Senses)) {}

    fn inspect(&mut self, _: Option<AgentId>) {}
}
