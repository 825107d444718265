//! A progress bar on standard error, if that is a terminal.

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

pub fn of_matches(count: u64) -> ProgressBar {
    let style = ProgressStyle::with_template("{wide_bar} {pos} of {len} matches, {eta} to go")
        .expect("it is well formed");
    ProgressBar::new(count).with_style(style).with_finish(ProgressFinish::AndClear)
}
