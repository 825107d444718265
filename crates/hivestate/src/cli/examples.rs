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

pub fn added_to(grammar: clap::Command) -> clap::Command {
    let overview = IN_THE_OVERVIEW.into_iter().filter_map(|name| examples_of(name).next());
    grammar.after_help(section(overview)).mut_subcommands(|command| {
        let examples = section(examples_of(command.get_name()));
        command.after_help(examples)
    })
}

fn examples_of(command: &str) -> impl Iterator<Item = &'static str> {
    EXAMPLES.iter().copied().filter(move |line| line.split(' ').next() == Some(command))
}

fn section<'a>(lines: impl Iterator<Item = &'a str>) -> String {
    let mut text = "Examples:".to_owned();
    for line in lines {
        text += &format!("\n  hivestate {line}");
    }
    text
}

#[test]
fn each_command_has_an_example_and_each_example_parses() {
    let grammar = super::grammar();
    for command in grammar.get_subcommands() {
        assert!(command.get_after_help().unwrap().to_string().contains("hivestate"));
    }
    for line in EXAMPLES {
        grammar.clone().try_get_matches_from(["hivestate"].into_iter().chain(line.split(' '))).unwrap();
    }
}
