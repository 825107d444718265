//! The words of capture the flag.

use hivestate_brain::Type::{Bool, Number, Point, Thing};
use hivestate_brain::{Message, MessageId, Type, Value};
use hivestate_sim::Lexicon;

use super::things::{label, thing_named};
use super::{Command, Ctf, Kind, Mood};
use crate::{count, id};

const CARRYING: MessageId = MessageId::new(0);

pub(super) fn carrying(at: [f32; 2]) -> Message {
    Message::new(CARRYING, &[at.into()])
}

pub(super) fn lexicon() -> Lexicon<Ctf> {
    let mut words = Lexicon::default();
    let (kind, mood) = (words.choice("kind", &Kind::NAMES), words.choice("mood", &Mood::NAMES));
    words.name_things(thing_named);
    words.label_things(label);
    add_things(&mut words);
    add_self(&mut words, mood);
    add_match(&mut words);
    add_fields(&mut words, kind, mood);
    add_actions(&mut words, kind, mood);
    words.message("carrying", &[("at", Point)], "The sender has a flag, and is at this place.");
    words.message("target", &[("who", Thing), ("at", Point)], "The sender wants this enemy attacked.");
    words
}

fn add_things(words: &mut Lexicon<Ctf>) {
    words.list("enemies", "The enemies in view, nearest first.", |o, n| id(o.enemies.in_view().get(n)));
    words.list("friends", "The teammates in view, nearest first.", |o, n| id(o.friends.in_view().get(n)));
    words.list("items", "The kits and power-ups in view.", |o, n| {
        id(o.kits.in_view().iter().chain(o.power_ups.in_view()).nth(n))
    });
    words.list("collectables", "The items and flags in view that nobody holds.", |o, n| {
        id(o.collectables().nth(n))
    });
    words.list(
        "things",
        "Everything in view. Pick by kind with `where`, or by name with `named(\"blue 2\")`.",
        |o, n| {
            let lists = [&o.enemies, &o.friends, &o.flags, &o.kits, &o.power_ups];
            id(lists.into_iter().flat_map(|list| list.in_view()).nth(n))
        },
    );
    words.list("known_enemies", "The enemies in view, then those remembered.", |o, n| {
        id(o.enemies.known().get(n))
    });
    words.list("known_items", "The kits and power-ups in view or remembered.", |o, n| {
        id(o.kits.known().iter().chain(o.power_ups.known()).nth(n))
    });
    words.sense("own_flag", Thing, "Your flag, if in view or remembered.", |o| id(o.flag_of(o.team)).into());
    words.sense("enemy_flag", Thing, "Their flag, if in view or remembered.", |o| {
        id(o.flag_of(o.team.enemy())).into()
    });
    words.sense("leader", Thing, "Your team's leader, if in view or remembered.", |o| o.leader.into());
}

fn add_self(words: &mut Lexicon<Ctf>, mood: Type) {
    words.sense("me", Thing, "You.", |o| o.me.id.into());
    words.sense("number", Number, "Your number in the team, from 1.", |o| {
        o.me.details.number.map(count).into()
    });
    words.sense(
        "is_leader",
        Bool,
        "You lead the team: member 1 at first, then whoever takes over at a death.",
        |o| (o.leader == o.me.id).into(),
    );
    words.sense("hp", Number, "Your health.", |o| o.me.details.hp.into());
    words.sense("mood", mood, "Your mood.", |o| {
        o.me.details.mood.map(|mood| Value::Choice(mood as u16)).into()
    });
    words.sense("has_flag", Bool, "You carry a flag.", |o| o.me.details.has_flag.into());
    words.sense("kits", Number, "The kits in your inventory.", |o| count(o.kits_held));
    words.sense("power_ups", Number, "The power-ups in your inventory.", |o| count(o.power_ups_held));
    words.sense("free_slots", Number, "The empty slots of your inventory.", |o| count(o.free_slots));
    words.sense("powered", Bool, "Your power-up is at work.", |o| o.me.details.powered.into());
    words.sense("power_left", Number, "Seconds until your power-up wears off.", |o| {
        o.power_left.seconds().into()
    });
    words.sense("in_base", Bool, "You are in your own base, which heals you.", |o| o.is_in_base.into());
    words.sense("arrived", Bool, "The move that you gave before this think is done.", |o| {
        o.has_arrived.into()
    });
    words.sense("blocked", Bool, "Other agents are in your way.", |o| o.is_blocked.into());
}

fn add_match(words: &mut Lexicon<Ctf>) {
    words.sense("own_base", Point, "The centre of your base.", |o| o.own_base.into());
    words.sense("enemy_base", Point, "The centre of their base.", |o| o.enemy_base.into());
    words.sense("own_flag_stand", Point, "Where your flag is when it is home.", |o| o.own_flag_stand.into());
    words.sense("enemy_flag_stand", Point, "Where their flag is when it is home.", |o| {
        o.enemy_flag_stand.into()
    });
    words.sense("kit_spawner", Point, "The nearest place where kits appear.", |o| {
        o.nearest_spawner(Kind::Kit).into()
    });
    words.sense("power_up_spawner", Point, "The nearest place where power-ups appear.", |o| {
        o.nearest_spawner(Kind::PowerUp).into()
    });
    words.sense("own_flag_home", Bool, "Your flag is home. You know this from anywhere.", |o| {
        o.own_flag_home.into()
    });
    words.sense("enemy_flag_home", Bool, "Their flag is home. You know this from anywhere.", |o| {
        o.enemy_flag_home.into()
    });
    words.sense("score", Number, "Your team's points.", |o| count(o.score));
    words.sense("enemy_score", Number, "Their points.", |o| count(o.enemy_score));
    words.sense("leading", Bool, "Your team is ahead.", |o| (o.score > o.enemy_score).into());
    words.sense("trailing", Bool, "Your team is behind.", |o| (o.score < o.enemy_score).into());
    words.sense("time", Number, "Seconds since the start.", |o| o.time.seconds().into());
    words.sense("time_left", Number, "Seconds until the end.", |o| o.time_left.seconds().into());
    words.sense("hold_scoring", Bool, "The match has `scoring=hold`.", |o| o.rules.is_hold.into());
    words.sense("needs_own_flag", Bool, "The setting of that name.", |o| o.rules.needs_own_flag.into());
    words.sense("team_size", Number, "The setting of that name.", |o| count(o.rules.team_size));
    words.sense("base_radius", Number, "The setting of that name.", |o| o.rules.base_radius.into());
    words.sense("max_hp", Number, "Your health when unhurt.", |o| o.rules.max_hp.into());
}

fn add_fields(words: &mut Lexicon<Ctf>, kind: Type, mood: Type) {
    words.field("kind", kind, "What sort of thing it is.", |it| Value::Choice(it.details.kind as u16));
    words.field("ours", Bool, "It is a teammate, or your own flag.", |it| it.details.ours.into());
    words.field("number", Number, "An agent's or item's number, as in \"blue 2\" or \"kit 1\".", |it| {
        it.details.number.map(count).into()
    });
    words.field("velocity", Point, "Its velocity, in units a second.", |it| it.details.velocity.into());
    words.field("in_range", Bool, "It is in view and near enough to attack.", |it| {
        (it.is_visible() && it.details.in_range).into()
    });
    words.field("in_reach", Bool, "It is in view and near enough to collect.", |it| {
        (it.is_visible() && it.details.in_reach).into()
    });
    words.field("hp", Number, "An agent's health.", |it| it.details.hp.into());
    words.field("mood", mood, "An agent's mood.", |it| {
        it.details.mood.map(|mood| Value::Choice(mood as u16)).into()
    });
    words.field("has_flag", Bool, "The agent carries a flag.", |it| it.details.has_flag.into());
    words.field("powered", Bool, "The agent's power-up is at work.", |it| it.details.powered.into());
    words.field("carried", Bool, "Somebody carries the flag.", |it| it.details.carrier.is_some().into());
    words.field("carrier", Thing, "Who carries the flag.", |it| it.details.carrier.into());
    words.field("home", Bool, "The flag is home.", |it| it.details.home.into());
    words.field("claimed", Bool, "A teammate has claimed the item.", |it| it.details.claimed.into());
}

fn add_actions(words: &mut Lexicon<Ctf>, kind: Type, mood: Type) {
    words.action(
        "move_to",
        &[("place", Point)],
        "Go to a point or a thing, or as near as you can get. It lasts.",
        |a| a[0].point().map(Command::MoveTo),
    );
    words.action(
        "pursue",
        &[("what", Thing)],
        "Go to where a thing is now; of an agent, to sword's reach. It lasts.",
        |a| a[0].thing().map(Command::Pursue),
    );
    words.action(
        "wander",
        &[],
        "Go to a random place. Repeated, it picks another on arrival. It lasts.",
        |_| Some(Command::Wander),
    );
    words.action(
        "flee",
        &[("threat", Point)],
        "Run away, to somewhere with room to run on. It lasts.",
        |a| a[0].point().map(Command::Flee),
    );
    words.action(
        "head",
        &[("direction", Point)],
        "Go straight, with no path. A length of 1 is full speed. It lasts.",
        |a| a[0].point().map(Command::Head),
    );
    words.action("stop", &[], "Stand still.", |_| Some(Command::Stop));
    words.action(
        "attack",
        &[("enemy", Thing)],
        "Swing at an enemy in range, if your last swing is over.",
        |a| a[0].thing().map(Command::Attack),
    );
    words.action("collect", &[("what", Thing)], "Pick up an item or a flag in reach.", |a| {
        a[0].thing().map(Command::Collect)
    });
    words.action("drop", &[("what", kind)], "Put down a `kit`, a `power_up` or the `flag`.", |a| {
        option(a[0], &Kind::ALL).map(Command::Drop)
    });
    words.action("use", &[("what", kind)], "Use up a `kit` or a `power_up`.", |a| {
        option(a[0], &Kind::ALL).map(Command::Use)
    });
    words.action(
        "claim",
        &[("item", Thing)],
        "Mark an item as `claimed` for your teammates. It lasts.",
        |a| a[0].thing().map(Command::Claim),
    );
    words.action("release", &[], "Give up your claim.", |_| Some(Command::Release));
    words.action("set_mood", &[("mood", mood)], "Show a mood above your head.", |a| {
        option(a[0], &Mood::ALL).map(Command::SetMood)
    });
}

fn option<T: Copy>(value: Value, options: &[T]) -> Option<T> {
    options.get(value.choice()?).copied()
}
