//! `cargo xtask test`: every check, the quickest first.

use std::path::{Path, PathBuf};

use crate::shell::{self, run, run_with, web};
use crate::{Outcome, generated, python, tools};

pub fn run_all() -> Outcome {
    tools::install_linters()?;
    tools::install_bubblewrap()?;
    let chromium = tools::install_chromium()?;

    run("cargo fmt --all --check")?;
    run("cargo fmt --manifest-path bench/Cargo.toml --check")?;
    run("cargo fmt --manifest-path fuzz/Cargo.toml --check")?;
    run_with("npm run lint", |npm| npm.current_dir(web()))?;
    run_with("npm run types", |npm| npm.current_dir(web()))?;
    run("cargo clippy --locked --workspace --all-targets -- --deny warnings")?;
    run("cargo clippy --locked --no-default-features --all-targets -- --deny warnings")?;

    run("cargo clippy --locked --manifest-path bench/Cargo.toml -- --deny warnings")?;

    run("cargo test --locked --workspace")?;
    let hivestate = shell::hivestate()?;
    generated::check(&hivestate)?;
    // The golden hashes again, now in the release build, and the tests that play thousands of matches.
    run(
        "cargo test --locked --release --workspace --test matches -- golden:: balance:: --include-ignored --nocapture",
    )?;

    python::check(&hivestate)?;
    in_browser("npm test", &hivestate, chromium)
}

pub fn in_browser(line: &str, hivestate: &Path, chromium: Option<PathBuf>) -> Outcome {
    run_with(line, |npm| {
        npm.current_dir(web()).env("HIVESTATE", hivestate).envs(chromium.map(|path| ("CHROMIUM", path)))
    })
}
