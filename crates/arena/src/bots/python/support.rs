//! The classes of a game's Python: its things, events and agents.

use hivestate_brain::{Noun, Query, Type, Verb, Vocabulary};

const KEYWORDS: &str = "False None True and as assert async await break class continue def del elif else except finally \
                        for from global if import in is lambda nonlocal not or pass raise return try while with yield";

/// `uses_vectors` is for a bot whose class does not say.
pub(super) fn support(words: &Vocabulary, uses_vectors: bool) -> String {
    let commands = words.actions().iter().map(|verb| method(words, verb, "", "commands"));
    let tells = words.messages().iter().map(|verb| method(words, verb, "tell_", "tell"));
    let questions = words.queries().iter().map(|query| question_methods(words, query));
    let methods: Vec<_> = commands.chain(tells).chain(questions).collect();
    let events = words.events();
    format!(
        include_str!("classes.py.in"),
        game = words.game(),
        thing_senses = names_of_type(words.senses(), Type::Thing),
        list_senses = names_of_type(words.senses(), Type::Things),
        thing_fields = names_of_type(words.fields(), Type::Thing),
        uses_vectors = if uses_vectors { "True" } else { "False" },
        point_senses = names_of_type(words.senses(), Type::Point),
        places_senses = names_of_type(words.senses(), Type::Places),
        point_fields = [vec!["position"], names_of_type(words.fields(), Type::Point)].concat(),
        things_in_messages = with_commas(words.messages(), places_of_things),
        things_in_events = with_commas(events, places_of_things),
        event_classes = events.iter().map(|event| event_class(words, event)).collect::<String>(),
        event_union = event_union(events),
        events_by_name =
            with_commas(events, |event| format!("{:?}: {}", event.name, event_class_name(event))),
        vector = include_str!("vector.py.in"),
        questions = include_str!("questions.py.in"),
        reading = include_str!("reading.py.in"),
        fields = words.fields().iter().map(|noun| field(words, noun)).collect::<String>(),
        senses = words.senses().iter().map(|noun| sense(words, noun)).collect::<String>(),
        methods = methods.join("\n"),
        protocol = include_str!("protocol.py.in"),
    )
}

fn names_of_type(nouns: &[Noun], ty: Type) -> Vec<&str> {
    nouns.iter().filter(|noun| noun.ty == ty).map(|noun| noun.name.as_str()).collect()
}

fn with_commas(verbs: &[Verb], spell: fn(&Verb) -> String) -> String {
    verbs.iter().map(spell).collect::<Vec<_>>().join(", ")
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
    let declared = parameters(words, &verb.parameters);
    let passed: String = argument_names(verb).iter().map(|name| format!(", {name}")).collect();
    let name = &verb.name;
    let mut text = format!("    def {prefix}{name}(self{declared}) -> None:\n");
    text += &format!("        {}\n", docstring(&verb.about));
    text += &format!("        self._add({list:?}, {name:?}{passed})\n");
    text
}

/// `NAME` gives the answer at once, and `ask_NAME` gives a question that waits for its batch.
fn question_methods(words: &Vocabulary, query: &Query) -> String {
    let Verb { name, about, .. } = &query.verb;
    let answer = format!("{} | None", type_name(words, query.result));
    let arguments = if may_start_from_here(&query.verb) {
        "arguments".into()
    } else {
        format!("[{}]", argument_names(&query.verb).join(", "))
    };
    let question = format!("self._asker.add(self.id, {name:?}, {arguments})");
    let mut text = signatures(words, &query.verb, "", &answer);
    text += &format!("        {}\n", docstring(&format!("{about} It costs {}.", query.cost)));
    text += &format!("        answer: {answer} = {question}.answer\n        return answer\n\n");
    text += &signatures(words, &query.verb, "ask_", &format!("Question[{answer}]"));
    text += &format!(
        "        {}\n",
        docstring(&format!("The same as `{name}`, but it waits to be sent in a batch."))
    );
    text + &format!("        return {question}\n")
}

/// The head of a question's method.
fn signatures(words: &Vocabulary, verb: &Verb, prefix: &str, result: &str) -> String {
    let head = |parameters: &str| format!("    def {prefix}{}(self{parameters}) -> {result}:", verb.name);
    let all = parameters(words, &verb.parameters);
    if !may_start_from_here(verb) {
        return head(&all) + "\n";
    }
    let from_here = parameters(words, &verb.parameters[1..]);
    let mut text = String::new();
    for form in [all, from_here] {
        text += &format!("    @overload\n{} ...\n", head(&format!("{form}, /")));
    }
    text + &head(", *arguments: Any") + "\n"
}

fn may_start_from_here(question: &Verb) -> bool {
    matches!(question.parameters[..], [(_, Type::Point), (_, Type::Point), ..])
}

fn argument_names(verb: &Verb) -> Vec<String> {
    verb.parameters.iter().map(|(name, _)| identifier(name, "self")).collect()
}

fn parameters(words: &Vocabulary, parameters: &[(String, Type)]) -> String {
    let mut declared = String::new();
    for (name, ty) in parameters {
        let annotation = if *ty == Type::Point { "Point | Thing".into() } else { type_name(words, *ty) };
        declared += &format!(", {}: {annotation} | None", identifier(name, "self"));
    }
    declared
}

fn event_class(words: &Vocabulary, event: &Verb) -> String {
    let mut text = format!("class {}(NamedTuple):\n", event_class_name(event));
    text += &format!("    {}\n\n    name: Literal[{:?}]\n", docstring(&event.about), event.name);
    for (name, ty) in &event.parameters {
        text += &format!("    {}: {} | None\n", identifier(name, "name"), type_name(words, *ty));
    }
    text + "\n\n"
}

/// `flag_taken` is `FlagTakenEvent`.
fn event_class_name(event: &Verb) -> String {
    let mut name = String::new();
    for word in event.name.split('_') {
        let mut letters = word.chars();
        name.extend(letters.next().map(|first| first.to_ascii_uppercase()));
        name.extend(letters);
    }
    name + "Event"
}

fn event_union(events: &[Verb]) -> String {
    if events.is_empty() { "Any".into() } else { format!("Union[{}]", with_commas(events, event_class_name)) }
}

/// A name that Python keeps for itself, or that is `taken`, gains an underscore, as in `from_`.
fn identifier(name: &str, taken: &str) -> String {
    let is_free = name != taken && KEYWORDS.split(' ').all(|keyword| keyword != name);
    if is_free { name.into() } else { format!("{name}_") }
}

fn docstring(about: &str) -> String {
    let text = about.replace('\\', "/").replace('"', "'");
    format!("\"\"\"{text}\"\"\"")
}

fn type_name(words: &Vocabulary, ty: Type) -> String {
    match ty {
        Type::Bool => "bool".into(),
        Type::Point => "Vector".into(),
        Type::Places => "list[Vector]".into(),
        Type::Thing => "Thing".into(),
        Type::Things => "list[Thing]".into(),
        Type::Choice(choice) => format!("Literal{:?}", words.choices()[choice.index()].options),
        _ => "float".into(),
    }
}
