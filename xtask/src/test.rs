//! `cargo xtask test`: the linters and the tests, the quickest first.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::thread;

use crate::shell::{self, run, run_with, web};
use crate::{Outcome, extension, generated, python, site, tools, workflow};

/// With the app named too, the libraries have the features of its build, and are not compiled again.
const MATCHES_IN_RELEASE: &str =
    "cargo test --locked --release --package hivestate --package hivestate-games --test matches";
/// With the tests named too, the libraries have the features of their build, and are not compiled again.
const BUILD_EXAMPLES: &str = "cargo build --locked --workspace --tests --bin tag --bin bevy-patrol";

pub fn run_all() -> Outcome {
    tools::install_linters()?;
    tools::install_bubblewrap();
    tools::install_ip();
    let chromium = tools::install_chromium()?;
    let firefox = tools::install_firefox()?;

    run("cargo fmt --all --check")?;
    run("cargo fmt --manifest-path bench/Cargo.toml --check")?;
    run("cargo fmt --manifest-path fuzz/Cargo.toml --check")?;
    run_with("npm run lint", |npm| npm.current_dir(web()))?;
    run_with("npm run types", |npm| npm.current_dir(web()))?;
    run("cargo clippy --locked --workspace --all-targets -- --deny warnings")?;
    run("cargo clippy --locked --no-default-features --all-targets -- --deny warnings")?;
    // Beside the other crates, these would be given optional features that they must be able to do without.
    run("cargo clippy --locked --package hivestate-workshop -- --deny warnings")?;
    run("cargo clippy --locked --package hivestate-arena --no-default-features -- --deny warnings")?;
    run(
        "cargo clippy --locked --package hivestate-arena --no-default-features --features scenarios -- --deny warnings",
    )?;
    run("cargo clippy --locked --package embedding --no-default-features -- --deny warnings")?;
    site::lint()?;
    workflow::lint()?;

    // Both suites spend much of their time waiting for processes and sockets.
    side_by_side(&[rust_tests, python_only])?;
    extension::check()?;
    site::build()?;
    let mut npm = in_browser("npm test", &shell::hivestate()?, chromium)?;
    shell::finish("npm test", npm.env("FIREFOX", firefox))
}

fn rust_tests() -> Outcome {
    run("cargo test --locked --workspace")?;
    let neovim = tools::install_neovim()?;
    run_with("cargo test --locked --workspace --test app -- lsp::neovim:: --ignored", |cargo| {
        cargo.env("NEOVIM", &neovim)
    })?;
    let hivestate = shell::hivestate()?;
    generated::check(&hivestate)?;
    golden()?;
    run_with("cargo test --locked --workspace --test app -- tutorial:: --ignored", |cargo| {
        cargo.env("HIVESTATE", &hivestate)
    })
}

/// Each of these jobs leaves a core idle for part of its time.
pub fn build() -> Outcome {
    side_by_side(&[install_and_build_engine, build_debug, build_release])
}

/// Waits for all the jobs, and fails if any does.
fn side_by_side(jobs: &[fn() -> Outcome]) -> Outcome {
    let mut threads = Vec::new();
    for &job in jobs {
        threads.push(thread::spawn(move || job().map_err(|error| error.to_string())));
    }
    let outcomes: Vec<_> = threads.into_iter().map(|thread| thread.join()).collect();
    for outcome in outcomes {
        outcome.map_err(|_| "a job panicked")??;
    }
    Ok(())
}

fn install_and_build_engine() -> Outcome {
    tools::install_linters()?;
    tools::install_bubblewrap();
    tools::install_ip();
    tools::install_chromium()?;
    tools::install_firefox()?;
    tools::install_neovim()?;
    python::test_environment()?;
    site::build_engine()
}

fn build_debug() -> Outcome {
    run(BUILD_EXAMPLES)
}

fn build_release() -> Outcome {
    shell::hivestate()?;
    run(&format!("{MATCHES_IN_RELEASE} --no-run"))
}

pub fn python_only() -> Outcome {
    let hivestate = shell::hivestate()?;
    python::check(&hivestate)
}

pub fn golden() -> Outcome {
    run(&format!("{MATCHES_IN_RELEASE} -- golden::"))
}

/// Thousands of seeded matches. Their figures move only when the rules, the levels or the built-in minds do.
pub fn balance() -> Outcome {
    run(&format!("{MATCHES_IN_RELEASE} -- balance:: --include-ignored --nocapture"))
}

/// A command line that runs Playwright, told where the programs are.
pub fn in_browser(line: &str, hivestate: &Path, chromium: Option<PathBuf>) -> Outcome<Command> {
    let mut npm = shell::command(line)?;
    npm.current_dir(web()).env("HIVESTATE", hivestate);
    npm.env("TAG", shell::build_binary("tag", BUILD_EXAMPLES)?);
    npm.env("PATROL", shell::build_binary("bevy-patrol", BUILD_EXAMPLES)?);
    if let Some(chromium) = chromium {
        npm.env("CHROMIUM", chromium);
    }
    Ok(npm)
}
