//! Python for a game's vocabulary: typed agents and things, around the bot protocol.
//!
//! The text is in the files beside this one. They only have blanks to fill, so no template library is needed: `format!`
//! checks each blank at compile time. In all but `protocol.py.in`, Python's own braces are doubled.

use hivestate_brain::{Noun, Type, Verb, Vocabulary};

/// The Python that a bot needs to play the game of this vocabulary.
///
/// With no `starter`, it is a module to import. A starter is a bot that imports that module with a line
/// `from hivestate...`, and ends with `if __name__ == "__main__":`. It comes back as one file that needs nothing
/// installed, with the module's code below its own.
pub fn python_starter(starter: Option<&str>, words: &Vocabulary) -> String {
    let support = support(words);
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

fn support(words: &Vocabulary) -> String {
    let commands = words.actions().iter().map(|verb| method(words, verb, "", "commands"));
    let tells = words.messages().iter().map(|verb| method(words, verb, "tell_", "tell"));
    let methods: Vec<_> = commands.chain(tells).collect();
    let things_in_messages: Vec<_> = words.messages().iter().map(places_of_things).collect();
    format!(
        include_str!("classes.py.in"),
        game = words.game(),
        thing_senses = names_of_type(words.senses(), Type::Thing),
        list_senses = names_of_type(words.senses(), Type::Things),
        thing_fields = names_of_type(words.fields(), Type::Thing),
        things_in_messages = things_in_messages.join(", "),
        fields = words.fields().iter().map(|noun| field(words, noun)).collect::<String>(),
        senses = words.senses().iter().map(|noun| sense(words, noun)).collect::<String>(),
        methods = methods.join("\n"),
        protocol = include_str!("protocol.py.in"),
    )
}

fn names_of_type(nouns: &[Noun], ty: Type) -> Vec<&str> {
    nouns.iter().filter(|noun| noun.ty == ty).map(|noun| noun.name.as_str()).collect()
}

/// An entry of a dictionary, which says which of a message's values are things. Its name is at place 0.
fn places_of_things(message: &Verb) -> String {
    let things = (1..).zip(&message.parameters).filter(|(_, (_, ty))| *ty == Type::Thing);
    let places: Vec<u32> = things.map(|(place, _)| place).collect();
    format!("{:?}: {places:?}", message.name)
}

/// A field that does not apply to a thing is not sent, so the class has a default for it.
fn field(words: &Vocabulary, noun: &Noun) -> String {
    let if_absent = if noun.ty == Type::Bool { " = False" } else { " | None = None" };
    attribute(words, noun, if_absent)
}

fn sense(words: &Vocabulary, noun: &Noun) -> String {
    attribute(words, noun, " | None")
}

/// `if_absent` follows the type of a value that may be absent.
fn attribute(words: &Vocabulary, noun: &Noun, if_absent: &str) -> String {
    let ending = if noun.may_be_absent { if_absent } else { "" };
    format!("    {}: {}{ending}\n    {}\n", noun.name, type_name(words, noun.ty), docstring(&noun.about))
}

/// Gives a command or sends a message, by adding it to this list of the answer.
fn method(words: &Vocabulary, verb: &Verb, prefix: &str, list: &str) -> String {
    let mut declared = String::new();
    let mut passed = String::new();
    for (name, ty) in &verb.parameters {
        let annotation = if *ty == Type::Point { "Point | Thing".into() } else { type_name(words, *ty) };
        declared += &format!(", {name}: {annotation} | None");
        passed += &format!(", {name}");
    }
    let name = &verb.name;
    let mut text = format!("    def {prefix}{name}(self{declared}) -> None:\n");
    text += &format!("        {}\n", docstring(&verb.about));
    text += &format!("        self._add({list:?}, {name:?}{passed})\n");
    text
}

fn docstring(about: &str) -> String {
    let text = about.replace('\\', "/").replace('"', "'");
    format!("\"\"\"{text}\"\"\"")
}

fn type_name(words: &Vocabulary, ty: Type) -> String {
    match ty {
        Type::Bool => "bool".into(),
        Type::Point => "Point".into(),
        Type::Thing => "Thing".into(),
        Type::Things => "list[Thing]".into(),
        Type::Choice(choice) => format!("Literal{:?}", words.choices()[choice.index()].options),
        _ => "float".into(),
    }
}
