//! How long each step took, so that a slow run can be explained from its log.

use std::sync::Mutex;
use std::time::{Duration, Instant};

/// Quicker steps are not worth a line.
const NOTABLE: Duration = Duration::from_secs(1);

static STEPS: Mutex<Vec<(String, Duration)>> = Mutex::new(Vec::new());

/// Does the work, and says how long it took.
pub fn step<T>(name: &str, work: impl FnOnce() -> T) -> T {
    #[expect(clippy::disallowed_methods, reason = "no match is played here")]
    let start = Instant::now();
    let result = work();
    let time = start.elapsed();
    if time >= NOTABLE {
        eprintln!("({} for `{name}`)", minutes(time));
        if let Ok(mut steps) = STEPS.lock() {
            steps.push((name.to_owned(), time));
        }
    }
    result
}

/// Lists the steps once more, if there were several.
pub fn print_summary() {
    if let Ok(steps) = STEPS.lock()
        && steps.len() > 1
    {
        eprintln!("\nThe steps, in minutes and seconds:");
        for (name, time) in steps.iter() {
            eprintln!("{:>6}  {name}", minutes(*time));
        }
    }
}

fn minutes(time: Duration) -> String {
    format!("{}:{:02}", time.as_secs() / 60, time.as_secs() % 60)
}
