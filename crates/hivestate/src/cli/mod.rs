//! The command line's grammar.

mod match_options;
mod mind_options;

use std::path::PathBuf;

use clap::{Args, Parser, Subcommand};

pub use match_options::MatchOptions;

/// Write an agent's mind as a state machine, watch it think, and pit it against others.
///
/// With no command, it does `play`.
#[derive(Parser)]
#[command(version)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

/// The command that was given. With none, the options are those of `play`.
pub fn parse() -> Command {
    let mut words: Vec<_> = std::env::args_os().collect();
    let is_for_play =
        |word: &str| word.starts_with('-') && !["-h", "--help", "-V", "--version"].contains(&word);
    if words.get(1).is_none_or(|first| first.to_str().is_some_and(is_for_play)) {
        words.insert(words.len().min(1), "play".into());
    }
    Cli::parse_from(words).command
}

#[derive(Subcommand)]
pub enum Command {
    /// Serve the games, and open them in a browser
    Play {
        /// Skip the title screen and start this game: ctf, bees or professor
        game: Option<String>,
        #[command(flatten)]
        arguments: PlayArguments,
    },
    /// Play one match with no page, as fast as it goes
    Run(RunArguments),
    /// List a game's senses, actions, messages, settings, levels and built-in minds
    Reference {
        /// The game: ctf, bees or professor
        game: String,
    },
    /// Step a brain through senses read from standard input, one JSON object a think
    Trace(TraceArguments),
}

#[derive(Args)]
pub struct PlayArguments {
    /// The port to listen on; 0 takes any free one [default: 7447, or any free one if that is busy]
    #[arg(long, value_name = "N")]
    pub port: Option<u16>,
    /// Let others on the local network join, and print the address that they open
    #[arg(long)]
    pub lan: bool,
    /// Print the address, but do not open a browser
    #[arg(long)]
    pub no_open: bool,
    #[command(flatten)]
    pub options: MatchOptions,
}

#[derive(Args)]
pub struct RunArguments {
    /// The game: ctf, bees or professor
    pub game: String,
    /// Write every event to this file, one JSON object a line
    #[arg(long, value_name = "FILE")]
    pub events: Option<PathBuf>,
    /// Print the result as one JSON object
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub options: MatchOptions,
}

#[derive(Args)]
pub struct TraceArguments {
    /// The brain
    pub file: PathBuf,
    /// Also print the actions and messages of each think
    #[arg(long)]
    pub actions: bool,
}
