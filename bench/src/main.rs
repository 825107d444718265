//! `cargo xtask bench`. Details go to standard error as they come, and the ratios to standard output at the end.

mod arena;
mod changes;
mod crowds;
mod decisions;
mod editor;
#[cfg(feature = "frames")]
mod frames;
mod grids;
mod hours;
mod marking;
mod matches;
mod measure;
mod paths;
mod probe;
mod scale;
mod server;
mod situations;
mod trees;

use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};

type Outcome<T = ()> = Result<T, Box<dyn std::error::Error + Send + Sync>>;
/// Each with its name. One whose peer is missing has no value.
type Figures = Vec<(&'static str, Option<f64>)>;
type Group = fn(&Options) -> Outcome<Figures>;

/// They take minutes each to build or to run, and run only when they are named.
const SLOW_GROUPS: [&str; 6] = ["frames", "editor", "server", "class", "hours", "marking"];
const GROUPS: [(&str, Group); 16] = [
    ("decisions", decisions::run),
    ("trees", trees::run),
    ("probe", probe::run),
    ("paths", paths::run),
    ("changes", changes::run),
    ("crowds", crowds::run),
    ("matches", matches::run),
    ("scale", scale::run),
    ("memory", scale::memory),
    ("arena", arena::run),
    ("frames", frames::run),
    ("editor", editor::run),
    ("server", server::run),
    ("class", server::class),
    ("hours", hours::run),
    ("marking", marking::run),
];

/// One figure over another, if both have been measured.
const RATIOS: [(&str, [&str; 2]); 3] = [
    ("two_threads_vs_tournament", ["two_threads", "tournament_two_cores"]),
    ("python_starter_vs_protocol", ["python_starter_us", "protocol_us"]),
    ("python_reading_vs_protocol", ["python_reading_us", "protocol_us"]),
];

#[cfg(not(feature = "frames"))]
mod frames {
    pub fn run(_: &crate::Options) -> crate::Outcome<crate::Figures> {
        Err("this group needs the feature `frames`, which `cargo xtask bench frames` turns on".into())
    }
}

#[derive(Default)]
struct Options {
    maps: Option<PathBuf>,
    only: Vec<String>,
    is_json: bool,
}

impl Options {
    fn from_arguments() -> Outcome<Self> {
        let names = GROUPS.map(|(name, _)| name);
        let mut options = Self::default();
        for word in std::env::args().skip(1) {
            match &*word {
                "--json" => options.is_json = true,
                name if names.contains(&name) => options.only.push(word),
                folder if Path::new(folder).is_dir() => options.maps = Some(word.into()),
                _ => {
                    let names = names.join(", ");
                    return Err(format!("`{word}` is not --json, a folder of maps, or one of {names}").into());
                }
            }
        }
        Ok(options)
    }

    fn wants(&self, group: &str) -> bool {
        if self.only.is_empty() {
            !SLOW_GROUPS.contains(&group)
        } else {
            self.only.iter().any(|name| name == group)
        }
    }
}

/// Runs a script of `peers`, in the Python for which `cargo xtask bench` has installed them.
fn python_peer(script: &str) -> Command {
    let mut python = Command::new(std::env::var_os("HIVESTATE_PYTHON").unwrap_or("python3".into()));
    python.arg(Path::new(env!("CARGO_MANIFEST_DIR")).join("peers").join(script));
    python
}

fn main() -> ExitCode {
    if let Err(error) = run() {
        eprintln!("error: {error}");
        return ExitCode::FAILURE;
    }
    ExitCode::SUCCESS
}

fn run() -> Outcome {
    let options = Options::from_arguments()?;
    let mut figures = Figures::new();
    for (name, group) in GROUPS {
        if options.wants(name) {
            eprintln!("\n{name}");
            figures.extend(measure::on_threads(1, || group(&options))?);
        }
    }
    for (name, [top, bottom]) in RATIOS {
        let value_of =
            |wanted| figures.iter().find(|(name, _)| *name == wanted).and_then(|(_, value)| *value);
        if let (Some(top), Some(bottom)) = (value_of(top), value_of(bottom)) {
            figures.push((name, Some(top / bottom)));
        }
    }
    let round = |value: f64| (value * 100.0).round() / 100.0;
    let rounded = figures.into_iter().map(|(name, value)| (name, value.map(round)));
    if options.is_json {
        println!("{}", serde_json::Value::from_iter(rounded));
    } else {
        for (name, value) in rounded {
            match value {
                Some(value) => println!("{name:32} {value}"),
                None => println!("{name:32} skipped"),
            }
        }
    }
    Ok(())
}
