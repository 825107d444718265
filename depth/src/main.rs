//! Measures whether thinking pays in the built-in games. `docs/depth.md` gives the method.

mod contest;
mod duel;
mod estimate;
mod files;
mod genes;
mod handicaps;
mod measurer;
mod options;
mod parts;
mod report;
mod search;
mod searches;
#[cfg(test)]
mod tests;

use std::process::ExitCode;

use clap::Parser;

use options::Options;
use report::Report;

type Outcome<T = ()> = Result<T, hivestate_sim::InputError>;

fn main() -> ExitCode {
    let options = Options::parse();
    let mut report = Report::new(options.json);
    if let Err(error) = parts::run(&options, &mut report) {
        eprintln!("{error}");
        return ExitCode::from(2);
    }
    report.finish();
    if report.missed() == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
