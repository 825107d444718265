//! Stands for a bot within its match: it holds the bot's answer until the tick that it is for.

use std::sync::Arc;

use hivestate_brain::{ActionId, Message, MessageId, Senses, Type, Value, Verb};
use serde::Serialize;

use super::answer::{self, Call, Decision};
use crate::minds::DeclaredStates;
use crate::{AgentId, Game, Lexicon, Orders, Percept, Ticks, Turn};

#[derive(Clone)]
pub(crate) struct BotMind<G: Game> {
    lexicon: Arc<Lexicon<G>>,
    decisions: Vec<Decision>,
    log: Vec<String>,
    states: DeclaredStates,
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
        Self { lexicon, decisions: Vec::new(), log: Vec::new(), states: DeclaredStates::default() }
    }

    pub fn take_answer(
        &mut self,
        line: &str,
        log: &[String],
        now: Ticks,
        team: &[AgentId],
    ) -> Result<(), String> {
        self.decisions = answer::read(line, now, team, self.lexicon.vocabulary())?;
        self.log = log.into();
        Ok(())
    }

    pub fn collect(&mut self, turn: Turn<G>, orders: &mut Orders<G>) {
        let decisions = std::mem::take(&mut self.decisions);
        let words = self.lexicon.vocabulary();
        self.log.clear();
        for percept in turn.percepts() {
            if percept.is_first {
                self.states.forget(percept.agent);
            }
            let Some(decision) = decision_for(&decisions, percept.agent) else { continue };
            let mut orders = orders.of(percept);
            if let Some(state) = &decision.state {
                self.states.declare(percept.agent, state, &mut orders);
            }
            for call in resolved(&self.lexicon, percept, &decision.commands, words.actions()) {
                if let Some(command) = self.lexicon.command(ActionId::new(call.verb), &call.arguments) {
                    orders.command(command);
                }
            }
            for call in resolved(&self.lexicon, percept, &decision.messages, words.messages()) {
                orders.tell(Message::new(MessageId::new(call.verb), &call.arguments));
            }
        }
    }

    pub fn state(&self, agent: AgentId) -> String {
        self.states.of(agent)
    }

    /// What the bot has said of this agent for the coming tick.
    pub fn thought(&self, percept: &Percept<G>) -> BotThought {
        let mut thought = BotThought { log: self.log.clone(), ..BotThought::default() };
        if !percept.is_first {
            thought.state = self.state(percept.agent);
        }
        let Some(decision) = decision_for(&self.decisions, percept.agent) else { return thought };
        if let Some(state) = &decision.state {
            thought.state.clone_from(state);
        }
        thought.reason.clone_from(&decision.reason);
        let words = self.lexicon.vocabulary();
        let is_complete = |call: &&Call| !call.arguments.contains(&Value::Absent);
        let spell =
            |call: &Call, verbs: &[Verb]| words.spell_call(&verbs[call.verb], |at| call.arguments[at]);
        for call in decision.commands.iter().filter(is_complete) {
            thought.actions.push(spell(call, words.actions()));
        }
        for call in decision.messages.iter().filter(is_complete) {
            thought.actions.push(format!("tell {}", spell(call, words.messages())));
        }
        thought
    }
}

fn decision_for(decisions: &[Decision], agent: AgentId) -> Option<&Decision> {
    let index = decisions.binary_search_by_key(&agent, |decision| decision.agent).ok()?;
    Some(&decisions[index])
}

/// As in a brain, a thing stands for its place, and a call with an absent argument is left out.
fn resolved<'a, G: Game>(
    lexicon: &'a Lexicon<G>,
    percept: &'a Percept<G>,
    calls: &'a [Call],
    verbs: &'a [Verb],
) -> impl Iterator<Item = Call> + 'a {
    let senses = lexicon.senses_of(percept);
    calls.iter().filter_map(move |call| {
        let resolve = |(&value, (_, ty)): (&Value, &(String, Type))| match (value, ty) {
            (Value::Thing(thing), Type::Point) => senses.position(thing).map(Value::from),
            (Value::Absent, _) => None,
            _ => Some(value),
        };
        let parameters = &verbs[call.verb].parameters;
        let arguments = call.arguments.iter().zip(parameters).map(resolve).collect::<Option<_>>()?;
        Some(Call { verb: call.verb, arguments })
    })
}
