//! The words of bees.

use hivestate_brain::Type::{Bool, Number, Point, Thing};
use hivestate_brain::Value;
use hivestate_sim::{Lexicon, Map};

use super::announcements::add_events;
use super::{Bees, Command};
use crate::{count, distance, id};

pub(super) fn lexicon() -> Lexicon<Bees> {
    let mut words = Lexicon::default();
    words.label_things(super::state::label);
    words.map_queries(|_| Map::OPEN);
    add_senses(&mut words);
    add_fields(&mut words);
    add_actions(&mut words);
    let about = "A flower is at this place. Like any message, it passes only between bees at the hive.";
    words.message("dance", &[("at", Point), ("pollen", Number)], about);
    add_events(&mut words);
    add_steering(&mut words);
    words
}

fn add_senses(words: &mut Lexicon<Bees>) {
    words.list("flowers", "The flowers in sight, nearest first.", |knows, index| {
        id(knows.flowers.in_view().get(index))
    });
    words.list("known_flowers", "The flowers in sight, then those remembered.", |knows, index| {
        id(knows.flowers.known().get(index))
    });
    words.list("bees", "The other bees in sight, nearest first.", |knows, index| {
        id(knows.bees.in_view().get(index))
    });
    words.sense("me", Thing, "You.", |knows| knows.me.id.into());
    words.sense("number", Number, "Your place in the order of birth, from 1.", |knows| {
        count(knows.me.id.0 + 1)
    });
    words.sense("load", Number, "The pollen that you carry.", |knows| count(knows.me.details.pollen));
    words.sense("full", Bool, "You can carry no more.", |knows| knows.is_full.into());
    words.sense("speed", Number, "Your speed, in units a second.", |knows| {
        distance(knows.me.details.velocity, [0.0; 2]).into()
    });
    words.certain_point("hive", "The middle of the hive.", |knows| knows.hive.into());
    words.sense("at_hive", Bool, "You are near enough to deposit or to dance.", |knows| {
        knows.is_at_hive.into()
    });
    words.sense("hive_pollen", Number, "The pollen in the hive.", |knows| {
        Value::Number(knows.hive_pollen as f32)
    });
    words.sense("population", Number, "How many bees there are.", |knows| count(knows.population));
    words.certain_point(
        "field",
        "The far corner of the field where flowers grow. It starts at (0, 0).",
        |knows| knows.field.into(),
    );
    words.sense("time", Number, "Seconds since the start.", |knows| knows.time.seconds().into());
}

fn add_fields(words: &mut Lexicon<Bees>) {
    words
        .field("pollen", Number, "The pollen in a flower, or on a bee.", |thing| count(thing.details.pollen));
    words.field("visitors", Number, "The bees that are gathering from the flower.", |thing| {
        count(thing.details.visitors)
    });
    words.field("in_reach", Bool, "The flower is near enough to gather from.", |thing| {
        (thing.is_visible() && thing.details.in_reach).into()
    });
    words.field("velocity", Point, "A bee's velocity, in units a second.", |thing| {
        thing.details.velocity.into()
    });
}

fn add_actions(words: &mut Lexicon<Bees>) {
    words.action(
        "fly_to",
        &[("place", Point)],
        "Fly to a place in the field, slowing on the way in. It lasts.",
        |arguments| arguments[0].point().map(Command::FlyTo),
    );
    words.action("wander", &[], "Fly in aimless curves, within the field. It lasts.", |_| {
        Some(Command::Wander)
    });
    let about = "Brake and hang in the air. With `steer_by_force`, only stop steering.";
    words.action("hover", &[], about, |_| Some(Command::Hover));
    words.action(
        "gather",
        &[("flower", Thing)],
        "Work on a flower in reach, while you stay by it. It lasts.",
        |arguments| arguments[0].thing().map(Command::Gather),
    );
    words.action("stop_gathering", &[], "Leave off gathering.", |_| Some(Command::StopGathering));
    words.action("deposit", &[], "Put your load in the hive.", |_| Some(Command::Deposit));
}

/// The words for a mind that flies its bees itself.
fn add_steering(words: &mut Lexicon<Bees>) {
    words.certain_point("velocity", "Your velocity, in units a second.", |knows| {
        knows.me.details.velocity.into()
    });
    words.sense(
        "turning",
        Number,
        "How fast your path is bending, in degrees a second. It is positive from x towards y, and 0 at rest.",
        |knows| knows.turning.into(),
    );
    words.extras(&["velocity", "turning"]);
    words.action(
        "steer",
        &[("force", Point)],
        "Push yourself with a force, which is cut to `max_force`. Nothing keeps you in the field. It lasts.",
        |arguments| arguments[0].point().map(Command::Steer),
    );
}
