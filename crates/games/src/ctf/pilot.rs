//! A person as the mind of one agent, with the same senses and commands as any other.

use hivestate_sim::{AgentOrders, Controls};

use super::{Command, Ctf, CtfObservation, Kind, Mood};

/// The page binds its keys to these, in this order.
const ATTACK: u32 = 0;
const USE_KIT: u32 = 1;
const USE_POWER_UP: u32 = 2;
const DROP: u32 = 3;

pub(super) fn play(controls: &Controls, knows: &CtfObservation, orders: &mut AgentOrders<Ctf>) {
    orders.command(Command::Head(controls.heading));
    let target = knows.enemies.in_view().first().filter(|enemy| enemy.details.in_range);
    if let Some(target) = target.filter(|_| controls.is_held(ATTACK)) {
        orders.command(Command::Attack(target.id));
    }
    orders.command(Command::SetMood(if controls.is_held(ATTACK) { Mood::Attacking } else { Mood::Idle }));
    for (button, kind) in [(USE_KIT, Kind::Kit), (USE_POWER_UP, Kind::PowerUp)] {
        if controls.was_pressed(button) {
            orders.command(Command::Use(kind));
        }
    }
    if controls.was_pressed(DROP) {
        let held = [Kind::Flag, Kind::PowerUp, Kind::Kit].into_iter().find(|&kind| knows.holds(kind));
        held.into_iter().for_each(|kind| orders.command(Command::Drop(kind)));
    } else if !controls.is_held(DROP) {
        collect_what_is_underfoot(knows, orders);
    }
    mind_the_flag(knows, orders);
}

fn collect_what_is_underfoot(knows: &CtfObservation, orders: &mut AgentOrders<Ctf>) {
    let mut in_reach = knows.collectables().filter(|thing| thing.details.in_reach);
    let wanted = in_reach.find(|thing| match thing.details.kind {
        Kind::Flag if knows.rules.is_hold => !knows.is_in_base && !knows.holds(Kind::Flag),
        Kind::Flag => !thing.details.ours,
        _ => knows.free_slots > 0,
    });
    wanted.into_iter().for_each(|thing| orders.command(Command::Collect(thing.id)));
}

/// A carrier calls for an escort as the built-in minds do, and in `hold` plants the flag at home.
fn mind_the_flag(knows: &CtfObservation, orders: &mut AgentOrders<Ctf>) {
    if knows.holds(Kind::Flag) && knows.rules.is_hold && knows.is_in_base {
        orders.command(Command::Drop(Kind::Flag));
    } else if knows.holds(Kind::Flag) && knows.time.0.is_multiple_of(15) {
        orders.tell(super::vocabulary::carrying(knows.me.position));
    }
}
