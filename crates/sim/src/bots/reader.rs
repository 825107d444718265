//! Turns what an agent knows into the values of the protocol.

use hivestate_brain::{FieldId, Message, SenseId, Senses, ThingId, Type, Value, Verb, Vocabulary};

use super::protocol::{Pairs, Reading, Things};

/// Reads values as a brain would, and notes the things that they name.
pub(super) struct Reader<'a, 'b, S> {
    words: &'a Vocabulary,
    senses: &'b S,
    named: Vec<ThingId>,
}

impl<'a, 'b, S: Senses> Reader<'a, 'b, S> {
    pub fn new(words: &'a Vocabulary, senses: &'b S) -> Self {
        Self { words, senses, named: Vec::new() }
    }

    pub fn sense(&mut self, sense: SenseId, ty: Type) -> Reading<'a> {
        let senses = self.senses;
        match ty {
            Type::Things => {
                let listed = (0..).map_while(|position| senses.listed(sense, position));
                Reading::Things(listed.filter_map(|thing| self.note(thing)).collect())
            }
            Type::Places => {
                let listed = (0..).map_while(|position| senses.listed_place(sense, position));
                Reading::Places(listed.filter(|place| place.iter().all(|axis| axis.is_finite())).collect())
            }
            _ => self.read(senses.sense(sense), ty),
        }
    }

    /// Each message or event as a list of its name and its values. `verbs` declares them.
    pub fn calls(&mut self, messages: &[Message], verbs: &'a [Verb]) -> Vec<Vec<Reading<'a>>> {
        let mut calls = Vec::new();
        for message in messages {
            let Some(verb) = verbs.get(message.id().index()) else { continue };
            let mut call = vec![Reading::Word(&verb.name)];
            for (position, &(_, ty)) in verb.parameters.iter().enumerate() {
                call.push(self.read(message.value(position), ty));
            }
            calls.push(call);
        }
        calls
    }

    pub fn read(&mut self, value: Value, ty: Type) -> Reading<'a> {
        match (value.finite(), ty) {
            (Value::Bool(truth), _) => Reading::Bool(truth),
            (Value::Number(number), _) => Reading::Number(number),
            (Value::Point(point), _) => Reading::Point(point),
            (Value::Thing(thing), _) => self.note(thing).map_or(Reading::Absent, Reading::Thing),
            (Value::Choice(option), Type::Choice(choice)) => {
                let options = &self.words.choices()[choice.index()].options;
                options.get(usize::from(option)).map_or(Reading::Absent, |word| Reading::Word(word))
            }
            _ => Reading::Absent,
        }
    }

    /// All the things that have been named, without these fields.
    pub fn things(mut self, left_out: &[FieldId]) -> Things<'a> {
        let mut things = Vec::new();
        // A thing's fields may name more things.
        while let Some(&thing) = self.named.get(things.len()) {
            things.push((thing.0, self.thing(thing, left_out)));
        }
        Pairs(things)
    }

    fn thing(&mut self, thing: ThingId, left_out: &[FieldId]) -> Pairs<&'a str, Reading<'a>> {
        let mut fields = Vec::with_capacity(2 + self.words.fields().len());
        fields.push(("name", Reading::Name(self.words.spell(thing.into(), Type::Thing))));
        fields.push(("position", self.read(self.senses.position(thing).into(), Type::Point)));
        for (field, noun) in (0..).map(FieldId::new).zip(self.words.fields()) {
            if left_out.contains(&field) {
                continue;
            }
            match self.read(self.senses.field(thing, field), noun.ty) {
                Reading::Absent => {}
                value => fields.push((&*noun.name, value)),
            }
        }
        Pairs(fields)
    }

    /// A thing that the agent does not know of is absent, as it is to a brain.
    fn note(&mut self, thing: ThingId) -> Option<u32> {
        if !self.named.contains(&thing) {
            self.senses.position(thing)?;
            self.named.push(thing);
        }
        Some(thing.0)
    }
}
