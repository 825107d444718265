//! The answer as one JSON object.

use std::collections::VecDeque;

use serde_json::{Value, json};

use super::answer::Answer;
use crate::json::{explanation_as_json, values_by_name};

pub(super) fn report(answer: &Answer) -> Value {
    let inspection = &answer.inspection;
    let explanation = inspection.explanation.as_ref();
    let things = inspection.things.iter();
    let things = things.map(|(name, fields)| json!({ "name": name, "fields": values_by_name(fields) }));
    json!({
        "game": answer.take.game().info.name,
        "seed": answer.take.setup().seed,
        "tick": answer.now().0,
        "agent": answer.agent_name,
        "side": answer.side,
        "mind": answer.mind.name(),
        "state": answer.state,
        "is_in_play": answer.is_in_play,
        "thought_on": inspection.tick,
        "notes": answer.notes,
        "explanation": explanation.map(|explanation| explanation_as_json(explanation, answer.brain.as_ref())),
        "bot": inspection.bot,
        "logged": inspection.logged,
        "refused": with_ticks(&inspection.refused),
        "heard": with_ticks(&inspection.heard),
        "senses": values_by_name(&inspection.senses),
        "things": things.collect::<Value>(),
    })
}

fn with_ticks(entries: &VecDeque<(u32, String)>) -> Value {
    entries.iter().map(|(tick, text)| json!({ "tick": tick, "text": text })).collect()
}
