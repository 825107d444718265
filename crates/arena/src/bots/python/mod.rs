//! Python for a game's vocabulary: typed agents and things, around the bot protocol.
//!
//! The text is in the files beside this one. They only have blanks to fill, so no template library is needed: `format!`
//! checks each blank at compile time. In the files that have blanks, Python's own braces are doubled.

mod support;

use hivestate_brain::Vocabulary;

use support::support;

/// The Python that a bot needs to play the game of this vocabulary.
///
/// With no `starter`, it is a module to import. A starter is a bot that imports that module with a line
/// `from hivestate...`, and ends with `if __name__ == "__main__":`. It comes back as one file that needs nothing
/// installed, with the module's code below its own.
pub fn python_starter(starter: Option<&str>, words: &Vocabulary) -> String {
    // Released programs import the module, and may join or repeat its points as lists. A starter is a new program.
    let support = support(words, starter.is_some());
    let Some(starter) = starter else {
        return format!(include_str!("module.py.in"), game = words.game(), support = support);
    };
    let Starter { heading, logic, main } = Starter::read(starter);
    format!(include_str!("starter.py.in"), heading = heading, logic = logic, support = support, main = main)
}

struct Starter {
    /// All that stands above its import from `hivestate`.
    heading: String,
    /// Its own classes and functions.
    logic: String,
    /// The statement that starts the bot, which must come after all that it uses.
    main: String,
}

impl Starter {
    /// A game's starter is working Python and no template, so that it can be run and type-checked as it is.
    /// Its parts are therefore found by its two statements.
    fn read(starter: &str) -> Self {
        let is_import = |line: &&str| line.starts_with("from hivestate");
        let lines: Vec<_> = starter.split_inclusive('\n').collect();
        let main_line = lines.iter().rposition(|line| line.starts_with("if __name__ =="));
        let (above_main, main) = lines.split_at(main_line.unwrap_or(lines.len()));
        let import_line = above_main.iter().position(is_import);
        let (heading, logic) = above_main.split_at(import_line.unwrap_or(above_main.len()));
        Self {
            heading: heading.concat(),
            logic: logic.iter().copied().filter(|line| !is_import(line)).collect(),
            main: main.concat(),
        }
    }
}
