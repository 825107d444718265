//! Reads what a bot says, and finds what is wrong with it.

use hivestate_brain::{ThingId, Type, Value, Verb, Vocabulary};
use serde::de::DeserializeOwned;
use serde_json::Value as Json;

use super::batch::is_batch;
use super::printable;
use super::protocol::{Answer, Ready, VERSION};
use crate::input::unknown_name;
use crate::{AgentId, Ticks};

/// A match keeps every answer, so one may have this many bytes for each of its side's agents, and as many again.
const BYTES_AN_AGENT: usize = 4096;
const LONGEST_STATE: usize = 40;
pub(super) const LONGEST_REASON: usize = 300;
/// How much of a bad line is shown in the message about it.
const LONGEST_QUOTE: usize = 80;

/// An action or a message, with its arguments.
#[derive(Clone)]
pub(super) struct Call {
    /// Its place among the vocabulary's actions, or among its messages.
    pub verb: usize,
    /// A thing may stand for a point.
    pub arguments: Vec<Value>,
}

/// What a bot has decided for one agent.
#[derive(Clone)]
pub(super) struct Decision {
    pub agent: AgentId,
    pub commands: Vec<Call>,
    pub messages: Vec<Call>,
    pub state: Option<String>,
    pub reason: Option<String>,
}

pub(super) fn read_ready(line: &str) -> Result<Ready, String> {
    if is_batch(line) {
        return Err("it asked a question before it was ready: questions belong in a think".into());
    }
    let ready: Ready = parse(line)?;
    match ready.protocol {
        VERSION => Ok(ready),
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
        if team.binary_search(&agent).is_err() {
            return Err(format!("it gave orders to agent {}, which is not its own", agent.0));
        }
        let calls = |calls: &[Json], what, verbs| {
            let calls = calls.iter().map(|call| read_call(call, what, verbs, words));
            calls
                .collect::<Result<_, _>>()
                .map_err(|cause| format!("for agent {}: {}", agent.0, printable(&cause, LONGEST_REASON)))
        };
        decisions.push(Decision {
            agent,
            commands: calls(&orders.commands, "command", words.actions())?,
            messages: calls(&orders.tell, "message", words.messages())?,
            state: orders
                .state
                .map(|state| printable(&state, LONGEST_STATE))
                .filter(|state| !state.is_empty()),
            reason: orders.reason.map(|reason| printable(&reason, LONGEST_REASON)),
        });
    }
    decisions.sort_by_key(|decision| decision.agent);
    match decisions.windows(2).find(|pair| pair[0].agent == pair[1].agent) {
        Some(pair) => Err(format!("its answer has agent {} twice", pair[0].agent.0)),
        None => Ok(decisions),
    }
}

pub(super) fn parse<T: DeserializeOwned>(line: &str) -> Result<T, String> {
    let line = line.trim_start_matches('\u{feff}').trim();
    let is_object = line.starts_with("{\"") || line.parse::<Json>().is_ok_and(|json| json.is_object());
    if !is_object {
        let quote = printable(line, LONGEST_QUOTE);
        return Err(format!(
            "it printed `{quote}` to standard output, which is for answers: print to standard error"
        ));
    }
    serde_json::from_str(line).map_err(|error| describe_bad_json(line, &error))
}

fn describe_bad_json(line: &str, error: &serde_json::Error) -> String {
    let mistake = line.floor_char_boundary(error.column().saturating_sub(1));
    let quote_start = line.floor_char_boundary(mistake.saturating_sub(LONGEST_QUOTE / 2));
    let quote = printable(&line[quote_start..], LONGEST_QUOTE);
    if let Some(word) = ["NaN", "Infinity"].into_iter().find(|word| line[mistake..].starts_with(word)) {
        return format!("it sent {word}, which is not a finite number, in `{quote}`");
    }
    let cause = printable(&error.to_string(), LONGEST_REASON);
    format!("its answer does not follow the protocol: {cause}, in `{quote}`")
}

fn read_call(call: &Json, what: &str, verbs: &[Verb], words: &Vocabulary) -> Result<Call, String> {
    let Some((Json::String(name), arguments)) = call.as_array().and_then(|call| call.split_first()) else {
        return Err(format!("a {what} is a list of its name and its arguments, and `{call}` is not"));
    };
    let Some(verb) = verbs.iter().position(|verb| verb.name == *name) else {
        return Err(unknown_name(what, name, verbs.iter().map(|verb| &*verb.name)));
    };
    let parameters = &verbs[verb].parameters;
    let misfit = || format!("`{call}` does not fit `{}`", words.signature(&verbs[verb]));
    if arguments.len() != parameters.len() {
        return Err(misfit());
    }
    let values = arguments.iter().zip(parameters).map(|(argument, &(_, ty))| read_value(argument, ty, words));
    let values: Vec<_> = values.collect::<Option<_>>().ok_or_else(misfit)?;
    if values.iter().any(|value| value.finite() != *value) {
        return Err(format!("a number in `{call}` is too large"));
    }
    Ok(Call { verb, arguments: values })
}

pub(super) fn read_value(json: &Json, ty: Type, words: &Vocabulary) -> Option<Value> {
    let number = |json: &Json| json.as_f64().map(|number| number as f32);
    Some(match (json, ty) {
        (Json::Null, _) => Value::Absent,
        (Json::Bool(truth), Type::Bool) => (*truth).into(),
        (_, Type::Number) => number(json)?.into(),
        (Json::Array(axes), Type::Point) if axes.len() == 2 => [number(&axes[0])?, number(&axes[1])?].into(),
        (_, Type::Point | Type::Thing) => ThingId(json.as_u64()?.try_into().ok()?).into(),
        (Json::String(word), Type::Choice(choice)) => {
            let options = &words.choices()[choice.index()].options;
            Value::Choice(options.iter().position(|option| option == word)? as u16)
        }
        _ => return None,
    })
}
