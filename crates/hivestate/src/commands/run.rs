//! `hivestate run`: one match with no page.

use std::io::{self, Write};

use hivestate_sim::{AnyMatch, Summary, Take, Ticks};

use crate::cli::RunArguments;
use crate::failure::Failure;
use crate::words::{clock, in_words};
use crate::{brain_file, output_file};

pub fn run(arguments: &RunArguments) -> Result<(), Failure> {
    let game = hivestate_games::find(&arguments.game)?;
    arguments.options.limit_threads()?;
    let mut setup = arguments.options.setup(game)?;
    setup.limit = setup.limit.or(game.info.default_seconds.map(Ticks::from_seconds));
    let mut playing = game.start(&setup)?;
    brain_file::warn_about_all(game, &setup.brains);
    let mut outputs = arguments.events.iter().chain(&arguments.record);
    outputs.try_for_each(|path| arguments.options.check_output(game, path))?;
    if arguments.events.is_some() && arguments.events == arguments.record {
        return Err(Failure::new("--events and --record need a file each"));
    }
    if let Some(path) = &arguments.events {
        output_file::write(path, |out| play_and_log(&mut *playing, out))?;
    }
    if let Some(path) = &arguments.record {
        let take = Take::start(game, &setup)?;
        output_file::write(path, |out| take.record(out, true).map(|ended| playing = ended))?;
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
    writeln!(out, "{title}, seed {}, ended at {}", summary.seed, clock(summary.ticks))?;
    for (name, value) in &summary.outcome {
        writeln!(out, "{name}: {}", in_words(value))?;
    }
    let counts: Vec<_> = summary.events.iter().map(|(kind, count)| format!("{kind} {count}")).collect();
    writeln!(out, "events: {}\nhash: {}", counts.join(", "), summary.hash)
}
