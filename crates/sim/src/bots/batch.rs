//! Answers the questions that a bot asks in the middle of a think.
//!
//! They change nothing, so they are no [`Input`](crate::Input): a match is played again from the bot's orders alone.

use hivestate_brain::limits::THINK_BUDGET;
use hivestate_brain::{QueryId, Senses, Type, Value, Verb, Vocabulary};
use serde_json::Value as Json;

use super::answer::{LONGEST_REASON, parse, read_value};
use super::printable;
use super::protocol::{Batch, Notice, Reading, Reply};
use super::reader::Reader;
use crate::input::unknown_name;
use crate::{AgentId, Game, Lexicon, Observation, Percept, Ticks, Turn};

pub(super) const QUESTIONS_IN_A_BATCH: usize = 4096;
const BYTES_IN_A_BATCH: usize = 1 << 20;
/// A think has this many batches, and more for each agent that takes part in it.
const BATCHES: u64 = 1000;
const BATCHES_AN_AGENT: u64 = 100;
/// A think has this many operations, and a brain's budget for each agent that takes part in it.
const OPERATIONS: u64 = 1_000_000;
/// Even a question that costs a brain nothing has to be read and answered.
const LEAST_COST: u32 = 10;

/// What a bot's questions have used so far in one think. Start each think with the default.
#[derive(Clone, Debug, Default)]
pub struct QuestionTally {
    batches: u64,
    operations: u64,
}

impl QuestionTally {
    fn add_batch(&mut self, agents: u64, operations: u64) -> Result<(), String> {
        self.batches += 1;
        self.operations += operations;
        let most_batches = BATCHES + BATCHES_AN_AGENT * agents;
        if self.batches > most_batches {
            return Err(format!(
                "it sent over {most_batches} batches of questions in one think: put many questions in each batch"
            ));
        }
        let most_operations = OPERATIONS + THINK_BUDGET * agents;
        if self.operations > most_operations {
            return Err(format!(
                "its questions cost {} operations in one think, and {most_operations} are allowed: ask fewer, or \
                 spread them over several thinks",
                self.operations
            ));
        }
        Ok(())
    }
}

struct Question<'a, G: Game> {
    /// That of the agent who asks.
    percept: &'a Percept<G>,
    query: QueryId,
    /// A thing may stand for a point.
    arguments: Vec<Value>,
}

/// Whether a line has the key `ask`, which orders never have. This spares parsing all orders twice.
pub(super) fn is_batch(line: &str) -> bool {
    let mut after_each_mention = line.split("\"ask\"").skip(1);
    after_each_mention.any(|rest| rest.trim_start().starts_with(':'))
}

/// Gives the line of answers, or the bot's fault. Nothing is worked out unless the whole batch is sound.
pub(crate) fn answer_batch<G: Game>(
    lexicon: &Lexicon<G>,
    turn: Turn<G>,
    now: Ticks,
    line: &str,
    tally: &mut QuestionTally,
) -> Result<String, String> {
    if line.len() > BYTES_IN_A_BATCH {
        return Err(format!("it flooded standard output, with a batch of over {BYTES_IN_A_BATCH} bytes"));
    }
    let Batch { tick, ask } = parse(line)?;
    if tick != now.0 {
        return Err(format!("it asked about tick {tick}, and the match is at tick {}", now.0));
    }
    if ask.len() > QUESTIONS_IN_A_BATCH {
        return Err(format!(
            "it sent a batch of {} questions, and one may have {QUESTIONS_IN_A_BATCH}",
            ask.len()
        ));
    }
    let words = lexicon.vocabulary();
    let mut questions = Vec::with_capacity(ask.len());
    let mut operations = 0;
    for (number, json) in (1..).zip(&ask) {
        let question = read_question(json, &turn, words).map_err(|cause| {
            format!("in question {number} of a batch: {}", printable(&cause, LONGEST_REASON))
        })?;
        operations += u64::from(words.queries()[question.query.index()].cost.max(LEAST_COST));
        questions.push(question);
    }
    tally.add_batch(turn.due.len() as u64, operations)?;
    let answers = questions.iter().map(|question| reply_to(question, lexicon)).collect();
    Ok(Notice::Answers { tick, answers }.line())
}

fn read_question<'a, G: Game>(
    json: &Json,
    turn: &Turn<'a, G>,
    words: &Vocabulary,
) -> Result<Question<'a, G>, String> {
    let Some([Json::Number(agent), Json::String(name), given @ ..]) = json.as_array().map(Vec::as_slice)
    else {
        return Err(format!(
            "a question is a list of an agent's id, a name and arguments, and `{json}` is not"
        ));
    };
    let id = agent.as_u64().and_then(|id| u32::try_from(id).ok()).map(AgentId);
    let Some(id) = id.filter(|id| turn.due.binary_search(id).is_ok()) else {
        return Err(format!("agent {agent} is not one of those in this think"));
    };
    let queries = words.queries();
    if queries.is_empty() {
        return Err(format!("the game `{}` has no questions", words.game()));
    }
    let Some(index) = queries.iter().position(|query| query.verb.name == *name) else {
        return Err(unknown_name("question", name, queries.iter().map(|query| &*query.verb.name)));
    };
    let verb = &queries[index].verb;
    let misfit = || format!("`{json}` does not fit `{}`", words.signature(verb));
    let percept = &turn.percepts[id.index()];
    let mut arguments = Vec::with_capacity(verb.parameters.len());
    if may_start_from_here(verb) && given.len() + 1 == verb.parameters.len() {
        arguments.push(percept.observation.here().into());
    }
    let parameters = &verb.parameters[arguments.len()..];
    if given.len() != parameters.len() {
        return Err(misfit());
    }
    for (argument, &(_, ty)) in given.iter().zip(parameters) {
        let value = read_value(argument, ty, words).ok_or_else(misfit)?;
        if value.finite() != value {
            return Err(format!("a number in `{json}` is too large"));
        }
        arguments.push(value);
    }
    Ok(Question { percept, query: QueryId::new(index), arguments })
}

/// As in a brain, the first of two points may be left out.
pub(super) fn may_start_from_here(question: &Verb) -> bool {
    matches!(question.parameters[..], [(_, Type::Point), (_, Type::Point), ..])
}

fn reply_to<'a, G: Game>(question: &Question<G>, lexicon: &'a Lexicon<G>) -> Reply<'a> {
    let words = lexicon.vocabulary();
    let query = &words.queries()[question.query.index()];
    let senses = lexicon.senses_of(question.percept);
    let mut arguments = Vec::with_capacity(question.arguments.len());
    for (&argument, &(_, ty)) in question.arguments.iter().zip(&query.verb.parameters) {
        // A thing that the agent does not know of is absent, so that no question can find it out.
        let known = match (argument, ty) {
            (Value::Thing(thing), Type::Point) => senses.position(thing).into(),
            (Value::Thing(thing), _) if senses.position(thing).is_none() => Value::Absent,
            _ => argument,
        };
        if known == Value::Absent {
            return Reply::Plain(Reading::Absent);
        }
        arguments.push(known);
    }
    let mut reader = Reader::new(words, &senses);
    match reader.read(senses.ask(question.query, &arguments), query.result) {
        Reading::Thing(thing) => Reply::Thing { thing, things: reader.things(&[]) },
        reading => Reply::Plain(reading),
    }
}
