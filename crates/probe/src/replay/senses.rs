//! A recorded percept as senses, which notice being asked for what was not recorded.

use std::cell::OnceCell;

use hivestate_brain::{
    ActionId, FieldId, Message, QueryId, SenseId, Senses, SettingId, ThingId, Value, Vocabulary,
};

use super::translation::Translation;
use crate::format::{Call, Percept, Question, Sensed, Thing};

pub struct Replayed<'a> {
    pub messages: Vec<Message>,
    percept: &'a Percept,
    here: [f32; 2],
    events: Vec<Message>,
    /// There is one if the percept is from another edition of the brain, which may have had fewer words.
    translation: Option<&'a Translation>,
    first_lack: OnceCell<Lack>,
}

/// Something that was asked for, and is not in the record. It is given as absent.
enum Lack {
    Sense(SenseId),
    Field(FieldId),
    Thing(ThingId),
    Answer(Question),
}

impl<'a> Replayed<'a> {
    pub fn new(percept: &'a Percept, here: [f32; 2]) -> Self {
        Self {
            messages: percept.messages.iter().map(Call::to_message).collect(),
            percept,
            here,
            events: percept.events.iter().map(Call::to_message).collect(),
            translation: None,
            first_lack: OnceCell::new(),
        }
    }

    /// For a percept that this translation has made.
    pub fn translated(percept: &'a Percept, here: [f32; 2], translation: &'a Translation) -> Self {
        Self { translation: Some(translation), ..Self::new(percept, here) }
    }

    /// The first thing that was asked for in vain, as in "the sense `noise`".
    pub fn lack_in_words(&self, words: &Vocabulary) -> Option<String> {
        Some(match self.first_lack.get()? {
            Lack::Sense(sense) => format!("the sense `{}`", words.senses().get(sense.index())?.name),
            Lack::Field(field) => format!("the field `{}`", words.fields().get(field.index())?.name),
            Lack::Thing(thing) => format!("the fields of #{}", thing.0),
            Lack::Answer(question) => format!("the answer to `{}`", self.spell_question(question, words)?),
        })
    }

    /// Each question that the think asked, with its answer.
    pub fn answers_in_words(&self, words: &Vocabulary) -> impl Iterator<Item = (String, String)> {
        self.percept.answers.iter().filter_map(|(question, &answer)| {
            let result = words.queries().get(usize::from(question.id))?.result;
            Some((self.spell_question(question, words)?, words.spell_for(self, answer.into(), result)))
        })
    }

    fn spell_question(&self, question: &Question, words: &Vocabulary) -> Option<String> {
        let query = words.queries().get(usize::from(question.id))?;
        Some(words.spell_call_for(self, &query.verb, |position| question.value(position)))
    }

    fn note(&self, lack: Lack) {
        self.first_lack.get_or_init(|| lack);
    }

    fn sensed(&self, sense: SenseId) -> Option<&Sensed> {
        if self.translation.is_some_and(|translation| translation.lacks_sense(sense)) {
            self.note(Lack::Sense(sense));
        }
        self.percept.senses.get(sense.index())
    }

    fn thing(&self, thing: ThingId) -> Option<&Thing> {
        let known = self.percept.things.get(&thing.0);
        if known.is_none() {
            self.note(Lack::Thing(thing));
        }
        known
    }
}

impl Senses for Replayed<'_> {
    fn sense(&self, sense: SenseId) -> Value {
        if let Some(&Sensed::One(value)) = self.sensed(sense) { value.into() } else { Value::Absent }
    }

    fn listed(&self, list: SenseId, position: usize) -> Option<ThingId> {
        let Sensed::Things(things) = self.sensed(list)? else { return None };
        things.get(position).copied().map(ThingId)
    }

    fn listed_place(&self, list: SenseId, position: usize) -> Option<[f32; 2]> {
        let Sensed::Places(places) = self.sensed(list)? else { return None };
        places.get(position).copied()
    }

    fn field(&self, thing: ThingId, field: FieldId) -> Value {
        if self.translation.is_some_and(|translation| translation.lacks_field(field)) {
            self.note(Lack::Field(field));
        }
        let value = self.thing(thing).and_then(|thing| thing.fields.get(field.index()));
        value.map_or(Value::Absent, |&value| value.into())
    }

    fn position(&self, thing: ThingId) -> Option<[f32; 2]> {
        self.thing(thing)?.position
    }

    fn here(&self) -> [f32; 2] {
        self.here
    }

    fn ask(&self, query: QueryId, arguments: &[Value]) -> Value {
        let question = Question::new(query.index(), arguments);
        if let Some(&answer) = self.percept.answers.get(&question) {
            return answer.into();
        }
        self.note(Lack::Answer(question));
        Value::Absent
    }

    fn events(&self) -> &[Message] {
        &self.events
    }

    fn setting(&self, setting: SettingId) -> Value {
        self.percept.settings.get(setting.index()).map_or(Value::Absent, |&value| value.into())
    }

    fn was_refused(&self, action: ActionId) -> bool {
        self.percept.refused_actions.contains(&(action.index() as u16))
    }

    fn name_of(&self, thing: ThingId) -> Option<&str> {
        self.percept.things.get(&thing.0)?.name.as_deref()
    }
}
