//! What one mind knows during a think.

use bevy_ecs::prelude::*;
use hivestate_brain::binding::Table;
use hivestate_brain::{FieldId, QueryId, SenseId, Senses, ThingId, Value};

use super::Row;
use super::sensed::Sensed;
use super::turns::Turns;
use crate::things::Things;
use crate::values::Context;
use crate::words::Words;

/// What all minds share in a round.
pub(super) struct Surroundings<'a> {
    pub world: &'a World,
    pub words: &'a Words,
    pub things: &'a Things,
    pub sensed: &'a Sensed,
    pub rows: &'a [Row],
    pub turns: &'a Turns,
    /// The game's clock, in seconds.
    pub now: f64,
}

pub(super) struct Perception<'a> {
    pub around: &'a Surroundings<'a>,
    pub table: &'a Table,
    /// The sensed values, and where the column of each of the brain's senses starts in them.
    pub values: &'a [Value],
    pub columns: &'a [usize],
    pub seat: usize,
}

impl Perception<'_> {
    #[inline]
    pub fn row(&self) -> &Row {
        &self.around.rows[self.seat]
    }

    #[inline]
    pub fn height(&self) -> f32 {
        self.around.things.plane.height(self.row().position)
    }

    fn context(&self) -> Context<'_> {
        Context { world: self.around.world, things: self.around.things, height: self.height() }
    }

    #[inline]
    fn item(&self, list: SenseId, position: usize) -> Option<Value> {
        let column = &self.around.sensed.lists[self.table.sense(list).index()];
        column.get(self.seat)?.get(position).copied()
    }
}

impl Senses for Perception<'_> {
    #[inline]
    fn sense(&self, sense: SenseId) -> Value {
        self.values[self.columns[sense.index()] + self.seat]
    }

    #[inline]
    fn listed(&self, list: SenseId, position: usize) -> Option<ThingId> {
        self.item(list, position)?.thing()
    }

    #[inline]
    fn listed_place(&self, list: SenseId, position: usize) -> Option<[f32; 2]> {
        self.item(list, position)?.point()
    }

    fn field(&self, thing: ThingId, field: FieldId) -> Value {
        let Some(thing) = self.around.things.get(thing) else { return Value::Absent };
        let link = self.table.field(field);
        link.to_brain(self.around.words.fields[link.index()].read(&self.context(), thing.entity))
    }

    #[inline]
    fn position(&self, thing: ThingId) -> Option<[f32; 2]> {
        Some(self.around.things.get(thing)?.point)
    }

    #[inline]
    fn here(&self) -> [f32; 2] {
        self.around.things.plane.to_point(self.row().position)
    }

    fn ask(&self, query: QueryId, arguments: &[Value]) -> Value {
        let link = self.table.question(query);
        let answer = &self.around.words.questions[link.index()];
        link.to_brain(answer(&self.context(), self.row().entity, &link.to_game(arguments)))
    }

    fn name_of(&self, thing: ThingId) -> Option<&str> {
        let entity = self.around.things.get(thing)?.entity;
        self.around.world.get::<Name>(entity).map(Name::as_str)
    }
}
