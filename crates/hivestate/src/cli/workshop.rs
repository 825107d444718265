//! The arguments of the commands that work on a mind.

use std::path::PathBuf;

use clap::{Args, ValueEnum, value_parser};

use super::bot_options::BotFlags;
use super::{BudgetOption, MatchOptions};

#[derive(Args)]
pub struct NewArguments {
    /// The game: {games}
    pub game: String,
    /// The file to write. It is never overwritten.
    pub file: PathBuf,
    /// Start from a copy of this mind
    #[arg(long, value_name = "MIND")]
    pub from: Option<PathBuf>,
    /// Say what was written as one JSON object
    #[arg(long)]
    pub json: bool,
}

#[derive(Args)]
pub struct CheckArguments {
    /// Brain files, or the names of built-in minds
    #[arg(required = true, value_name = "FILE")]
    pub files: Vec<PathBuf>,
    /// Exit with 1 for advice too, such as a name that is never used
    #[arg(long)]
    pub strict: bool,
    /// Print the findings as one JSON object
    #[arg(long)]
    pub json: bool,
}

#[derive(Args)]
pub struct FmtArguments {
    /// Brain files, folders to search for them, or `-` to go from standard input to standard output
    #[arg(required = true, value_name = "FILE")]
    pub files: Vec<PathBuf>,
    /// Change nothing, and exit with 1 if a file would change
    #[arg(long)]
    pub check: bool,
    /// Print the report as one JSON object
    #[arg(long)]
    pub json: bool,
}

#[derive(Args)]
pub struct WhyArguments {
    /// A recording, or else the game: {games}
    #[arg(id = "game", value_name = "GAME|RECORDING")]
    pub game_or_recording: PathBuf,
    /// The tick, as the page counts them; there are 30 to a second
    #[arg(long, value_name = "TICK", allow_negative_numbers = true)]
    pub at: u32,
    /// The agent, by the name that the page gives it
    #[arg(long, value_name = "AGENT")]
    pub watch: String,
    /// With the folder of a tournament's results in place of a recording: the number of one of its matches
    #[arg(long = "match", value_name = "N")]
    pub number: Option<i64>,
    /// Also print its senses, and all that it sees or remembers
    #[arg(long)]
    pub senses: bool,
    /// Print the answer as one JSON object
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub budget: BudgetOption,
    #[command(flatten)]
    pub options: MatchOptions,
}

#[derive(Args)]
pub struct DiagramArguments {
    /// A brain file, or the name of a built-in mind
    pub file: PathBuf,
    /// The language to write it in
    #[arg(long, value_enum, default_value_t = DiagramFormat::Mermaid)]
    pub format: DiagramFormat,
    /// Print the states, the arrows, the nodes and the diagram as one JSON object
    #[arg(long)]
    pub json: bool,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum DiagramFormat {
    Mermaid,
    #[value(alias = "graphviz")]
    Dot,
}

#[derive(Args)]
pub struct TestArguments {
    /// Scenario files, or folders to search for them
    #[arg(required = true, value_name = "PATH")]
    pub paths: Vec<PathBuf>,
    /// Test this mind, and not the ones that the scenarios name
    #[arg(long, value_name = "MIND", conflicts_with = "submissions")]
    pub mind: Option<PathBuf>,
    /// Test each challenge's starter, to see how it fails
    #[arg(long, conflicts_with_all = ["mind", "submissions"])]
    pub starters: bool,
    /// Test every brain in this folder or zip, which may be an export of Moodle, Canvas or Blackboard, and print a table of marks
    #[arg(long, value_name = "DIR")]
    pub submissions: Option<PathBuf>,
    /// The list of the class, as CSV or with a name on each line, for proper names and those who handed nothing in
    #[arg(long, value_name = "FILE", requires = "submissions")]
    pub roster: Option<PathBuf>,
    /// Also run and mark the bots among the submissions; add --sandbox unless you trust them
    #[arg(long, requires = "submissions")]
    pub with_bots: bool,
    /// Also write the marks as CSV
    #[arg(long, value_name = "FILE", requires = "submissions")]
    pub csv: Option<PathBuf>,
    /// Also write the results as JUnit XML
    #[arg(long, value_name = "FILE")]
    pub junit: Option<PathBuf>,
    /// Write a recording of each failure into this folder
    #[arg(long, value_name = "DIR")]
    pub record: Option<PathBuf>,
    /// Print the results as one JSON object
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub bots: BotFlags,
    #[command(flatten)]
    pub budget: BudgetOption,
}

#[derive(Args)]
pub struct DiagnoseArguments {
    /// The game: {games}
    pub game: String,
    /// A built-in mind, a .brain, .py or .js file, or exec:COMMAND
    #[arg(id = "diagnosed", value_name = "MIND")]
    pub mind: PathBuf,
    /// The side that it plays [default: the first]
    #[arg(long, value_name = "NAME")]
    pub side: Option<String>,
    /// How many seeds to play, from --seed up
    #[arg(long, value_name = "N", default_value_t = 50, value_parser = value_parser!(u64).range(1..=1_000_000))]
    pub matches: u64,
    /// Print the report as one JSON object
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub options: MatchOptions,
}
