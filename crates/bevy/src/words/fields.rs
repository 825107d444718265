//! Fields of things. Each is read when a brain asks, since few are asked of most things.

use bevy_ecs::prelude::*;
use hivestate_brain::Value;

use crate::BrainValue;
use crate::values::Context;

pub(crate) trait Field: Send + Sync {
    /// Call it before each round of thinks.
    fn prepare(&mut self, world: &World);

    /// It is absent if the entity lacks the component.
    fn read(&self, context: &Context, entity: Entity) -> Value;
}

pub(super) struct ComponentField<C: Component, F> {
    pub components: QueryState<&'static C>,
    pub read: F,
}

impl<C: Component, T: BrainValue, F: Fn(&C) -> T + Send + Sync> Field for ComponentField<C, F> {
    fn prepare(&mut self, world: &World) {
        self.components.update_archetypes(world);
    }

    fn read(&self, context: &Context, entity: Entity) -> Value {
        let component = self.components.get_manual(context.world, entity);
        component.map_or(Value::Absent, |component| (self.read)(component).into_value(context))
    }
}
