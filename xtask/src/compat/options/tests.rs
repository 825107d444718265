use clap::{Arg, ArgAction, Command};

use super::*;

fn released() -> Command {
    let run = Command::new("run")
        .arg(Arg::new("game").required(true).value_parser(["ctf", "bees"]))
        .arg(Arg::new("extra"))
        .arg(Arg::new("seed").long("seed").short('s').help("The seed [default: 0]: it's a number"))
        .arg(Arg::new("set").long("set").action(ArgAction::Append))
        .arg(Arg::new("format").long("format").value_parser(["dot", "mermaid"]))
        .arg(Arg::new("json").long("json").action(ArgAction::SetTrue).hide(true));
    let level = Command::new("level").subcommand(Command::new("draw").arg(Arg::new("svg").long("svg")));
    Command::new("hivestate").subcommand(level).subcommand(run)
}

fn surface(mut grammar: Command) -> Surface {
    let mut script = Vec::new();
    clap_complete::generate(clap_complete::Shell::Zsh, &mut grammar, "hivestate", &mut script);
    let help_of = |path: &[&str]| {
        let mut command = &grammar;
        for name in path {
            command = command.find_subcommand(name).unwrap();
        }
        Ok(command.clone().render_help().to_string())
    };
    read(&String::from_utf8(script).unwrap(), help_of).unwrap()
}

fn breaks(today: Command) -> Vec<String> {
    Surface::parse(&surface(released()).to_string()).breaks_in(&surface(today))
}

fn with_option(id: &str, change: fn(Arg) -> Arg) -> Command {
    let change_if_named = |option: Arg| if option.get_id() == id { change(option) } else { option };
    released().mut_subcommand("run", |run| run.mut_args(change_if_named))
}

#[test]
fn additions_and_new_wording_are_no_break() {
    let grammars = [
        released().subcommand(Command::new("new")),
        released().mut_subcommand("run", |run| run.arg(Arg::new("side").long("side"))),
        with_option("seed", |seed| seed.help("Another text").value_name("N")),
        with_option("seed", |seed| seed.long("dice").visible_alias("seed")),
        with_option("format", |format| format.value_parser(["dot", "mermaid", "svg"])),
        with_option("game", |game| game.required(false)),
    ];
    for today in grammars {
        assert_eq!(breaks(today), [""; 0]);
    }
}

#[test]
fn each_change_that_fails_a_released_command_line_is_named() {
    let cases = [
        (with_option("seed", |seed| seed.long("dice")), "`--seed VALUE` is gone"),
        (with_option("seed", |seed| seed.short(None)), "`-s VALUE` is gone"),
        (with_option("seed", |seed| seed.required(true)), "only if --seed is given"),
        (with_option("seed", |seed| seed.conflicts_with("format")), "only if --format is not given"),
        (with_option("json", |json| json.action(ArgAction::Set)), "`--json` is gone"),
        (with_option("set", |set| set.action(ArgAction::Set)), "`--set may be repeated` is gone"),
        (with_option("format", |format| format.value_parser(["dot"])), "`--format may be mermaid` is gone"),
        (with_option("game", |game| game.value_parser(["ctf"])), "`argument 1 may be bees` is gone"),
        (with_option("extra", |extra| extra.required(true)), "only if argument 2 is given"),
        (released().mut_subcommand("run", |run| run.name("go")), "hivestate run is gone"),
        (released().mut_subcommand("level", |_| Command::new("level")), "hivestate level draw is gone"),
    ];
    for (today, expected) in cases {
        let found = breaks(today);
        assert!(found.iter().any(|broken| broken.contains(expected)), "{expected}: {found:?}");
    }
}
