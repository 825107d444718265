//! The steps of a round, in order.

use bevy_ecs::prelude::*;
use bevy_tasks::{ComputeTaskPool, TaskPool};
use bevy_time::{Time, Virtual};
use bevy_transform::components::Transform;
use hivestate_sim::InputError;

use super::batch::{self, Pass, SEATS};
use super::complaints::{Cause, Complaints};
use super::outbox::Outbox;
use super::perception::Surroundings;
use super::post::Post;
use super::sensed::Sensed;
use super::turns::{Turns, nanoseconds};
use super::{Roster, Row, Seat, SentByGame, Turnover};
use crate::things::Things;
use crate::values::Context;
use crate::words::Words;
use crate::{MindState, OverBudget};

/// What a round keeps for the next.
pub(crate) struct Round {
    things: Things,
    post: Post,
    turns: Turns,
    sensed: Sensed,
    /// One for each batch.
    outboxes: Vec<Outbox>,
    bodies: QueryState<(&'static Seat, Option<&'static Transform>, Option<&'static ChildOf>)>,
    states: QueryState<&'static mut MindState>,
}

impl FromWorld for Round {
    fn from_world(world: &mut World) -> Self {
        Self {
            things: Things::from_world(world),
            post: Post::from_world(world),
            turns: Turns::default(),
            sensed: Sensed::default(),
            outboxes: Vec::new(),
            bodies: world.query(),
            states: world.query(),
        }
    }
}

pub(crate) fn run_round(world: &mut World, mut round: Local<Round>) {
    world.resource_scope(|world, mut roster: Mut<Roster>| {
        world.resource_scope(|world, mut words: Mut<Words>| round.run(world, &mut roster, &mut words));
    });
}

/// Whether the game's clock stood still for this frame, or has been paused since.
pub(crate) fn is_paused(time: &Time<Virtual>) -> bool {
    time.was_paused() || time.is_paused()
}

impl Round {
    fn run(&mut self, world: &mut World, roster: &mut Roster, words: &mut Words) {
        let mut complaints = Complaints::default();
        let mut last_deeds = Vec::new();
        for seat in std::mem::take(&mut world.resource_mut::<Turnover>().departures) {
            roster.dismiss(seat, world, &mut last_deeds);
        }
        self.things.refresh(world);
        let sent = std::mem::take(&mut world.resource_mut::<SentByGame>().0);
        let context = Context { world, things: &self.things, height: 0.0 };
        self.post.deliver_held(&context, roster, &mut complaints);
        for tell in sent {
            self.post.deliver_from_game(tell, &context, roster, &mut complaints);
        }
        if !is_paused(world.resource()) {
            let now = world.resource::<Time>().elapsed();
            self.give_turns(world, &mut roster.rows, nanoseconds(now));
            let context = Context { world, things: &self.things, height: 0.0 };
            self.sensed.read(&mut words.senses, context, &roster.rows, &self.turns, &mut complaints);
            self.things.settle();
            self.think(world, roster, words, now.as_secs_f64());
            // It must not keep a brain alive.
            self.turns.reset(0);
        }
        self.things.settle();
        let told = self.outboxes.iter().flat_map(|outbox| &outbox.told);
        self.post.deliver_to_teams(told, world, roster, &mut complaints);
        self.show_states(world, roster);
        let deeds = self.outboxes.iter().flat_map(|outbox| &outbox.deeds);
        words.actions.deliver(world, &self.things, last_deeds.iter().chain(deeds));
        self.report_overruns(world, &roster.rows, &mut complaints);
        complaints.report(world);
        for outbox in &mut self.outboxes {
            outbox.clear();
        }
    }

    /// The query passes over disabled entities, so they do not think.
    fn give_turns(&mut self, world: &World, rows: &mut [Row], now: u64) {
        self.turns.reset(rows.len());
        // Bevy's `for_each` goes a table at a time, which is much quicker than a `for`.
        self.bodies.iter(world).for_each(|(seat, transform, child_of)| {
            let Some(seat) = seat.index() else { return };
            let row = &mut rows[seat];
            if row.pace.take_turn(seat, now)
                && let Some(bound) = &row.bound
            {
                self.turns.give(seat, bound);
                row.position = self.things.position(world, transform, child_of);
            } else {
                self.turns.is_any_waiting = true;
            }
        });
    }

    fn think(&mut self, world: &World, roster: &mut Roster, words: &mut Words, now: f64) {
        for field in &mut words.fields {
            field.prepare(world);
        }
        let around = &Surroundings {
            world,
            words,
            things: &self.things,
            sensed: &self.sensed,
            rows: &roster.rows,
            turns: &self.turns,
            now,
        };
        self.outboxes.resize_with(roster.agents.len().div_ceil(SEATS), Outbox::default);
        let pool = ComputeTaskPool::get_or_init(TaskPool::default);
        for pass in [Pass::Parallel, Pass::Alone] {
            if !self.turns.brains.iter().any(|bound| Pass::of(bound) == pass) {
                continue;
            }
            let batches = roster.agents.chunks_mut(SEATS).zip(&mut self.outboxes).enumerate();
            if pass == Pass::Parallel && batches.len() > 1 && pool.thread_num() > 1 {
                pool.scope(|scope| {
                    for (number, (agents, outbox)) in batches {
                        scope.spawn(async move { batch::think(number, agents, pass, around, outbox) });
                    }
                });
            } else {
                for (number, (agents, outbox)) in batches {
                    batch::think(number, agents, pass, around, outbox);
                }
            }
        }
    }

    fn show_states(&mut self, world: &mut World, roster: &Roster) {
        let mut states = self.states.query_mut(world);
        for &seat in self.outboxes.iter().flat_map(|outbox| &outbox.changed) {
            if let Some(running) = &roster.agents[seat].running
                && let Ok(mut state) = states.get_mut(roster.rows[seat].entity)
            {
                state.copy_from(&running.bound, &running.machine);
            }
        }
    }

    fn report_overruns(&self, world: &mut World, rows: &[Row], complaints: &mut Complaints) {
        for &(seat, overrun) in self.outboxes.iter().flat_map(|outbox| &outbox.overruns) {
            let Row { entity, bound: Some(bound), .. } = &rows[seat] else { continue };
            let mut event = OverBudget { entity: *entity, line: overrun.line.map(|line| line as usize) };
            complaints.add(bound, Some(*entity), Cause::OverBudget(overrun), || {
                let text =
                    format!("a think passed its budget of {} operations, and was cut short", overrun.budget);
                InputError::new(text).at_line(bound.asset.name(), event.line.unwrap_or(1))
            });
            world.trigger_ref(&mut event);
            world.flush();
            world.write_message(event);
        }
    }
}
