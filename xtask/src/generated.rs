//! Committed files that are made from the Rust source.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::Outcome;
use crate::shell::{self, root, web};

pub fn write() -> Outcome {
    let types = page_types()?;
    types.iter().try_for_each(|(path, text)| fs::write(path, text))?;
    // The binary is built after the types are in place, since its page needs them.
    Ok(references(&shell::hivestate()?)?.iter().try_for_each(|(path, text)| fs::write(path, text))?)
}

pub fn check(hivestate: &Path) -> Outcome {
    let mut files = page_types()?.into_iter().chain(references(hivestate)?);
    match files.find(|(path, text)| fs::read_to_string(path).ok().as_ref() != Some(text)) {
        Some((path, _)) => {
            Err(format!("{} is out of date: run `cargo xtask generate`", path.display()).into())
        }
        None => Ok(()),
    }
}

/// `ts-rs` exports types by way of tests, to the folder that `.cargo/config.toml` names.
fn page_types() -> Outcome<Vec<(PathBuf, String)>> {
    shell::output(
        &mut shell::command("cargo test --quiet --locked --workspace --tests export_bindings")?,
        "",
    )?;
    let exported = fs::read_dir(root().join("target/page-types"))?;
    let read = |file: fs::DirEntry| {
        Ok((web().join("src/generated").join(file.file_name()), fs::read_to_string(file.path())?))
    };
    exported.map(|file| read(file?)).collect()
}

/// A page, a schema and a Python module for each folder in the games crate.
fn references(hivestate: &Path) -> Outcome<Vec<(PathBuf, String)>> {
    let mut pages = Vec::new();
    for entry in fs::read_dir(root().join("crates/games/src"))? {
        let folder = entry?.path();
        if let Some(game) = folder.file_name().filter(|_| folder.is_dir()) {
            for (place, extension, flag) in [
                ("docs/reference", "md", None),
                ("docs/reference", "schema.json", Some("--schema")),
                ("python/hivestate", "py", Some("--python-module")),
            ] {
                let text = shell::output(Command::new(hivestate).arg("reference").arg(game).args(flag), "")?;
                pages.push((root().join(place).join(game).with_extension(extension), text));
            }
        }
    }
    Ok(pages)
}
