//! What a bot is told: the level and the settings once, and its agents' percepts on each think.

use std::collections::BTreeMap;

use hivestate_brain::{SenseId, Senses, Type, limits};
use hivestate_level::Level;
use hivestate_nav::Point;
use serde_json::Value as Json;

use super::protocol::{self, Door, Link, Marker, Notice, Pairs, Refused, VERSION};
use super::reader::Reader;
use crate::lexicon::Extras;
use crate::{Dice, Game, InputError, Lexicon, Percept, Settings, Setup, Ticks, Turn};

pub(crate) fn greeting<G: Game>(setup: &Setup, side: usize) -> Result<String, InputError> {
    let typed_setting =
        |(name, text): (&str, String)| (name.into(), text.parse().unwrap_or(Json::String(text)));
    let level = setup.level_of(&G::INFO)?;
    let start = Notice::Start {
        protocol: VERSION,
        game: G::INFO.name,
        side: G::INFO.sides[side].name,
        // Not the match's own, from which a bot could work out every roll of the dice.
        seed: Dice::new(setup.seed, "bot", side as u32).bits() as u32,
        ticks_per_second: Ticks::SECOND.0,
        settings: setup.settings_of::<G>()?.values().into_iter().map(typed_setting).collect(),
        level: level.as_ref().map(describe_level),
    };
    Ok(start.line())
}

fn describe_level(level: &Level) -> protocol::Level<'_> {
    // A bot that knows nothing of doors must still keep clear of those that are shut.
    let shut_doors = level.doors.iter().filter(|door| !door.is_open).map(|door| &door.shape);
    let markers = level.markers.iter();
    let doors = level.doors.iter();
    let links = level.links.iter();
    protocol::Level {
        bounds: level.bounds(),
        ground: &level.ground,
        walls: level.walls.iter().chain(shut_doors).collect(),
        gaps: &level.gaps,
        markers: markers
            .map(|marker| Marker { kind: &marker.kind, side: marker.side.as_deref(), at: marker.at })
            .collect(),
        doors: doors.map(|door| Door { name: &door.name, shape: &door.shape, open: door.is_open }).collect(),
        links: links
            .map(|link| Link { from: link.from, to: link.to, cost: link.cost, both_ways: link.is_both_ways })
            .collect(),
    }
}

/// The line that starts a think. There is none if no agent of the side thinks on this tick.
pub(crate) fn question<G: Game>(
    lexicon: &Lexicon<G>,
    turn: Turn<G>,
    now: Ticks,
    has_extras: bool,
) -> Option<String> {
    let first = turn.percepts().next()?;
    let left_out = if has_extras { &Extras::default() } else { lexicon.extra_words() };
    // A list such as a map's landmarks would otherwise be most of the line, once for each agent.
    let mut shared_places = BTreeMap::new();
    for (sense, noun) in (0..).map(SenseId::new).zip(lexicon.vocabulary().senses()) {
        if noun.ty == Type::Places && !left_out.senses.contains(&sense) {
            let places = places_of(lexicon, first, sense);
            if turn.percepts().all(|percept| places_of(lexicon, percept, sense) == places) {
                shared_places.insert(&*noun.name, places);
            }
        }
    }
    let agents =
        turn.percepts().map(|percept| describe(lexicon, percept, has_extras, &shared_places)).collect();
    Some(Notice::Think { tick: now.0, shared_places, agents }.line())
}

fn places_of<G: Game>(lexicon: &Lexicon<G>, percept: &Percept<G>, sense: SenseId) -> Vec<Point> {
    let senses = lexicon.senses_of(percept);
    (0..limits::LISTED_PLACES).map_while(|position| senses.listed_place(sense, position)).collect()
}

fn describe<'a, G: Game>(
    lexicon: &'a Lexicon<G>,
    percept: &Percept<G>,
    has_extras: bool,
    shared_places: &BTreeMap<&str, Vec<Point>>,
) -> protocol::Percept<'a> {
    let words = lexicon.vocabulary();
    let senses = lexicon.senses_of(percept);
    let left_out = if has_extras { &Extras::default() } else { lexicon.extra_words() };
    let mut reader = Reader::new(words, &senses);
    let mut sensed = Vec::with_capacity(words.senses().len());
    for (sense, noun) in (0..).map(SenseId::new).zip(words.senses()) {
        if !left_out.senses.contains(&sense) && !shared_places.contains_key(&*noun.name) {
            sensed.push((&*noun.name, reader.sense(sense, noun.ty)));
        }
    }
    let messages = reader.calls(&percept.messages, words.messages());
    let events = if has_extras { Some(reader.calls(&percept.events, words.events())) } else { None };
    let refused = percept
        .refused
        .iter()
        .map(|(command, why)| Refused { action: lexicon.action_name(command), why: why.0 });
    protocol::Percept {
        id: percept.agent.0,
        first: percept.is_first,
        here: senses.here(),
        senses: Pairs(sensed),
        things: reader.things(&left_out.fields),
        messages,
        events,
        refused: refused.collect(),
    }
}
