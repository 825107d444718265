//! The examples at the foot of `--help`. They use the names that the program's own games have.

use hivestate_sim::{GameEntry, Side};

use crate::program::Program;

const IN_THE_OVERVIEW: [&str; 4] = ["play", "run", "new", "compare"];

pub fn added_to(grammar: clap::Command, program: Program) -> clap::Command {
    let examples = all(program);
    let overview = IN_THE_OVERVIEW.into_iter().filter_map(|name| of_command(&examples, name).next());
    grammar.after_help(section(program, overview)).mut_subcommands(|command| {
        let own = section(program, of_command(&examples, command.get_name()));
        command.after_help(own)
    })
}

/// Each goes with the command that it starts with.
fn all(program: Program) -> Vec<String> {
    let first = &program.games[0];
    let game = first.info.name;
    let side = &first.info.sides[0];
    let option = side.option;
    let usual_mind = side.minds.first().copied().unwrap_or("other.brain");

    let mut lines = vec![format!("play {game} --{option} mine.brain"), "play mine.brain".into()];
    if let Some(shared) = program.games.iter().find(|game| game.info.seats > 0) {
        lines.push(format!("play {} --lan", shared.info.name));
    }
    let opponents: String = first.info.sides[1..].iter().map(opponent).collect();
    lines.push(format!("run {game} --{option} mine.brain{opponents} --seed 7"));
    lines.push(recorded_run(program.games.get(1).unwrap_or(first)));
    lines.extend([
        "replay match.recording".into(),
        "replay results --match 17".into(),
        "replay patrol.probe --verify".into(),
        format!("new {game} mine.brain --from {usual_mind}"),
        format!("new {game} bot.py"),
        "check mine.brain".into(),
        "fmt mine.brain".into(),
        "fmt brains --check".into(),
        format!("why {game} --{option} mine.brain --at 300 --watch AGENT"),
        "why match.recording --at 300 --watch AGENT --json".into(),
        "diagram mine.brain --format dot".into(),
        "test mine.scenario --mind mine.brain".into(),
        format!("diagnose {game} mine.brain --matches 100"),
        format!("compare mine.brain {usual_mind}"),
        format!("compare mine.brain other.brain --game {game} --side {}", side.name),
        "ladder mine.brain".into(),
        "ladder mine.brain --preset standard".into(),
        format!("ladder bot.py --game {game} --json"),
        "tournament class --out results --sandbox".into(),
        format!("tournament class --out results --enter {usual_mind}"),
        "grade assignment.toml export.zip --out marks".into(),
        "grade assignment.toml export.zip late --roster class.csv --out marks".into(),
        "autograder assignment.toml --out autograder.zip".into(),
        "level town.tmx --walls buildings --svg town.svg".into(),
        format!("path {} --radius 0.4", some_level(program)),
        format!("reference {game}"),
        "schema scenario".into(),
        format!("schema settings {game}"),
        "schema --set-up .".into(),
        "trace mine.brain --actions".into(),
        "lsp".into(),
        "completions bash".into(),
    ]);
    lines
}

/// The option that gives a side a mind other than its default, if it has one.
fn opponent(side: &Side) -> String {
    let mind = side.minds.get(1).or(side.minds.first()).copied().unwrap_or("other.brain");
    format!(" --{} {mind}", side.option)
}

fn recorded_run(game: &GameEntry) -> String {
    let mut line = format!("run {}", game.info.name);
    if let Some(setting) = game.settings().first() {
        line += &format!(" --set {}={}", setting.name, setting.default);
    }
    line + " --record match.recording --json"
}

fn some_level(program: Program) -> &'static str {
    let mut levels = program.games.iter().flat_map(|game| game.info.levels);
    levels.next().map_or("town.level", |level| level.name)
}

fn of_command<'a>(examples: &'a [String], command: &str) -> impl Iterator<Item = &'a String> {
    examples.iter().filter(move |line| line.split(' ').next() == Some(command))
}

fn section<'a>(program: Program, lines: impl Iterator<Item = &'a String>) -> String {
    let mut text = "Examples:".to_owned();
    for line in lines {
        text += &format!("\n  {} {line}", program.name);
    }
    text
}
