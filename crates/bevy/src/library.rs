//! The last good version of each brain, bound to the game's words.

use std::collections::BTreeMap;
use std::sync::Arc;

use bevy_asset::{AssetId, AssetLoadError, AssetLoadFailedEvent, Assets};
use bevy_ecs::prelude::*;
use hivestate_brain::binding::{Link, Table};
use hivestate_brain::{Brain, Problems, SenseId, Type};
use hivestate_sim::InputError;

use crate::words::Words;
use crate::{BrainAsset, errors};

/// One version of a brain that fits the game.
pub(crate) struct BoundBrain {
    pub id: AssetId<BrainAsset>,
    pub asset: BrainAsset,
    pub table: Table,
    /// No other version of any brain has the same.
    pub serial: u64,
    /// For each of the game's senses, the brain's of that name.
    senses: Vec<Option<SenseId>>,
    /// Whether a field or a question can give it an entity that has no number yet.
    pub meets_things: bool,
}

impl BoundBrain {
    fn new(
        id: AssetId<BrainAsset>,
        asset: &BrainAsset,
        words: &Words,
        serial: u64,
    ) -> Result<Self, InputError> {
        let table = words.bind(asset)?;
        let declared = asset.brain.vocabulary();
        let mut senses = vec![None; words.senses.len()];
        for sense in (0..declared.senses().len()).map(SenseId::new) {
            senses[table.sense(sense).index()] = Some(sense);
        }
        let meets_things = declared.fields().iter().any(|field| field.ty == Type::Thing)
            || declared.queries().iter().any(|query| query.result == Type::Thing);
        Ok(Self { id, asset: asset.clone(), table, serial, senses, meets_things })
    }

    #[inline]
    pub fn brain(&self) -> &Brain {
        &self.asset.brain
    }

    /// The link to the game's sense at this position, if the brain declares that.
    pub fn link_to(&self, offered: usize) -> Option<&Link> {
        Some(self.table.sense((*self.senses.get(offered)?)?))
    }

    pub fn error_of(&self, problems: &Problems) -> InputError {
        InputError::in_brain(&self.asset.source(), problems)
    }
}

#[derive(Resource, Default)]
pub(crate) struct Library {
    entries: BTreeMap<AssetId<BrainAsset>, Entry>,
    /// The serial number of the newest version of any brain.
    pub last_serial: u64,
}

struct Entry {
    /// The last version that was tried.
    tried: BrainAsset,
    /// If it did not fit, how many words the game had then. It may fit once there are more.
    refused_with: Option<usize>,
    good: Option<Arc<BoundBrain>>,
}

impl Library {
    pub fn get(&self, id: AssetId<BrainAsset>) -> Option<&Arc<BoundBrain>> {
        self.entries.get(&id)?.good.as_ref()
    }

    #[cfg(feature = "record")]
    pub fn all(&self) -> impl Iterator<Item = &Arc<BoundBrain>> {
        self.entries.values().filter_map(|entry| entry.good.as_ref())
    }

    fn is_up_to_date(&self, id: AssetId<BrainAsset>, asset: &BrainAsset, words: &Words) -> bool {
        self.entries.get(&id).is_some_and(|entry| {
            entry.tried.is_same(asset) && entry.refused_with.is_none_or(|count| count == words.count())
        })
    }

    /// If the brain does not fit the game, the last good version stays.
    fn take_in(
        &mut self,
        id: AssetId<BrainAsset>,
        asset: &BrainAsset,
        words: &Words,
    ) -> Result<(), InputError> {
        let good = self.entries.remove(&id).and_then(|entry| entry.good);
        let entry =
            self.entries.entry(id).or_insert(Entry { tried: asset.clone(), refused_with: None, good });
        // A file may be saved with no change, which should not disturb the minds.
        if entry.good.as_ref().is_some_and(|good| good.asset.source() == asset.source()) {
            return Ok(());
        }
        let bound = BoundBrain::new(id, asset, words, self.last_serial + 1)
            .inspect_err(|_| entry.refused_with = Some(words.count()))?;
        self.last_serial = bound.serial;
        entry.good = Some(Arc::new(bound));
        Ok(())
    }
}

/// It compares the assets themselves, since their events come a frame late.
pub(crate) fn bind_new_brains(
    assets: Res<Assets<BrainAsset>>,
    words: Res<Words>,
    mut library: ResMut<Library>,
    mut commands: Commands,
) {
    for (id, asset) in assets.iter() {
        if !library.is_up_to_date(id, asset, &words) {
            commands.queue(replace_errors(id, library.take_in(id, asset, &words).err()));
        }
    }
    library.entries.retain(|&id, entry| {
        let is_running = entry.good.as_ref().is_some_and(|good| Arc::strong_count(good) > 1);
        let is_needed = is_running || assets.contains(id);
        if !is_needed {
            commands.queue(replace_errors(id, None));
        }
        is_needed
    });
}

pub(crate) fn report_failed_loads(
    mut failures: MessageReader<AssetLoadFailedEvent<BrainAsset>>,
    mut commands: Commands,
) {
    for failure in failures.read() {
        let mistakes = match &failure.error {
            AssetLoadError::AssetLoaderError(error) => error.error().downcast_ref::<InputError>().cloned(),
            _ => None,
        };
        let unreadable = || InputError::new(format!("cannot load {}: {}", failure.path, failure.error));
        commands.queue(replace_errors(failure.id, Some(mistakes.unwrap_or_else(unreadable))));
    }
}

fn replace_errors(brain: AssetId<BrainAsset>, error: Option<InputError>) -> impl FnOnce(&mut World) {
    move |world| {
        errors::clear(world, brain);
        if let Some(error) = error {
            errors::report(world, brain, None, &error);
        }
    }
}
