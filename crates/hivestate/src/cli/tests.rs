//! The grammar for lists of games that no binary of ours has.

use hivestate_brain::ThingId;
use hivestate_level::{Level, LevelError};
use hivestate_sim::{
    AgentId, AgentLogic, AgentOrders, BuiltIn, Event, Game, GameEntry, GameInfo, Lexicon, Observation,
    PerAgent, Percept, PresetDefaults, Recording, Refusal, Report, Role, Seen, Side, StateHasher, Ticks,
    Verification,
};
use serde::Serialize;

use super::*;
use crate::{brain_file, commands};

hivestate_sim::settings! {
    /// The numbers of the empty game.
    pub struct Numbers {
        /// It changes nothing.
        size: u32 = 3;
    }
}

/// A game in which one agent can do nothing. It also serves as its own observation and event.
#[derive(Clone, Copy, Debug, Default, Serialize)]
struct Empty {}

impl Observation for Empty {
    type Details = ();

    fn here(&self) -> [f32; 2] {
        [0.0; 2]
    }

    fn thing(&self, _: ThingId) -> Option<&Seen<()>> {
        None
    }
}

impl Event for Empty {
    fn kind(&self) -> &'static str {
        "nothing"
    }
}

impl Game for Empty {
    const INFO: GameInfo = GameInfo::new("empty");

    type Settings = Numbers;
    type Observation = Self;
    type Command = ();
    type Event = Self;

    fn lexicon() -> Lexicon<Self> {
        Lexicon::default()
    }

    fn new(_: Numbers, _: &Level, _: u64) -> Result<Self, LevelError> {
        Ok(Self {})
    }

    fn agents(&self) -> usize {
        1
    }

    fn role(&self, _: AgentId) -> Role {
        Role { side: 0, team: 0, life: Some(0) }
    }

    fn observe(&self, _: AgentId, _: Ticks, _: &mut Self) {}

    fn accept(&mut self, _: AgentId, _: &Self, (): ()) -> Result<(), Refusal> {
        Ok(())
    }

    fn advance(&mut self, _: Ticks, _: &mut Report<Self>) {}

    fn outcome(&self) -> impl Serialize {
        *self
    }

    fn hash(&self, _: &mut StateHasher) {}
}

fn game(name: &'static str, sides: &[&'static str]) -> GameEntry {
    let mut game = GameEntry::of::<Empty>();
    game.info.name = name;
    game.info.sides = sides.iter().copied().map(Side::new).collect::<Vec<_>>().leak();
    game
}

fn program(games: &[GameEntry]) -> Program {
    Program::new(Some("/usr/bin/mine".as_ref()), games).unwrap()
}

fn parsed(program: Program, line: &str) -> Result<Command, Failure> {
    let words: Vec<_> = line.split(' ').map(OsString::from).collect();
    parse(program, &words)
}

fn help(program: Program, command: &str) -> String {
    let Err(Failure::Usage(help)) = parsed(program, &format!("mine {command} --help")) else { panic!() };
    help.to_string()
}

#[test]
fn a_list_that_cannot_work_is_refused_with_the_cause() {
    let cases: [(&[GameEntry], &str); 9] = [
        (&[], "has no games"),
        (&[game("go", &["a"]), game("go", &["b"])], "two games named `go`"),
        (&[game("my game", &["a"])], "`my game` cannot be the name of a game"),
        (&[game("go", &[])], "`go` has no sides"),
        (&[game("go", &["a", "a"])], "two sides of `go` have the option --a"),
        (&[game("go", &["-a"])], "`-a` cannot be the `option`"),
        (&[game("go", &["a", "seed"])], "the side `seed` of `go` has the option --seed, which `play` has"),
        (&[game("go", &["a"]), game("hex", &["out"])], "`hex` has the option --out, which `tournament` has"),
        (&[game("go", &["help"])], "has the option --help"),
    ];
    for (games, cause) in cases {
        let error = Program::new(None, games).and_then(grammar).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn defaults_that_name_what_the_game_lacks_are_refused() {
    const NIGHT: PresetDefaults = PresetDefaults::of("night");
    for (defaults, cause) in [
        (PresetDefaults::of("nihgt"), "a preset that it lacks: `nihgt`"),
        (NIGHT.on(&["forest"]), "a level that it lacks: `forest`"),
        (NIGHT.played_by(&["owl"]), "a mind that it lacks: `owl`"),
    ] {
        let mut game = game("go", &["a"]);
        game.info.presets = &[BuiltIn { name: "night", text: "" }];
        game.info.preset_defaults = vec![defaults].leak();
        let error = Program::new(None, &[game]).and_then(grammar).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn a_game_with_no_ladder_says_so() {
    let program = program(&[game("go", &["black"])]);
    let Ok(Command::Ladder(ladder)) = parsed(program, "mine ladder a.brain") else { panic!() };
    let Err(Failure::Input(error)) = commands::ladder(program, &ladder) else { panic!() };
    assert_eq!(error.headline(), "`go` has no ladder");
    assert!(error.to_string().contains("`mine compare`"), "{error}");
}

#[test]
fn a_side_may_be_called_what_an_argument_is_called_inside() {
    let program = program(&[game("go", &["a", "file", "settings"])]);
    grammar(program).unwrap().debug_assert();
    let Ok(Command::Run(run)) = parsed(program, "mine run go --settings z --a x --file y") else { panic!() };
    assert_eq!(run.options.minds_by_side(&program.games[0]).unwrap(), ["x", "y", "z"].map(PathBuf::from));
    assert!(run.options.settings.is_empty());
}

#[test]
fn a_side_with_no_built_in_mind_must_be_given_one() {
    let program = program(&[game("go", &["black", "white"])]);
    let Ok(Command::Run(run)) = parsed(program, "mine run --white x.brain") else { panic!() };
    let error = run.options.setup(&program.games[0]).unwrap_err().to_string();
    assert!(error.contains("no built-in mind for the side `black`: give one with --black"), "{error}");
}

#[test]
fn the_name_of_the_only_game_may_be_left_out() {
    let program = program(&[game("go", &["black"])]);
    for line in [
        "mine new a.brain --from b",
        "mine new go a.brain",
        "mine new go --from b a.brain",
        "mine new --from b a.brain",
    ] {
        let Ok(Command::New(new)) = parsed(program, line) else { panic!("{line}") };
        assert_eq!(new.game, "go");
        assert_eq!(new.file, PathBuf::from("a.brain"));
    }
    let Err(Failure::Usage(error)) = parsed(program, "mine check") else { panic!() };
    assert_eq!(error.kind(), ErrorKind::MissingRequiredArgument);
}

#[test]
fn the_help_offers_only_what_some_game_has() {
    const FILES: &[BuiltIn] = &[BuiltIn { name: "small", text: "" }];
    let bare = game("go", &["black"]);
    let mut full = game("hex", &["black", "white"]);
    full.info.levels = FILES;
    full.info.presets = FILES;
    let short = help(program(&[bare]), "run");
    let long = help(program(&[bare, full]), "run");
    assert!(short.contains("Usage: mine run") && short.contains("`mine replay`"), "{short}");
    for part in ["--level", "--walls", "--white <MIND>", "small for hex", "go or hex", "(go, hex)"] {
        assert!(long.contains(part) && !short.contains(part), "{part}: {long}{short}");
    }
    assert!(help(program(&[bare]), "level").contains("--walls"));
}

#[test]
fn a_game_with_no_starters_gets_plain_ones_that_pass_their_own_test() {
    let program = program(&[game("empty", &["black"])]);
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name).into_os_string();
    for name in ["a.brain", "a.scenario"] {
        let Ok(Command::New(new)) = parse(program, &["mine".into(), "new".into(), path(name)]) else {
            panic!()
        };
        assert!(commands::new(program, &new).is_ok());
    }
    assert!(std::fs::read_to_string(path("a.brain")).unwrap().contains("mine play empty --black "));
    let Ok(Command::Check(check)) = parse(program, &["mine".into(), "check".into(), path("a.brain")]) else {
        panic!()
    };
    assert!(commands::check(program, &check).is_ok());
    let words = ["mine".into(), "test".into(), path("a.scenario"), "--mind".into(), path("a.brain")];
    let Ok(Command::Test(test)) = parse(program, &words) else { panic!() };
    assert!(commands::test(program, &test).is_ok());
}

#[derive(Clone)]
struct Sleeper;

impl AgentLogic<Empty> for Sleeper {
    fn think(&mut self, _: &Percept<Empty>, _: &mut AgentOrders<Empty>) {}
}

#[test]
fn a_mind_in_rust_is_played_and_recorded_by_name_and_refused_where_a_text_is_needed() {
    let program =
        program(&[game("go", &["black"]).with_mind("sleeper", "It sleeps.", || PerAgent::new(Sleeper))]);
    let folder = tempfile::tempdir().unwrap();
    let recording = folder.path().join("a.recording");
    let Ok(Command::Run(mut run)) = parsed(program, "mine run --black sleeper --seconds 1") else { panic!() };
    run.record = Some(recording.clone());
    assert!(commands::run(program, &run).is_ok());
    let recorded = Recording::read(&recording).unwrap();
    assert_eq!(recorded.end(), Ticks(30));
    assert_eq!(recorded.verify(&program.games[0]), Ok(Verification::Same));

    let refusal = "`sleeper` is written in Rust, and this needs a brain";
    for name in ["sleeper", "go/sleeper"] {
        assert_eq!(brain_file::read(program, name.as_ref()).unwrap_err().headline(), refusal);
    }
    let Ok(Command::New(mut new)) = parsed(program, "mine new a.brain --from sleeper") else { panic!() };
    new.file = folder.path().join("a.brain");
    let Err(Failure::Input(error)) = commands::new(program, &new) else { panic!() };
    assert_eq!(error.headline(), refusal);
    assert!(!new.file.exists());
}

#[test]
fn each_example_parses() {
    let mut shared = game("hex", &["black", "white"]);
    shared.info.seats = 2;
    for program in [program(&[game("go", &["black"])]), program(&[shared, game("go", &["red"])])] {
        for command in grammar(program).unwrap().get_subcommands() {
            let examples = command.get_after_help().unwrap().to_string();
            assert!(examples.lines().count() > 1, "{}", command.get_name());
            for example in examples.lines().skip(1) {
                assert!(parsed(program, example.trim()).is_ok(), "{example}");
            }
        }
    }
}
