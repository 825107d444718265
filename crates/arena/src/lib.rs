//! Many matches of any game: bots as processes, scenario tests, diagnosis, comparisons and tournaments.

mod batch;
mod bots;
mod comparison;
mod diagnosis;
#[doc(hidden)]
pub mod files;
mod match_result;
mod scenario;
mod series;
mod tournament;

pub use bots::{BotOptions, TimeLimits, python_starter, read_mind};
pub use comparison::{Comparison, Loss, Verdict, compare};
pub use diagnosis::{Diagnosis, Moment, StateTime, Symptom, diagnose};
pub use scenario::{Scenario, Trial};
pub use series::Series;
pub use tournament::{Absentee, Played, Standing, Table, Task, Tournament, recall};

fn stopped() -> hivestate_sim::InputError {
    hivestate_sim::InputError::new("it was stopped")
}

fn distance(one: [f32; 2], other: [f32; 2]) -> f32 {
    let x = one[0] - other[0];
    let y = one[1] - other[1];
    (x * x + y * y).sqrt()
}

/// The difference in rating at which the better side has these logarithmic odds. At 400 it is ten to one.
fn rating_points(log_odds: f64) -> f64 {
    400.0 * log_odds / std::f64::consts::LN_10
}
