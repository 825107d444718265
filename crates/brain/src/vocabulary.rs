//! The words that a game gives its brains.

use crate::{
    ActionId, ChoiceId, FieldId, MessageId, QueryId, SenseId, Senses, SettingId, ThingId, Type, Value,
};

/// A sense, a setting, or a field of things.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Noun {
    /// What brains call it.
    pub name: String,
    /// The type of its value.
    pub ty: Type,
    /// A sentence for the reference.
    pub about: String,
    /// Whether it can be absent. For a field, that is on a thing that the agent knows of.
    pub may_be_absent: bool,
}

/// An action, a message or an event.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Verb {
    /// What brains call it.
    pub name: String,
    /// The name and type of each argument.
    pub parameters: Vec<(String, Type)>,
    /// A sentence for the reference.
    pub about: String,
}

/// A question that a brain may ask about the world, such as how far it is on foot between two places.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Query {
    /// Its name, its parameters and a sentence for the reference.
    pub verb: Verb,
    /// The type of the answer, which may always be absent.
    pub result: Type,
    /// How many operations of a think's budget one question takes.
    pub cost: u32,
}

/// An option of a choice with which an action is always refused.
#[derive(Clone, Debug)]
pub(crate) struct FutileOption {
    pub action: ActionId,
    pub option: String,
    pub why: String,
}

/// A set of named options, such as moods.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Choice {
    /// The name of the type.
    pub name: String,
    /// The names of its values.
    pub options: Vec<String>,
}

/// Every sense, field, action and message that a brain may use.
#[derive(Clone, Debug, Default)]
pub struct Vocabulary {
    game: String,
    senses: Vec<Noun>,
    fields: Vec<Noun>,
    actions: Vec<Verb>,
    messages: Vec<Verb>,
    choices: Vec<Choice>,
    queries: Vec<Query>,
    events: Vec<Verb>,
    settings: Vec<Noun>,
    pub(crate) futile_options: Vec<FutileOption>,
    certain_points: Vec<SenseId>,
    thing_named: Option<fn(&str) -> Option<ThingId>>,
    named_things: Vec<(String, ThingId)>,
    thing_label: Option<fn(ThingId) -> String>,
}

impl Vocabulary {
    /// An empty vocabulary for brains that start with `brain NAME for GAME`.
    pub fn new(game: &str) -> Self {
        Self { game: game.into(), ..Self::default() }
    }

    /// Declares a sense. The checker trusts one that is a bool, a number or a choice never to be absent.
    pub fn add_sense(&mut self, name: &str, ty: Type, about: &str) -> SenseId {
        let may_be_absent = matches!(ty, Type::Point | Type::Thing);
        SenseId::new(push(&mut self.senses, noun(name, ty, about, may_be_absent)))
    }

    /// Declares a sense that may be absent, whatever its type.
    pub fn add_optional_sense(&mut self, name: &str, ty: Type, about: &str) -> SenseId {
        SenseId::new(push(&mut self.senses, noun(name, ty, about, true)))
    }

    /// Declares a field that some things have.
    pub fn add_field(&mut self, name: &str, ty: Type, about: &str) -> FieldId {
        FieldId::new(push(&mut self.fields, noun(name, ty, about, true)))
    }

    /// Declares a field that every thing has.
    pub fn add_universal_field(&mut self, name: &str, ty: Type, about: &str) -> FieldId {
        FieldId::new(push(&mut self.fields, noun(name, ty, about, ty == Type::Thing)))
    }

    /// Declares an action.
    pub fn add_action(&mut self, name: &str, parameters: &[(&str, Type)], about: &str) -> ActionId {
        ActionId::new(push(&mut self.actions, verb(name, parameters, about)))
    }

    /// Declares a message.
    pub fn add_message(&mut self, name: &str, parameters: &[(&str, Type)], about: &str) -> MessageId {
        MessageId::new(push(&mut self.messages, verb(name, parameters, about)))
    }

    /// Declares a message that only the game sends. A brain hears it with `on`, from
    /// [`Senses::events`](crate::Senses::events). Events are numbered apart from messages.
    pub fn add_event(&mut self, name: &str, parameters: &[(&str, Type)], about: &str) -> MessageId {
        MessageId::new(push(&mut self.events, verb(name, parameters, about)))
    }

    /// Declares a question, which [`Senses::ask`](crate::Senses::ask) answers. `cost` is how many operations of a think's
    /// budget it takes. If it starts with two points, a brain may leave out the first, which is then `here`.
    pub fn add_query(
        &mut self,
        name: &str,
        parameters: &[(&str, Type)],
        result: Type,
        cost: u32,
        about: &str,
    ) -> QueryId {
        let query = Query { verb: verb(name, parameters, about), result, cost };
        QueryId::new(push(&mut self.queries, query))
    }

    /// Declares a setting, which a brain reads as `settings.NAME`, from [`Senses::setting`](crate::Senses::setting).
    pub fn add_setting(&mut self, name: &str, ty: Type, about: &str) -> SettingId {
        SettingId::new(push(&mut self.settings, noun(name, ty, about, true)))
    }

    /// Says that an action is always refused with this option of a choice, and why. The checker reports it.
    pub fn add_futile_option(&mut self, action: ActionId, option: &str, why: &str) {
        self.futile_options.push(FutileOption { action, option: option.into(), why: why.into() });
    }

    /// Promises that a sense of [`Type::Point`] is never absent. The checker then knows that a leaf such as
    /// `keep move_to(home)` cannot fail.
    pub fn promise_point(&mut self, sense: SenseId) {
        self.certain_points.push(sense);
    }

    pub(crate) fn is_never_absent(&self, sense: SenseId) -> bool {
        let noun = &self.senses[sense.index()];
        !noun.may_be_absent || (noun.ty == Type::Point && self.certain_points.contains(&sense))
    }

    /// Declares a set of named options, and returns its type.
    pub fn add_choice(&mut self, name: &str, options: &[&str]) -> Type {
        let options = options.iter().map(|&option| option.into()).collect();
        let index = push(&mut self.choices, Choice { name: name.into(), options });
        Type::Choice(ChoiceId::new(index))
    }

    /// Lets brains write `named("kit 1")`. The name is looked up once, when the brain is compiled.
    pub fn name_things(&mut self, thing_named: fn(&str) -> Option<ThingId>) {
        self.thing_named = Some(thing_named);
    }

    /// Lets brains write `named("kit 1")` for one thing. It goes before [`name_things`](Self::name_things).
    #[doc(hidden)]
    pub fn add_named_thing(&mut self, name: &str, thing: ThingId) {
        self.named_things.push((name.into(), thing));
    }

    pub(crate) fn thing_named(&self, name: &str) -> Option<ThingId> {
        match self.named_things.iter().find(|(its_name, _)| its_name == name) {
            Some(&(_, thing)) => Some(thing),
            None => self.thing_named?(name),
        }
    }

    /// Says what to call a thing in an explanation, unless [`Senses::name_of`] does.
    pub fn label_things(&mut self, thing_label: fn(ThingId) -> String) {
        self.thing_label = Some(thing_label);
    }

    /// What [`label_things`](Self::label_things) calls a thing, if that was called.
    pub fn label_of(&self, thing: ThingId) -> Option<String> {
        self.thing_label.map(|label| label(thing))
    }

    /// A value of this type, for people to read.
    pub fn spell(&self, value: Value, ty: Type) -> String {
        match (value, ty) {
            (Value::Bool(truth), _) => truth.to_string(),
            (Value::Number(number), _) => spell_number(number),
            (Value::Point([x, y]), _) => format!("({x:.1}, {y:.1})"),
            (Value::Thing(thing), _) => self.label_of(thing).unwrap_or_else(|| format!("#{}", thing.0)),
            (Value::Choice(option), Type::Choice(id)) => {
                let choice = self.choices.get(id.index());
                let name = choice.and_then(|choice| choice.options.get(usize::from(option)));
                name.cloned().unwrap_or_default()
            }
            _ => "none".into(),
        }
    }

    /// The same, but a thing has the name that these senses give it.
    pub fn spell_for<S: Senses + ?Sized>(&self, senses: &S, value: Value, ty: Type) -> String {
        match value.thing().and_then(|thing| senses.name_of(thing)) {
            Some(name) => name.into(),
            None => self.spell(value, ty),
        }
    }

    /// An action or a message with the value at each position, as in `move_to (3.0, 4.0)`.
    pub fn spell_call(&self, verb: &Verb, value: impl Fn(usize) -> Value) -> String {
        self.spell_call_for::<[Value]>(&[], verb, value)
    }

    /// The same, but things have the names that these senses give them.
    pub fn spell_call_for<S: Senses + ?Sized>(
        &self,
        senses: &S,
        verb: &Verb,
        value: impl Fn(usize) -> Value,
    ) -> String {
        let values =
            verb.parameters.iter().enumerate().map(|(at, &(_, ty))| self.spell_for(senses, value(at), ty));
        let values = values.collect::<Vec<_>>().join(", ");
        if values.is_empty() { verb.name.clone() } else { format!("{} {values}", verb.name) }
    }

    /// The game's name. It is empty for a brain with no game.
    pub fn game(&self) -> &str {
        &self.game
    }

    /// The senses, in the order of their identifiers.
    pub fn senses(&self) -> &[Noun] {
        &self.senses
    }

    /// The fields, in the order of their identifiers.
    pub fn fields(&self) -> &[Noun] {
        &self.fields
    }

    /// The actions, in the order of their identifiers.
    pub fn actions(&self) -> &[Verb] {
        &self.actions
    }

    /// The messages, in the order of their identifiers. A brain's own come after the game's.
    pub fn messages(&self) -> &[Verb] {
        &self.messages
    }

    /// The events, in the order of their identifiers.
    pub fn events(&self) -> &[Verb] {
        &self.events
    }

    /// The questions, in the order of their identifiers.
    pub fn queries(&self) -> &[Query] {
        &self.queries
    }

    /// The settings, in the order of their identifiers.
    pub fn settings(&self) -> &[Noun] {
        &self.settings
    }

    /// The choices, in the order of their identifiers.
    pub fn choices(&self) -> &[Choice] {
        &self.choices
    }

    /// It as it was before a brain added its own messages and choices.
    pub(crate) fn truncated(&self, messages: usize, choices: usize) -> Self {
        let mut earlier = self.clone();
        earlier.messages.truncate(messages);
        earlier.choices.truncate(choices);
        earlier
    }

    /// A type that is not a choice has none.
    pub(crate) fn options_of(&self, ty: Type) -> &[String] {
        let Type::Choice(id) = ty else { return &[] };
        self.choices.get(id.index()).map_or(&[], |choice| &choice.options)
    }

    /// How a brain spells this type.
    pub fn type_name(&self, ty: Type) -> &str {
        match ty {
            Type::Bool => "bool",
            Type::Number => "number",
            Type::Point => "point",
            Type::Thing => "thing",
            Type::Things => "things",
            Type::Places => "places",
            Type::Choice(id) => self.choices.get(id.index()).map_or("choice", |choice| &choice.name),
        }
    }

    /// How a brain spells this action or message, as in `move_to(place: point)`.
    pub fn signature(&self, verb: &Verb) -> String {
        if verb.parameters.is_empty() {
            return verb.name.clone();
        }
        let spell = |(name, ty): &(String, Type)| format!("{name}: {}", self.type_name(*ty));
        format!("{}({})", verb.name, verb.parameters.iter().map(spell).collect::<Vec<_>>().join(", "))
    }
}

fn noun(name: &str, ty: Type, about: &str, may_be_absent: bool) -> Noun {
    Noun { name: name.into(), ty, about: about.into(), may_be_absent }
}

/// To two decimals, or more where that would make it look like a round number that a guard might name.
fn spell_number(number: f32) -> String {
    for decimals in 2..7 {
        // Adding zero turns -0 into 0.
        let text = format!("{:.decimals$}", number + 0.0);
        if !text.ends_with('0') || text.parse() == Ok(number) {
            return text.trim_end_matches('0').trim_end_matches('.').into();
        }
    }
    number.to_string()
}

fn verb(name: &str, parameters: &[(&str, Type)], about: &str) -> Verb {
    let parameters = parameters.iter().map(|&(name, ty)| (name.into(), ty)).collect();
    Verb { name: name.into(), parameters, about: about.into() }
}

/// Adds an entry, and returns its position.
fn push<T>(list: &mut Vec<T>, entry: T) -> usize {
    list.push(entry);
    list.len() - 1
}
