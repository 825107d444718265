//! Turns what minds do into the game's types, and delivers it.

use std::any::Any;

use bevy_ecs::entity::EntityHashMap;
use bevy_ecs::prelude::*;
use hivestate_brain::Value;

use crate::things::Things;
use crate::thinking::{Call, Deed};
use crate::values::Context;
use crate::{Act, Order, OrderEnd};

type Make<T> = dyn Fn(&[Value], &Context) -> Option<T> + Send + Sync;

#[derive(Default)]
pub(crate) struct Actions {
    /// One for each name.
    routes: Vec<Route>,
    /// One for each Rust type.
    channels: Vec<Box<dyn AnyChannel>>,
}

struct Route {
    channel: usize,
    /// The position of its constructor in the channel.
    maker: usize,
    is_lasting: bool,
}

impl Actions {
    pub fn count(&self) -> usize {
        self.routes.len()
    }

    /// If an action lasts, the channel of its orders. An order replaces the last one of its channel.
    #[inline]
    pub fn lasting_channel(&self, action: usize) -> Option<usize> {
        let route = &self.routes[action];
        if route.is_lasting { Some(route.channel) } else { None }
    }

    pub(super) fn add<T: Send + Sync + 'static>(&mut self, is_lasting: bool, make: Box<Make<T>>) {
        for (position, channel) in self.channels.iter_mut().enumerate() {
            if let Some(channel) = (channel.as_mut() as &mut dyn Any).downcast_mut::<Channel<T>>() {
                self.routes.push(Route { channel: position, maker: channel.makers.len(), is_lasting });
                channel.makers.push(make);
                return;
            }
        }
        self.routes.push(Route { channel: self.channels.len(), maker: 0, is_lasting });
        self.channels.push(Box::new(Channel {
            makers: vec![make],
            acts: Outlet::new(),
            orders: Outlet::new(),
            standing: EntityHashMap::new(),
        }));
    }

    /// Observers run at once, in the order of the deeds. The messages of each type follow in one batch.
    pub fn deliver<'a>(&mut self, world: &mut World, things: &Things, deeds: impl Iterator<Item = &'a Deed>) {
        for channel in &mut self.channels {
            channel.open(world);
        }
        for deed in deeds {
            match *deed {
                Deed::Does(ref call) => {
                    let route = &self.routes[call.action];
                    self.channels[route.channel].act(world, things, route.maker, call);
                }
                Deed::Ends { entity, channel, why } => self.channels[channel].end(world, entity, why),
            }
        }
        for channel in &mut self.channels {
            channel.close(world);
        }
    }
}

trait AnyChannel: Any + Send + Sync {
    fn open(&mut self, world: &World);
    fn act(&mut self, world: &mut World, things: &Things, maker: usize, call: &Call);
    fn end(&mut self, world: &mut World, entity: Entity, why: OrderEnd);
    fn close(&mut self, world: &mut World);
}

struct Channel<T: Send + Sync + 'static> {
    makers: Vec<Box<Make<T>>>,
    acts: Outlet<Act<T>>,
    orders: Outlet<Order<T>>,
    /// Each entity's order. It is made when it begins, since an entity that it names may be gone by its end.
    standing: EntityHashMap<T>,
}

impl<T: Send + Sync + 'static> AnyChannel for Channel<T> {
    fn open(&mut self, world: &World) {
        self.acts.open(world);
        self.orders.open(world);
    }

    fn act(&mut self, world: &mut World, things: &Things, maker: usize, call: &Call) {
        let entity = call.entity;
        let make = |world: &World| {
            self.makers[maker](&call.arguments, &Context { world, things, height: call.height })
        };
        if call.begins_order
            && let Some(kept) = make(world)
            && let Some(action) = make(world)
        {
            self.standing.insert(entity, kept);
            self.orders.send_if_alive(world, Order { entity, action, end: None });
        }
        if let Some(action) = make(world) {
            self.acts.send_if_alive(world, Act { entity, action });
        }
    }

    fn end(&mut self, world: &mut World, entity: Entity, why: OrderEnd) {
        if let Some(action) = self.standing.remove(&entity) {
            self.orders.send(world, Order { entity, action, end: Some(why) });
        }
    }

    fn close(&mut self, world: &mut World) {
        self.acts.close(world);
        self.orders.close(world);
    }
}

/// Sends one type both to observers and as messages.
struct Outlet<E> {
    batch: Vec<E>,
    /// Triggering an event is dear even with no observer.
    is_observed: bool,
}

impl<E: Message + EntityEvent<Trigger<'static>: Default>> Outlet<E> {
    fn new() -> Self {
        Self { batch: Vec::new(), is_observed: false }
    }

    fn open(&mut self, world: &World) {
        let observers = world.event_key::<E>().and_then(|key| world.observers().try_get_observers(key));
        self.is_observed = observers
            .is_some_and(|all| !all.global_observers().is_empty() || !all.entity_observers().is_empty());
    }

    /// An observer of an earlier action may have despawned the entity, and later ones should not have to check.
    #[inline]
    fn send_if_alive(&mut self, world: &mut World, event: E) {
        if self.is_observed && world.get_entity(event.event_target()).is_ok() {
            self.send(world, event);
        } else {
            self.batch.push(event);
        }
    }

    fn send(&mut self, world: &mut World, mut event: E) {
        if self.is_observed {
            world.trigger_ref(&mut event);
            world.flush();
        }
        self.batch.push(event);
    }

    fn close(&mut self, world: &mut World) {
        if !self.batch.is_empty() {
            world.write_message_batch(self.batch.drain(..));
        }
    }
}
