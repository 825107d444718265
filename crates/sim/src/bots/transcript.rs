//! Writes down what a brain ordered, as the answer that a bot would give to do the same.

use std::collections::BTreeMap;

use hivestate_brain::{ActionId, Type, Value, Verb, Vocabulary};
use serde_json::{Value as Json, json};

use crate::minds::{ActionCall, Order};
use crate::{AgentId, Game, Lexicon, Orders, World};

#[derive(Default)]
struct AgentLines {
    commands: Vec<Json>,
    messages: Vec<Json>,
}

/// The answer for one side, unless it gave no orders. The orders must have [kept their calls](Orders::calls).
///
/// It has no states, and none of the brain's own messages, since neither changes the world.
pub(crate) fn transcript<G: Game>(
    lexicon: &Lexicon<G>,
    world: &World<G>,
    orders: &Orders<G>,
    side: usize,
) -> Option<String> {
    let words = lexicon.vocabulary();
    let calls = orders.calls.as_deref().unwrap_or_default();
    let mut by_agent = BTreeMap::<AgentId, AgentLines>::new();
    for (agent, order) in orders.list.iter().filter(|(agent, _)| world.game().role(*agent).side == side) {
        match order {
            Order::Command(command) => {
                let call = call_for(lexicon, calls, command);
                by_agent.entry(*agent).or_default().commands.extend(call);
            }
            Order::Tell(message) => {
                if let Some(verb) = words.messages().get(message.id().index()) {
                    let call = spell(verb, |position| message.value(position), words);
                    by_agent.entry(*agent).or_default().messages.push(call);
                }
            }
            _ => {}
        }
    }
    if by_agent.is_empty() {
        return None;
    }
    let as_json = |(agent, lines): (AgentId, AgentLines)| json!({ "id": agent.0, "commands": lines.commands, "tell": lines.messages });
    let agents: Vec<_> = by_agent.into_iter().map(as_json).collect();
    Some(json!({ "tick": world.now().0, "agents": agents }).to_string())
}

/// A command that no action of the brain gave is one that ends an order, such as `stop`, and has no arguments.
fn call_for<G: Game>(
    lexicon: &Lexicon<G>,
    calls: &[ActionCall<G::Command>],
    command: &G::Command,
) -> Option<Json> {
    let words = lexicon.vocabulary();
    if let Some(call) = calls.iter().find(|call| call.command == *command) {
        let verb = &words.actions()[call.action.index()];
        return Some(spell(verb, |position| call.arguments[position], words));
    }
    let gives_it = |(index, verb): &(usize, &Verb)| {
        verb.parameters.is_empty() && lexicon.command(ActionId::new(*index), &[]) == Some(*command)
    };
    let (_, verb) = words.actions().iter().enumerate().find(gives_it)?;
    Some(json!([verb.name]))
}

fn spell(verb: &Verb, argument: impl Fn(usize) -> Value, words: &Vocabulary) -> Json {
    let mut call = vec![json!(verb.name)];
    for (position, &(_, ty)) in verb.parameters.iter().enumerate() {
        call.push(match (argument(position), ty) {
            (Value::Bool(truth), _) => json!(truth),
            (Value::Number(number), _) => json!(number),
            (Value::Point(point), _) => json!(point),
            (Value::Thing(thing), _) => json!(thing.0),
            (Value::Choice(option), Type::Choice(choice)) => {
                json!(words.choices()[choice.index()].options[usize::from(option)])
            }
            _ => Json::Null,
        });
    }
    Json::Array(call)
}
