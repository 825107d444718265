//! A game's vocabulary, with each word tied to its observations and commands.

mod action_names;
mod extras;
mod queries;
mod senses;
mod settings;

use std::sync::OnceLock;

use hivestate_brain::{ActionId, MessageId, ThingId, Type, Value, Vocabulary};
use hivestate_nav::Point;

use crate::{Game, Map, Observation, Percept, Seen};
pub(crate) use extras::Extras;

type Thing<G> = Seen<<<G as Game>::Observation as Observation>::Details>;
type MakeCommand<G> = fn(&[Value]) -> Option<<G as Game>::Command>;
type NameCommand<G> = fn(&<G as Game>::Command) -> &'static str;
type Answer<G> = fn(&Percept<G>, &[Value]) -> Value;

enum Sense<O> {
    Value(fn(&O) -> Value),
    List(fn(&O, usize) -> Option<ThingId>),
    Places(fn(&O, usize) -> Option<Point>),
}

type MapOf<G> = fn(&G) -> Map;

/// The one declaration of a game's senses, questions, actions, messages and events. The compiler and the reference
/// derive from it.
pub struct Lexicon<G: Game> {
    declared: Vocabulary,
    /// The same with the settings. They come last, so that their choices move none of the game's own.
    complete: OnceLock<Vocabulary>,
    senses: Vec<Sense<G::Observation>>,
    fields: Vec<fn(&Thing<G>) -> Value>,
    actions: Vec<MakeCommand<G>>,
    name_of_command: Option<NameCommand<G>>,
    answers: Vec<Answer<G>>,
    map_of: MapOf<G>,
    /// The sides that have a map of their own.
    side_maps: Vec<(usize, MapOf<G>)>,
    extras: Extras,
}

impl<G: Game> Default for Lexicon<G> {
    /// Starts with the fields that things have in every game.
    fn default() -> Self {
        let mut lexicon = Self {
            declared: Vocabulary::new(G::INFO.name),
            complete: OnceLock::new(),
            senses: vec![],
            fields: vec![],
            actions: vec![],
            name_of_command: None,
            answers: vec![],
            map_of: |_| Map::OPEN,
            side_maps: vec![],
            extras: Extras::default(),
        };
        lexicon.universal_field(
            "distance",
            Type::Number,
            "How far it is from you, in a straight line.",
            |thing| thing.distance.into(),
        );
        lexicon.universal_field("visible", Type::Bool, "It is in view, not only remembered.", |thing| {
            thing.is_visible().into()
        });
        lexicon.universal_field("age", Type::Number, "Seconds since you last saw it.", |thing| {
            thing.age.seconds().into()
        });
        lexicon
    }
}

impl<G: Game> Lexicon<G> {
    /// Declares a sense with one value. A bool, a number or a choice must never be absent.
    pub fn sense(&mut self, name: &str, ty: Type, about: &str, read: fn(&G::Observation) -> Value) {
        self.declare().add_sense(name, ty, about);
        self.senses.push(Sense::Value(read));
    }

    /// Declares a sense that may be absent, whatever its type.
    pub fn optional_sense(&mut self, name: &str, ty: Type, about: &str, read: fn(&G::Observation) -> Value) {
        self.declare().add_optional_sense(name, ty, about);
        self.senses.push(Sense::Value(read));
    }

    /// Declares a list of things. `read` gives the one at a position, or `None` past the end.
    pub fn list(&mut self, name: &str, about: &str, read: fn(&G::Observation, usize) -> Option<ThingId>) {
        self.declare().add_sense(name, Type::Things, about);
        self.senses.push(Sense::List(read));
    }

    /// Declares a list of places. `read` gives the one at a position, or `None` past the end. A brain reads the first 64.
    pub fn places(&mut self, name: &str, about: &str, read: fn(&G::Observation, usize) -> Option<Point>) {
        self.declare().add_sense(name, Type::Places, about);
        self.senses.push(Sense::Places(read));
    }

    /// Declares a field of things.
    pub fn field(&mut self, name: &str, ty: Type, about: &str, read: fn(&Thing<G>) -> Value) {
        self.declare().add_field(name, ty, about);
        self.fields.push(read);
    }

    fn universal_field(&mut self, name: &str, ty: Type, about: &str, read: fn(&Thing<G>) -> Value) {
        self.declare().add_universal_field(name, ty, about);
        self.fields.push(read);
    }

    /// Declares an action. `command` is given one value for each parameter, of its type.
    pub fn action(&mut self, name: &str, parameters: &[(&str, Type)], about: &str, command: MakeCommand<G>) {
        self.declare().add_action(name, parameters, about);
        self.actions.push(command);
    }

    /// Declares a message that all minds of the game understand.
    pub fn message(&mut self, name: &str, parameters: &[(&str, Type)], about: &str) -> MessageId {
        self.declare().add_message(name, parameters, about)
    }

    /// Declares a message that only the game sends, from [`Game::announce`]. A brain hears it with `on`. Events are
    /// numbered from 0, apart from messages.
    pub fn event(&mut self, name: &str, parameters: &[(&str, Type)], about: &str) -> MessageId {
        self.declare().add_event(name, parameters, about)
    }

    /// Declares a set of named options, and returns its type.
    pub fn choice(&mut self, name: &str, options: &[&str]) -> Type {
        self.declare().add_choice(name, options)
    }

    /// Lets brains write `named("kit 1")`.
    pub fn name_things(&mut self, thing_named: fn(&str) -> Option<ThingId>) {
        self.declare().name_things(thing_named);
    }

    /// Says what the inspector calls a thing.
    pub fn label_things(&mut self, label: fn(ThingId) -> String) {
        self.declare().label_things(label);
    }

    /// Declares a point that is never absent. Of a [`sense`](Self::sense) that is a point, `check` must assume that it may be.
    pub fn certain_point(&mut self, name: &str, about: &str, read: fn(&G::Observation) -> Value) {
        let words = self.declare();
        let sense = words.add_sense(name, Type::Point, about);
        words.promise_point(sense);
        self.senses.push(Sense::Value(read));
    }

    /// Says that an action is always refused with this option of a choice, and why, so that `check` can report it.
    ///
    /// # Panics
    ///
    /// If no action that has been declared has this name and takes this option.
    pub fn futile_option(&mut self, action: &str, option: &str, why: &str) {
        let words = self.declare();
        let has_option = |(_, ty): &(String, Type)| match ty {
            Type::Choice(choice) => words.choices()[choice.index()].options.iter().any(|name| name == option),
            _ => false,
        };
        let mut actions = words.actions().iter();
        let Some(index) =
            actions.position(|verb| verb.name == action && verb.parameters.iter().any(has_option))
        else {
            panic!("no action `{action}` that takes the option `{option}` has been declared");
        };
        words.add_futile_option(ActionId::new(index), option, why);
    }

    /// The words alone, with the game's settings.
    pub fn vocabulary(&self) -> &Vocabulary {
        self.complete.get_or_init(|| {
            let mut words = self.declared.clone();
            settings::declare::<G::Settings>(&mut words);
            words
        })
    }

    fn declare(&mut self) -> &mut Vocabulary {
        self.complete.take();
        &mut self.declared
    }

    pub(crate) fn command(&self, action: ActionId, arguments: &[Value]) -> Option<G::Command> {
        self.actions.get(action.index())?(arguments)
    }

    /// What brains read as `settings.NAME`, in the order of the vocabulary.
    pub(crate) fn setting_values(&self, settings: &G::Settings) -> Vec<Value> {
        settings::values(settings, self.vocabulary())
    }
}
