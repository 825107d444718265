//! `cargo xtask bench`: installs the peers that it can, and runs the benchmark.

use std::path::Path;

use crate::{Outcome, python, shell, tools};

const BENCHMARK: &str =
    "cargo run --quiet --release --locked --manifest-path bench/Cargo.toml --target-dir target/bench";

pub fn run(arguments: &[&str]) -> Outcome {
    if cfg!(target_os = "linux") && !Path::new("/usr/include/recastnavigation").exists() {
        tools::install_package("librecast-dev");
    }
    let mut benchmark = shell::command(BENCHMARK)?;
    if arguments.contains(&"frames") {
        benchmark.args(["--features", "frames"]);
    }
    benchmark.arg("--");
    match python::environment("bench-venv", "bench/peers/requirements.txt") {
        Ok(environment) => {
            benchmark.env("HIVESTATE_PYTHON", environment.python());
        }
        Err(error) => eprintln!("Pelita and py_trees are left out: {error}"),
    }
    if ["editor", "server", "class", "marking"].iter().any(|group| arguments.contains(group)) {
        benchmark.env("HIVESTATE", shell::hivestate()?);
    }
    // The benchmark runs in the repository's root, so it is given the whole path of a folder.
    let here = std::env::current_dir()?;
    for argument in arguments {
        let folder = here.join(argument);
        if folder.is_dir() {
            benchmark.arg(folder);
        } else {
            benchmark.arg(argument);
        }
    }
    shell::finish(BENCHMARK, &mut benchmark)
}
