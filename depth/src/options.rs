//! The command line.

use std::path::PathBuf;

use clap::{Parser, value_parser};
use hivestate_sim::Ticks;

const PARTS: &str = "\
Parts, all of which run unless some are named:
  rungs      each rung of the league's ladder against the one below
  ideas      champion against itself without messages, without memory, and with one role for all
  styles     two minds of other styles against champion
  standard   champion against the known reflexes, under the standard rules
  tricks     each trick against champion
  control    search for a reflex that beats veteran under the standard rules
  reflex     search for the best reflex against champion, in the league
  ladders    search for the best reflex on each ladder that goes by score

Or one of these:
  duel A B   two minds against each other, each a name or a brain file
  search     one search, as --game, --side, --preset and --against say";

/// Measures whether thinking pays, and fails if a figure misses its target.
#[derive(Parser)]
#[command(name = "cargo xtask depth", after_help = PARTS)]
pub struct Options {
    /// What to measure
    #[arg(value_name = "PART")]
    pub words: Vec<String>,
    /// The matches behind each figure
    #[arg(long, default_value_t = 400, value_parser = value_parser!(u64).range(2..=1_000_000))]
    pub matches: u64,
    /// The first seed of those matches. Tune on seeds below 100000
    #[arg(long, default_value_t = 1_000_000, value_parser = value_parser!(u64).range(..1 << 62))]
    pub seed: u64,
    /// A folder whose NAME.brain, NAME.level and NAME.toml stand in for the built-in ones of --game
    #[arg(long, value_name = "DIR")]
    pub from: Option<PathBuf>,
    /// Print the figures as JSON
    #[arg(long)]
    pub json: bool,
    /// The game that `search` plays, and that --from is for
    #[arg(long, default_value = "ctf")]
    pub game: String,
    /// The preset in place of the league's or the ladder's, or `standard` for none
    #[arg(long)]
    pub preset: Option<String>,
    /// A setting that overrides that preset
    #[arg(long = "set", value_name = "KEY=VALUE")]
    pub settings: Vec<String>,
    /// The levels in place of the league's or the ladder's
    #[arg(long, value_delimiter = ',', value_name = "LEVEL,...")]
    pub levels: Vec<String>,
    /// The rungs in place of the ladder's, lowest first
    #[arg(long, value_delimiter = ',', value_name = "MIND,...")]
    pub rungs: Vec<String>,
    /// The minds of other styles, in place of the usual two
    #[arg(long, value_delimiter = ',', value_name = "MIND,...")]
    pub styles: Vec<String>,
    /// The folder of tricks, in place of crates/games/tests/tricks
    #[arg(long, value_name = "DIR")]
    pub tricks: Option<PathBuf>,
    /// The matches that a search plays against its opponent [default: 20000, or 5000 by score]
    #[arg(long, value_name = "MATCHES", value_parser = value_parser!(u64).range(1..=100_000_000))]
    pub budget: Option<u64>,
    /// The seed of a search's own random choices
    #[arg(long, default_value_t = 0, value_name = "SEED")]
    pub search_seed: u64,
    /// For `search` in a game that goes by score, the reflex's side [default: the first]
    #[arg(long)]
    pub side: Option<String>,
    /// For `search`, the mind of the other side [default: champion, or the ladder's]
    #[arg(long, value_name = "MIND")]
    pub against: Option<String>,
    /// The game time after which a match under that preset stops
    #[arg(long, value_parser = seconds)]
    pub seconds: Option<Ticks>,
}

fn seconds(text: &str) -> Result<Ticks, String> {
    Ticks::limit(text.parse().map_err(|_| "it must be a number")?)
}
