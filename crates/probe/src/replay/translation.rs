//! Puts a recorded think into the numbers of an edited brain. Words are matched by name and type.

use hivestate_brain::{Brain, FieldId, Noun, SenseId, Type, Verb, Vocabulary};

use super::state_name;
use crate::format::{Call, Deed, Percept, Sensed, Stored, Thing};

pub struct Translation {
    old: Brain,
    new: Brain,
    /// For each of the new brain's, its place in the old.
    senses: Vec<Option<usize>>,
    fields: Vec<Option<usize>>,
    /// For each of the old brain's, its place in the new.
    actions: Vec<Option<usize>>,
    messages: Vec<Option<usize>>,
    queries: Vec<Option<usize>>,
}

impl Translation {
    /// The two must be for the same game, and so have the same settings and events.
    pub fn new(old: &Brain, new: &Brain) -> Self {
        let old_words = old.vocabulary();
        let new_words = new.vocabulary();
        let places = |of: fn(&Vocabulary) -> Vec<String>, from, to| {
            let among = of(to);
            of(from).iter().map(|word| among.iter().rposition(|other| other == word)).collect()
        };
        Self {
            senses: places(|words| spell_nouns(words, words.senses()), new_words, old_words),
            fields: places(|words| spell_nouns(words, words.fields()), new_words, old_words),
            actions: places(|words| spell_verbs(words, words.actions()), old_words, new_words),
            messages: places(|words| spell_verbs(words, words.messages()), old_words, new_words),
            queries: places(spell_queries, old_words, new_words),
            old: old.clone(),
            new: new.clone(),
        }
    }

    pub fn lacks_sense(&self, sense: SenseId) -> bool {
        self.senses.get(sense.index()) == Some(&None)
    }

    pub fn lacks_field(&self, field: FieldId) -> bool {
        self.fields.get(field.index()) == Some(&None)
    }

    pub fn percept(&self, old: &Percept) -> Percept {
        let words = self.old.vocabulary();
        let sensed = |place: &Option<usize>| match (*place, place.and_then(|place| old.senses.get(place))) {
            (Some(place), Some(Sensed::One(value))) => {
                Sensed::One(self.value(*value, words.senses()[place].ty))
            }
            (_, Some(list)) => list.clone(),
            (_, None) => Sensed::One(Stored::Absent),
        };
        let answers = old.answers.iter().filter_map(|(question, &answer)| {
            let query = words.queries().get(usize::from(question.id))?;
            Some((self.call(question, &query.verb, &self.queries)?, self.value(answer, query.result)))
        });
        let refused =
            old.refused_actions.iter().filter_map(|&action| *self.actions.get(usize::from(action))?);
        Percept {
            senses: self.senses.iter().map(sensed).collect(),
            settings: old.settings.clone(),
            things: old.things.iter().map(|(&number, thing)| (number, self.thing(thing))).collect(),
            answers: answers.collect(),
            refused_actions: refused.map(|action| action as u16).collect(),
            events: old.events.clone(),
            messages: old.messages.iter().filter_map(|message| self.message(message)).collect(),
        }
    }

    /// There is none if the new brain could not do it.
    pub fn choice(&self, deed: &Deed) -> Option<Deed> {
        match deed {
            Deed::Entered(state) => {
                Some(Deed::Entered(self.new.state_named(state_name(*state, &self.old)?)?.index() as u16))
            }
            Deed::Action(call) => {
                let verb = self.old.vocabulary().actions().get(usize::from(call.id))?;
                self.call(call, verb, &self.actions).map(Deed::Action)
            }
            Deed::Tell(call) => self.message(call).map(Deed::Tell),
            _ => None,
        }
    }

    fn thing(&self, old: &Thing) -> Thing {
        let field = |place: usize| {
            Some(self.value(*old.fields.get(place)?, self.old.vocabulary().fields()[place].ty))
        };
        let fields = self.fields.iter().map(|place| place.and_then(field).unwrap_or(Stored::Absent));
        Thing { name: old.name.clone(), position: old.position, fields: fields.collect() }
    }

    fn message(&self, call: &Call) -> Option<Call> {
        self.call(call, self.old.vocabulary().messages().get(usize::from(call.id))?, &self.messages)
    }

    fn call(&self, old: &Call, verb: &Verb, places: &[Option<usize>]) -> Option<Call> {
        let mut call = Call { id: places[usize::from(old.id)]? as u16, values: old.values.clone() };
        for (value, &(_, ty)) in call.values.iter_mut().zip(&verb.parameters) {
            *value = self.value(*value, ty);
        }
        Some(call)
    }

    /// An option goes by its name, and is absent if the new brain lacks it.
    fn value(&self, value: Stored, old_type: Type) -> Stored {
        let (Stored::Choice(option), Type::Choice(choice)) = (value, old_type) else { return value };
        let old_choice = &self.old.vocabulary().choices()[choice.index()];
        let Some(name) = old_choice.options.get(usize::from(option)) else { return value };
        let new_choice =
            self.new.vocabulary().choices().iter().rfind(|choice| choice.name == old_choice.name);
        let place = new_choice.and_then(|choice| choice.options.iter().position(|option| option == name));
        place.map_or(Stored::Absent, |place| Stored::Choice(place as u16))
    }
}

fn spell_nouns(words: &Vocabulary, nouns: &[Noun]) -> Vec<String> {
    nouns.iter().map(|noun| format!("{}: {}", noun.name, words.type_name(noun.ty))).collect()
}

fn spell_verbs(words: &Vocabulary, verbs: &[Verb]) -> Vec<String> {
    verbs.iter().map(|verb| spell_verb(words, verb)).collect()
}

fn spell_queries(words: &Vocabulary) -> Vec<String> {
    let queries = words.queries().iter();
    queries
        .map(|query| format!("{}: {}", spell_verb(words, &query.verb), words.type_name(query.result)))
        .collect()
}

/// Without the names of its parameters, which an edit may change freely.
fn spell_verb(words: &Vocabulary, verb: &Verb) -> String {
    let types: Vec<_> = verb.parameters.iter().map(|&(_, ty)| words.type_name(ty)).collect();
    format!("{}({})", verb.name, types.join(", "))
}
