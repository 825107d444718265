//! The steps of a round, in order.

use bevy_ecs::prelude::*;
use bevy_tasks::{ComputeTaskPool, TaskPool};
use bevy_time::{Time, Virtual};
use bevy_transform::components::Transform;
use hivestate_sim::InputError;

use super::agent::Agent;
use super::complaints::{Cause, Complaints};
use super::outbox::Outbox;
use super::perception::Surroundings;
use super::post::Post;
use super::roster::nanoseconds;
use super::{Roster, Row, Seat, SentByGame, Turnover};
use crate::library::{BoundBrain, Library};
use crate::things::Things;
use crate::values::Context;
use crate::words::{Reading, Words};
use crate::{MindState, OverBudget};

/// Minds think in batches of this many seats. Fewer would not pay for a task.
const BATCH: usize = 256;

/// What a round keeps for the next.
pub(crate) struct Round {
    things: Things,
    post: Post,
    /// The first is for the minds that have left, the last for those that think alone, and the others for the batches.
    outboxes: Vec<Outbox>,
    bodies: QueryState<(&'static Seat, Option<&'static Transform>, Option<&'static ChildOf>)>,
    states: QueryState<&'static mut MindState>,
}

impl FromWorld for Round {
    fn from_world(world: &mut World) -> Self {
        Self {
            things: Things::from_world(world),
            post: Post::from_world(world),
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
        self.outboxes.resize_with(roster.rows.len().div_ceil(BATCH) + 2, Outbox::default);
        for seat in std::mem::take(&mut world.resource_mut::<Turnover>().departures) {
            roster.dismiss(seat, world, &mut self.outboxes[0].deeds);
        }
        self.things.refresh(world);
        let sent = std::mem::take(&mut world.resource_mut::<SentByGame>().0);
        let context = Context { world, things: &self.things, height: 0.0 };
        self.post.deliver_held(&context, roster, &mut complaints);
        for tell in sent {
            self.post.deliver_from_game(tell, &context, roster, &mut complaints);
        }
        if !is_paused(world.resource()) {
            self.find_who_is_due(world, &mut roster.rows);
            self.read_senses(world, &roster.rows, words, &mut complaints);
            self.think(world, roster, words);
        }
        self.things.settle();
        let told = self.outboxes.iter().flat_map(|outbox| &outbox.told);
        self.post.deliver_to_teams(told, world, roster, &mut complaints);
        self.show_states(world, roster);
        words.actions.deliver(world, &self.things, self.outboxes.iter().flat_map(|outbox| &outbox.deeds));
        self.report_overruns(world, &roster.rows, &mut complaints);
        complaints.report(world);
        for outbox in &mut self.outboxes {
            outbox.clear();
        }
    }

    fn find_who_is_due(&mut self, world: &World, rows: &mut [Row]) {
        // The query passes over disabled entities.
        for row in rows.iter_mut() {
            row.is_due = false;
        }
        let now = nanoseconds(world.resource::<Time>().elapsed());
        for (seat, transform, child_of) in self.bodies.iter(world) {
            let Some(seat) = seat.index() else { continue };
            let row = &mut rows[seat];
            row.look_at_clock(seat, now);
            if row.is_due {
                row.position = self.things.position(world, transform, child_of);
            }
        }
    }

    fn read_senses(&mut self, world: &World, rows: &[Row], words: &mut Words, complaints: &mut Complaints) {
        for field in &mut words.fields {
            field.prepare(world);
        }
        let library = world.resource::<Library>();
        for (sense, column) in words.senses.iter_mut().enumerate() {
            if library.all().all(|bound| bound.sense_for(sense).is_none()) {
                continue;
            }
            let mut reading = Reading { world, things: &self.things, rows, sense, lacking: Vec::new() };
            column.fill(&mut reading);
            for row in reading.lacking.into_iter().map(|seat| &rows[seat]) {
                if let Some(bound) = &row.bound {
                    let describe = || unreadable_sense(bound, sense, &column.origin);
                    complaints.add(bound, Some(row.entity), Cause::Sense(sense), describe);
                }
            }
            self.things.settle();
        }
    }

    fn think(&mut self, world: &World, roster: &mut Roster, words: &Words) {
        let around = Surroundings { world, words, things: &self.things };
        let [_, outboxes @ .., last_outbox] = &mut self.outboxes[..] else { return };
        let rows = &roster.rows[..];
        let batches = roster.agents.chunks_mut(BATCH).zip(outboxes).enumerate();
        let jobs = batches.map(|(batch, (agents, outbox))| {
            move || think_in_turn(batch * BATCH, agents, rows, around, outbox, |bound| !bound.meets_things)
        });
        let pool = ComputeTaskPool::get_or_init(TaskPool::default);
        if rows.len() > BATCH && pool.thread_num() > 1 {
            pool.scope(|scope| {
                for mut job in jobs {
                    scope.spawn(async move { job() });
                }
            });
        } else {
            for mut job in jobs {
                job();
            }
        }
        // Things are numbered as they are met, and a number can sway `random`. So it must not depend on a race.
        if world.resource::<Library>().all().any(|bound| bound.meets_things) {
            think_in_turn(0, &mut roster.agents, rows, around, last_outbox, |bound| bound.meets_things);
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

/// Lets those of these agents think that are due and have a brain of the wanted sort.
fn think_in_turn(
    first_seat: usize,
    agents: &mut [Agent],
    rows: &[Row],
    around: Surroundings,
    outbox: &mut Outbox,
    is_wanted: impl Fn(&BoundBrain) -> bool,
) {
    for (seat, agent) in (first_seat..).zip(agents) {
        let row = &rows[seat];
        if let Some(bound) = row.due_brain()
            && is_wanted(bound)
        {
            agent.think(seat, row, bound, around, outbox);
        }
    }
}

fn unreadable_sense(bound: &BoundBrain, offered: usize, origin: &str) -> InputError {
    let source = bound.asset.source();
    let span = bound.sense_for(offered).map(|sense| bound.table.sense(sense).span()).unwrap_or_default();
    let text =
        format!("the sense `{}` is read from {origin}, which is missing", &source.text()[span.clone()]);
    InputError::at(&source, span, &text, Some("insert it; until then the sense has no value"))
}
