//! `cargo xtask package`: crates that install without Node, since the page's crate carries its built files.

use std::fs;
use std::path::Path;

use crate::Outcome;
use crate::shell::{self, root, run_with};

const NOTICES: &str = "PAGE-LICENSES.md";

pub fn package() -> Outcome {
    let stage = root().join("target/stage");
    _ = fs::remove_dir_all(&stage);
    for file in shell::read("git ls-files -z")?.split_terminator('\0') {
        copy(&root().join(file), &stage.join(file))?;
    }
    replace_the_pages_sources(&stage.join("crates/page"))?;
    let mut line = "cargo package --locked --no-verify --allow-dirty".to_owned();
    for folder in fs::read_dir(stage.join("crates"))? {
        let folder = folder?.path();
        // It is only a part of the site, and is not published.
        if folder.ends_with("site") {
            continue;
        }
        for licence in ["LICENSE-APACHE", "LICENSE-MIT"] {
            copy(&root().join(licence), &folder.join(licence))?;
        }
        let name = folder.file_name().unwrap_or_default().to_string_lossy();
        match name.as_ref() {
            "hivestate" => line.push_str(" -p hivestate"),
            // Bevy's plugins are named so by custom.
            "bevy" => line.push_str(" -p bevy_hivestate"),
            _ => line.push_str(&format!(" -p hivestate-{name}")),
        }
    }
    run_with(&line, |cargo| cargo.current_dir(&stage).arg("--target-dir").arg(root().join("target")))?;
    eprintln!("The crates are in {}.", root().join("target/package").display());
    Ok(())
}

fn replace_the_pages_sources(page_crate: &Path) -> Outcome {
    let web = page_crate.join("web");
    let built = page_crate.join("built");
    run_with("npm ci --include=dev --ignore-scripts", |npm| npm.current_dir(&web))?;
    run_with("npm run build", |npm| npm.current_dir(&web))?;
    fs::rename(web.join(NOTICES), page_crate.join(NOTICES))?;
    fs::rename(web.join("dist"), &built)?;
    fs::remove_dir_all(&web)?;
    fs::create_dir(&web)?;
    fs::rename(built, web.join("dist"))?;
    Ok(())
}

fn copy(from: &Path, to: &Path) -> Outcome {
    fs::create_dir_all(to.parent().unwrap_or(to))?;
    fs::copy(from, to).map_err(|error| format!("cannot copy {}: {error}", from.display()))?;
    Ok(())
}
