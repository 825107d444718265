//! Senses. Each is read for all minds in one pass over its component, into a column with a cell for each seat.

use std::any::type_name;

use bevy_ecs::prelude::*;
use hivestate_brain::Value;
use hivestate_brain::binding::{Convert, Kind, Link};

use crate::thinking::{Row, Seat};
use crate::values::{self, Context};
use crate::{BrainValue, ListItem};

pub(crate) struct Sense {
    /// What it is read from, as in "the component `Health`".
    pub origin: String,
    pub read: Box<dyn FnMut(&mut Reading) + Send + Sync>,
}

/// One pass over the minds, for one sense.
pub(crate) struct Reading<'a> {
    pub context: Context<'a>,
    pub rows: &'a [Row],
    pub wanted: Wanted<'a>,
    /// The column of a sense that is not a list.
    pub values: &'a mut [Value],
    /// The column of one that is.
    pub lists: &'a mut Vec<Vec<Value>>,
    /// The seats of the minds for which the sense could not be read.
    pub lacking: Vec<usize>,
}

/// The minds that are about to think with a brain that declares the sense.
#[derive(Clone, Copy)]
pub(crate) struct Wanted<'a> {
    /// For each seat, a position in `links`, or one past its end.
    pub brains: &'a [u32],
    pub links: &'a [Option<&'a Link>],
    /// Whether they are all the minds that a query gives.
    pub is_everyone: bool,
}

impl<'a> Wanted<'a> {
    #[inline]
    fn at(self, seat: usize) -> Option<(usize, &'a Link)> {
        let link = (*self.links.get(*self.brains.get(seat)? as usize)?)?;
        Some((seat, link))
    }

    #[inline]
    fn of(self, seat: &Seat) -> Option<(usize, &'a Link)> {
        self.at(seat.index()?)
    }

    fn all(self) -> impl Iterator<Item = (usize, &'a Link)> {
        (0..self.brains.len()).filter_map(move |seat| self.at(seat))
    }
}

impl Sense {
    fn new(origin: String, read: impl FnMut(&mut Reading) + Send + Sync + 'static) -> Self {
        Self { origin, read: Box::new(read) }
    }

    pub(super) fn of_component<C: Component, T: BrainValue>(
        world: &mut World,
        read: impl Fn(&C) -> T + Send + Sync + 'static,
    ) -> Self {
        let mut minds = world.query::<(&Seat, Option<&C>)>();
        Self::new(format!("the component `{}`", type_name::<C>()), move |reading| {
            let wanted = reading.wanted;
            let cells = &mut *reading.values;
            let mut value_at = |seat: usize, component: Option<&C>| {
                if component.is_none() && !values::is_optional::<T>() {
                    reading.lacking.push(seat);
                }
                component.map(&read).into_value(&reading.context)
            };
            // Bevy's `for_each` goes a table at a time, which is much quicker than a `for`.
            let minds = minds.iter(reading.context.world);
            if wanted.is_everyone && !matches!(values::kind_of::<T>(), Kind::Choice(_)) {
                // There is then no need to look at any mind's brain.
                minds.for_each(|(seat, component)| {
                    if let Some(seat) = seat.index() {
                        cells[seat] = value_at(seat, component);
                    }
                });
            } else {
                minds.for_each(|(seat, component)| {
                    if let Some((seat, link)) = wanted.of(seat) {
                        cells[seat] = link.to_brain(value_at(seat, component));
                    }
                });
            }
        })
    }

    pub(super) fn of_resource<R: Resource, T: BrainValue>(
        read: impl Fn(&R) -> T + Send + Sync + 'static,
    ) -> Self {
        Self::new(format!("the resource `{}`", type_name::<R>()), move |reading| {
            let resource = reading.context.world.get_resource::<R>();
            let value = resource.map(&read).into_value(&reading.context);
            for (seat, link) in reading.wanted.all() {
                reading.values[seat] = link.to_brain(value);
                if resource.is_none() && !values::is_optional::<T>() {
                    reading.lacking.push(seat);
                }
            }
        })
    }

    pub(super) fn of_world<T: BrainValue>(
        read: impl Fn(&World, Entity) -> T + Send + Sync + 'static,
    ) -> Self {
        Self::new("the world".into(), move |reading| {
            for (seat, link) in reading.wanted.all() {
                let value = read(reading.context.world, reading.rows[seat].entity);
                reading.values[seat] = link.to_brain(value.into_value(&reading.context));
            }
        })
    }

    pub(super) fn list_of_component<C: Component, T: ListItem>(
        world: &mut World,
        read: impl Fn(&C) -> &[T] + Send + Sync + 'static,
    ) -> Self {
        let mut minds = world.query::<(&Seat, Option<&C>)>();
        Self::new(format!("the component `{}`", type_name::<C>()), move |reading| {
            reading.lists.resize_with(reading.rows.len(), Vec::new);
            for (seat, component) in minds.iter(reading.context.world) {
                let Some((seat, _)) = reading.wanted.of(seat) else { continue };
                copy_list(component.map_or(&[], &read), &mut reading.lists[seat], &reading.context);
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
        Self::new("the world".into(), move |reading| {
            reading.lists.resize_with(reading.rows.len(), Vec::new);
            for (seat, _) in reading.wanted.all() {
                items.clear();
                read(reading.context.world, reading.rows[seat].entity, &mut items);
                copy_list(&items, &mut reading.lists[seat], &reading.context);
            }
        })
    }
}

/// An entity that has been despawned is left out.
fn copy_list<T: ListItem>(items: &[T], cell: &mut Vec<Value>, context: &Context) {
    cell.clear();
    cell.extend(items.iter().map(|item| item.into_value(context)).filter(|&value| value != Value::Absent));
}
