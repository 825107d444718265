//! A game's vocabulary, with each word tied to its observations and commands.

use std::mem::discriminant;

use hivestate_brain::{
    ActionId, FieldId, MessageId, SenseId, Senses, ThingId, Type, Value, Verb, Vocabulary,
};
use hivestate_nav::Point;
use smallvec::SmallVec;

use crate::{Game, Observation, Seen};

type Thing<G> = Seen<<<G as Game>::Observation as Observation>::Details>;
type MakeCommand<G> = fn(&[Value]) -> Option<<G as Game>::Command>;
type NameCommand<G> = fn(&<G as Game>::Command) -> &'static str;

enum Sense<O> {
    Value(fn(&O) -> Value),
    List(fn(&O, usize) -> Option<ThingId>),
}

/// The one declaration of a game's senses, actions and messages. The compiler and the reference derive from it.
pub struct Lexicon<G: Game> {
    vocabulary: Vocabulary,
    senses: Vec<Sense<G::Observation>>,
    fields: Vec<fn(&Thing<G>) -> Value>,
    actions: Vec<MakeCommand<G>>,
    name_of_command: Option<NameCommand<G>>,
}

impl<G: Game> Default for Lexicon<G> {
    /// Starts with the fields that things have in every game.
    fn default() -> Self {
        let mut lexicon = Self {
            vocabulary: Vocabulary::new(G::INFO.name),
            senses: vec![],
            fields: vec![],
            actions: vec![],
            name_of_command: None,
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
        self.vocabulary.add_sense(name, ty, about);
        self.senses.push(Sense::Value(read));
    }

    /// Declares a sense that may be absent, whatever its type.
    pub fn optional_sense(&mut self, name: &str, ty: Type, about: &str, read: fn(&G::Observation) -> Value) {
        self.vocabulary.add_optional_sense(name, ty, about);
        self.senses.push(Sense::Value(read));
    }

    /// Declares a list of things. `read` gives the one at a position, or `None` past the end.
    pub fn list(&mut self, name: &str, about: &str, read: fn(&G::Observation, usize) -> Option<ThingId>) {
        self.vocabulary.add_sense(name, Type::Things, about);
        self.senses.push(Sense::List(read));
    }

    /// Declares a field of things.
    pub fn field(&mut self, name: &str, ty: Type, about: &str, read: fn(&Thing<G>) -> Value) {
        self.vocabulary.add_field(name, ty, about);
        self.fields.push(read);
    }

    fn universal_field(&mut self, name: &str, ty: Type, about: &str, read: fn(&Thing<G>) -> Value) {
        self.vocabulary.add_universal_field(name, ty, about);
        self.fields.push(read);
    }

    /// Declares an action. `command` is given one value for each parameter, of its type.
    pub fn action(&mut self, name: &str, parameters: &[(&str, Type)], about: &str, command: MakeCommand<G>) {
        self.vocabulary.add_action(name, parameters, about);
        self.actions.push(command);
    }

    /// Declares a message that all minds of the game understand.
    pub fn message(&mut self, name: &str, parameters: &[(&str, Type)], about: &str) -> MessageId {
        self.vocabulary.add_message(name, parameters, about)
    }

    /// Declares a set of named options, and returns its type.
    pub fn choice(&mut self, name: &str, options: &[&str]) -> Type {
        self.vocabulary.add_choice(name, options)
    }

    /// Lets brains write `named("kit 1")`.
    pub fn name_things(&mut self, thing_named: fn(&str) -> Option<ThingId>) {
        self.vocabulary.name_things(thing_named);
    }

    /// Says what the inspector calls a thing.
    pub fn label_things(&mut self, label: fn(ThingId) -> String) {
        self.vocabulary.label_things(label);
    }

    /// Says which action a command stands for. It is needed only where [`action_name`](Self::action_name) cannot
    /// tell, as when `walk_to` and `run_to` both give `Go { to, speed }`.
    pub fn name_commands(&mut self, name_of_command: NameCommand<G>) {
        self.name_of_command = Some(name_of_command);
    }

    /// The name of the action that gives this command, which is how a refusal names it to a bot or in the inspector.
    ///
    /// The action is found by trying each with a few arguments: it is the one that gives this very command, or else
    /// the only one with parameters that gives the same variant of the enum. A command that no action can be found
    /// for, such as one that only a person's keys give, is named after its variant: `MoveTo(..)` is `move_to`.
    pub fn action_name(&self, command: &G::Command) -> String {
        if let Some(name_of_command) = self.name_of_command {
            return name_of_command(command).into();
        }
        let mut alike = SmallVec::<[&str; 2]>::new();
        for (verb, make_command) in self.vocabulary.actions().iter().zip(&self.actions) {
            let mut gives_same_variant = false;
            for trial in 0..self.trials_for(verb) {
                let arguments: SmallVec<[Value; 4]> =
                    verb.parameters.iter().map(|&(_, ty)| self.trial_argument(ty, trial)).collect();
                let Some(made) = make_command(&arguments) else { continue };
                if made == *command {
                    return verb.name.clone();
                }
                gives_same_variant |= discriminant(&made) == discriminant(command);
            }
            if gives_same_variant && !verb.parameters.is_empty() {
                alike.push(&verb.name);
            }
        }
        match alike[..] {
            [only] => only.into(),
            _ => variant_name(command),
        }
    }

    /// Enough trials for each truth value and each option of a choice to come up.
    fn trials_for(&self, verb: &Verb) -> usize {
        verb.parameters.iter().map(|&(_, ty)| self.trial_values_of(ty)).max().unwrap_or(1)
    }

    fn trial_values_of(&self, ty: Type) -> usize {
        match ty {
            Type::Choice(choice) => self.vocabulary.choices()[choice.index()].options.len().max(1),
            _ => 2,
        }
    }

    fn trial_argument(&self, ty: Type, trial: usize) -> Value {
        let number = (trial % self.trial_values_of(ty)) as u16;
        match ty {
            Type::Bool => Value::Bool(number == 1),
            Type::Number => Value::Number(number.into()),
            Type::Point => Value::Point([number.into(), 0.0]),
            Type::Choice(_) => Value::Choice(number),
            _ => Value::Thing(ThingId(number.into())),
        }
    }

    /// The words alone.
    pub fn vocabulary(&self) -> &Vocabulary {
        &self.vocabulary
    }

    pub(crate) fn command(&self, action: ActionId, arguments: &[Value]) -> Option<G::Command> {
        self.actions.get(action.index())?(arguments)
    }

    pub(crate) fn senses_of<'a>(&'a self, observation: &'a G::Observation) -> impl Senses {
        ObservedSenses { lexicon: self, observation }
    }
}

/// `MoveTo([1.0, 2.0])` is `move_to`.
fn variant_name(command: impl std::fmt::Debug) -> String {
    let mut name = String::new();
    for letter in format!("{command:?}").chars().take_while(|letter| letter.is_alphanumeric()) {
        if letter.is_uppercase() && !name.is_empty() {
            name.push('_');
        }
        name.extend(letter.to_lowercase());
    }
    name
}

/// An observation as a brain reads it: on demand, so that a sense which no rule asks for costs nothing.
struct ObservedSenses<'a, G: Game> {
    lexicon: &'a Lexicon<G>,
    observation: &'a G::Observation,
}

impl<G: Game> Senses for ObservedSenses<'_, G> {
    fn sense(&self, sense: SenseId) -> Value {
        match self.lexicon.senses.get(sense.index()) {
            Some(Sense::Value(read)) => read(self.observation),
            _ => Value::Absent,
        }
    }

    fn listed(&self, list: SenseId, position: usize) -> Option<ThingId> {
        match self.lexicon.senses.get(list.index()) {
            Some(Sense::List(read)) => read(self.observation, position),
            _ => None,
        }
    }

    fn field(&self, thing: ThingId, field: FieldId) -> Value {
        let Some(read) = self.lexicon.fields.get(field.index()) else { return Value::Absent };
        self.observation.thing(thing).map_or(Value::Absent, read)
    }

    fn position(&self, thing: ThingId) -> Option<Point> {
        self.observation.thing(thing).map(|thing| thing.position)
    }

    fn here(&self) -> Point {
        self.observation.here()
    }
}
