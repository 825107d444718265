//! A brain with the words of its game, so that it can be compiled where that game is not.

use hivestate_brain::{Brain, ChoiceId, Noun, Problems, ThingId, Type, Verb, Vocabulary};
use serde::{Deserialize, Serialize};

#[derive(Deserialize, Serialize)]
pub struct StoredBrain {
    pub text: String,
    /// It is empty for a brain that declares its own words, and so is all that follows.
    game: String,
    choices: Vec<(String, Vec<String>)>,
    senses: Vec<StoredNoun>,
    fields: Vec<StoredNoun>,
    settings: Vec<StoredNoun>,
    actions: Vec<StoredVerb>,
    messages: Vec<StoredVerb>,
    events: Vec<StoredVerb>,
    queries: Vec<StoredQuery>,
    /// Only those that the brain names.
    named_things: Vec<(String, u32)>,
}

#[derive(Deserialize, Serialize)]
struct StoredNoun {
    name: String,
    ty: StoredType,
    about: String,
    may_be_absent: bool,
}

#[derive(Deserialize, Serialize)]
struct StoredVerb {
    name: String,
    parameters: Vec<(String, StoredType)>,
    about: String,
}

#[derive(Deserialize, Serialize)]
struct StoredQuery {
    verb: StoredVerb,
    result: StoredType,
    cost: u32,
}

#[derive(Clone, Copy, Deserialize, Serialize)]
enum StoredType {
    Bool,
    Number,
    Point,
    Thing,
    Things,
    Places,
    Choice(u16),
}

impl StoredBrain {
    pub fn of(brain: &Brain) -> Self {
        let words = brain.game_vocabulary();
        let nouns = |nouns: &[Noun]| nouns.iter().map(StoredNoun::of).collect();
        let verbs = |verbs: &[Verb]| verbs.iter().map(StoredVerb::of).collect();
        let queries = words.queries().iter().map(|query| StoredQuery {
            verb: StoredVerb::of(&query.verb),
            result: query.result.into(),
            cost: query.cost,
        });
        Self {
            text: brain.text().into(),
            game: words.game().into(),
            choices: words
                .choices()
                .iter()
                .map(|choice| (choice.name.clone(), choice.options.clone()))
                .collect(),
            senses: nouns(words.senses()),
            fields: nouns(words.fields()),
            settings: nouns(words.settings()),
            actions: verbs(words.actions()),
            messages: verbs(words.messages()),
            events: verbs(words.events()),
            queries: queries.collect(),
            named_things: brain.named_things().map(|(name, thing)| (name.into(), thing.0)).collect(),
        }
    }

    pub fn compile(&self) -> Result<Brain, Problems> {
        Brain::compile_for(&self.text, &[&self.vocabulary()])
    }

    /// Whether each type that is a choice is one that the game has.
    pub fn has_its_choices(&self) -> bool {
        let nouns = self.senses.iter().chain(&self.fields).chain(&self.settings);
        let verbs = self.actions.iter().chain(&self.messages).chain(&self.events);
        let verbs = verbs.chain(self.queries.iter().map(|query| &query.verb));
        let parameters = verbs.flat_map(|verb| &verb.parameters).map(|&(_, ty)| ty);
        let results = self.queries.iter().map(|query| query.result);
        nouns.map(|noun| noun.ty).chain(parameters).chain(results).all(|ty| match ty {
            StoredType::Choice(choice) => usize::from(choice) < self.choices.len(),
            _ => true,
        })
    }

    fn vocabulary(&self) -> Vocabulary {
        let mut words = Vocabulary::new(&self.game);
        for (name, options) in &self.choices {
            words.add_choice(name, &options.iter().map(String::as_str).collect::<Vec<_>>());
        }
        for sense in &self.senses {
            let add =
                if sense.may_be_absent { Vocabulary::add_optional_sense } else { Vocabulary::add_sense };
            add(&mut words, &sense.name, sense.ty.into(), &sense.about);
        }
        for field in &self.fields {
            let add =
                if field.may_be_absent { Vocabulary::add_field } else { Vocabulary::add_universal_field };
            add(&mut words, &field.name, field.ty.into(), &field.about);
        }
        for setting in &self.settings {
            words.add_setting(&setting.name, setting.ty.into(), &setting.about);
        }
        for action in &self.actions {
            words.add_action(&action.name, &action.parameters(), &action.about);
        }
        for message in &self.messages {
            words.add_message(&message.name, &message.parameters(), &message.about);
        }
        for event in &self.events {
            words.add_event(&event.name, &event.parameters(), &event.about);
        }
        for StoredQuery { verb, result, cost } in &self.queries {
            words.add_query(&verb.name, &verb.parameters(), (*result).into(), *cost, &verb.about);
        }
        for (name, thing) in &self.named_things {
            words.add_named_thing(name, ThingId(*thing));
        }
        words
    }
}

impl StoredNoun {
    fn of(noun: &Noun) -> Self {
        Self {
            name: noun.name.clone(),
            ty: noun.ty.into(),
            about: noun.about.clone(),
            may_be_absent: noun.may_be_absent,
        }
    }
}

impl StoredVerb {
    fn of(verb: &Verb) -> Self {
        let parameters = verb.parameters.iter().map(|(name, ty)| (name.clone(), (*ty).into()));
        Self { name: verb.name.clone(), parameters: parameters.collect(), about: verb.about.clone() }
    }

    fn parameters(&self) -> Vec<(&str, Type)> {
        self.parameters.iter().map(|(name, ty)| (name.as_str(), (*ty).into())).collect()
    }
}

impl From<Type> for StoredType {
    fn from(ty: Type) -> Self {
        match ty {
            Type::Bool => Self::Bool,
            Type::Point => Self::Point,
            Type::Thing => Self::Thing,
            Type::Things => Self::Things,
            Type::Places => Self::Places,
            Type::Choice(choice) => Self::Choice(choice.index() as u16),
            _ => Self::Number,
        }
    }
}

impl From<StoredType> for Type {
    fn from(ty: StoredType) -> Self {
        match ty {
            StoredType::Bool => Self::Bool,
            StoredType::Number => Self::Number,
            StoredType::Point => Self::Point,
            StoredType::Thing => Self::Thing,
            StoredType::Things => Self::Things,
            StoredType::Places => Self::Places,
            StoredType::Choice(choice) => Self::Choice(ChoiceId::new(choice.into())),
        }
    }
}
