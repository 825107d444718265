//! The components of an entity that thinks.

use std::fmt;
use std::sync::Arc;
use std::time::Duration;

use bevy_asset::Handle;
use bevy_ecs::lifecycle::HookContext;
use bevy_ecs::prelude::*;
use bevy_ecs::world::DeferredWorld;
use bevy_reflect::Reflect;
use hivestate_brain::{Machine, StateId};

use crate::BrainAsset;
use crate::library::BoundBrain;
use crate::thinking::{Seat, Turnover};

/// Makes an entity think with a brain, once that has loaded.
///
/// Changing a field keeps the mind's states and variables. Inserting a new `Mind` starts afresh, as for a respawn.
#[derive(Component, Reflect, Clone, Debug)]
#[reflect(Component, Clone)]
#[require(MindState, Team, Seat)]
#[component(on_insert = arrive, on_discard = depart)]
#[non_exhaustive]
pub struct Mind {
    /// Its brain. Another is taken up as an edit is: states and variables with the same names go on.
    pub brain: Handle<BrainAsset>,
    /// The time between its thinks. With zero, which is the default, it thinks whenever the plugin's schedule runs.
    pub interval: Duration,
    /// How many operations one think may take. There is no limit by default.
    pub budget: Option<u64>,
    /// It decides what `random` gives, and is read when the mind starts. By default, minds are numbered as they appear.
    pub seed: Option<u64>,
}

impl Mind {
    /// A mind that thinks on every frame.
    pub fn new(brain: Handle<BrainAsset>) -> Self {
        Self { brain, interval: Duration::ZERO, budget: None, seed: None }
    }

    /// Thinks once in each interval. Minds take turns, so that all frames have about the same work.
    pub fn with_interval(self, interval: Duration) -> Self {
        Self { interval, ..self }
    }

    /// Cuts short any think that takes more operations, and reports it with [`OverBudget`](crate::OverBudget).
    pub fn with_budget(self, operations: u64) -> Self {
        Self { budget: Some(operations), ..self }
    }

    /// Sets the seed of its random numbers.
    pub fn with_seed(self, seed: u64) -> Self {
        Self { seed: Some(seed), ..self }
    }
}

fn arrive(mut world: DeferredWorld, context: HookContext) {
    if let Some(mut turnover) = world.get_resource_mut::<Turnover>() {
        turnover.arrivals.push(context.entity);
    }
}

fn depart(mut world: DeferredWorld, context: HookContext) {
    if let Some(mut state) = world.get_mut::<MindState>(context.entity) {
        *state = MindState::default();
    }
    let seat = world.get_mut::<Seat>(context.entity).and_then(|mut seat| seat.vacate());
    if let Some(seat) = seat
        && let Some(mut turnover) = world.get_resource_mut::<Turnover>()
    {
        turnover.departures.push(seat);
    }
}

/// Minds on one team hear each other's messages and share their team variables, whatever their brains.
///
/// A [`Mind`] starts on `Team(0)`, unless it is given another. Remove the component, and it is on no team.
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[reflect(Component, Clone)]
pub struct Team(pub u32);

/// The states that a [`Mind`] is in. There are none before its first think.
///
/// It changes only when a state is entered or a brain is taken up, so `Changed<MindState>` can drive an animation. It
/// displays as its innermost states, with ` · ` between them.
#[derive(Component, Default)]
pub struct MindState {
    bound: Option<Arc<BoundBrain>>,
    active: Vec<StateId>,
}

impl MindState {
    /// Whether the state of this name is active, itself or through a state inside it.
    pub fn is_in(&self, state: &str) -> bool {
        self.active().any(|name| name == state)
    }

    /// The names of the active states in file order, so each comes before those inside it.
    pub fn active(&self) -> impl Iterator<Item = &str> {
        self.bound.iter().flat_map(|bound| self.active.iter().map(|&state| bound.brain().state_name(state)))
    }

    /// The names of the active states that have none inside them. There are several only inside a `parallel`.
    pub fn innermost(&self) -> impl Iterator<Item = &str> {
        self.bound.iter().map(|bound| bound.brain()).flat_map(|brain| {
            let innermost = self.active.iter().filter(|&&state| brain.is_innermost(state));
            innermost.map(|&state| brain.state_name(state))
        })
    }

    pub(crate) fn copy_from(&mut self, bound: &Arc<BoundBrain>, machine: &Machine) {
        if !self.bound.as_ref().is_some_and(|old| Arc::ptr_eq(old, bound)) {
            self.bound = Some(bound.clone());
        }
        self.active.clear();
        self.active.extend(machine.brain().states().filter(|&state| machine.is_active(state)));
    }
}

impl fmt::Display for MindState {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(&self.innermost().collect::<Vec<_>>().join(" · "))
    }
}

impl fmt::Debug for MindState {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_list().entries(self.active()).finish()
    }
}
