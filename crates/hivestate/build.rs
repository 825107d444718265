//! Builds the page into `OUT_DIR/dist`, from where the binary embeds it.

use std::error::Error;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};
use std::{env, fs, io};

const LOCK_FILE: &str = "package-lock.json";
const INPUTS: [&str; 7] =
    ["src", "index.html", "package.json", LOCK_FILE, ".npmrc", "tsconfig.json", "vite.config.ts"];
const NO_NODE: &str = "building the page needs Node 20.19, or 22.13 or later, with npm. \
    Install it, or build without the page: cargo build --release --no-default-features";

type Outcome<T = ()> = Result<T, Box<dyn Error>>;

fn main() -> ExitCode {
    println!("cargo::rerun-if-changed=build.rs");
    match env::var_os("CARGO_FEATURE_PAGE").map(|_| build_page()) {
        Some(Err(error)) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
        _ => ExitCode::SUCCESS,
    }
}

fn build_page() -> Outcome {
    let (web, out) = (Path::new("web"), PathBuf::from(env::var_os("OUT_DIR").ok_or("OUT_DIR is not set")?));
    // A packaged crate carries the built page in place of its sources.
    if !web.join("src").exists() {
        return Ok(replace(&web.join("dist"), &out.join("dist"))?);
    }
    let npm = which::which("npm").map_err(|_| NO_NODE)?;
    for input in INPUTS {
        println!("cargo::rerun-if-changed=web/{input}");
        replace(&web.join(input), &out.join(input))?;
    }
    let (lock, installed) = (fs::read(web.join(LOCK_FILE))?, out.join("node_modules/.installed-lock"));
    if fs::read(&installed).ok().as_ref() != Some(&lock) {
        run(&npm, &["ci", "--include=dev", "--ignore-scripts", "--no-audit", "--no-fund"], &out)?;
        fs::write(installed, lock)?;
    }
    run(&npm, &["run", "build"], &out)
}

fn run(npm: &Path, arguments: &[&str], folder: &Path) -> Outcome {
    let status = Command::new(npm).args(arguments).current_dir(folder).stdout(io::stderr()).status()?;
    if status.success() {
        Ok(())
    } else {
        Err(format!("`npm {}` failed; {NO_NODE}", arguments.join(" ")).into())
    }
}

fn replace(from: &Path, to: &Path) -> io::Result<()> {
    if from.is_file() {
        return fs::copy(from, to).map(drop);
    }
    if to.exists() {
        fs::remove_dir_all(to)?;
    }
    fs::create_dir_all(to)?;
    fs::read_dir(from)?
        .try_for_each(|entry| entry.and_then(|entry| replace(&entry.path(), &to.join(entry.file_name()))))
}
