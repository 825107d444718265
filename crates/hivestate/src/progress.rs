//! A progress bar on standard error, if that is a terminal.

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

pub fn of_matches(count: u64) -> ProgressBar {
    bar(count, "{wide_bar} {pos} of {len} matches, {eta} to go")
}

pub fn of_tests(count: u64) -> ProgressBar {
    bar(count, "{wide_bar} {pos} of {len} tests, {eta} to go")
}

/// It gives no time to go, since most rungs are settled early.
pub fn of_rung(name: &'static str, most_matches: u64) -> ProgressBar {
    bar(most_matches, "{msg} {wide_bar} {pos} of at most {len} matches").with_message(name)
}

fn bar(count: u64, template: &str) -> ProgressBar {
    let style = ProgressStyle::with_template(template).expect("it is well formed");
    ProgressBar::new(count).with_style(style).with_finish(ProgressFinish::AndClear)
}
