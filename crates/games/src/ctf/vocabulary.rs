//! The words of capture the flag.

use hivestate_brain::Type::{Bool, Number, Point, Thing};
use hivestate_brain::{Message, MessageId, Type, Value};
use hivestate_sim::Lexicon;

use super::announcements::add_events;
use super::things::{label, thing_named};
use super::{Command, Ctf, Kind, Mood, league_words};
use crate::{count, id};

const CARRYING: MessageId = MessageId::new(0);

pub(super) fn carrying(at: [f32; 2]) -> Message {
    Message::new(CARRYING, &[at.into()])
}

pub(super) fn lexicon() -> Lexicon<Ctf> {
    let mut words = Lexicon::default();
    let kind = words.choice("kind", &Kind::NAMES);
    let mood = words.choice("mood", &Mood::NAMES);
    words.name_things(thing_named);
    words.label_things(label);
    words.map_queries(|game: &Ctf| game.field.ways.map(game.field.transparent.clone()));
    add_things(&mut words);
    add_self(&mut words, mood);
    add_match(&mut words);
    add_fields(&mut words, kind, mood);
    add_actions(&mut words, kind, mood);
    words.message("carrying", &[("at", Point)], "The sender has a flag, and is at this place.");
    words.message("target", &[("who", Thing), ("at", Point)], "The sender wants this enemy attacked.");
    add_events(&mut words);
    league_words::add(&mut words);
    words.extras(&["living_teammates", "kit_spawners", "power_up_spawners"]);
    words
}

fn add_things(words: &mut Lexicon<Ctf>) {
    words.list("enemies", "The enemies in view, nearest first.", |knows, index| {
        id(knows.enemies.in_view().get(index))
    });
    words.list("friends", "The teammates in view, nearest first.", |knows, index| {
        id(knows.friends.in_view().get(index))
    });
    words.list("items", "The kits and power-ups in view.", |knows, index| {
        id(knows.kits.in_view().iter().chain(knows.power_ups.in_view()).nth(index))
    });
    words.list(
        "collectables",
        "The items and flags in view that nobody holds, and that are in no cage.",
        |knows, index| id(knows.collectables().nth(index)),
    );
    words.list(
        "things",
        "Everything in view. Pick by kind with `where`, or by name with `named(\"blue 2\")`.",
        |knows, index| {
            let lists = [&knows.enemies, &knows.friends, &knows.flags, &knows.kits, &knows.power_ups];
            id(lists.into_iter().flat_map(|list| list.in_view()).nth(index))
        },
    );
    words.list("known_enemies", "The enemies in view, then those remembered.", |knows, index| {
        id(knows.enemies.known().get(index))
    });
    words.list("known_items", "The kits and power-ups in view or remembered.", |knows, index| {
        id(knows.kits.known().iter().chain(knows.power_ups.known()).nth(index))
    });
    words.sense("own_flag", Thing, "Your flag, if in view or remembered.", |knows| {
        id(knows.flag_of(knows.team)).into()
    });
    words.sense("enemy_flag", Thing, "Their flag, if in view or remembered.", |knows| {
        id(knows.flag_of(knows.team.enemy())).into()
    });
    words
        .sense("leader", Thing, "Your team's leader, if in view or remembered.", |knows| knows.leader.into());
}

fn add_self(words: &mut Lexicon<Ctf>, mood: Type) {
    words.sense("me", Thing, "You.", |knows| knows.me.id.into());
    words.sense("number", Number, "Your number in the team, from 1.", |knows| {
        knows.me.details.number.map(count).into()
    });
    words.sense(
        "is_leader",
        Bool,
        "You lead the team: member 1 at first, then whoever takes over at a death.",
        |knows| (knows.leader == knows.me.id).into(),
    );
    words.sense("hp", Number, "Your health.", |knows| knows.me.details.hp.into());
    words.sense("mood", mood, "Your mood.", |knows| {
        knows.me.details.mood.map(|mood| Value::Choice(mood as u16)).into()
    });
    words.sense("has_flag", Bool, "You carry a flag.", |knows| knows.me.details.has_flag.into());
    words.sense("kits", Number, "The kits in your inventory.", |knows| count(knows.kits_held));
    words.sense("power_ups", Number, "The power-ups in your inventory.", |knows| count(knows.power_ups_held));
    words.sense("free_slots", Number, "The empty slots of your inventory.", |knows| count(knows.free_slots));
    words.sense("powered", Bool, "Your power-up is at work.", |knows| knows.me.details.powered.into());
    words.sense("power_left", Number, "Seconds until your power-up wears off.", |knows| {
        knows.power_left.seconds().into()
    });
    words.sense("in_base", Bool, "You are in your own base, which heals you.", |knows| {
        knows.is_in_base.into()
    });
    words.sense("arrived", Bool, "The move that you gave before this think is done.", |knows| {
        knows.has_arrived.into()
    });
    words.sense("blocked", Bool, "Other agents are in your way.", |knows| knows.is_blocked.into());
}

fn add_match(words: &mut Lexicon<Ctf>) {
    words.certain_point("own_base", "The centre of your base.", |knows| knows.own_base.into());
    words.certain_point("enemy_base", "The centre of their base.", |knows| knows.enemy_base.into());
    words.certain_point("own_flag_stand", "Where your flag is when it is home.", |knows| {
        knows.own_flag_stand.into()
    });
    words.certain_point(
        "enemy_flag_stand",
        "Where their flag is when it is home. With `hidden_flags`, it is only the centre of their base.",
        |knows| knows.enemy_flag_stand.into(),
    );
    words.sense("kit_spawner", Point, "The nearest place where kits appear.", |knows| {
        knows.nearest_spawner(Kind::Kit).into()
    });
    words.sense("power_up_spawner", Point, "The nearest place where power-ups appear.", |knows| {
        knows.nearest_spawner(Kind::PowerUp).into()
    });
    words.sense("own_flag_home", Bool, "Your flag is home. You know this from anywhere. With `quiet_thefts`, it is true unless you see the empty stand, or know of the flag elsewhere.", |knows| {
        knows.own_flag_home.into()
    });
    words.sense("enemy_flag_home", Bool, "Their flag is home. You know this from anywhere.", |knows| {
        knows.enemy_flag_home.into()
    });
    words.sense("score", Number, "Your team's points.", |knows| count(knows.score));
    words.sense("enemy_score", Number, "Their points.", |knows| count(knows.enemy_score));
    words.sense("leading", Bool, "Your team is ahead.", |knows| (knows.score > knows.enemy_score).into());
    words.sense("trailing", Bool, "Your team is behind.", |knows| (knows.score < knows.enemy_score).into());
    words.sense("time", Number, "Seconds since the start.", |knows| knows.time.seconds().into());
    words.sense("time_left", Number, "Seconds until the end.", |knows| knows.time_left.seconds().into());
    words.sense("hold_scoring", Bool, "The match has `scoring=hold`.", |knows| knows.rules.is_hold.into());
    words.sense("needs_own_flag", Bool, "The setting of that name.", |knows| {
        knows.rules.needs_own_flag.into()
    });
    words.sense("team_size", Number, "The setting of that name.", |knows| count(knows.rules.team_size));
    words.sense("base_radius", Number, "The setting of that name.", |knows| knows.rules.base_radius.into());
    words.sense("max_hp", Number, "Your health when unhurt.", |knows| knows.rules.max_hp.into());
    words.sense(
        "living_teammates",
        Number,
        "How many of your teammates are alive. It is a count, since you know where only those in `friends` are.",
        |knows| count(knows.living_teammates),
    );
    words.places("kit_spawners", "Every place where kits appear.", |knows, index| {
        knows.spawners(Kind::Kit).nth(index)
    });
    words.places("power_up_spawners", "Every place where power-ups appear.", |knows, index| {
        knows.spawners(Kind::PowerUp).nth(index)
    });
}

fn add_fields(words: &mut Lexicon<Ctf>, kind: Type, mood: Type) {
    words.field("kind", kind, "What sort of thing it is.", |thing| Value::Choice(thing.details.kind as u16));
    words.field("ours", Bool, "It is a teammate, or your own flag.", |thing| thing.details.ours.into());
    words.field("number", Number, "An agent's or item's number, as in \"blue 2\" or \"kit 1\".", |thing| {
        thing.details.number.map(count).into()
    });
    words.field("velocity", Point, "Its velocity, in units a second.", |thing| thing.details.velocity.into());
    words.field("in_range", Bool, "It is in view and near enough to attack.", |thing| {
        (thing.is_visible() && thing.details.in_range).into()
    });
    words.field("in_reach", Bool, "It is in view and near enough to collect.", |thing| {
        (thing.is_visible() && thing.details.in_reach).into()
    });
    words.field("hp", Number, "An agent's health.", |thing| thing.details.hp.into());
    words.field("mood", mood, "An agent's mood.", |thing| {
        thing.details.mood.map(|mood| Value::Choice(mood as u16)).into()
    });
    words.field("has_flag", Bool, "The agent carries a flag.", |thing| thing.details.has_flag.into());
    words.field("powered", Bool, "The agent's power-up is at work.", |thing| thing.details.powered.into());
    words
        .field("carried", Bool, "Somebody carries the flag.", |thing| thing.details.carrier.is_some().into());
    words.field("carrier", Thing, "Who carries the flag.", |thing| thing.details.carrier.into());
    words.field("home", Bool, "The flag is home.", |thing| thing.details.home.into());
    words.field("claimed", Bool, "A teammate has claimed the item.", |thing| thing.details.claimed.into());
}

fn add_actions(words: &mut Lexicon<Ctf>, kind: Type, mood: Type) {
    words.action(
        "move_to",
        &[("place", Point)],
        "Go to a point or a thing, or as near as you can get. It lasts.",
        |arguments| arguments[0].point().map(Command::MoveTo),
    );
    words.action(
        "pursue",
        &[("what", Thing)],
        "Go to where a thing is now; of an agent, to sword's reach. It lasts.",
        |arguments| arguments[0].thing().map(Command::Pursue),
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
        |arguments| arguments[0].point().map(Command::Flee),
    );
    words.action(
        "head",
        &[("direction", Point)],
        "Go straight, with no path. A length of 1 is full speed. It lasts.",
        |arguments| arguments[0].point().map(Command::Head),
    );
    words.action("stop", &[], "Stand still.", |_| Some(Command::Stop));
    words.action(
        "attack",
        &[("enemy", Thing)],
        "Swing at an enemy in range, if your last swing is over.",
        |arguments| arguments[0].thing().map(Command::Attack),
    );
    words.action("collect", &[("what", Thing)], "Pick up an item or a flag in reach.", |arguments| {
        arguments[0].thing().map(Command::Collect)
    });
    words.action("drop", &[("what", kind)], "Put down a `kit`, a `power_up` or the `flag`.", |arguments| {
        option(arguments[0], &Kind::ALL).map(Command::Drop)
    });
    words.action("use", &[("what", kind)], "Use up a `kit` or a `power_up`.", |arguments| {
        option(arguments[0], &Kind::ALL).map(Command::Use)
    });
    words.action(
        "claim",
        &[("item", Thing)],
        "Mark an item as `claimed` for your teammates. It lasts.",
        |arguments| arguments[0].thing().map(Command::Claim),
    );
    words.action("release", &[], "Give up your claim.", |_| Some(Command::Release));
    words.action("set_mood", &[("mood", mood)], "Show a mood above your head.", |arguments| {
        option(arguments[0], &Mood::ALL).map(Command::SetMood)
    });
    words.futile_option("use", "flag", "only a kit or a power-up can be used");
    words.futile_option("use", "fighter", "only a kit or a power-up can be used");
    words.futile_option("drop", "fighter", "only a kit, a power-up or the flag can be dropped");
    words.futile_option("set_mood", "dead", "the living cannot play dead");
}

fn option<T: Copy>(value: Value, options: &[T]) -> Option<T> {
    options.get(value.choice()?).copied()
}
