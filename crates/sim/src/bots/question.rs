//! What a bot is told: the level and the settings once, and its agents' percepts on each think.

use hivestate_brain::{FieldId, SenseId, Senses, ThingId, Type, Value, Vocabulary};
use serde_json::Value as Json;

use super::protocol::{self, Marker, Notice, Pairs, Reading, Refused, VERSION};
use crate::{Dice, Game, InputError, Lexicon, Percept, Settings, Setup, Ticks, Turn};

pub(crate) fn greeting<G: Game>(setup: &Setup, side: usize) -> Result<String, InputError> {
    let typed_setting =
        |(name, text): (&str, String)| (name.into(), text.parse().unwrap_or(Json::String(text)));
    let level = setup.level_of(&G::INFO)?;
    let level = level.as_ref().map(|level| protocol::Level {
        bounds: level.bounds(),
        ground: &level.ground,
        walls: &level.walls,
        gaps: &level.gaps,
        markers: level
            .markers
            .iter()
            .map(|marker| Marker { kind: &marker.kind, side: marker.side.as_deref(), at: marker.at })
            .collect(),
    });
    let start = Notice::Start {
        protocol: VERSION,
        game: G::INFO.name,
        side: G::INFO.sides[side].name,
        // Not the match's own, from which a bot could work out every roll of the dice.
        seed: Dice::new(setup.seed, "bot", side as u32).bits() as u32,
        ticks_per_second: Ticks::SECOND.0,
        settings: setup.settings_of::<G>()?.values().into_iter().map(typed_setting).collect(),
        level,
    };
    Ok(start.line())
}

/// There is none if no agent of the side thinks on this tick.
pub(crate) fn question<G: Game>(lexicon: &Lexicon<G>, turn: Turn<G>, now: Ticks) -> Option<String> {
    let agents: Vec<_> = turn.percepts().map(|percept| describe(lexicon, percept)).collect();
    if agents.is_empty() {
        return None;
    }
    Some(Notice::Think { tick: now.0, agents }.line())
}

fn describe<'a, G: Game>(lexicon: &'a Lexicon<G>, percept: &Percept<G>) -> protocol::Percept<'a> {
    let words = lexicon.vocabulary();
    let senses = lexicon.senses_of(percept);
    let mut reader = Reader { words, senses: &senses, named: Vec::new() };
    let mut sensed = Vec::with_capacity(words.senses().len());
    for (sense, noun) in (0..).map(SenseId::new).zip(words.senses()) {
        sensed.push((&*noun.name, reader.sense(sense, noun.ty)));
    }
    let mut messages = Vec::new();
    for message in &percept.messages {
        let Some(verb) = words.messages().get(message.id().index()) else { continue };
        let mut call = vec![Reading::Word(&verb.name)];
        for (position, &(_, ty)) in verb.parameters.iter().enumerate() {
            call.push(reader.read(message.value(position), ty));
        }
        messages.push(call);
    }
    let mut things = Vec::new();
    // A thing's fields may name more things.
    while let Some(&thing) = reader.named.get(things.len()) {
        things.push((thing.0, reader.thing(thing)));
    }
    let refused = percept
        .refused
        .iter()
        .map(|(command, why)| Refused { action: lexicon.action_name(command), why: why.0 });
    protocol::Percept {
        id: percept.agent.0,
        first: percept.is_first,
        here: senses.here(),
        senses: Pairs(sensed),
        things: Pairs(things),
        messages,
        refused: refused.collect(),
    }
}

/// Reads values as a brain would, and notes the things that they name.
struct Reader<'a, 'b, S> {
    words: &'a Vocabulary,
    senses: &'b S,
    named: Vec<ThingId>,
}

impl<'a, S: Senses> Reader<'a, '_, S> {
    fn sense(&mut self, sense: SenseId, ty: Type) -> Reading<'a> {
        let senses = self.senses;
        if ty != Type::Things {
            return self.read(senses.sense(sense), ty);
        }
        let listed = (0..).map_while(|position| senses.listed(sense, position));
        Reading::Things(listed.filter_map(|thing| self.note(thing)).collect())
    }

    fn thing(&mut self, thing: ThingId) -> Pairs<&'a str, Reading<'a>> {
        let mut fields = Vec::with_capacity(2 + self.words.fields().len());
        fields.push(("name", Reading::Name(self.words.spell(thing.into(), Type::Thing))));
        fields.push(("position", self.read(self.senses.position(thing).into(), Type::Point)));
        for (field, noun) in (0..).map(FieldId::new).zip(self.words.fields()) {
            match self.read(self.senses.field(thing, field), noun.ty) {
                Reading::Absent => {}
                value => fields.push((&*noun.name, value)),
            }
        }
        Pairs(fields)
    }

    fn read(&mut self, value: Value, ty: Type) -> Reading<'a> {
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

    /// A thing that the agent does not know of is absent, as it is to a brain.
    fn note(&mut self, thing: ThingId) -> Option<u32> {
        if !self.named.contains(&thing) {
            self.senses.position(thing)?;
            self.named.push(thing);
        }
        Some(thing.0)
    }
}
