//! Reads what a bot says, and finds what is wrong with it.

use hivestate_brain::{ThingId, Type, Value, Verb, Vocabulary};
use serde::de::DeserializeOwned;
use serde_json::Value as Json;

use super::protocol::{Answer, Ready, VERSION};
use super::tamed;
use crate::input::unknown_name;
use crate::{AgentId, Ticks};

/// A match keeps every answer, so one may have this many bytes for each of its side's agents, and as many again.
const BYTES_AN_AGENT: usize = 4096;
const LONGEST_STATE: usize = 40;
const LONGEST_REASON: usize = 300;
/// Of a line that is shown in a message.
const LONGEST_QUOTE: usize = 80;

/// An action or a message by its place in the vocabulary, with its arguments. A thing may stand for a point.
pub(super) type Call = (usize, Vec<Value>);

/// What a bot has decided for one agent.
#[derive(Clone)]
pub(super) struct Decision {
    pub agent: AgentId,
    pub commands: Vec<Call>,
    pub messages: Vec<Call>,
    pub state: Option<String>,
    pub reason: Option<String>,
}

pub(super) fn check_ready(line: &str) -> Result<(), String> {
    match parse::<Ready>(line)?.protocol {
        VERSION => Ok(()),
        other => Err(format!("it speaks protocol {other}, and this release speaks {VERSION}")),
    }
}

/// `team` is all of the side's agents, in order. The decisions come in that order too.
pub(super) fn read(
    line: &str,
    now: Ticks,
    team: &[AgentId],
    words: &Vocabulary,
) -> Result<Vec<Decision>, String> {
    let most = BYTES_AN_AGENT * (1 + team.len());
    if line.len() > most {
        return Err(format!("it flooded standard output, with an answer of over {most} bytes"));
    }
    let Answer { tick, agents } = parse(line)?;
    if tick != now.0 {
        return Err(format!("it answered for tick {tick}, and was asked about tick {}", now.0));
    }
    let mut decisions = Vec::with_capacity(agents.len());
    for orders in agents {
        let agent = AgentId(orders.id);
        team.binary_search(&agent)
            .map_err(|_| format!("it gave orders to agent {}, which is not its own", agent.0))?;
        let calls = |calls: &[Json], what, verbs| {
            let calls = calls.iter().map(|call| read_call(call, what, verbs, words));
            calls
                .collect::<Result<_, _>>()
                .map_err(|cause| format!("for agent {}: {}", agent.0, tamed(&cause, LONGEST_REASON)))
        };
        decisions.push(Decision {
            agent,
            commands: calls(&orders.commands, "command", words.actions())?,
            messages: calls(&orders.tell, "message", words.messages())?,
            state: orders.state.map(|state| tamed(&state, LONGEST_STATE)).filter(|state| !state.is_empty()),
            reason: orders.reason.map(|reason| tamed(&reason, LONGEST_REASON)),
        });
    }
    decisions.sort_by_key(|decision| decision.agent);
    match decisions.windows(2).find(|pair| pair[0].agent == pair[1].agent) {
        Some(pair) => Err(format!("its answer has agent {} twice", pair[0].agent.0)),
        None => Ok(decisions),
    }
}

fn parse<T: DeserializeOwned>(line: &str) -> Result<T, String> {
    let line = line.trim_start_matches('\u{feff}').trim();
    if !line.starts_with("{\"") && line.parse::<Json>().map_or(true, |json| !json.is_object()) {
        let quote = tamed(line, LONGEST_QUOTE);
        return Err(format!(
            "it printed `{quote}` to standard output, which is for answers: print to standard error"
        ));
    }
    serde_json::from_str(line).map_err(|error| {
        let at = line.floor_char_boundary(error.column().saturating_sub(1));
        let quote =
            tamed(&line[line.floor_char_boundary(at.saturating_sub(LONGEST_QUOTE / 2))..], LONGEST_QUOTE);
        match ["NaN", "Infinity"].into_iter().find(|word| line[at..].starts_with(word)) {
            Some(word) => format!("it sent {word}, which is not a finite number, in `{quote}`"),
            None => format!(
                "its answer does not follow the protocol: {}, in `{quote}`",
                tamed(&error.to_string(), LONGEST_REASON)
            ),
        }
    })
}

fn read_call(call: &Json, what: &str, verbs: &[Verb], words: &Vocabulary) -> Result<Call, String> {
    let Some((Json::String(name), arguments)) = call.as_array().and_then(|call| call.split_first()) else {
        return Err(format!("a {what} is a list of its name and its arguments, and `{call}` is not"));
    };
    let index = verbs.iter().position(|verb| verb.name == *name);
    let index = index.ok_or_else(|| unknown_name(what, name, verbs.iter().map(|verb| &*verb.name)))?;
    let parameters = &verbs[index].parameters;
    let values = arguments.iter().zip(parameters).map(|(argument, &(_, ty))| read_value(argument, ty, words));
    let values = values.collect::<Option<Vec<_>>>().filter(|_| arguments.len() == parameters.len());
    let values =
        values.ok_or_else(|| format!("`{call}` does not fit `{}`", words.signature(&verbs[index])))?;
    if values.iter().any(|value| value.finite() != *value) {
        return Err(format!("a number in `{call}` is too large"));
    }
    Ok((index, values))
}

fn read_value(json: &Json, ty: Type, words: &Vocabulary) -> Option<Value> {
    let number = |json: &Json| json.as_f64().map(|number| number as f32);
    Some(match (json, ty) {
        (Json::Null, _) => Value::Absent,
        (Json::Bool(truth), Type::Bool) => (*truth).into(),
        (_, Type::Number) => number(json)?.into(),
        (Json::Array(axes), Type::Point) if axes.len() == 2 => [number(&axes[0])?, number(&axes[1])?].into(),
        (_, Type::Point | Type::Thing) => ThingId(json.as_u64()?.try_into().ok()?).into(),
        (Json::String(word), Type::Choice(choice)) => Value::Choice(
            words.choices()[choice.index()].options.iter().position(|option| option == word)? as u16,
        ),
        _ => return None,
    })
}
