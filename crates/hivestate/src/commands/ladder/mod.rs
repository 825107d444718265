//! `hivestate ladder`: how far up a game's built-in minds does this one get?

mod advice;
mod choosing;
mod text;

use std::io::{self, Write};
use std::slice;

use hivestate_arena::Climb;
use hivestate_sim::{GameEntry, Source};
use serde_json::{Value, json};

use crate::cli::LadderArguments;
use crate::failure::{Failure, remark};
use crate::program::Program;
use crate::{brain_file, interrupt, progress};
use advice::Commands;
use choosing::Choice;
use text::Table;

pub fn ladder(program: Program, arguments: &LadderArguments) -> Result<(), Failure> {
    arguments.options.limit_threads()?;
    let Choice { ladder, contest } = choosing::choose(program, arguments)?;
    let game = contest.game;
    let mind = contest.options.mind(game, &arguments.mind)?;
    let mut climb = Climb::new(game, &ladder, &mind, &contest.series)?;
    for guess in &contest.guesses {
        remark(guess);
    }
    brain_file::warn_about_all(game, slice::from_ref(&mind));
    let commands = Commands::new(program, arguments, &contest, climb.series());

    let out = &mut io::stdout();
    if arguments.json {
        play(&mut climb, arguments.matches, &mut io::sink())?;
        return Ok(writeln!(out, "{}", to_json(game, &mind, &climb, &commands)?)?);
    }
    text::introduce(game, mind.name(), &climb, out)?;
    play(&mut climb, arguments.matches, out)?;
    text::conclude(game, mind.name(), &climb, &commands, out)
}

/// Writes each rung's row as soon as it is known, so that Ctrl-C leaves those so far on the screen.
fn play(climb: &mut Climb, matches: u64, out: &mut impl Write) -> Result<(), Failure> {
    let table = Table::of(climb);
    table.write_headings(out)?;
    let names: Vec<_> = climb.rungs().iter().map(|rung| rung.name).collect();
    interrupt::wait_for(|| {
        for (index, name) in names.into_iter().enumerate() {
            let bar = progress::of_rung(name, matches.next_multiple_of(2));
            let played = climb.play_next(&mut || bar.inc(1), &interrupt::has_come).map(drop);
            bar.finish_and_clear();
            if played.is_err() && interrupt::has_come() {
                remark(format!("Stopped at the rung {name}."));
            }
            played?;
            table.write_row(index + 1, &climb.rungs()[index], out)?;
        }
        Ok(())
    })
}

fn to_json(game: &GameEntry, mind: &Source, climb: &Climb, commands: &Commands) -> Result<Value, Failure> {
    let mut rungs = Vec::new();
    for rung in climb.rungs() {
        let mut fields = json!(rung);
        let has_no_means = rung.comparison.by_score.as_ref().is_some_and(|scores| scores.means.is_none());
        if has_no_means || !rung.is_played {
            fields["difference"] = json!(null);
        }
        for (index, loss) in rung.comparison.worst_losses.iter().enumerate() {
            let listed = &mut fields["worst_losses"][index];
            listed["command"] = json!(commands.watch_loss(rung, loss)?);
            if let Some(command) = commands.watch_rung(rung, loss)? {
                listed["rung_command"] = json!(command);
            }
        }
        rungs.push(fields);
    }
    let series = climb.series();
    let height = climb.height();
    let next = climb.rungs().get(height);
    Ok(json!({
        "game": game.info.name,
        "mind": mind.name(),
        "preset": series.setup.preset_name(),
        "side": series.side.map(|side| game.info.sides[side].name),
        "levels": series.levels.iter().map(Source::name).collect::<Vec<_>>(),
        "height": height,
        "reached": climb.rungs()[..height].last().map(|rung| rung.name),
        "next": next.map(|rung| json!({ "name": rung.name, "about": rung.about, "command": commands.read(rung) })),
        "rungs": rungs,
    }))
}
