//! `hivestate trace`: steps a brain with no game around it.

mod script;

use std::io::{self, Write};

use hivestate_brain::{Brain, Effect, Machine, Verb};
use serde_json::{Value, json};

use crate::cli::TraceArguments;
use crate::failure::Failure;
use crate::{brain_file, input_lines};
use script::Script;

pub fn trace(arguments: &TraceArguments) -> Result<(), Failure> {
    let (source, brain) = brain_file::load(&arguments.file)?;
    brain_file::warn_about(&source, &brain);
    let (mut machine, mut script) = (Machine::new(&brain, 0), Script::new(brain.vocabulary()));
    let mut out = io::stdout().lock();
    let mut print = |machine: &Machine, actions: Vec<Value>| {
        let active: Vec<_> = machine.innermost().map(|state| brain.state_name(state)).collect();
        let line = if arguments.actions {
            json!({ "active": active, "actions": actions })
        } else {
            json!({ "active": active })
        };
        writeln!(out, "{line}")
    };

    let mut actions = Vec::new();
    machine.start(&script, |effect| actions.extend(describe(effect, &brain, &script)));
    print(&machine, actions)?;
    input_lines::for_each(|line, fail| {
        let (think, mut actions) = (script.read(line).map_err(fail)?, Vec::new());
        machine.think(&script, &think.messages, think.seconds, |effect| {
            actions.extend(describe(effect, &brain, &script));
        });
        Ok(print(&machine, actions)?)
    })
}

fn describe(effect: Effect, brain: &Brain, script: &Script) -> Option<Value> {
    let values = |verb: &Verb, value: &dyn Fn(usize) -> hivestate_brain::Value| -> Vec<_> {
        verb.parameters
            .iter()
            .enumerate()
            .map(|(position, &(_, ty))| script.write(value(position), ty))
            .collect()
    };
    match effect {
        Effect::Action { action, arguments, .. } => {
            let verb = &brain.vocabulary().actions()[action.index()];
            Some(json!({ "do": verb.name, "values": values(verb, &|position| arguments[position]) }))
        }
        Effect::Tell(message) => {
            let verb = &brain.vocabulary().messages()[message.id().index()];
            Some(json!({ "tell": verb.name, "values": values(verb, &|position| message.value(position)) }))
        }
        Effect::Skipped { line, .. } => Some(json!({ "skipped": line })),
        _ => None,
    }
}
