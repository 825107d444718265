//! Python for a game's vocabulary: typed agents and things, around the protocol in `support.py`.

use hivestate_brain::{Noun, Type, Verb, Vocabulary};

const SUPPORT: &str = include_str!("support.py");
/// In `support.py`, it follows the imports.
const DIVIDER: &str = "# ---- ";
const MAIN: &str = "if __name__ ==";
/// It comes before the other imports, since Python looks for those beside the bot first.
const SEARCH_ORDER: &str = r#"import sys

if __name__ == "__main__":
    # Python's own modules come first, so that a file beside this one, such as random.py, cannot hide them.
    sys.path[:0] = [folder for folder in sys.path[1:] if "-packages" not in folder]

"#;
/// It comes before the bot's own code, which may print as it loads.
const REDIRECTION: &str = r#"if __name__ == "__main__":
    sys.stdout = sys.stderr  # What you print goes to the log, which the inspector shows.
    random.seed(0)  # Each match seeds it again."#;

/// A starter that needs nothing installed: its import from `hivestate` gives way to the code itself, at the bottom.
/// With no starter, it is that code alone, as a module.
pub fn python_starter(starter: Option<&str>, words: &Vocabulary) -> String {
    let support = support(words);
    let Some(starter) = starter else { return support };
    let (imports, body) = support.split_at(support.find(DIVIDER).unwrap_or(0));
    let (logic, main) = starter.split_at(starter.rfind(MAIN).unwrap_or(starter.len()));
    let imports = imports[imports.find("import json").unwrap_or(0)..].replace("import sys\n", "");
    let imports = &format!("{SEARCH_ORDER}{imports}{REDIRECTION}");
    let line = |line: &str| format!("{}\n", if line.starts_with("from hivestate") { imports } else { line });
    format!("{}{body}\n\n{main}", logic.lines().map(line).collect::<String>())
}

fn support(words: &Vocabulary) -> String {
    let named = |nouns: &[Noun], ty| {
        format!("{:?}", nouns.iter().filter(|noun| noun.ty == ty).map(|noun| &noun.name).collect::<Vec<_>>())
    };
    let members = |nouns: &[Noun], are_fields| {
        nouns.iter().map(|noun| member(words, noun, are_fields)).collect::<String>()
    };
    let actions = words.actions().iter().map(|verb| method(words, verb, "", "commands"));
    let tells = words.messages().iter().map(|verb| method(words, verb, "tell_", "tell"));
    let thing_places = |verb: &Verb| {
        let places = verb.parameters.iter().enumerate().filter(|(_, (_, ty))| *ty == Type::Thing);
        format!("{:?}: {:?}", verb.name, places.map(|(place, _)| place + 1).collect::<Vec<_>>())
    };
    let tables = [
        ("_THING_SENSES: list[str]", named(words.senses(), Type::Thing)),
        ("_LIST_SENSES: list[str]", named(words.senses(), Type::Things)),
        ("_THING_FIELDS: list[str]", named(words.fields(), Type::Thing)),
        (
            "_THINGS_IN: dict[str, list[int]]",
            format!("{{{}}}", words.messages().iter().map(thing_places).collect::<Vec<_>>().join(", ")),
        ),
    ];
    let fill = |line: &str| match line.trim() {
        "# FIELDS" => members(words.fields(), true),
        "# SENSES" => members(words.senses(), false),
        "# ACTIONS" => actions.clone().chain(tells.clone()).collect::<Vec<_>>().join("\n"),
        _ => match tables.iter().find(|(name, _)| line.starts_with(name)) {
            Some((name, value)) => format!("{name} = {value}\n"),
            None => format!("{}\n", line.replace("GAME", words.game())),
        },
    };
    SUPPORT.lines().map(fill).collect()
}

/// A field that does not apply to a thing is not sent, so the class has a value for it.
fn member(words: &Vocabulary, Noun { name, ty, about, may_be_absent, .. }: &Noun, is_field: bool) -> String {
    let rest = match (is_field, may_be_absent, ty) {
        (_, false, _) => "",
        (true, _, Type::Bool) => " = False",
        (true, ..) => " | None = None",
        (false, ..) => " | None",
    };
    format!("    {name}: {}{rest}\n    \"\"\"{}\"\"\"\n", type_name(words, *ty), docstring(about))
}

fn method(
    words: &Vocabulary,
    Verb { name, parameters, about, .. }: &Verb,
    prefix: &str,
    list: &str,
) -> String {
    let declare = |(name, ty): &(String, Type)| {
        format!(
            ", {name}: {}{} | None",
            type_name(words, *ty),
            if *ty == Type::Point { " | Thing" } else { "" }
        )
    };
    let declared: String = parameters.iter().map(declare).collect();
    let passed: String = parameters.iter().map(|(name, _)| format!(", {name}")).collect();
    format!(
        "    def {prefix}{name}(self{declared}) -> None:\n        \"\"\"{}\"\"\"\n        self._add({list:?}, {name:?}{passed})\n",
        docstring(about)
    )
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
