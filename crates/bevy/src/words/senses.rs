//! Senses. Each is read for all minds in one pass over its component, into a column with a cell for each seat.

use std::any::type_name;

use bevy_ecs::prelude::*;
use hivestate_brain::Value;
use hivestate_brain::binding::Convert;

use crate::things::Things;
use crate::thinking::{Row, Seat};
use crate::values::{self, Context};
use crate::{BrainValue, ListItem};

type Fill = dyn FnMut(&mut Cells, &mut Reading) + Send + Sync;

pub(crate) struct Column {
    pub cells: Cells,
    /// What it is read from, as in "the component `Health`".
    pub origin: String,
    fill: Box<Fill>,
}

/// A sense uses one of the two.
#[derive(Default)]
pub(crate) struct Cells {
    pub values: Vec<Value>,
    pub lists: Vec<Vec<Value>>,
}

/// One pass over the minds, for one sense.
pub(crate) struct Reading<'a> {
    pub world: &'a World,
    pub things: &'a Things,
    pub rows: &'a [Row],
    /// The position of the sense among the game's.
    pub sense: usize,
    /// The seats of the minds for which the sense could not be read.
    pub lacking: Vec<usize>,
}

impl<'a> Reading<'a> {
    fn context(&self) -> Context<'a> {
        Context { world: self.world, things: self.things, height: 0.0 }
    }

    /// Whether this mind is about to think with a brain that has the sense.
    #[inline]
    fn is_wanted(&self, seat: usize) -> bool {
        self.rows[seat].due_brain().is_some_and(|bound| bound.sense_for(self.sense).is_some())
    }

    fn wanted_seats(&self) -> impl Iterator<Item = usize> {
        (0..self.rows.len()).filter(|&seat| self.is_wanted(seat))
    }
}

impl Column {
    fn new(origin: String, fill: impl FnMut(&mut Cells, &mut Reading) + Send + Sync + 'static) -> Self {
        Self { cells: Cells::default(), origin, fill: Box::new(fill) }
    }

    pub fn fill(&mut self, reading: &mut Reading) {
        (self.fill)(&mut self.cells, reading);
    }

    pub(super) fn of_component<C: Component, T: BrainValue>(
        world: &mut World,
        read: impl Fn(&C) -> T + Send + Sync + 'static,
    ) -> Self {
        let mut minds = world.query::<(&Seat, Option<&C>)>();
        Self::new(format!("the component `{}`", type_name::<C>()), move |cells, reading| {
            cells.values.resize(reading.rows.len(), Value::Absent);
            let context = reading.context();
            minds.iter(reading.world).for_each(|(seat, component)| {
                let Some(seat) = seat.index().filter(|&seat| reading.is_wanted(seat)) else { return };
                cells.values[seat] = component.map(&read).into_value(&context);
                if component.is_none() && !values::is_optional::<T>() {
                    reading.lacking.push(seat);
                }
            });
        })
    }

    pub(super) fn of_resource<R: Resource, T: BrainValue>(
        read: impl Fn(&R) -> T + Send + Sync + 'static,
    ) -> Self {
        Self::new(format!("the resource `{}`", type_name::<R>()), move |cells, reading| {
            let resource = reading.world.get_resource::<R>();
            cells.values.clear();
            cells.values.resize(reading.rows.len(), resource.map(&read).into_value(&reading.context()));
            if resource.is_none() && !values::is_optional::<T>() {
                reading.lacking = reading.wanted_seats().collect();
            }
        })
    }

    pub(super) fn of_world<T: BrainValue>(
        read: impl Fn(&World, Entity) -> T + Send + Sync + 'static,
    ) -> Self {
        Self::new("the world".into(), move |cells, reading| {
            cells.values.resize(reading.rows.len(), Value::Absent);
            for seat in reading.wanted_seats() {
                cells.values[seat] =
                    read(reading.world, reading.rows[seat].entity).into_value(&reading.context());
            }
        })
    }

    pub(super) fn list_of_component<C: Component, T: ListItem>(
        world: &mut World,
        read: impl Fn(&C) -> &[T] + Send + Sync + 'static,
    ) -> Self {
        let mut minds = world.query::<(&Seat, Option<&C>)>();
        Self::new(format!("the component `{}`", type_name::<C>()), move |cells, reading| {
            cells.lists.resize_with(reading.rows.len(), Vec::new);
            let context = reading.context();
            for (seat, component) in minds.iter(reading.world) {
                let Some(seat) = seat.index().filter(|&seat| reading.is_wanted(seat)) else { continue };
                copy_list(component.map_or(&[], &read), &mut cells.lists[seat], &context);
                if component.is_none() {
                    reading.lacking.push(seat);
                }
            }
        })
    }

    pub(super) fn list_of_world<T: ListItem>(
        read: impl Fn(&World, Entity, &mut Vec<T>) + Send + Sync + 'static,
    ) -> Self {
        let mut items = Vec::new();
        Self::new("the world".into(), move |cells, reading| {
            cells.lists.resize_with(reading.rows.len(), Vec::new);
            for seat in reading.wanted_seats() {
                items.clear();
                read(reading.world, reading.rows[seat].entity, &mut items);
                copy_list(&items, &mut cells.lists[seat], &reading.context());
            }
        })
    }
}

/// An entity that has been despawned is left out.
fn copy_list<T: ListItem>(items: &[T], cell: &mut Vec<Value>, context: &Context) {
    cell.clear();
    cell.extend(items.iter().map(|item| item.into_value(context)).filter(|&value| value != Value::Absent));
}
