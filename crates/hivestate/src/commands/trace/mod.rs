//! `hivestate trace`: steps a brain with no game around it.

mod answers;
mod report;
mod script;
mod values;

use std::io::{self, Write};

use hivestate_brain::{Brain, Explanation, Machine};
use hivestate_sim::GameEntry;

use crate::cli::TraceArguments;
use crate::failure::Failure;
use crate::program::Program;
use crate::{brain_file, input_lines};
use report::Report;
use script::Script;

pub fn trace(program: Program, arguments: &TraceArguments) -> Result<(), Failure> {
    let (source, brain) = brain_file::load(program, &arguments.file)?;
    brain_file::warn_about(&source, &brain);
    let settings = program.game(brain.vocabulary().game()).map(GameEntry::settings).unwrap_or_default();
    let mut script = Script::new(brain.vocabulary(), &settings);
    let mut machine = Machine::new(&brain, 0);
    let mut report = Report::new(&brain, arguments);
    let is_explained = arguments.scores || arguments.why || may_log(&brain);
    let mut out = io::stdout().lock();

    let explanation = if is_explained { machine.explain_start(&script) } else { Explanation::default() };
    // An explanation also asks questions that the brain has no need of.
    script.answers.take_unanswered();
    machine.start(&script, |effect| report.note(effect));
    writeln!(out, "{}", report.take_line(&machine, &explanation, script.answers.take_unanswered()))?;

    input_lines::for_each(|line, fail| {
        let think = script.read(line).map_err(fail)?;
        let explanation = if is_explained {
            machine.explain(&script, &think.messages, think.seconds)
        } else {
            Explanation::default()
        };
        script.answers.take_unanswered();
        machine.think(&script, &think.messages, think.seconds, |effect| report.note(effect));
        Ok(writeln!(out, "{}", report.take_line(&machine, &explanation, script.answers.take_unanswered()))?)
    })
}

/// Only an explanation works out `log` and `mark`. It takes many times as long as a think, which a brain without
/// those words is spared.
fn may_log(brain: &Brain) -> bool {
    brain.text().contains("log") || brain.text().contains("mark")
}
