//! `cargo xtask bench`: installs the peers that it can, and runs the benchmark.

use crate::shell::{self, run_with};
use crate::{Outcome, python, tools};

pub fn run(arguments: &[&str]) -> Outcome {
    if cfg!(target_os = "linux") && !std::path::Path::new("/usr/include/recastnavigation").exists() {
        tools::install_package("librecast-dev");
    }
    let python = python::environment("bench-venv", "bench/peers/requirements.txt")
        .inspect_err(|error| eprintln!("Pelita is left out: {error}"));
    let needs_server = arguments.contains(&"server") || arguments.contains(&"class");
    let hivestate = needs_server.then(shell::hivestate).transpose()?;
    let here = std::env::current_dir()?;
    let line =
        "cargo run --quiet --release --locked --manifest-path bench/Cargo.toml --target-dir target/bench --";
    let arguments = arguments
        .iter()
        .map(|&word| Some(here.join(word)).filter(|path| path.is_dir()).unwrap_or(word.into()));
    run_with(line, |cargo| {
        cargo
            .args(arguments)
            .envs(hivestate.map(|path| ("HIVESTATE", path)))
            .envs(python.map(|it| ("HIVESTATE_PYTHON", it.python())))
    })
}
