//! Python for a game's vocabulary: typed agents and things, around the bot protocol. The text is in `templates/`.

use askama::Template;
use hivestate_brain::{Noun, Type, Verb, Vocabulary};

/// The Python that a bot needs to play the game of this vocabulary.
///
/// With no `starter`, it is a module to import. A starter is a bot that imports that module with a line
/// `from hivestate...`, and ends with `if __name__ == "__main__":`. It comes back as one file that needs nothing
/// installed, with the module's code below its own.
pub fn python_starter(starter: Option<&str>, words: &Vocabulary) -> String {
    let support = Support::of(words);
    match starter {
        Some(starter) => Starter::around(starter, support).to_string(),
        None => Module { support }.to_string(),
    }
}

#[derive(Template)]
#[template(path = "module.py.jinja", escape = "none")]
struct Module<'a> {
    support: Support<'a>,
}

#[derive(Template)]
#[template(path = "starter.py.jinja", escape = "none")]
struct Starter<'a> {
    /// All that stands above the starter's import from `hivestate`.
    heading: String,
    /// The starter's own classes and functions.
    logic: String,
    support: Support<'a>,
    /// The statement that starts the bot, which must come after all that it uses.
    main: String,
}

#[derive(Template)]
#[template(path = "support.py.jinja", escape = "none")]
struct Support<'a> {
    game: &'a str,
    /// The names of the senses and fields whose values are sent as the numbers of things.
    thing_senses: Vec<&'a str>,
    list_senses: Vec<&'a str>,
    thing_fields: Vec<&'a str>,
    messages: Vec<Message<'a>>,
    fields: Vec<Attribute<'a>>,
    senses: Vec<Attribute<'a>>,
    methods: Vec<Method<'a>>,
}

struct Message<'a> {
    name: &'a str,
    /// Which of its values are things. The name is at place 0.
    places_of_things: Vec<usize>,
}

struct Attribute<'a> {
    name: &'a str,
    /// Its type, and its default if it has one.
    annotation: String,
    docstring: String,
}

/// Gives a command or sends a message.
struct Method<'a> {
    prefix: &'static str,
    verb: &'a str,
    /// The list in the answer that it adds to.
    list: &'static str,
    parameters: Vec<Parameter<'a>>,
    docstring: String,
}

struct Parameter<'a> {
    name: &'a str,
    annotation: String,
}

impl<'a> Starter<'a> {
    /// A game's starter is working Python and no template, so that it can be run and type-checked as it is.
    /// Its parts are therefore found by its two statements.
    fn around(starter: &str, support: Support<'a>) -> Self {
        let lines: Vec<_> = starter.split_inclusive('\n').collect();
        let main_line = lines.iter().rposition(|line| line.starts_with("if __name__ =="));
        let (above_main, main) = lines.split_at(main_line.unwrap_or(lines.len()));
        let (heading, logic) = match above_main.iter().position(|line| line.starts_with("from hivestate")) {
            Some(import) => (&above_main[..import], &above_main[import + 1..]),
            None => (above_main, &[][..]),
        };
        let own_logic = logic.iter().copied().filter(|line| !line.starts_with("from hivestate"));
        Self { heading: heading.concat(), logic: own_logic.collect(), support, main: main.concat() }
    }
}

impl<'a> Support<'a> {
    fn of(words: &'a Vocabulary) -> Self {
        let commands = words.actions().iter().map(|verb| method(words, verb, "", "commands"));
        let tells = words.messages().iter().map(|verb| method(words, verb, "tell_", "tell"));
        Self {
            game: words.game(),
            thing_senses: names_of_type(words.senses(), Type::Thing),
            list_senses: names_of_type(words.senses(), Type::Things),
            thing_fields: names_of_type(words.fields(), Type::Thing),
            messages: words.messages().iter().map(message).collect(),
            fields: words.fields().iter().map(|noun| field(words, noun)).collect(),
            senses: words.senses().iter().map(|noun| sense(words, noun)).collect(),
            methods: commands.chain(tells).collect(),
        }
    }
}

fn names_of_type(nouns: &[Noun], ty: Type) -> Vec<&str> {
    nouns.iter().filter(|noun| noun.ty == ty).map(|noun| noun.name.as_str()).collect()
}

fn message(verb: &Verb) -> Message<'_> {
    let things = (1..).zip(&verb.parameters).filter(|(_, (_, ty))| *ty == Type::Thing);
    Message { name: &verb.name, places_of_things: things.map(|(place, _)| place).collect() }
}

/// A field that does not apply to a thing is not sent, so the class has a default for it.
fn field<'a>(words: &Vocabulary, noun: &'a Noun) -> Attribute<'a> {
    let mut annotation = type_name(words, noun.ty);
    if noun.may_be_absent {
        annotation += if noun.ty == Type::Bool { " = False" } else { " | None = None" };
    }
    Attribute { name: &noun.name, annotation, docstring: docstring(&noun.about) }
}

fn sense<'a>(words: &Vocabulary, noun: &'a Noun) -> Attribute<'a> {
    let mut annotation = type_name(words, noun.ty);
    if noun.may_be_absent {
        annotation += " | None";
    }
    Attribute { name: &noun.name, annotation, docstring: docstring(&noun.about) }
}

fn method<'a>(words: &Vocabulary, verb: &'a Verb, prefix: &'static str, list: &'static str) -> Method<'a> {
    let mut parameters = Vec::new();
    for (name, ty) in &verb.parameters {
        let annotation = if *ty == Type::Point { "Point | Thing".into() } else { type_name(words, *ty) };
        parameters.push(Parameter { name, annotation });
    }
    Method { prefix, verb: &verb.name, list, parameters, docstring: docstring(&verb.about) }
}

fn docstring(about: &str) -> String {
    about.replace('\\', "/").replace('"', "'")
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
