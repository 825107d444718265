//! The examples at the foot of `--help`.

/// Each goes with the command that it starts with.
const EXAMPLES: &[&str] = &[
    "play ctf --red mine.brain",
    "play professor --lan",
    "run ctf --red mine.brain --blue veteran --seed 7",
    "run bees --set max_bees=50 --record hive.recording --json",
    "replay hive.recording",
    "replay results --match 17",
    "new ctf mine.brain --from classic",
    "new ctf bot.py",
    "check mine.brain",
    "diagram mine.brain --format dot",
    "test mine.scenario --mind mine.brain",
    "diagnose ctf mine.brain --matches 100",
    "compare mine.brain classic",
    "tournament class --out results --sandbox",
    "level town.tmx --walls buildings --svg town.svg",
    "path ravine --radius 0.4",
    "reference ctf",
    "trace mine.brain --actions",
    "completions bash",
];
const IN_THE_OVERVIEW: [&str; 4] = ["play", "run", "new", "compare"];

pub fn added_to(program: clap::Command) -> clap::Command {
    let of = |name: &str| -> Vec<_> {
        EXAMPLES.iter().filter(|line| line.split(' ').next() == Some(name)).collect()
    };
    let section = |lines: Vec<&&str>| {
        lines.iter().fold("Examples:".to_owned(), |text, line| format!("{text}\n  hivestate {line}"))
    };
    program.after_help(section(IN_THE_OVERVIEW.map(|name| of(name)[0]).into())).mut_subcommands(|command| {
        let examples = section(of(command.get_name()));
        command.after_help(examples)
    })
}

#[test]
fn each_command_has_an_example_and_each_example_parses() {
    let program = super::grammar();
    assert!(
        program.get_subcommands().all(|it| it.get_after_help().unwrap().to_string().contains("hivestate"))
    );
    for line in EXAMPLES {
        program.clone().try_get_matches_from(["hivestate"].into_iter().chain(line.split(' '))).unwrap();
    }
}
