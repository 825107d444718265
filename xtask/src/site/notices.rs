//! The licence notices of the Rust code in the site's engine. Vite gathers those of the page's libraries.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use super::Artifact;
use crate::Outcome;
use crate::shell::root;

const FILE_NAMES: [&str; 5] = ["LICENSE", "LICENCE", "COPYING", "NOTICE", "UNLICENSE"];
const INTRODUCTION: &str = "
# Licenses of the engine

The engine is made from Hivestate, these Rust crates, and Rust's standard library, which is copyright The Rust Project
Contributors and under the MIT and Apache 2.0 licenses. A text that several crates share is given once.
";

/// Each distinct text, under the names of the crates that it is for.
pub(super) fn of(artifacts: &[Artifact]) -> Outcome<String> {
    let mut crates_by_text: BTreeMap<String, Vec<String>> = BTreeMap::new();
    for text in texts_in(&root())? {
        crates_by_text.insert(text, vec!["Hivestate".into()]);
    }
    for artifact in artifacts {
        if artifact.package_id.starts_with("path+") {
            continue;
        }
        let folder = artifact.manifest_path.with_file_name("");
        let name_and_version = folder.file_name().unwrap_or_default().to_string_lossy();
        let mut texts = texts_in(&folder)?;
        if texts.is_empty() {
            texts.push(terms_in_manifest(&artifact.manifest_path)?);
        }
        for text in texts {
            crates_by_text.entry(text).or_default().push(name_and_version.to_string());
        }
    }
    let mut notices = INTRODUCTION.to_owned();
    for (text, mut crates) in crates_by_text {
        crates.sort();
        crates.dedup();
        notices.push_str(&format!("\n## {}\n\n{text}\n", crates.join(", ")));
    }
    Ok(notices)
}

fn texts_in(folder: &Path) -> Outcome<Vec<String>> {
    let mut texts = Vec::new();
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let name = entry.file_name().to_string_lossy().to_uppercase();
        if entry.path().is_file() && FILE_NAMES.iter().any(|start| name.starts_with(start)) {
            texts.push(String::from_utf8_lossy(&fs::read(entry.path())?).trim().to_owned());
        }
    }
    Ok(texts)
}

/// Some crates are published with no licence file, and only name their licence and where its text is.
fn terms_in_manifest(manifest: &Path) -> Outcome<String> {
    let text = fs::read_to_string(manifest)?;
    let field = |name: &str| text.lines().find_map(|line| line.strip_prefix(name)?.strip_prefix(" = "));
    let licence = field("license").ok_or_else(|| format!("{} names no licence", manifest.display()))?;
    let source = field("repository").unwrap_or("its source");
    Ok(format!("It is under the license {licence}. See {source} for its text and its authors."))
}
