//! `hivestate trace`: steps a brain with no game around it.

mod script;

use std::io::{self, Write};

use hivestate_brain::{Brain, Effect, Machine, Verb};
use serde_json::{Value, json};

use crate::cli::TraceArguments;
use crate::failure::Failure;
use crate::program::Program;
use crate::{brain_file, input_lines};
use script::Script;

pub fn trace(program: Program, arguments: &TraceArguments) -> Result<(), Failure> {
    let (source, brain) = brain_file::load(program, &arguments.file)?;
    brain_file::warn_about(&source, &brain);
    let mut machine = Machine::new(&brain, 0);
    let mut script = Script::new(brain.vocabulary());
    let mut out = io::stdout().lock();
    let mut print = |machine: &Machine, actions: Vec<Value>| {
        let active: Vec<_> = machine.innermost().map(|state| brain.state_name(state)).collect();
        let mut line = json!({ "active": active });
        if arguments.actions {
            line["actions"] = json!(actions);
        }
        writeln!(out, "{line}")
    };

    let mut actions = Vec::new();
    machine.start(&script, |effect| actions.extend(describe(effect, &brain, &script)));
    print(&machine, actions)?;
    input_lines::for_each(|line, fail| {
        let think = script.read(line).map_err(fail)?;
        let mut actions = Vec::new();
        machine.think(&script, &think.messages, think.seconds, |effect| {
            actions.extend(describe(effect, &brain, &script));
        });
        Ok(print(&machine, actions)?)
    })
}

/// The effect as `--actions` prints it, if that prints its kind.
fn describe(effect: Effect, brain: &Brain, script: &Script) -> Option<Value> {
    match effect {
        Effect::Action { action, arguments, .. } => {
            let verb = &brain.vocabulary().actions()[action.index()];
            let values = values_of(verb, script, |position| arguments[position]);
            Some(json!({ "do": verb.name, "values": values }))
        }
        Effect::Tell(message) => {
            let verb = &brain.vocabulary().messages()[message.id().index()];
            let values = values_of(verb, script, |position| message.value(position));
            Some(json!({ "tell": verb.name, "values": values }))
        }
        Effect::Skipped { line, .. } => Some(json!({ "skipped": line })),
        _ => None,
    }
}

fn values_of(verb: &Verb, script: &Script, value_at: impl Fn(usize) -> hivestate_brain::Value) -> Vec<Value> {
    let parameters = verb.parameters.iter().enumerate();
    parameters.map(|(position, &(_, ty))| script.write(value_at(position), ty)).collect()
}
