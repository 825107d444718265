//! `hivestate run`: one match with no page.

use std::io::{self, Write};

use hivestate_sim::{Bots, GameEntry, Input, Setup, Summary, Take, Ticks};

use crate::cli::RunArguments;
use crate::failure::{Failure, remark};
use crate::program::Program;
use crate::words::{clock, forfeit_in_words, in_words};
use crate::{brain_file, output_file};

pub fn run(program: Program, arguments: &RunArguments) -> Result<(), Failure> {
    let game = program.game(&arguments.game)?;
    arguments.options.limit_threads()?;
    let mut setup = arguments.options.setup(game)?;
    setup.limit = setup.limit.or(game.info.default_seconds.map(Ticks::from_seconds));
    for output in arguments.events.iter().chain(&arguments.record) {
        arguments.options.check_output(game, output)?;
    }
    if arguments.events.is_some() && arguments.events == arguments.record {
        return Err(Failure::new("--events and --record need a file each"));
    }
    let summary = play(game, &setup, arguments)?;
    let mut out = io::stdout().lock();
    if arguments.json {
        serde_json::to_writer(&mut out, &summary).map_err(io::Error::from)?;
        Ok(writeln!(out)?)
    } else {
        Ok(describe(game.info.title, &summary, &mut out)?)
    }
}

/// A bot need not do the same twice, so the recording is made from what the bots said this once.
fn play(game: &GameEntry, setup: &Setup, arguments: &RunArguments) -> Result<Summary, Failure> {
    let mut playing = game.start(setup)?;
    let mut bots = Bots::new(game, setup)?;
    let mut answers = Vec::new();
    brain_file::warn_about_all(game, &setup.brains);
    let mut play_out = |mut events: Option<&mut dyn Write>| {
        while !playing.is_over() {
            let now = playing.now();
            for input in bots.tick(&mut *playing) {
                if let Input::Answer(side, _, log) = &input {
                    show_log(game, *side, now, log);
                }
                if arguments.record.is_some() {
                    answers.push((now, input));
                }
            }
            if let Some(out) = &mut events {
                for event in playing.events() {
                    writeln!(out, "{event}")?;
                }
            }
        }
        Ok(())
    };
    match &arguments.events {
        Some(path) if arguments.record.is_none() => output_file::stream(path, |out| play_out(Some(out)))?,
        Some(path) => output_file::write(path, |out| play_out(Some(out)))?,
        None => play_out(None)?,
    }
    for (side, log) in bots.last_words() {
        show_log(game, side, playing.now(), log);
    }
    if let Some(path) = &arguments.record {
        let take = Take::replay(game, setup, answers)?;
        output_file::write(path, |out| take.record(out, true).map(drop))?;
    }
    Ok(playing.summary())
}

fn show_log(game: &GameEntry, side: usize, now: Ticks, log: &[String]) {
    for line in log {
        remark(format!("[{} {}] {line}", game.info.sides[side].name, now.0));
    }
}

fn describe(title: &str, summary: &Summary, out: &mut impl Write) -> io::Result<()> {
    writeln!(out, "{title}, seed {}, ended at {}", summary.seed, clock(summary.ticks))?;
    for forfeit in &summary.forfeits {
        writeln!(out, "{} forfeits: {}", forfeit.side, forfeit_in_words(forfeit))?;
    }
    for (name, value) in &summary.outcome {
        writeln!(out, "{name}: {}", in_words(value))?;
    }
    let counts: Vec<_> = summary.events.iter().map(|(kind, count)| format!("{kind} {count}")).collect();
    writeln!(out, "events: {}\nhash: {}", counts.join(", "), summary.hash)
}
