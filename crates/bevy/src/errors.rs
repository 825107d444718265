//! What is wrong with the game's brains.

use std::fmt;

use bevy_asset::AssetId;
use bevy_ecs::prelude::*;
use hivestate_sim::InputError;

use crate::BrainAsset;

/// One mistake in a brain, or between a brain and the game. It displays as one line, with the file, the line and the cause.
///
/// Each is logged, written as a message, and kept in [`BrainErrors`]. One that recurs is reported only the first time.
#[derive(Message, Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct BrainError {
    /// The brain that it is about.
    pub brain: AssetId<BrainAsset>,
    /// The line in that brain, counting from 1, if it has one.
    pub line: Option<usize>,
    /// The first entity that it happened to, if it is about one.
    pub entity: Option<Entity>,
    text: String,
}

impl fmt::Display for BrainError {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.text)?;
        match self.entity {
            Some(entity) => write!(out, " (entity {entity})"),
            None => Ok(()),
        }
    }
}

impl std::error::Error for BrainError {}

/// The errors of all brains, oldest first, as for an overlay. Those of a brain go when it is next saved or replaced.
#[derive(Resource, Debug, Default)]
pub struct BrainErrors(Vec<BrainError>);

impl std::ops::Deref for BrainErrors {
    type Target = [BrainError];

    fn deref(&self) -> &[BrainError] {
        &self.0
    }
}

/// Reports each of these mistakes, unless it has been reported already.
pub(crate) fn report(
    world: &mut World,
    brain: AssetId<BrainAsset>,
    entity: Option<Entity>,
    error: &InputError,
) {
    for diagnostic in error.diagnostics() {
        let text = diagnostic.one_line();
        let mut errors = world.resource_mut::<BrainErrors>();
        if errors.iter().any(|known| known.brain == brain && known.text == text) {
            continue;
        }
        let error = BrainError { brain, line: diagnostic.line, entity, text };
        log_error(&error);
        errors.0.push(error.clone());
        world.write_message(error);
    }
}

/// Forgets the errors of a brain.
pub(crate) fn clear(world: &mut World, brain: AssetId<BrainAsset>) {
    let mut errors = world.resource_mut::<BrainErrors>();
    if errors.iter().any(|error| error.brain == brain) {
        errors.0.retain(|error| error.brain != brain);
    }
}

/// A game with no `LogPlugin` would lose the error, so it is then printed.
pub(crate) fn log_error(error: &impl fmt::Display) {
    if is_logging() {
        tracing::error!("{error}");
    } else {
        eprintln!("{error}");
    }
}

fn is_logging() -> bool {
    tracing::dispatcher::get_default(|dispatch| !dispatch.is::<tracing::subscriber::NoSubscriber>())
}
