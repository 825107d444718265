//! A person as the mind of one agent, with the same senses and commands as any other.

use hivestate_sim::{AgentOrders, Controls};

use super::{Command, Ctf, CtfObservation, Kind, Mood};

/// The page binds its keys to these, in this order.
const ATTACK: u32 = 0;
const USE_KIT: u32 = 1;
const USE_POWER_UP: u32 = 2;
const DROP: u32 = 3;

pub(super) fn play(controls: &Controls, knows: &CtfObservation, orders: &mut AgentOrders<Ctf>) {
    // Only a move with a path takes a link, and a person has no key for one.
    match knows.link_ahead(controls.heading) {
        Some(far_end) => orders.command(Command::MoveTo(far_end)),
        None => orders.command(Command::Head(controls.heading)),
    }
    let is_attacking = controls.is_held(ATTACK);
    if is_attacking
        && let Some(nearest) = knows.enemies.in_view().first()
        && nearest.details.in_range
    {
        orders.command(Command::Attack(nearest.id));
    }
    orders.command(Command::SetMood(if is_attacking { Mood::Attacking } else { Mood::Idle }));
    if controls.was_pressed(USE_KIT) {
        orders.command(Command::Use(Kind::Kit));
    }
    if controls.was_pressed(USE_POWER_UP) {
        orders.command(Command::Use(Kind::PowerUp));
    }
    if controls.was_pressed(DROP) {
        let held = [Kind::Flag, Kind::PowerUp, Kind::Kit].into_iter().find(|&kind| knows.holds(kind));
        if let Some(kind) = held {
            orders.command(Command::Drop(kind));
        }
    } else if !controls.is_held(DROP) {
        collect_what_is_underfoot(knows, orders);
    }
    look_after_the_flag(knows, orders);
}

fn collect_what_is_underfoot(knows: &CtfObservation, orders: &mut AgentOrders<Ctf>) {
    let mut in_reach = knows.collectables().filter(|thing| thing.details.in_reach);
    let wanted = in_reach.find(|thing| match thing.details.kind {
        Kind::Flag if knows.rules.is_hold => !knows.is_in_base && !knows.holds(Kind::Flag),
        Kind::Flag => !thing.details.ours,
        _ => knows.free_slots > 0,
    });
    if let Some(thing) = wanted {
        orders.command(Command::Collect(thing.id));
    }
}

/// A carrier calls for an escort as the built-in minds do, and in `hold` plants the flag at home.
fn look_after_the_flag(knows: &CtfObservation, orders: &mut AgentOrders<Ctf>) {
    if knows.holds(Kind::Flag) && knows.rules.is_hold && knows.is_in_base {
        orders.command(Command::Drop(Kind::Flag));
    } else if knows.holds(Kind::Flag) && knows.time.0.is_multiple_of(15) {
        orders.tell(super::vocabulary::carrying(knows.me.position));
    }
}
