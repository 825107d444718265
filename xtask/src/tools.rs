//! Installs what the checks need.

use std::env;
use std::path::PathBuf;

use crate::Outcome;
use crate::shell::{run, run_with, web, works};

const BROWSERS: [&str; 4] = ["chromium", "chromium-browser", "google-chrome", "chrome"];

pub fn install_linters() -> Outcome {
    if !works("cargo fmt --version") || !works("cargo clippy --version") {
        run("rustup component add rustfmt clippy")?;
    }
    run_with("npm ci --include=dev --ignore-scripts", |npm| npm.current_dir(web()))
}

/// The path of Chromium, or `None` when Playwright has a copy of its own.
pub fn install_chromium() -> Outcome<Option<PathBuf>> {
    if let Some(found) = env::var_os("CHROMIUM").map(PathBuf::from).or_else(find_chromium) {
        return Ok(Some(found));
    }
    // The package is only a stub on some systems. Playwright's download is the fallback.
    if install_package("chromium")
        && let Some(found) = find_chromium()
    {
        return Ok(Some(found));
    }
    run_with("npx playwright install chromium", |npx| npx.current_dir(web()))
        .map_err(|error| format!("{error}: install Chromium, or set CHROMIUM to its path"))?;
    Ok(None)
}

pub fn install_bubblewrap() -> Outcome {
    let is_there = !cfg!(target_os = "linux") || works("bwrap --version") || install_package("bubblewrap");
    if is_there { Ok(()) } else { Err("the tests of the sandbox need bubblewrap: install it".into()) }
}

/// This needs Debian or its kin, and root.
pub fn install_package(name: &str) -> bool {
    let install = format!("apt-get install --yes --no-install-recommends {name}");
    works("apt-get update")
        && run_with(&install, |apt| apt.env("DEBIAN_FRONTEND", "noninteractive").stdout(std::io::stderr()))
            .is_ok()
}

fn find_chromium() -> Option<PathBuf> {
    BROWSERS
        .into_iter()
        .find(|name| works(&format!("{name} --version")))
        .and_then(|name| which::which(name).ok())
}
