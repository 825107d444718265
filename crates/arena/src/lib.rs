//! Many matches of any game: scenario tests, and the diagnosis of a mind.

mod diagnosis;
mod scenario;

pub use diagnosis::{Diagnosis, Moment, StateTime, Symptom, diagnose};
pub use scenario::{Scenario, Trial};

fn distance(one: [f32; 2], other: [f32; 2]) -> f32 {
    let [x, y] = [0, 1].map(|axis| one[axis] - other[axis]);
    (x * x + y * y).sqrt()
}
