//! Builds the page into `OUT_DIR/dist`, from where the library embeds it.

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
    if let Err(error) = build_page() {
        eprintln!("error: {error}");
        return ExitCode::FAILURE;
    }
    ExitCode::SUCCESS
}

fn build_page() -> Outcome {
    let web = Path::new("web");
    let out = PathBuf::from(env::var_os("OUT_DIR").ok_or("OUT_DIR is not set")?);
    // A packaged crate carries the built page in place of its sources.
    if !web.join("src").exists() {
        return Ok(replace(&web.join("dist"), &out.join("dist"))?);
    }
    let npm = which::which("npm").map_err(|_| NO_NODE)?;
    for input in INPUTS {
        println!("cargo::rerun-if-changed=web/{input}");
        replace(&web.join(input), &out.join(input))?;
    }
    let lock = fs::read(web.join(LOCK_FILE))?;
    // This copy of the lock file says what was installed last time, so most builds can skip `npm ci`.
    let installed = out.join("node_modules/.installed-lock");
    let is_up_to_date = fs::read(&installed).is_ok_and(|installed_lock| installed_lock == lock);
    if !is_up_to_date {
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

/// Copies a file, or a folder with all that is in it, in place of whatever is at `to`.
fn replace(from: &Path, to: &Path) -> io::Result<()> {
    if from.is_file() {
        fs::copy(from, to)?;
        return Ok(());
    }
    if to.exists() {
        fs::remove_dir_all(to)?;
    }
    fs::create_dir_all(to)?;
    for entry in fs::read_dir(from)? {
        let entry = entry?;
        replace(&entry.path(), &to.join(entry.file_name()))?;
    }
    Ok(())
}
