//! Entities as things.
//!
//! An entity has 64 bits and a thing only 32. So an entity is numbered when a brain first meets it, and no number is
//! given twice. A variable that holds a despawned entity is then absent for good.

use std::sync::{Mutex, MutexGuard, PoisonError};

use bevy_ecs::entity::EntityHashMap;
use bevy_ecs::prelude::*;
use bevy_math::Vec3;
use bevy_platform::collections::HashMap;
use bevy_transform::components::Transform;
use hivestate_brain::ThingId;

use crate::Plane;

/// The living entities that brains have met.
pub(crate) struct Things {
    pub plane: Plane,
    transforms: QueryState<(Option<&'static Transform>, Option<&'static ChildOf>)>,
    settled: Register,
    /// Those that were met through a shared reference. They are kept apart so that reading the rest takes no lock.
    newcomers: Mutex<Register>,
}

#[derive(Default)]
struct Register {
    numbers: EntityHashMap<Number>,
    /// It lacks those that are disabled.
    present: HashMap<ThingId, Thing>,
    next_id: u32,
}

#[derive(Clone, Copy)]
struct Number {
    id: ThingId,
    is_present: bool,
}

#[derive(Clone, Copy)]
pub(crate) struct Thing {
    pub entity: Entity,
    pub point: [f32; 2],
}

impl FromWorld for Things {
    fn from_world(world: &mut World) -> Self {
        Self {
            plane: Plane::default(),
            transforms: world.query(),
            settled: Register::default(),
            newcomers: Mutex::default(),
        }
    }
}

impl Things {
    /// Reads where each is now, and forgets those that are despawned.
    pub fn refresh(&mut self, world: &World) {
        self.plane = *world.resource::<Plane>();
        self.transforms.update_archetypes(world);
        let mut register = std::mem::take(&mut self.settled);
        register.numbers.retain(|&entity, number| {
            let thing = self.locate(world, entity);
            number.is_present = thing.is_some();
            match thing {
                Some(thing) => register.present.insert(number.id, thing),
                None => register.present.remove(&number.id),
            };
            number.is_present || world.get_entity(entity).is_ok()
        });
        self.settled = register;
    }

    /// Makes the newcomers as quick to find as the rest.
    pub fn settle(&mut self) {
        let newcomers = self.newcomers.get_mut().unwrap_or_else(PoisonError::into_inner);
        self.settled.numbers.extend(newcomers.numbers.drain());
        self.settled.present.extend(newcomers.present.drain());
    }

    /// The number of an entity, unless it is despawned or disabled.
    #[inline]
    pub fn id_of(&self, world: &World, entity: Entity) -> Option<ThingId> {
        match self.settled.numbers.get(&entity) {
            Some(number) if number.is_present => Some(number.id),
            Some(_) => None,
            None => self.meet(world, entity),
        }
    }

    fn meet(&self, world: &World, entity: Entity) -> Option<ThingId> {
        let thing = self.locate(world, entity)?;
        let mut newcomers = self.lock_newcomers();
        if let Some(number) = newcomers.numbers.get(&entity) {
            return Some(number.id);
        }
        let id = ThingId(newcomers.next_id);
        newcomers.next_id = id.0.checked_add(1)?;
        newcomers.numbers.insert(entity, Number { id, is_present: true });
        newcomers.present.insert(id, thing);
        Some(id)
    }

    /// The thing with this number, unless it is despawned or disabled.
    #[inline]
    pub fn get(&self, id: ThingId) -> Option<Thing> {
        match self.settled.present.get(&id) {
            Some(&thing) => Some(thing),
            None => self.lock_newcomers().present.get(&id).copied(),
        }
    }

    fn lock_newcomers(&self) -> MutexGuard<'_, Register> {
        self.newcomers.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn locate(&self, world: &World, entity: Entity) -> Option<Thing> {
        let (transform, child_of) = self.transforms.get_manual(world, entity).ok()?;
        Some(Thing { entity, point: self.plane.to_point(self.position(world, transform, child_of)) })
    }

    /// Where an entity with these components is in the world. With no transform, it is at its parent or at the origin.
    /// `GlobalTransform` would be a frame late, and is never set in a game with no `TransformPlugin`.
    #[inline]
    pub fn position(&self, world: &World, transform: Option<&Transform>, child_of: Option<&ChildOf>) -> Vec3 {
        let local = transform.map_or(Vec3::ZERO, |transform| transform.translation);
        child_of.map_or(local, |child_of| self.through_parents(world, local, child_of.parent()))
    }

    #[inline(never)]
    fn through_parents(&self, world: &World, mut position: Vec3, first_parent: Entity) -> Vec3 {
        let mut next = Some(first_parent);
        while let Some(parent) = next
            && let Ok((transform, child_of)) = self.transforms.get_manual(world, parent)
        {
            position = transform.map_or(position, |transform| transform.transform_point(position));
            next = child_of.map(ChildOf::parent);
        }
        position
    }
}
