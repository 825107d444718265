//! Random senses for any vocabulary, with extreme and absent values among them.

use hivestate_brain::{
    ActionId, FieldId, Message, MessageId, QueryId, SenseId, Senses, SettingId, ThingId, Type, Value, Verb,
    Vocabulary, limits,
};
use hivestate_sim::Dice;

/// The agent knows of the things below this number. Senses also name the next, which it does not know of.
const KNOWN_THINGS: u32 = 5;
const ODD_NUMBERS: [f32; 8] = [0.0, -1.0, 1.0, 1e-40, f32::MAX, f32::MIN, f32::INFINITY, f32::NAN];

/// Each answer is drawn from a stream of its own, so it is the same however often it is asked for.
pub struct MadeUp<'a> {
    words: &'a Vocabulary,
    seed: u64,
    events: Vec<Message>,
    pub messages: Vec<Message>,
}

impl<'a> MadeUp<'a> {
    pub fn new(words: &'a Vocabulary, dice: &mut Dice) -> Self {
        let events = news(words, words.events(), dice);
        let messages = news(words, words.messages(), dice);
        Self { words, seed: dice.bits(), events, messages }
    }

    fn dice(&self, purpose: &str, index: usize, detail: u64) -> Dice {
        Dice::new(self.seed ^ detail, purpose, index as u32)
    }
}

fn news(words: &Vocabulary, verbs: &[Verb], dice: &mut Dice) -> Vec<Message> {
    let count = if verbs.is_empty() { 0 } else { dice.below(3) };
    let message = |_| {
        let index = dice.below(verbs.len() as u32) as usize;
        let values: Vec<_> = verbs[index].parameters.iter().map(|&(_, ty)| value(words, ty, dice)).collect();
        Message::new(MessageId::new(index), &values)
    };
    (0..count).map(message).collect()
}

fn number(dice: &mut Dice) -> f32 {
    match dice.below(10) {
        0 => ODD_NUMBERS[dice.below(ODD_NUMBERS.len() as u32) as usize],
        1..5 => dice.below(4) as f32,
        _ => dice.between(0.0, 100.0),
    }
}

fn point(dice: &mut Dice) -> [f32; 2] {
    [number(dice), number(dice)]
}

fn value(words: &Vocabulary, ty: Type, dice: &mut Dice) -> Value {
    match ty {
        _ if dice.chance(0.1) => Value::Absent,
        Type::Bool => dice.chance(0.5).into(),
        Type::Number => number(dice).into(),
        Type::Point => point(dice).into(),
        Type::Thing => ThingId(dice.below(KNOWN_THINGS + 1)).into(),
        Type::Choice(id) => {
            Value::Choice(dice.below(words.choices()[id.index()].options.len() as u32) as u16)
        }
        _ => Value::Absent,
    }
}

/// Whether a value is present, finite and of this type.
pub fn is_of_type(words: &Vocabulary, value: Value, ty: Type) -> bool {
    match (value.finite(), ty) {
        (Value::Bool(_), Type::Bool) | (Value::Number(_), Type::Number) | (Value::Point(_), Type::Point) => {
            true
        }
        (Value::Thing(thing), Type::Thing) => thing.0 < KNOWN_THINGS,
        (Value::Choice(option), Type::Choice(id)) => {
            usize::from(option) < words.choices()[id.index()].options.len()
        }
        _ => false,
    }
}

impl Senses for MadeUp<'_> {
    fn sense(&self, sense: SenseId) -> Value {
        value(self.words, self.words.senses()[sense.index()].ty, &mut self.dice("sense", sense.index(), 0))
    }

    fn listed(&self, list: SenseId, position: usize) -> Option<ThingId> {
        let length = self.dice("length", list.index(), 0).below(KNOWN_THINGS + 1);
        (position < length as usize).then_some(ThingId(position as u32))
    }

    fn listed_place(&self, list: SenseId, position: usize) -> Option<[f32; 2]> {
        let lengths = [0, 1, 3, 5, 8, limits::LISTED_PLACES + 1];
        let length = lengths[self.dice("length", list.index(), 0).below(lengths.len() as u32) as usize];
        (position < length).then_some(point(&mut self.dice("place", list.index(), position as u64)))
    }

    fn field(&self, thing: ThingId, field: FieldId) -> Value {
        if thing.0 >= KNOWN_THINGS {
            return Value::Absent;
        }
        let ty = self.words.fields()[field.index()].ty;
        value(self.words, ty, &mut self.dice("field", field.index(), thing.0.into()))
    }

    fn position(&self, thing: ThingId) -> Option<[f32; 2]> {
        (thing.0 < KNOWN_THINGS).then_some(point(&mut self.dice("position", thing.0 as usize, 0)))
    }

    fn here(&self) -> [f32; 2] {
        point(&mut self.dice("here", 0, 0))
    }

    fn ask(&self, id: QueryId, arguments: &[Value]) -> Value {
        let query = &self.words.queries()[id.index()];
        assert_eq!(arguments.len(), query.verb.parameters.len());
        for (&argument, &(_, ty)) in arguments.iter().zip(&query.verb.parameters) {
            assert!(is_of_type(self.words, argument, ty), "{} was asked of {argument:?}", query.verb.name);
        }
        let places = arguments.iter().filter_map(|argument| argument.point());
        let detail = places.map(|[x, y]| u64::from(x.to_bits() ^ y.to_bits())).sum();
        value(self.words, query.result, &mut self.dice("answer", id.index(), detail))
    }

    fn events(&self) -> &[Message] {
        &self.events
    }

    fn setting(&self, id: SettingId) -> Value {
        value(self.words, self.words.settings()[id.index()].ty, &mut self.dice("setting", id.index(), 0))
    }

    fn was_refused(&self, action: ActionId) -> bool {
        self.dice("refused", action.index(), 0).chance(0.2)
    }
}
