//! `hivestate run`: one match with no page.

use std::io::{self, Write};

use hivestate_sim::{AnyMatch, Summary, Ticks};
use serde_json::Value;

use crate::cli::RunArguments;
use crate::failure::Failure;
use crate::output_file;

pub fn run(arguments: &RunArguments) -> Result<(), Failure> {
    let game = hivestate_games::find(&arguments.game)?;
    arguments.options.limit_threads()?;
    let mut setup = arguments.options.setup(game)?;
    setup.limit = setup.limit.or(game.info.default_seconds.map(Ticks::from_seconds));
    let mut playing = game.start(&setup)?;
    if let Some(path) = &arguments.events {
        arguments.options.check_output(game, path)?;
        output_file::write(path, |out| play_and_log(&mut *playing, out))?;
    }
    while !playing.is_over() {
        playing.tick();
    }
    let mut out = io::stdout().lock();
    if arguments.json {
        serde_json::to_writer(&mut out, &playing.summary()).map_err(io::Error::from)?;
        Ok(writeln!(out)?)
    } else {
        Ok(describe(game.info.title, &playing.summary(), &mut out)?)
    }
}

fn play_and_log(playing: &mut dyn AnyMatch, out: &mut dyn Write) -> io::Result<()> {
    while !playing.is_over() {
        playing.tick();
        playing.events().iter().try_for_each(|event| writeln!(out, "{event}"))?;
    }
    Ok(())
}

fn describe(title: &str, summary: &Summary, out: &mut impl Write) -> io::Result<()> {
    let seconds = summary.ticks.0 / Ticks::SECOND.0;
    writeln!(out, "{title}, seed {}, ended at {}:{:02}", summary.seed, seconds / 60, seconds % 60)?;
    for (name, value) in &summary.outcome {
        writeln!(out, "{name}: {}", in_words(value))?;
    }
    let counts: Vec<_> = summary.events.iter().map(|(kind, count)| format!("{kind} {count}")).collect();
    writeln!(out, "events: {}\nhash: {}", counts.join(", "), summary.hash)
}

fn in_words(value: &Value) -> String {
    match value {
        Value::Null => "none".into(),
        Value::String(text) => text.clone(),
        Value::Object(fields) => fields
            .iter()
            .map(|(name, value)| format!("{name} {}", in_words(value)))
            .collect::<Vec<_>>()
            .join(", "),
        other => other.to_string(),
    }
}
