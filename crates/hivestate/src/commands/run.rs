//! `hivestate run`: one match with no page.

use std::io::{self, Write};

use hivestate_sim::{GameEntry, Input, Ranking, RefusedCommands, Runner, Summary, Ticks};
use serde::Serialize;
use serde_json::json;

use crate::cli::RunArguments;
use crate::failure::{Failure, remark};
use crate::program::Program;
use crate::words::{counted, forfeit_in_words};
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
    let mut runner = Runner::start(game, &setup)?;
    runner.count_refusals();
    brain_file::warn_about_all(game, &setup.brains);
    let written = play_and_write_files(&mut runner, arguments);
    // A match that was played to its end has a result, whatever became of its files.
    if written.is_err() && !runner.is_over() {
        return written;
    }
    let printed = print_result(&runner, arguments);
    written.and(printed)
}

fn print_result(runner: &Runner, arguments: &RunArguments) -> Result<(), Failure> {
    let summary = runner.playing().summary();
    let ranking = ranking_to_add(runner, &summary);
    let refused_commands = runner.refused_commands();
    let mut out = io::stdout().lock();
    if arguments.json {
        // The result of a match between built-in brains keeps exactly its released fields.
        let refused_commands = if runner.has_only_built_in_brains() { &[] } else { refused_commands };
        let report = Report { summary, refused_commands, ranking };
        serde_json::to_writer(&mut out, &report).map_err(io::Error::from)?;
        writeln!(out)?;
    } else {
        describe(runner.game().info.title, &summary, ranking.as_ref(), refused_commands, &mut out)?;
    }
    Ok(())
}

/// What `--json` prints.
#[derive(Serialize)]
struct Report<'a> {
    #[serde(flatten)]
    summary: Summary,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    refused_commands: &'a [RefusedCommands],
    #[serde(skip_serializing_if = "Option::is_none")]
    ranking: Option<Ranking>,
}

/// A side that forfeits loses, but a game's own outcome need not show that. The engine's ranking then does.
fn ranking_to_add(runner: &Runner, summary: &Summary) -> Option<Ranking> {
    let ranking = runner.ranking();
    // The page shows the same standings for such a game, whose outcome may have neither scores nor a winner.
    if !runner.game().info.has_own_look {
        return Some(ranking);
    }
    if summary.forfeits.is_empty() {
        return None;
    }
    let game_says_the_same = summary.outcome.get("winner") == Some(&json!(ranking.winner));
    if game_says_the_same { None } else { Some(ranking) }
}

fn play_and_write_files(runner: &mut Runner, arguments: &RunArguments) -> Result<(), Failure> {
    let Some(recording) = &arguments.record else {
        return match &arguments.events {
            Some(path) => output_file::stream(path, |out| play(runner, Some(out))),
            None => Ok(play(runner, None)?),
        };
    };
    // A bot need not do the same twice, so the recording is made from what the bots say this once.
    runner.keep_inputs();
    let mut outcomes = Vec::new();
    if let Some(path) = &arguments.events {
        outcomes.push(output_file::write(path, |out| play(runner, Some(out))));
    }
    // If the events could not be written, the match is still played to its end for the recording.
    if outcomes.is_empty() || !runner.is_over() {
        play(runner, None)?;
    }
    outcomes.push(output_file::write(recording, |out| runner.record(out)));
    output_file::all_written(outcomes)
}

/// Plays to the end, and shows what the bots print as it goes.
fn play(runner: &mut Runner, mut events: Option<&mut dyn Write>) -> io::Result<()> {
    while !runner.is_over() {
        let now = runner.playing().now();
        for input in runner.tick() {
            if let Input::Answer(side, _, log) = &input {
                show_log(runner.game(), *side, now, log);
            }
        }
        if let Some(out) = &mut events {
            for event in runner.playing().events() {
                writeln!(out, "{event}")?;
            }
        }
    }
    for (side, log) in runner.last_words() {
        show_log(runner.game(), side, runner.playing().now(), log);
    }
    Ok(())
}

fn show_log(game: &GameEntry, side: usize, now: Ticks, log: &[String]) {
    for line in log {
        remark(format!("[{} {}] {line}", game.info.sides[side].name, now.0));
    }
}

fn describe_ranking(ranking: &Ranking, out: &mut impl Write) -> io::Result<()> {
    let has_forfeit = ranking.sides.iter().any(|side| side.forfeited);
    if !has_forfeit {
        let scores: Vec<_> =
            ranking.sides.iter().map(|side| format!("{} {}", side.side, side.score)).collect();
        writeln!(out, "scores: {}", scores.join(", "))?;
    }
    let how = if has_forfeit { "forfeit" } else { "score" };
    match ranking.winner {
        Some(winner) => writeln!(out, "won by {how}: {winner}"),
        None if ranking.sides.len() > 1 => writeln!(out, "drawn by {how}: no side wins"),
        None => Ok(()),
    }
}

fn describe_refused(refused: &RefusedCommands, out: &mut impl Write) -> io::Result<()> {
    let RefusedCommands { side, action, why, count, first_tick, .. } = refused;
    let times = counted(*count as usize, "time");
    writeln!(out, "refused: `{action}` by {side}, {times} from tick {}: {why}", first_tick.0)
}

fn describe(
    title: &str,
    summary: &Summary,
    ranking: Option<&Ranking>,
    refused_commands: &[RefusedCommands],
    out: &mut impl Write,
) -> io::Result<()> {
    writeln!(out, "{title}, seed {}, ended at {}", summary.seed, summary.ticks.clock())?;
    for forfeit in &summary.forfeits {
        writeln!(out, "{} forfeits: {}", forfeit.side, forfeit_in_words(forfeit))?;
    }
    if let Some(ranking) = ranking {
        describe_ranking(ranking, out)?;
    }
    for name in summary.outcome.keys() {
        writeln!(out, "{name}: {}", summary.outcome_in_words(name))?;
    }
    for refused in refused_commands {
        describe_refused(refused, out)?;
    }
    let counts: Vec<_> = summary.events.iter().map(|(kind, count)| format!("{kind} {count}")).collect();
    writeln!(out, "events: {}\nhash: {}", counts.join(", "), summary.hash)
}
