//! Many matches of any game, with any kind of mind: scenario tests, diagnosis, comparisons, ladders and tournaments.
//!
//! [`compare`], [`Comparing`], [`Climb`] and [`diagnose`] need nothing of the system. The rest comes with these features, which
//! are all on by default:
//!
//! | Feature | What it adds |
//! |---|---|
//! | `threads` | `compare`, `Climb` and `diagnose` play on all of rayon's threads, with the same results. |
//! | `scenarios` | Scenarios and challenges from texts in memory. It needs no disk, clock or thread. |
//! | `files` | Scenarios from the disk, and the module `files`. It needs `scenarios`. |
//! | `bots` | Bots as processes, their sandbox, and the Python that they start from. It needs `files`. |
//! | `tournaments` | Tournaments, which are kept in SQLite, and the reader of a class's submissions. It needs all of the above. |

mod batch;
mod bot_options;
#[cfg(feature = "bots")]
mod bots;
#[cfg(feature = "tournaments")]
mod class;
mod climb;
#[cfg(feature = "bots")]
#[doc(hidden)]
pub mod command_line;
mod comparison;
mod diagnosis;
#[cfg(feature = "scenarios")]
mod file_kinds;
#[cfg(feature = "files")]
#[doc(hidden)]
pub mod files;
mod match_result;
#[cfg(feature = "scenarios")]
mod scenario;
mod scoring;
mod series;
#[cfg(feature = "tournaments")]
mod tournament;
mod trees;

pub use bot_options::{BotOptions, TimeLimits};
#[cfg(feature = "bots")]
pub use bots::{python_starter, read_mind};
#[cfg(feature = "tournaments")]
pub use class::{Authorship, Class, ClassOptions, Gradebook, Student, Work};
pub use climb::{Climb, Climbing, Rung};
pub use comparison::{Comparing, Comparison, Loss, ScoreComparison, Verdict, compare};
pub use diagnosis::{Diagnosis, LeafTime, Moment, StateTime, Symptom, diagnose};
#[cfg(feature = "files")]
pub use scenario::ScenarioOptions;
#[cfg(feature = "scenarios")]
#[doc(hidden)]
pub use scenario::scenario_schema;
#[cfg(feature = "scenarios")]
pub use scenario::{Challenge, Scenario, ScenarioFile, Trial, Trying};
pub use scoring::Scoring;
pub use series::Series;
#[cfg(feature = "tournaments")]
pub use tournament::{
    Absentee, MeanScore, Played, Standing, Table, Task, Tournament, TournamentOptions, recall,
};
pub use trees::first_copies;

fn distance(one: [f32; 2], other: [f32; 2]) -> f32 {
    let x = one[0] - other[0];
    let y = one[1] - other[1];
    (x * x + y * y).sqrt()
}

/// The difference in rating at which the better side has these logarithmic odds. At 400 it is ten to one.
fn rating_points(log_odds: f64) -> f64 {
    400.0 * log_odds / std::f64::consts::LN_10
}

/// The signal that stops us may also have ended a bot, so what came of the last step must not pass for a result.
fn fail_if_stopped(should_stop: hivestate_sim::ShouldStop) -> Result<(), hivestate_sim::InputError> {
    if should_stop() { Err(hivestate_sim::InputError::new("it was stopped")) } else { Ok(()) }
}
