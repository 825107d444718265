//! Copies what an agent knows out of its game's senses.

use std::cell::RefCell;
use std::collections::BTreeMap;

use hivestate_brain::{
    ActionId, Brain, FieldId, Machine, Message, QueryId, SenseId, Senses, SettingId, ThingId, Type, Value,
    Vocabulary, limits,
};

use crate::format::{Call, Percept, Question, Sensed, Stored, Thing};

/// A list of things is recorded up to this length.
const LONGEST_LIST: usize = 65_536;
/// A field may hold a thing, which has fields in turn. Beyond what the think read, they are followed this far.
const FIELDS_FOLLOWED: usize = 2;

/// Passes a think's senses on, and notes what could not be asked for afterwards.
pub struct Witness<'a, S: ?Sized> {
    senses: &'a S,
    answers: RefCell<BTreeMap<Question, Stored>>,
    /// The things that the think looked at or remembered. One may be here several times.
    things: RefCell<Vec<ThingId>>,
}

impl<'a, S: Senses + ?Sized> Witness<'a, S> {
    pub fn new(senses: &'a S, machine: &Machine) -> Self {
        let named = machine.brain().named_things().map(|(_, thing)| thing);
        let things = machine.remembered_things().chain(named).collect();
        Self { senses, answers: RefCell::default(), things: RefCell::new(things) }
    }

    /// All that the agent knew. An explanation or an edited brain looks at more than the think did.
    pub fn into_percept(self, brain: &Brain, messages: &[Message]) -> Percept {
        let senses = self.senses;
        let words = brain.vocabulary();
        let sensed = (0..).map(SenseId::new).zip(words.senses()).map(|(id, noun)| read(senses, id, noun.ty));
        let settings =
            (0..words.settings().len()).map(|setting| senses.setting(SettingId::new(setting)).into());
        let actions = 0..words.actions().len() as u16;
        let mut percept = Percept {
            senses: sensed.collect(),
            settings: settings.collect(),
            things: BTreeMap::new(),
            answers: self.answers.into_inner(),
            refused_actions: actions
                .filter(|&action| senses.was_refused(ActionId::new(action.into())))
                .collect(),
            events: senses.events().iter().map(Call::of_message).collect(),
            messages: messages.iter().map(Call::of_message).collect(),
        };
        let mut things = self.things.into_inner();
        add_mentioned_things(&percept, &mut things);
        percept.things = describe(things, senses, words);
        percept
    }

    fn note(&self, thing: ThingId) {
        let mut things = self.things.borrow_mut();
        if things.last() == Some(&thing) {
            return;
        }
        // A think may go through one list many times, and should not take memory for each.
        if things.len() == things.capacity() && things.len() > 1024 {
            things.sort_unstable();
            things.dedup();
            let length = things.len();
            things.reserve(length);
        }
        things.push(thing);
    }
}

fn read<S: Senses + ?Sized>(senses: &S, sense: SenseId, ty: Type) -> Sensed {
    match ty {
        Type::Things => {
            let things = (0..LONGEST_LIST).map_while(|position| senses.listed(sense, position));
            Sensed::Things(things.map(|thing| thing.0).collect())
        }
        // With one place more than a brain reads, the inspector can tell that there were more.
        Type::Places => Sensed::Places(
            (0..=limits::LISTED_PLACES).map_while(|at| senses.listed_place(sense, at)).collect(),
        ),
        _ => Sensed::One(senses.sense(sense).into()),
    }
}

fn add_mentioned_things(percept: &Percept, things: &mut Vec<ThingId>) {
    for sensed in &percept.senses {
        match sensed {
            Sensed::One(value) => things.extend(thing_in(value)),
            Sensed::Things(listed) => things.extend(listed.iter().copied().map(ThingId)),
            Sensed::Places(_) => {}
        }
    }
    let heard = percept.events.iter().chain(&percept.messages).flat_map(|call| &call.values);
    things.extend(heard.chain(percept.answers.values()).filter_map(thing_in));
}

fn thing_in(value: &Stored) -> Option<ThingId> {
    Value::from(*value).thing()
}

fn describe<S: Senses + ?Sized>(
    mut things: Vec<ThingId>,
    senses: &S,
    words: &Vocabulary,
) -> BTreeMap<u32, Thing> {
    let mut described = BTreeMap::new();
    for _ in 0..=FIELDS_FOLLOWED {
        for thing in std::mem::take(&mut things) {
            described.entry(thing.0).or_insert_with(|| {
                let fields =
                    (0..words.fields().len()).map(|field| senses.field(thing, FieldId::new(field)).into());
                let fields: Vec<Stored> = fields.collect();
                things.extend(fields.iter().filter_map(thing_in));
                let name = senses.name_of(thing).map(String::from).or_else(|| words.label_of(thing));
                Thing { name, position: senses.position(thing), fields }
            });
        }
    }
    described
}

impl<S: Senses + ?Sized> Senses for Witness<'_, S> {
    fn sense(&self, sense: SenseId) -> Value {
        self.senses.sense(sense)
    }

    fn listed(&self, list: SenseId, position: usize) -> Option<ThingId> {
        self.senses.listed(list, position)
    }

    fn listed_place(&self, list: SenseId, position: usize) -> Option<[f32; 2]> {
        self.senses.listed_place(list, position)
    }

    fn field(&self, thing: ThingId, field: FieldId) -> Value {
        self.note(thing);
        self.senses.field(thing, field)
    }

    fn position(&self, thing: ThingId) -> Option<[f32; 2]> {
        self.note(thing);
        self.senses.position(thing)
    }

    fn here(&self) -> [f32; 2] {
        self.senses.here()
    }

    fn ask(&self, query: QueryId, arguments: &[Value]) -> Value {
        let answer = self.senses.ask(query, arguments);
        self.answers.borrow_mut().insert(Question::new(query.index(), arguments), answer.into());
        answer
    }

    fn events(&self) -> &[Message] {
        self.senses.events()
    }

    fn setting(&self, setting: SettingId) -> Value {
        self.senses.setting(setting)
    }

    fn was_refused(&self, action: ActionId) -> bool {
        self.senses.was_refused(action)
    }
}
