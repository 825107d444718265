//! Stands for a bot within its match: it holds the bot's answer until the tick that it is for.

use std::collections::BTreeMap;
use std::sync::Arc;

use hivestate_brain::{ActionId, Message, MessageId, Senses, Type, Value, Verb};
use serde::Serialize;

use super::answer::{self, Call, Decision};
use crate::minds::Order;
use crate::{AgentId, Game, Lexicon, Orders, Percept, Step, Ticks, Turn};

#[derive(Clone)]
pub(crate) struct BotMind<G: Game> {
    lexicon: Arc<Lexicon<G>>,
    decisions: Vec<Decision>,
    log: Vec<String>,
    states: BTreeMap<AgentId, Arc<str>>,
}

/// What a bot said of one agent's think.
#[derive(Clone, Debug, Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export, export_to = "sim.ts"))]
#[non_exhaustive]
pub struct BotThought {
    /// The state that the agent is in.
    pub state: String,
    /// The reason that it gave.
    pub reason: Option<String>,
    /// Its commands and messages.
    pub actions: Vec<String>,
    /// What it printed during this think, for all its agents.
    pub log: Vec<String>,
}

impl<G: Game> BotMind<G> {
    pub fn new(lexicon: Arc<Lexicon<G>>) -> Self {
        let (decisions, log, states) = Default::default();
        Self { lexicon, decisions, log, states }
    }

    pub fn take_answer(
        &mut self,
        line: &str,
        log: &[String],
        now: Ticks,
        team: &[AgentId],
    ) -> Result<(), String> {
        (self.decisions, self.log) = (answer::read(line, now, team, self.lexicon.vocabulary())?, log.into());
        Ok(())
    }

    pub fn collect(&mut self, turn: Turn<G>, orders: &mut Orders<G>) {
        let (decisions, words) = (std::mem::take(&mut self.decisions), self.lexicon.vocabulary());
        self.log.clear();
        for percept in turn.percepts() {
            if percept.is_first {
                self.states.remove(&percept.agent);
            }
            let Some(decision) = decision_for(&decisions, percept.agent) else { continue };
            let mut orders = orders.of(percept);
            if let Some(state) = decision.state.as_deref()
                && self.states.get(&percept.agent).is_none_or(|last| **last != *state)
            {
                let to = Arc::<str>::from(state);
                orders.push(Order::Step(Step::Entered(to.clone())));
                orders.push(Order::Changed { from: self.states.insert(percept.agent, to.clone()), to });
            }
            for (action, values) in resolved(&self.lexicon, percept, &decision.commands, words.actions()) {
                self.lexicon
                    .command(ActionId::new(action), &values)
                    .into_iter()
                    .for_each(|it| orders.command(it));
            }
            for (message, values) in resolved(&self.lexicon, percept, &decision.messages, words.messages()) {
                orders.tell(Message::new(MessageId::new(message), &values));
            }
        }
    }

    pub fn state(&self, agent: AgentId) -> String {
        self.states.get(&agent).map(ToString::to_string).unwrap_or_default()
    }

    /// For the coming tick.
    pub fn thought(&self, percept: &Percept<G>) -> BotThought {
        let (decision, words) = (decision_for(&self.decisions, percept.agent), self.lexicon.vocabulary());
        let spell = |calls: &[Call], verbs: &[Verb], prefix: &str| -> Vec<String> {
            let spell_one = |(verb, values): &Call| words.spell_call(&verbs[*verb], |at| values[at]);
            calls
                .iter()
                .filter(|(_, values)| !values.contains(&Value::Absent))
                .map(|call| format!("{prefix}{}", spell_one(call)))
                .collect()
        };
        let actions = decision.map(|it| {
            [spell(&it.commands, words.actions(), ""), spell(&it.messages, words.messages(), "tell ")]
                .concat()
        });
        let standing = || if percept.is_first { String::new() } else { self.state(percept.agent) };
        BotThought {
            state: decision.and_then(|it| it.state.clone()).unwrap_or_else(standing),
            reason: decision.and_then(|it| it.reason.clone()),
            actions: actions.unwrap_or_default(),
            log: self.log.clone(),
        }
    }
}

fn decision_for(decisions: &[Decision], agent: AgentId) -> Option<&Decision> {
    decisions.binary_search_by_key(&agent, |decision| decision.agent).ok().map(|at| &decisions[at])
}

/// As in a brain, a thing stands for its place, and a call with an absent argument is left out.
fn resolved<'a, G: Game>(
    lexicon: &'a Lexicon<G>,
    percept: &'a Percept<G>,
    calls: &'a [Call],
    verbs: &'a [Verb],
) -> impl Iterator<Item = Call> + 'a {
    let senses = lexicon.senses_of(&percept.observation);
    calls.iter().filter_map(move |(verb, values)| {
        let resolve = |(&value, (_, ty)): (&Value, &(String, Type))| match (value, ty) {
            (Value::Thing(thing), Type::Point) => senses.position(thing).map(Value::from),
            _ => Some(value).filter(|&value| value != Value::Absent),
        };
        Some((*verb, values.iter().zip(&verbs[*verb].parameters).map(resolve).collect::<Option<_>>()?))
    })
}
