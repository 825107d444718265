//! One agent's latest think, in words. It is built for the inspected agent alone.

use std::collections::VecDeque;

use hivestate_brain::{Explanation, FieldId, Message, SenseId, Senses, ThingId, Type, Value, Vocabulary};
use serde::Serialize;

use super::past_logs::{self, PastLog};
use crate::tick::Player;
use crate::{AgentId, BotThought, Game, Percept, Source, Step, Ticks};

/// How many messages are kept, and likewise refusals.
const MOST_RECENT: usize = 8;
/// How many places of a sense a brain reads.
const MOST_PLACES: usize = 64;

/// What one agent knew at its latest think, and what it made of it.
#[derive(Clone, Debug, Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export, export_to = "sim.ts"))]
#[non_exhaustive]
pub struct Inspection {
    /// The agent's number.
    pub agent: u32,
    /// Its side, once it has thought.
    pub side: Option<u32>,
    /// When it thought. There is none while it is out of play.
    pub tick: Option<u32>,
    /// What its brain did and why. An agent that a person plays has none.
    #[cfg_attr(test, ts(type = "import('./brain').Explanation | null"))]
    pub explanation: Option<Explanation>,
    /// The brain that thought, whose lines the explanation counts. An edit may have replaced it since.
    #[serde(skip)]
    pub brain: Option<Source>,
    /// What its bot said, if it has one.
    pub bot: Option<BotThought>,
    /// Each sense and its value.
    pub senses: Vec<(String, String)>,
    /// Each thing that it sees or remembers, with the fields that it has.
    pub things: Vec<(String, Vec<(String, String)>)>,
    /// The latest events and messages that reached it, each with its tick.
    #[cfg_attr(test, ts(type = "Array<[number, string]>"))]
    pub heard: VecDeque<(u32, String)>,
    /// Its latest refused commands, each with its tick.
    #[cfg_attr(test, ts(type = "Array<[number, string]>"))]
    pub refused: VecDeque<(u32, String)>,
    /// What its `log` actions have said of late, newest first.
    pub logged: Vec<PastLog>,
    /// The tick of its latest think that chose among places, or marked any.
    pub last_drawing_tick: Option<u32>,
}

impl Inspection {
    /// That of an agent which has not thought yet.
    pub fn new(agent: AgentId) -> Self {
        Self { agent: agent.0, ..Self::default() }
    }

    pub(crate) fn agent(&self) -> AgentId {
        AgentId(self.agent)
    }

    pub(super) fn note_absence(&mut self) {
        self.tick = None;
        self.explanation = None;
        self.bot = None;
        self.senses.clear();
        self.things.clear();
    }

    /// Says which brain makes the thinks that are noted from now on.
    #[doc(hidden)]
    pub fn note_brain(&mut self, brain: &Source) {
        if self.brain.as_ref() != Some(brain) {
            // Their lines are those of another text.
            self.logged.clear();
            self.brain = Some(brain.clone());
        }
    }

    pub(super) fn note_think<G: Game>(
        &mut self,
        percept: &Percept<G>,
        player: Option<&Player<G>>,
        side: usize,
        words: &Vocabulary,
    ) {
        let mut explanation = None;
        self.bot = None;
        match player {
            Some(Player::Mind(mind)) => explanation = mind.explain(percept),
            Some(Player::Bot(bot)) => self.bot = Some(bot.thought(percept)),
            None => {}
        }
        self.side = Some(side as u32);
        let lexicon = G::lexicon();
        self.note_thought(percept.now, explanation, &lexicon.senses_of(percept), &percept.messages, words);
    }

    /// Takes in one think, in any engine: why it went as it did, and all that the agent was given for it.
    #[doc(hidden)]
    pub fn note_thought(
        &mut self,
        now: Ticks,
        explanation: Option<Explanation>,
        senses: &impl Senses,
        messages: &[Message],
        words: &Vocabulary,
    ) {
        self.tick = Some(now.0);
        self.explanation = explanation;
        if let Some(explanation) = &self.explanation {
            past_logs::add(&mut self.logged, now, &explanation.logs);
            if !explanation.place_choices.is_empty() || !explanation.marks.is_empty() {
                self.last_drawing_tick = self.tick;
            }
        }
        self.note_senses(senses, words);
        for (messages, verbs) in [(senses.events(), words.events()), (messages, words.messages())] {
            for message in messages {
                if let Some(verb) = verbs.get(message.id().index()) {
                    let text = words.spell_call_for(senses, verb, |position| message.value(position));
                    add_to_log(&mut self.heard, now, text);
                }
            }
        }
    }

    pub(super) fn note_step(&mut self, now: Ticks, step: Step) {
        if let Step::Refused { action, why } = step {
            add_to_log(&mut self.refused, now, format!("{action}: {why}"));
        }
    }

    fn note_senses(&mut self, senses: &impl Senses, words: &Vocabulary) {
        let mut known_things = Vec::new();
        self.senses.clear();
        for (sense, noun) in (0..).map(SenseId::new).zip(words.senses()) {
            let listed: Vec<_> = (0..).map_while(|position| senses.listed(sense, position)).collect();
            let value = if noun.ty == Type::Things {
                let labels: Vec<_> = listed.iter().map(|&thing| label_of(thing, senses, words)).collect();
                format!("[{}]", labels.join(", "))
            } else if noun.ty == Type::Places {
                spell_places(senses, sense, words)
            } else {
                words.spell_for(senses, senses.sense(sense), noun.ty)
            };
            self.senses.push((noun.name.clone(), value));
            known_things.extend(listed);
            known_things.extend(senses.sense(sense).thing());
        }
        known_things.sort_unstable();
        known_things.dedup();
        self.things.clear();
        for thing in known_things {
            if let Some(fields) = fields_of(thing, senses, words) {
                self.things.push((label_of(thing, senses, words), fields));
            }
        }
    }
}

fn spell_places(senses: &impl Senses, sense: SenseId, words: &Vocabulary) -> String {
    let place_at = |position| senses.listed_place(sense, position);
    let places = (0..MOST_PLACES).map_while(place_at);
    let mut texts: Vec<_> = places.map(|place| words.spell(place.into(), Type::Point)).collect();
    if place_at(MOST_PLACES).is_some() {
        texts.push("and more, which a brain does not read".into());
    }
    format!("[{}]", texts.join(", "))
}

fn label_of(thing: ThingId, senses: &impl Senses, words: &Vocabulary) -> String {
    words.spell_for(senses, thing.into(), Type::Thing)
}

/// The name and the value of each field that a thing has, unless the agent does not know where it is.
fn fields_of(thing: ThingId, senses: &impl Senses, words: &Vocabulary) -> Option<Vec<(String, String)>> {
    let position = senses.position(thing)?;
    let mut fields = vec![("position".to_string(), words.spell(position.into(), Type::Point))];
    for (field, noun) in (0..).map(FieldId::new).zip(words.fields()) {
        let value = senses.field(thing, field);
        if value != Value::Absent {
            fields.push((noun.name.clone(), words.spell_for(senses, value, noun.ty)));
        }
    }
    Some(fields)
}

/// A repeat only moves the entry up, so that it does not crowd the others out.
fn add_to_log(log: &mut VecDeque<(u32, String)>, now: Ticks, text: String) {
    log.retain(|(_, earlier)| *earlier != text);
    log.push_front((now.0, text));
    log.truncate(MOST_RECENT);
}
