//! What an editor is told. In these texts, `|` marks the cursor.

mod completion;
mod fixes;
mod half_typed;
mod names;

use hivestate_brain::analysis::Analysis;
use hivestate_brain::{Type, Vocabulary};

fn game() -> Vocabulary {
    let mut game = Vocabulary::new("field");
    game.add_sense("hp", Type::Number, "Your health.");
    game.add_sense("hurt", Type::Bool, "");
    game.add_sense("cold", Type::Bool, "");
    game.add_sense("home", Type::Point, "");
    game.add_sense("enemies", Type::Things, "");
    game.add_sense("posts", Type::Places, "");
    game.add_field("hp", Type::Number, "Its health.");
    game.add_field("armed", Type::Bool, "");
    let mood = game.add_choice("mood", &["calm", "wild"]);
    game.add_action("feel", &[("mood", mood)], "");
    game.add_action("attack", &[("foe", Type::Thing)], "Strikes it.");
    game.add_action("go", &[("to", Type::Point)], "");
    game.add_action("stop", &[], "");
    game.add_message("hello", &[], "");
    game.add_event("hit", &[("by", Type::Thing), ("damage", Type::Number)], "");
    game.add_query("walk", &[("from", Type::Point), ("to", Type::Point)], Type::Number, 500, "");
    game.add_setting("range", Type::Number, "");
    game
}

const HEADER: &str = "brain b for field\n";

fn analyse(text: &str) -> Analysis {
    Analysis::new(text, &[&game(), &Vocabulary::new("other")])
}

/// The text gets a header, unless it has one.
fn at_cursor(marked: &str) -> (Analysis, usize) {
    let marked = if marked.starts_with("brain") { marked.into() } else { format!("{HEADER}{marked}") };
    (analyse(&marked.replacen('|', "", 1)), marked.find('|').unwrap())
}
