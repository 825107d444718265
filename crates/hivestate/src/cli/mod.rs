//! The command line's grammar.

mod bot_options;
mod budget_option;
mod contests;
mod examples;
mod grading;
mod help;
mod levels;
mod match_options;
mod mind_options;
mod schema;
#[cfg(test)]
mod tests;
mod workshop;

use std::ffi::{OsStr, OsString};
use std::path::PathBuf;

use clap::error::ErrorKind;
use clap::{Args, CommandFactory, FromArgMatches, Parser, Subcommand};
use hivestate_sim::InputError;

use crate::failure::Failure;
use crate::program::Program;
use budget_option::BudgetOption;
pub use contests::{CompareArguments, ContestOptions, LadderArguments, TournamentArguments};
pub use grading::{AutograderArguments, GradeArguments};
pub use levels::{LevelArguments, PathArguments};
pub use match_options::{MatchOptions, NO_PRESET, limit_threads};
pub use schema::{FileKind, SchemaArguments};
pub use workshop::{
    CheckArguments, DiagnoseArguments, DiagramArguments, DiagramFormat, FmtArguments, NewArguments,
    TestArguments, WhyArguments,
};

/// Write an agent's mind as a state machine, watch it think, and pit it against others.
///
/// With no command, it does `play`.
#[derive(Parser)]
#[command(version)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

/// It fails if the option of one of the games' sides is also one of a command's own.
pub fn grammar(program: Program) -> Result<clap::Command, InputError> {
    let grammar = Cli::command().bin_name(program.name);
    mind_options::check_against(&grammar, program)?;
    let grammar = grammar.mut_subcommands(|command| {
        let command = mind_options::added_to(command, program);
        help::fitted(command, program)
    });
    Ok(examples::added_to(grammar, program))
}

/// The command that these words give, of which the first is the program's own. With no command, the options are those of `play`.
pub fn parse(program: Program, words: &[OsString]) -> Result<Command, Failure> {
    let grammar = grammar(program)?;
    let mut words = words.to_vec();
    if words.is_empty() {
        words.push(program.name.into());
    }
    if lacks_a_command(&words) {
        words.insert(1, "play".into());
    }
    let mut parsed = grammar.clone().try_get_matches_from(&words);
    let lacks_an_argument =
        parsed.as_ref().is_err_and(|error| error.kind() == ErrorKind::MissingRequiredArgument);
    if lacks_an_argument
        && let Some(game) = program.only_game()
        && starts_with_a_game(&grammar, &words[1])
    {
        words.insert(2, game.info.name.into());
        parsed = grammar.try_get_matches_from(&words);
    }
    Ok(Cli::from_arg_matches(&parsed?)?.command)
}

/// Whether the words have `--json`. This needs no grammar, so it also serves when they do not fit that.
pub fn wants_json(words: &[OsString]) -> bool {
    words.iter().take_while(|&word| word != "--").any(|word| word == "--json")
}

/// Whether a command's first argument is the name of a game.
fn starts_with_a_game(grammar: &clap::Command, command: &OsStr) -> bool {
    let first = grammar.find_subcommand(command).and_then(|command| command.get_positionals().next());
    first.is_some_and(|argument| argument.get_id() == "game")
}

/// Whether the program's name is followed by nothing, or by an option that only a command can take.
fn lacks_a_command(words: &[OsString]) -> bool {
    let Some(first) = words.get(1) else { return true };
    let Some(first) = first.to_str() else { return false };
    first.starts_with('-') && !["-h", "--help", "-V", "--version"].contains(&first)
}

#[derive(Subcommand)]
pub enum Command {
    /// Serve the games, and open them in a browser
    Play(PlayArguments),
    /// Play one match with no page, as fast as it goes
    Run(RunArguments),
    /// Play a recording or the file of a probe in the page, or check it by playing it again
    Replay(ReplayArguments),
    /// Write a starter: a .brain, a .scenario, a bot in a .py, or a whole assignment beside a .toml
    New(NewArguments),
    /// Find errors, dead rules and unreachable states in brains
    Check(CheckArguments),
    /// Give brains the one layout, and keep their comments
    Fmt(FmtArguments),
    /// Say why an agent did what it did at one tick, as the inspector does
    Why(WhyArguments),
    /// Print a diagram of a brain's states and trees
    Diagram(DiagramArguments),
    /// Run scenario tests
    Test(TestArguments),
    /// Play many matches, and report what is wrong with a mind
    Diagnose(DiagnoseArguments),
    /// Find out whether one mind is better than another
    Compare(CompareArguments),
    /// Play a mind against the built-in ones, from the weakest up, and say how far it gets
    Ladder(LadderArguments),
    /// Rank the minds in a folder, against each other or by score
    Tournament(TournamentArguments),
    /// Mark a class against an assignment, and write each student's feedback
    Grade(GradeArguments),
    /// Pack an assignment as an autograder for Gradescope
    Autograder(AutograderArguments),
    /// Say what was read from a level file, draw it, and warn of what is unfair
    Level(LevelArguments),
    /// Answer queries for shortest paths, read from standard input as `sx sy gx gy`, `open DOOR` or `close DOOR`
    Path(PathArguments),
    /// List a game's senses, actions, messages, settings, levels and built-in minds
    Reference(ReferenceArguments),
    /// Print the JSON Schema of a kind of TOML file, or set up a folder so that editors complete those files
    Schema(SchemaArguments),
    /// Step a brain through senses read from standard input, one JSON object a think
    Trace(TraceArguments),
    /// Be the language server of an editor, on standard input and output
    Lsp {
        /// Changes nothing; some editors pass it
        #[arg(long = "stdio")]
        _stdio: bool,
    },
    /// Print the script that completes these commands in a shell
    Completions { shell: clap_complete::Shell },
}

#[derive(Args)]
pub struct PlayArguments {
    /// Skip the title screen, and start the game of this brain file, or this game: {games}
    #[arg(id = "game", value_name = "GAME|FILE.brain")]
    pub game_or_brain: Option<PathBuf>,
    /// The side that the brain file plays [default: the first that has been given no mind]
    #[arg(long, value_name = "NAME")]
    pub side: Option<String>,
    #[command(flatten)]
    pub page: PageOptions,
    #[command(flatten)]
    pub options: MatchOptions,
}

#[derive(Args)]
pub struct ReplayArguments {
    /// The recording or the file of a probe, or with --match the folder of a tournament's results
    pub file: PathBuf,
    /// The number of one of that tournament's matches
    #[arg(long = "match", value_name = "N")]
    pub number: Option<i64>,
    /// With no page: simulate it again, or play each of a probe's thinks again, and name the first that differs
    #[arg(long)]
    pub verify: bool,
    #[command(flatten)]
    pub page: PageOptions,
}

#[derive(Args, Default)]
pub struct PageOptions {
    /// The port to listen on; 0 takes any free one [default: 7447, or any free one if that is busy]
    #[arg(long, value_name = "N")]
    pub port: Option<u16>,
    /// Let others on the local network join, and print the address that they open
    #[arg(long)]
    pub lan: bool,
    /// Print the address, but do not open a browser
    #[arg(long)]
    pub no_open: bool,
    /// Open paused at this tick, with the inspector; there are 30 to a second, and a probe has one for each frame
    #[arg(long, value_name = "TICK")]
    pub at: Option<u32>,
    /// Open with this agent in the inspector, by the name that the page gives it
    #[arg(long, value_name = "AGENT")]
    pub watch: Option<String>,
    /// Print the address, or the verdict of `replay --verify`, as one JSON object
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub budget: BudgetOption,
}

#[derive(Args)]
pub struct RunArguments {
    /// The game: {games}
    pub game: String,
    /// Write every event to this file, one JSON object a line
    #[arg(long, value_name = "FILE")]
    pub events: Option<PathBuf>,
    /// Write a recording, which `{program} replay` opens
    #[arg(long, value_name = "FILE")]
    pub record: Option<PathBuf>,
    /// Print the result as one JSON object
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub options: MatchOptions,
}

#[derive(Args)]
pub struct ReferenceArguments {
    /// The game: {games}
    pub game: String,
    /// Print the JSON Schema of the lines that its bots read and write
    #[arg(long)]
    pub schema: bool,
    /// Print the reference as one JSON object
    #[arg(long)]
    pub json: bool,
    /// For `cargo xtask generate`: the game's module of the Python package
    #[arg(long, hide = true)]
    pub python_module: bool,
}

#[derive(Args)]
pub struct TraceArguments {
    /// The brain
    pub file: PathBuf,
    /// Also print the actions and messages of each think
    #[arg(long)]
    pub actions: bool,
    /// Also print each node of a tree that is ticked or halted, with its result
    #[arg(long)]
    pub nodes: bool,
    /// Also print the scores of each `best`
    #[arg(long)]
    pub scores: bool,
    /// Also print the whole explanation of each think, as `{program} why --json` has it
    #[arg(long)]
    pub why: bool,
    /// Print an error as a JSON object too, like everything else
    #[arg(long)]
    pub json: bool,
}
