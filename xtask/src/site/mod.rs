//! `cargo xtask site`: the page with the workshop as WebAssembly, in a folder that any static host can serve.

mod notices;

use std::path::PathBuf;
use std::process::Command;
use std::{env, fs};

use serde::Deserialize;

use crate::shell::{self, root, run_with, web};
use crate::toolchain::Toolchain;
use crate::{Outcome, timing, tools};

const TARGET: &str = "wasm32-unknown-unknown";
/// A folder of its own lets it be built beside the other builds, and with another compiler.
const BUILD_FOLDER: &str = "target/site-build";
/// Twice what a room's thread has in the server. The deepest brain that is allowed needs far less.
const STACK_BYTES: usize = 4 << 20;

/// A crate that cargo has compiled.
#[derive(Deserialize)]
struct Artifact {
    package_id: String,
    manifest_path: PathBuf,
    filenames: Vec<PathBuf>,
}

pub fn run() -> Outcome {
    tools::install_npm_packages()?;
    build()?;
    eprintln!("\nThe site is in {}. Serve it with any web server.", root().join("target/site").display());
    Ok(())
}

/// The npm packages must have been installed.
pub fn build() -> Outcome {
    build_engine()?;
    run_with("npm run site", |npm| npm.current_dir(web()))
}

/// Writes the WebAssembly, the JavaScript around it and its licence notices where `site/vite.config.ts` finds them.
pub fn build_engine() -> Outcome {
    let artifacts = compile()?;
    let mut files = artifacts.iter().flat_map(|artifact| &artifact.filenames);
    let module =
        files.find(|file| file.ends_with("hivestate_site.wasm")).ok_or("cargo built no WebAssembly")?;
    let folder = root().join(BUILD_FOLDER).join("engine");
    let pack = format!(
        "cargo run --quiet --locked --target-dir {BUILD_FOLDER} --profile site-tool --package xtask \
         --features pack-engine --bin pack-engine --"
    );
    run_with(&pack, |cargo| cargo.arg(module).arg(&folder))?;
    fs::write(folder.join("licenses.txt"), notices::of(&artifacts)?)?;
    Ok(())
}

/// Clippy on the code that only WebAssembly has.
pub fn lint() -> Outcome {
    let line = format!(
        "cargo clippy --locked --target-dir {BUILD_FOLDER} --profile site --target {TARGET} \
         --package hivestate-site --no-deps -- --deny warnings"
    );
    shell::finish(&line, &mut cargo_for_the_target(&line)?)
}

/// Measures how fast the site simulates in Chromium, beside the native build.
pub fn speed() -> Outcome {
    run()?;
    let hivestate = shell::hivestate()?;
    let chromium = tools::install_chromium()?;
    let line = "npx playwright test --config site/speed";
    let mut npx = shell::command(line)?;
    npx.current_dir(web()).env("HIVESTATE", hivestate);
    if let Some(chromium) = chromium {
        npx.env("CHROMIUM", chromium);
    }
    shell::finish(line, &mut npx)
}

/// Gives the crates that went into the WebAssembly, without those that only ran in the build.
fn compile() -> Outcome<Vec<Artifact>> {
    let line = format!(
        "cargo build --locked --target-dir {BUILD_FOLDER} --profile site --target {TARGET} --package hivestate-site"
    );
    let mut cargo = cargo_for_the_target(&line)?;
    cargo.arg("--message-format=json-render-diagnostics");
    eprintln!("\n$ {line}");
    let messages = timing::step(&line, || shell::output(&mut cargo, ""))?;
    let mut artifacts: Vec<Artifact> =
        messages.lines().filter_map(|line| serde_json::from_str(line).ok()).collect();
    let for_the_target = root().join(BUILD_FOLDER).join(TARGET);
    artifacts.retain(|artifact| artifact.filenames.iter().any(|file| file.starts_with(&for_the_target)));
    Ok(artifacts)
}

fn cargo_for_the_target(line: &str) -> Outcome<Command> {
    let mut cargo = Toolchain::find_or_install(&[TARGET])?.cargo(line)?;
    cargo.env("CARGO_ENCODED_RUSTFLAGS", compiler_flags().join("\x1f"));
    Ok(cargo)
}

fn compiler_flags() -> Vec<String> {
    let mut flags = vec![format!("-Clink-arg=-zstack-size={STACK_BYTES}")];
    // Every browser that can run the page has these vector instructions. They give the same bits as the plain ones.
    flags.push("-Ctarget-feature=+simd128".into());
    // A panic's message names its source file. The folders of whoever built the site should not be published with it.
    let in_home = || env::home_dir().map(|home| home.join(".cargo"));
    if let Some(cargo_home) = env::var_os("CARGO_HOME").map(PathBuf::from).or_else(in_home) {
        for registry in fs::read_dir(cargo_home.join("registry/src")).into_iter().flatten().flatten() {
            flags.push(format!("--remap-path-prefix={}=registry", registry.path().display()));
        }
    }
    flags
}
