//! One agent's latest think, in words. It is built for the inspected agent alone.

use std::collections::VecDeque;

use hivestate_brain::{Explanation, FieldId, SenseId, Senses, ThingId, Type, Value, Vocabulary};
use serde::Serialize;

use crate::tick::Player;
use crate::{AgentId, BotThought, Game, Percept, Source, Step, Ticks};

/// How many messages are kept, and likewise refusals.
const MOST_RECENT: usize = 8;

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
    /// The latest messages that reached it, each with its tick.
    #[cfg_attr(test, ts(type = "Array<[number, string]>"))]
    pub heard: VecDeque<(u32, String)>,
    /// Its latest refused commands, each with its tick.
    #[cfg_attr(test, ts(type = "Array<[number, string]>"))]
    pub refused: VecDeque<(u32, String)>,
}

impl Inspection {
    pub(super) fn new(agent: AgentId) -> Self {
        Self { agent: agent.0, ..Self::default() }
    }

    pub(super) fn agent(&self) -> AgentId {
        AgentId(self.agent)
    }

    pub(super) fn note_absence(&mut self) {
        (self.tick, self.explanation, self.bot, self.senses, self.things) = Default::default();
    }

    pub(super) fn note_think<G: Game>(
        &mut self,
        percept: &Percept<G>,
        player: Option<&Player<G>>,
        side: usize,
        words: &Vocabulary,
    ) {
        (self.side, self.tick) = (Some(side as u32), Some(percept.now.0));
        (self.explanation, self.bot) = match player {
            Some(Player::Mind(mind)) => (mind.explain(percept), None),
            Some(Player::Bot(bot)) => (None, Some(bot.thought(percept))),
            None => (None, None),
        };
        self.note_senses(&G::lexicon().senses_of(&percept.observation), words);
        for message in &percept.messages {
            if let Some(verb) = words.messages().get(message.id().index()) {
                note(&mut self.heard, percept.now, words.spell_call(verb, |at| message.value(at)));
            }
        }
    }

    pub(super) fn note_step(&mut self, now: Ticks, step: Step) {
        if let Step::Refused { action, why } = step {
            note(&mut self.refused, now, format!("{action}: {why}"));
        }
    }

    fn note_senses(&mut self, senses: &impl Senses, words: &Vocabulary) {
        let (mut known, label) = (Vec::new(), |thing: &ThingId| words.spell((*thing).into(), Type::Thing));
        self.senses.clear();
        for (sense, noun) in (0..).map(SenseId::new).zip(words.senses()) {
            let listed: Vec<_> = (0..).map_while(|position| senses.listed(sense, position)).collect();
            let value = match noun.ty {
                Type::Things => format!("[{}]", listed.iter().map(label).collect::<Vec<_>>().join(", ")),
                ty => words.spell(senses.sense(sense), ty),
            };
            self.senses.push((noun.name.clone(), value));
            known.extend(listed.into_iter().chain(senses.sense(sense).thing()));
        }
        known.sort_unstable();
        known.dedup();
        let describe = |thing: &ThingId| {
            let place = ("position".to_string(), words.spell(senses.position(*thing)?.into(), Type::Point));
            let fields = (0..)
                .zip(words.fields())
                .map(|(field, noun)| (noun, senses.field(*thing, FieldId::new(field))));
            let fields = fields.filter(|&(_, value)| value != Value::Absent);
            let fields = fields.map(|(noun, value)| (noun.name.clone(), words.spell(value, noun.ty)));
            Some((label(thing), [place].into_iter().chain(fields).collect()))
        };
        self.things = known.iter().filter_map(describe).collect();
    }
}

/// A repeat only moves the entry up, so that it does not crowd the others out.
fn note(log: &mut VecDeque<(u32, String)>, now: Ticks, text: String) {
    log.retain(|(_, earlier)| *earlier != text);
    log.push_front((now.0, text));
    log.truncate(MOST_RECENT);
}
