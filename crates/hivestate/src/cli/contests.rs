//! The commands that pit minds against each other.

use std::path::PathBuf;

use clap::{Args, value_parser};

use super::{BudgetOption, MatchOptions};

#[derive(Args)]
pub struct ContestOptions {
    /// The game: {games} [default: the one that the brains are for, or else the first]
    #[arg(id = "contested game", long = "game", value_name = "NAME")]
    pub game: Option<String>,
    /// Have each mind play this side on the same seeds, and judge them by score [default: they meet if the game has
    /// two sides that are alike, and otherwise take the first]
    #[arg(long, value_name = "NAME")]
    pub side: Option<String>,
    /// The mind that the other side keeps while they are judged by score [default: the game's usual one]
    #[arg(long, value_name = "MIND")]
    pub against: Option<PathBuf>,
    #[command(flatten)]
    pub budget: BudgetOption,
}

#[derive(Args)]
pub struct CompareArguments {
    /// The mind in question: a built-in name, a .brain, .py or .js file, or exec:COMMAND
    pub a: PathBuf,
    /// The one to beat
    pub b: PathBuf,
    /// Stop after this many matches, two for each seed from --seed up, so an odd number is rounded up
    #[arg(long, value_name = "N", default_value_t = 1000, value_parser = value_parser!(u64).range(1..=1_000_000))]
    pub matches: u64,
    /// Print the result as one JSON object
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub contest: ContestOptions,
    #[command(flatten)]
    pub options: MatchOptions,
}

#[derive(Args)]
pub struct LadderArguments {
    /// The mind that climbs: a built-in name, a .brain, .py or .js file, or exec:COMMAND
    pub mind: PathBuf,
    /// The game: {games} [default: the one that the brain is for, or else the first]
    #[arg(id = "contested game", long = "game", value_name = "NAME")]
    pub game: Option<String>,
    /// The side whose ladder it climbs, in a game whose sides differ [default: the one that a built-in mind is for, or
    /// else the first]
    #[arg(long, value_name = "NAME")]
    pub side: Option<String>,
    /// The mind that the other side keeps on a ladder by score [default: the ladder's own]
    #[arg(long, value_name = "MIND")]
    pub against: Option<PathBuf>,
    /// Leave a rung undecided after this many matches, two for each seed from --seed up, so an odd number is rounded up
    #[arg(long, value_name = "N", default_value_t = 200, value_parser = value_parser!(u64).range(1..=1_000_000))]
    pub matches: u64,
    /// Print the result as one JSON object
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub budget: BudgetOption,
    #[command(flatten)]
    pub options: MatchOptions,
}

#[derive(Args)]
pub struct TournamentArguments {
    /// The submissions: a folder or a zip with a file or a folder for each, or an export of Moodle, Canvas or Blackboard
    #[arg(value_name = "DIR")]
    pub folder: PathBuf,
    /// The folder for the database, the CSV files and the report; the same command resumes from it
    #[arg(long, value_name = "DIR")]
    pub out: PathBuf,
    /// The list of the class, as CSV or with a name on each line, for proper names and those who handed nothing in
    #[arg(long, value_name = "FILE")]
    pub roster: Option<PathBuf>,
    /// Give the results aliases in place of names, and write the key to aliases.csv
    #[arg(long)]
    pub aliases: bool,
    /// Also enter this mind, such as a built-in one; may be repeated
    #[arg(long, value_name = "MIND")]
    pub enter: Vec<PathBuf>,
    /// How many matches each pair plays, two for each seed from --seed up, so an odd number is rounded up; by score, how many each entry plays
    #[arg(long, value_name = "N", default_value_t = 16, value_parser = value_parser!(u64).range(1..=1_000_000))]
    pub matches: u64,
    /// Play again the matches that ended by forfeit, as after installing what a bot lacked
    #[arg(long)]
    pub retry_forfeits: bool,
    /// Print the standings as one JSON object
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub contest: ContestOptions,
    #[command(flatten)]
    pub options: MatchOptions,
}
