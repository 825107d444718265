//! The words for the league's rules: stands, plates, cages and eyes in front.

use hivestate_brain::Type::{Bool, Point};
use hivestate_sim::Lexicon;

use super::{Command, Ctf};

pub(super) fn add(words: &mut Lexicon<Ctf>) {
    add_stands(words);
    add_cages(words);
    add_eyes(words);
    add_messages(words);
}

fn add_stands(words: &mut Lexicon<Ctf>) {
    words.places("own_stands", "With `hidden_flags`, every place where your flag may be.", |knows, index| {
        knows.clues.own_stands.get(index).copied()
    });
    words.places(
        "enemy_stands",
        "With `hidden_flags`, every place where their flag may be.",
        |knows, index| knows.clues.enemy_stands.get(index).copied(),
    );
    words.places("empty_stands", "Their stands that are in view, with no flag on them.", |knows, index| {
        knows.clues.empty_stands.get(index).copied()
    });
    words.extras(&["own_stands", "enemy_stands", "empty_stands"]);
}

fn add_cages(words: &mut Lexicon<Ctf>) {
    words.places(
        "own_plates",
        "With `cages`, the plates in your half. One opens your cage.",
        |knows, index| knows.clues.own_plates.get(index).copied(),
    );
    words.places(
        "enemy_plates",
        "With `cages`, the plates in their half. One opens their cage.",
        |knows, index| knows.clues.enemy_plates.get(index).copied(),
    );
    words.sense("own_flag_plate", Point, "The plate that opens your cage.", |knows| {
        knows.clues.own_flag_plate.into()
    });
    words.sense(
        "enemy_flag_plate",
        Point,
        "The plate that opens their cage. It is absent unless their caged flag is in view.",
        |knows| knows.clues.enemy_flag_plate.into(),
    );
    words.sense(
        "own_cage_open",
        Bool,
        "Your cage is open. You know this from anywhere, unless there are `quiet_thefts`.",
        |knows| knows.clues.own_cage_open.into(),
    );
    words.sense("enemy_cage_open", Bool, "Their cage is open. You know this from anywhere.", |knows| {
        knows.clues.enemy_cage_open.into()
    });
    words.field("caged", Bool, "The flag is in a cage that is shut.", |thing| thing.details.caged.into());
    words.extras(&[
        "own_plates",
        "enemy_plates",
        "own_flag_plate",
        "enemy_flag_plate",
        "own_cage_open",
        "enemy_cage_open",
        "caged",
    ]);
}

fn add_eyes(words: &mut Lexicon<Ctf>) {
    words.field(
        "facing",
        Point,
        "Where an agent looks, as a direction of length 1. Yours is `me.facing`.",
        |thing| thing.details.facing.into(),
    );
    words.field("back_turned", Bool, "You are behind the agent.", |thing| thing.details.back_turned.into());
    words.action(
        "face",
        &[("place", Point)],
        "Stand still, and turn to look at a place. It lasts.",
        |arguments| arguments[0].point().map(Command::Face),
    );
    words.extras(&["facing", "back_turned"]);
}

/// A person's fighter sends these too, so any mind that knows them can play beside one.
fn add_messages(words: &mut Lexicon<Ctf>) {
    words.message("empty", &[("stand", Point)], "Their flag is not at this stand.");
    words.message(
        "found",
        &[("stand", Point), ("plate", Point)],
        "Their flag is at this stand, and this plate opens its cage.",
    );
    words.message(
        "going_to",
        &[("place", Point), ("from", Point)],
        "The sender is on its way to this stand or plate, and has got as far as `from`.",
    );
}
