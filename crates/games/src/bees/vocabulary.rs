//! The words of bees.

use hivestate_brain::Type::{Bool, Number, Point, Thing};
use hivestate_brain::Value;
use hivestate_sim::Lexicon;

use super::{Bees, Command};
use crate::{count, distance, id};

pub(super) fn lexicon() -> Lexicon<Bees> {
    let mut words = Lexicon::default();
    words.label_things(super::state::label);
    add_senses(&mut words);
    add_fields(&mut words);
    add_actions(&mut words);
    let about = "A flower is at this place. Like any message, it passes only between bees at the hive.";
    words.message("dance", &[("at", Point), ("pollen", Number)], about);
    words
}

fn add_senses(words: &mut Lexicon<Bees>) {
    words.list("flowers", "The flowers in sight, nearest first.", |o, n| id(o.flowers.in_view().get(n)));
    words.list("known_flowers", "The flowers in sight, then those remembered.", |o, n| {
        id(o.flowers.known().get(n))
    });
    words.list("bees", "The other bees in sight, nearest first.", |o, n| id(o.bees.in_view().get(n)));
    words.sense("me", Thing, "You.", |o| o.me.id.into());
    words.sense("number", Number, "Your place in the order of birth, from 1.", |o| count(o.me.id.0 + 1));
    words.sense("load", Number, "The pollen that you carry.", |o| count(o.me.details.pollen));
    words.sense("full", Bool, "You can carry no more.", |o| o.is_full.into());
    words.sense("speed", Number, "Your speed, in units a second.", |o| {
        distance(o.me.details.velocity, [0.0; 2]).into()
    });
    words.sense("hive", Point, "The middle of the hive.", |o| o.hive.into());
    words.sense("at_hive", Bool, "You are near enough to deposit or to dance.", |o| o.is_at_hive.into());
    words.sense("hive_pollen", Number, "The pollen in the hive.", |o| Value::Number(o.hive_pollen as f32));
    words.sense("population", Number, "How many bees there are.", |o| count(o.population));
    words.sense(
        "field",
        Point,
        "The far corner of the field where flowers grow. It starts at (0, 0).",
        |o| o.field.into(),
    );
    words.sense("time", Number, "Seconds since the start.", |o| o.time.seconds().into());
}

fn add_fields(words: &mut Lexicon<Bees>) {
    words.field("pollen", Number, "The pollen in a flower, or on a bee.", |it| count(it.details.pollen));
    words.field("visitors", Number, "The bees that are gathering from the flower.", |it| {
        count(it.details.visitors)
    });
    words.field("in_reach", Bool, "The flower is near enough to gather from.", |it| {
        (it.is_visible() && it.details.in_reach).into()
    });
    words.field("velocity", Point, "A bee's velocity, in units a second.", |it| it.details.velocity.into());
}

fn add_actions(words: &mut Lexicon<Bees>) {
    words.action(
        "fly_to",
        &[("place", Point)],
        "Fly to a place in the field, slowing on the way in. It lasts.",
        |a| a[0].point().map(Command::FlyTo),
    );
    words.action("wander", &[], "Fly in aimless curves, within the field. It lasts.", |_| {
        Some(Command::Wander)
    });
    words.action("hover", &[], "Brake and hang in the air.", |_| Some(Command::Hover));
    words.action(
        "gather",
        &[("flower", Thing)],
        "Work on a flower in reach, while you stay by it. It lasts.",
        |a| a[0].thing().map(Command::Gather),
    );
    words.action("stop_gathering", &[], "Leave off gathering.", |_| Some(Command::StopGathering));
    words.action("deposit", &[], "Put your load in the hive.", |_| Some(Command::Deposit));
}
