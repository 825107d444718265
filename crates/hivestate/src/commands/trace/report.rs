//! The line that `trace` prints for one think.

use std::mem::take;

use hivestate_brain::{Brain, Effect, Explanation, Machine, NodeStatus, Outcome, TreeNodeId};
use serde_json::{Value, json};

use super::values;
use crate::cli::TraceArguments;
use crate::json::{explanation_as_json, with_short_numbers};

/// What a think has done so far.
pub struct Report<'a> {
    brain: &'a Brain,
    arguments: &'a TraceArguments,
    actions: Vec<Value>,
    /// Each node that was ticked or halted, in that order.
    nodes: Vec<(TreeNodeId, NodeStatus)>,
}

impl<'a> Report<'a> {
    pub fn new(brain: &'a Brain, arguments: &'a TraceArguments) -> Self {
        Self { brain, arguments, actions: Vec::new(), nodes: Vec::new() }
    }

    pub fn note(&mut self, effect: Effect) {
        let words = self.brain.vocabulary();
        match effect {
            Effect::Action { action, arguments, .. } => {
                let verb = &words.actions()[action.index()];
                let values = values::write_all(words, verb, |position| arguments[position]);
                self.actions.push(json!({ "do": verb.name, "values": values }));
            }
            Effect::Tell(message) => {
                let verb = &words.messages()[message.id().index()];
                let values = values::write_all(words, verb, |position| message.value(position));
                self.actions.push(json!({ "tell": verb.name, "values": values }));
            }
            Effect::Skipped { line, .. } => self.actions.push(json!({ "skipped": line })),
            Effect::Ticked { node, outcome, .. } => self.nodes.push((node, status_after(outcome))),
            Effect::Halted { node, .. } => self.nodes.push((node, NodeStatus::Halted)),
            _ => {}
        }
    }

    /// The line for the think that has just ended. The report is then ready for the next.
    pub fn take_line(
        &mut self,
        machine: &Machine,
        explanation: &Explanation,
        unanswered: Vec<Value>,
    ) -> Value {
        let actions = take(&mut self.actions);
        let nodes = take(&mut self.nodes);
        let active: Vec<_> = machine.innermost().map(|state| self.brain.state_name(state)).collect();
        let mut line = json!({ "active": active });
        if self.brain.nodes().next().is_some() {
            line["running"] = machine.running_leaves().map(|leaf| self.describe(leaf)).collect();
        }
        if self.arguments.actions {
            line["actions"] = json!(actions);
        }
        if self.arguments.nodes {
            line["nodes"] = nodes.into_iter().map(|(node, status)| self.with_status(node, status)).collect();
        }
        if self.arguments.scores {
            line["bests"] = with_short_numbers(&explanation.bests);
        }
        if !explanation.logs.is_empty() {
            line["logs"] = json!(explanation.logs);
        }
        if !explanation.marks.is_empty() {
            line["marks"] = with_short_numbers(&explanation.marks);
        }
        if !unanswered.is_empty() {
            line["unanswered"] = json!(unanswered);
        }
        if self.arguments.why {
            line["explanation"] = explanation_as_json(explanation, Some(self.brain));
        }
        line
    }

    fn describe(&self, node: TreeNodeId) -> Value {
        let Some(outline) = self.brain.node(node) else { return Value::Null };
        json!({ "node": node.index(), "line": outline.line, "text": outline.text })
    }

    fn with_status(&self, node: TreeNodeId, status: NodeStatus) -> Value {
        let mut fields = self.describe(node);
        fields["status"] = json!(status);
        fields
    }
}

fn status_after(outcome: Outcome) -> NodeStatus {
    match outcome {
        Outcome::Succeeded => NodeStatus::Succeeded,
        Outcome::Failed => NodeStatus::Failed,
        Outcome::Running => NodeStatus::Running,
    }
}
