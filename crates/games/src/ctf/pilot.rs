//! A person as the mind of one agent, with the same senses and commands as any other.

use glam::Vec2;
use hivestate_brain::{Message, MessageId};
use hivestate_sim::{AgentOrders, Controls};

use super::{Command, Ctf, CtfObservation, Kind, Mood};
use crate::distance;

/// The page binds its keys to these, in this order.
const ATTACK: u32 = 0;
const USE_KIT: u32 = 1;
const USE_POWER_UP: u32 = 2;
const DROP: u32 = 3;
/// While it is held, a direction turns the fighter on the spot. It does nothing for one that sees all round.
const TURN: u32 = 4;

/// They are in the order of the lexicon's messages.
const EMPTY: MessageId = MessageId::new(2);
const FOUND: MessageId = MessageId::new(3);
const GOING_TO: MessageId = MessageId::new(4);

/// A fighter that turns looks at a point this far off, so that skidding to a halt hardly changes the direction.
const GAZE: f32 = 100.0;

pub(super) fn play(controls: &Controls, knows: &CtfObservation, orders: &mut AgentOrders<Ctf>) {
    orders.command(motion(controls, knows));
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
    call_out_clues(knows, orders);
}

fn motion(controls: &Controls, knows: &CtfObservation) -> Command {
    if knows.rules.has_narrow_view
        && controls.is_held(TURN)
        && let Some(direction) = Vec2::from(controls.heading).try_normalize()
    {
        return Command::Face((Vec2::from(knows.me.position) + GAZE * direction).into());
    }
    // Only a move with a path takes a link, and a person has no key for one.
    match knows.link_ahead(controls.heading) {
        Some(far_end) => Command::MoveTo(far_end),
        None => Command::Head(controls.heading),
    }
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

/// A person has no keys for messages, so their fighter says what the league's built-in minds would.
fn call_out_clues(knows: &CtfObservation, orders: &mut AgentOrders<Ctf>) {
    let clues = &knows.clues;
    let has_hideouts = !clues.enemy_stands.is_empty() || !clues.enemy_plates.is_empty();
    // While their flag is away even its own stand is empty, and it would mislead to say so.
    if !has_hideouts || !knows.enemy_flag_home {
        return;
    }
    let here = knows.me.position;
    let plate_underfoot =
        clues.enemy_plates.iter().find(|&&plate| distance(here, plate) <= knows.rules.reach);
    let mut goal = plate_underfoot.copied();
    if let Some(flag) = knows.flag_of(knows.team.enemy())
        && flag.is_visible()
        && !clues.enemy_cage_open
    {
        orders.tell(Message::new(FOUND, &[flag.position.into(), clues.enemy_flag_plate.into()]));
        // From a plate that has the cage in view, it is still the plate that the person has taken on.
        goal = goal.or(Some(flag.position));
    }
    if let Some(goal) = goal {
        orders.tell(Message::new(GOING_TO, &[goal.into(), here.into()]));
    }
    // These come last, since a think may send only so many messages.
    for &stand in &clues.empty_stands {
        orders.tell(Message::new(EMPTY, &[stand.into()]));
    }
}
