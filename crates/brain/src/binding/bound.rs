//! A game's offer, tied to one brain.

use super::{Offer, Table};
use crate::{Effect, FieldId, QueryId, SenseId, Senses, ThingId, Value};

/// A game's [`Offer`], tied to one brain. It serves all machines of that brain and no others, and looks nothing up by name.
pub struct Binding<W, A> {
    pub(super) offer: Offer<W, A>,
    pub(super) table: Table,
}

impl<W, A> Binding<W, A> {
    /// What an agent knows, for one think. Each sense is read when the brain asks for it.
    pub fn senses<'a>(&'a self, world: &'a W, agent: ThingId) -> BoundSenses<'a, W, A> {
        BoundSenses { binding: self, world, agent }
    }

    /// The game's action, if the effect is one.
    pub fn action(&self, effect: Effect) -> Option<A> {
        let Effect::Action { action, arguments, .. } = effect else { return None };
        let link = self.table.action(action);
        self.offer.actions[link.index()](&link.to_game(arguments))
    }
}

impl<W, A> Clone for Binding<W, A> {
    fn clone(&self) -> Self {
        Self { offer: self.offer.clone(), table: self.table.clone() }
    }
}

/// The [`Senses`] of one agent in a game's world.
pub struct BoundSenses<'a, W, A> {
    binding: &'a Binding<W, A>,
    world: &'a W,
    agent: ThingId,
}

impl<W, A> BoundSenses<'_, W, A> {
    #[inline]
    fn read(&self, sense: SenseId, position: usize) -> Option<Value> {
        let link = self.binding.table.sense(sense);
        let value = self.binding.offer.senses[link.index()](self.world, self.agent, position)?;
        Some(link.to_brain(value))
    }
}

impl<W, A> Senses for BoundSenses<'_, W, A> {
    #[inline]
    fn sense(&self, sense: SenseId) -> Value {
        self.read(sense, 0).unwrap_or_default()
    }

    fn listed(&self, list: SenseId, position: usize) -> Option<ThingId> {
        self.read(list, position)?.thing()
    }

    fn listed_place(&self, list: SenseId, position: usize) -> Option<[f32; 2]> {
        self.read(list, position)?.point()
    }

    fn field(&self, thing: ThingId, field: FieldId) -> Value {
        // A variable may hold a thing that is gone.
        if self.position(thing).is_none() {
            return Value::Absent;
        }
        let link = self.binding.table.field(field);
        link.to_brain(self.binding.offer.fields[link.index()](self.world, thing))
    }

    fn position(&self, thing: ThingId) -> Option<[f32; 2]> {
        self.binding.offer.position.as_ref()?(self.world, thing)
    }

    fn here(&self) -> [f32; 2] {
        self.position(self.agent).unwrap_or_default()
    }

    fn ask(&self, query: QueryId, arguments: &[Value]) -> Value {
        let link = self.binding.table.question(query);
        let answer = &self.binding.offer.questions[link.index()];
        link.to_brain(answer(self.world, self.agent, &link.to_game(arguments)))
    }

    fn name_of(&self, thing: ThingId) -> Option<&str> {
        self.binding.offer.name.as_ref()?(self.world, thing)
    }
}
