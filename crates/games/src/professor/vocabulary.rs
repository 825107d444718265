//! The words of Professor Please, for students and professors alike.

use hivestate_brain::MessageId;
use hivestate_brain::Type::{Bool, Number, Point, Thing};
use hivestate_sim::{Lexicon, Map};

use super::announcements::add_events;
use super::{Chase, Command, PROFESSORS};
use crate::{count, id};

pub(super) const PING: MessageId = MessageId::new(0);
pub(super) const UPDATE: MessageId = MessageId::new(1);
pub(super) const ALL_CLEAR: MessageId = MessageId::new(2);

pub(super) fn lexicon() -> Lexicon<Chase> {
    let mut words = Lexicon::default();
    words.label_things(super::observation::label);
    words.map_queries(|game: &Chase| game.campus.ways.map(game.campus.transparent.clone()));
    // A professor takes none of the level's links.
    words.map_for_side(PROFESSORS, |game| {
        Map::new(game.campus.ways.floor.clone(), game.campus.transparent.clone())
    });
    add_senses(&mut words);
    add_actions(&mut words);
    words.message(
        "ping",
        &[("at", Point)],
        "The sender has just caught sight of a professor here. Only its group hears.",
    );
    words.message("update", &[("at", Point)], "The sender still sees that professor, who is now here.");
    words.message("all_clear", &[("at", Point)], "No professor is here any more.");
    add_events(&mut words);
    words.extras(&["landmarks"]);
    words
}

fn add_senses(words: &mut Lexicon<Chase>) {
    words.list("professors", "The professors in view, nearest first.", |knows, index| {
        id(knows.professors.in_view().get(index))
    });
    words.list("students", "The students in view, of any group, nearest first.", |knows, index| {
        id(knows.students.in_view().get(index))
    });
    words.list("known_professors", "The professors in view, then those remembered.", |knows, index| {
        id(knows.professors.known().get(index))
    });
    words.list("known_students", "The students in view, then those remembered.", |knows, index| {
        id(knows.students.known().get(index))
    });
    words.list("ways_out", "For a professor, a place to run to in each open direction.", |knows, index| {
        id(knows.ways_out.get(index))
    });
    words.sense("me", Thing, "You.", |knows| knows.me.id.into());
    words.optional_sense("group", Number, "A student's group, from 1.", |knows| {
        knows.me.details.group.map(count).into()
    });
    words.sense("number", Number, "Your number in your group, or among the professors, from 1.", |knows| {
        count(knows.me.details.number)
    });
    words.sense("arrived", Bool, "The move that a student gave before this think is done.", |knows| {
        knows.has_arrived.into()
    });
    words.sense("bubbles", Number, "The bubbles on a professor's screen.", |knows| count(knows.bubbles));
    words
        .sense("at_brink", Bool, "A professor is about to run into a gap.", |knows| knows.is_at_brink.into());
    words.sense(
        "takeoff",
        Point,
        "For a professor, the nearest place from which a gap can be jumped.",
        |knows| knows.crossing.map(|[takeoff, _]| takeoff).into(),
    );
    words.sense("landing", Point, "Where that jump lands.", |knows| {
        knows.crossing.map(|[_, landing]| landing).into()
    });
    words.sense("time", Number, "Seconds since the start.", |knows| knows.time.seconds().into());
    words.places(
        "landmarks",
        "Up to 32 places to search. From them, a student sees as much of the campus as it can. They never change.",
        |knows, index| knows.landmarks().get(index).copied(),
    );
    words.field("group", Number, "A student's group.", |thing| thing.details.group.map(count).into());
    words.field("number", Number, "Its number in its group, or among the professors.", |thing| {
        count(thing.details.number)
    });
    words.field("velocity", Point, "Its velocity, in units a second.", |thing| thing.details.velocity.into());
    words.field(
        "room",
        Number,
        "The share of directions in which one could run on from a way out.",
        |thing| thing.details.room.into(),
    );
    words.field("airborne", Bool, "The professor is in the air.", |thing| thing.details.is_airborne.into());
}

fn add_actions(words: &mut Lexicon<Chase>) {
    words.action(
        "move_to",
        &[("place", Point)],
        "Take the shortest path there, round walls and gaps. It lasts.",
        |arguments| arguments[0].point().map(Command::MoveTo),
    );
    words.action(
        "follow",
        &[("place", Point)],
        "The same, but stop at talking distance. It lasts.",
        |arguments| arguments[0].point().map(Command::Follow),
    );
    words.action(
        "head",
        &[("direction", Point)],
        "Go straight, with no path. A length of 1 is full speed. It lasts.",
        |arguments| arguments[0].point().map(Command::Head),
    );
    words.action("wander", &[], "Stroll from one random place to another. It lasts.", |_| {
        Some(Command::Wander)
    });
    words.action(
        "flee",
        &[("threat", Point)],
        "Run away, to somewhere with room to run on. It lasts.",
        |arguments| arguments[0].point().map(Command::Flee),
    );
    words.action("ponder", &[], "Stand and think about homework. It lasts.", |_| Some(Command::Ponder));
    words.action("stop", &[], "Stand still.", |_| Some(Command::Stop));
    words.action("jump", &[], "Jump. Only a professor can.", |_| Some(Command::Jump));
}
