//! Installs what the checks need.

use std::env;
use std::path::PathBuf;

use crate::Outcome;
use crate::shell::{root, run, run_with, web, works};

const FIREFOXES: [&str; 2] = ["firefox-esr", "firefox"];
const CHROMIUMS: [&str; 4] = ["chromium", "chromium-browser", "google-chrome", "chrome"];

pub fn install_linters() -> Outcome {
    if !works("cargo fmt --version") || !works("cargo clippy --version") {
        run("rustup component add rustfmt clippy")?;
    }
    install_npm_packages()
}

pub fn install_npm_packages() -> Outcome {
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

/// The path of an ordinary Firefox, for the site's smoke test.
pub fn install_firefox() -> Outcome<PathBuf> {
    // With no graphics card, it draws with Mesa on a virtual display.
    if cfg!(target_os = "linux")
        && which::which("Xvfb").is_err()
        && !install_package("xvfb libegl1 libgl1 libgl1-mesa-dri")
    {
        return Err("the test in Firefox needs Xvfb and Mesa: install them".into());
    }
    let find_firefox = || find_program(&FIREFOXES);
    if let Some(found) = env::var_os("FIREFOX").map(PathBuf::from).or_else(find_firefox) {
        return Ok(found);
    }
    install_package("firefox-esr");
    Ok(find_firefox().ok_or("install Firefox, or set FIREFOX to its path")?)
}

/// The path of a Neovim that has `vim.lsp.config`, which came with 0.11. Debian's is older.
pub fn install_neovim() -> Outcome<PathBuf> {
    if let Some(named) = env::var_os("NEOVIM") {
        return Ok(named.into());
    }
    if works("nvim --clean --headless --cmd lua=os.exit(1-vim.fn.has('nvim-0.11'))") {
        return Ok(which::which("nvim")?);
    }
    let prefix = root().join("target/neovim");
    let program = prefix.join(if cfg!(windows) { "Library/bin/nvim.exe" } else { "bin/nvim" });
    if !program.exists() {
        let create =
            "micromamba create --yes --quiet --override-channels --channel conda-forge nvim=0.12 --prefix";
        run_with(create, |micromamba| micromamba.arg(&prefix))
            .map_err(|error| format!("{error}: install Neovim 0.11 or later, or set NEOVIM to its path"))?;
    }
    Ok(program)
}

/// Where bubblewrap is missing, too old or forbidden, the tests that need it are skipped, and each says why.
pub fn install_bubblewrap() {
    if cfg!(target_os = "linux") && !works("bwrap --version") && !install_package("bubblewrap") {
        eprintln!("bubblewrap could not be installed, so the tests that need it will be skipped.");
    }
}

/// The test of `--lan` joins two network namespaces with `ip`, and is skipped without it.
pub fn install_ip() {
    if cfg!(target_os = "linux") && !works("ip -V") && !install_package("iproute2") {
        eprintln!("iproute2 could not be installed, so the test that needs it will be skipped.");
    }
}

/// Says whether the package was installed. That needs Debian or its kin, and root.
pub fn install_package(name: &str) -> bool {
    if !works("apt-get update") {
        return false;
    }
    let install = format!("apt-get install --yes --no-install-recommends {name}");
    run_with(&install, |apt| apt.env("DEBIAN_FRONTEND", "noninteractive").stdout(std::io::stderr())).is_ok()
}

fn find_chromium() -> Option<PathBuf> {
    find_program(&CHROMIUMS)
}

/// The first of these that works.
fn find_program(names: &[&str]) -> Option<PathBuf> {
    let name = names.iter().find(|name| works(&format!("{name} --version")))?;
    which::which(name).ok()
}
