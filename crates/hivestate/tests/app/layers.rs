//! What each crate may use. The libraries must serve any list of games, and the workshop must run in a browser tab.

use std::path::Path;
use std::process::Command;

use walkdir::WalkDir;

#[test]
fn only_the_binary_names_the_built_in_games() {
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let mut naming = Vec::new();
    for entry in WalkDir::new(&source) {
        let path = entry.unwrap().into_path();
        let is_rust = path.extension().is_some_and(|extension| extension == "rs");
        // A file of this name holds unit tests, and is no part of the library.
        if is_rust
            && !path.ends_with("tests.rs")
            && std::fs::read_to_string(&path).unwrap().contains("hivestate_games")
        {
            naming.push(path);
        }
    }
    assert_eq!(naming, [source.join("main.rs")]);
}

/// All the crates that one is built from, when it is built alone.
fn dependencies_of(package: &str) -> Vec<String> {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(["tree", "--locked", "--edges", "normal", "--prefix", "none", "--package", package]);
    let output = cargo.current_dir(env!("CARGO_MANIFEST_DIR")).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let tree = String::from_utf8(output.stdout).unwrap();
    tree.lines().filter_map(|line| line.split(' ').next()).map(String::from).collect()
}

#[test]
fn no_crate_depends_on_what_it_must_do_without() {
    let bans: [(&str, &[&str]); 5] = [
        ("hivestate-site", &["tokio", "clap", "rusqlite", "rayon", "hivestate-page"]),
        ("hivestate-workshop", &["tokio", "clap", "rusqlite", "rayon", "hivestate-games"]),
        ("hivestate-server", &["clap", "hivestate-games"]),
        ("hivestate-classroom", &["tokio", "clap", "hivestate-games"]),
        ("hivestate-arena", &["tokio", "clap", "hivestate-games"]),
    ];
    for (package, banned) in bans {
        let dependencies = dependencies_of(package);
        assert!(dependencies.iter().any(|name| name == "hivestate-sim"), "{dependencies:?}");
        for name in &dependencies {
            assert!(!banned.contains(&name.as_str()), "{package} depends on {name}");
        }
    }
}

#[test]
fn a_shipped_game_carries_none_of_the_inspector() {
    let mut probe = dependencies_of("hivestate-probe");
    let brain = dependencies_of("hivestate-brain");
    probe.retain(|name| !brain.contains(name));
    assert_eq!(probe, ["hivestate-probe"]);
    for package in ["bevy_hivestate", "hivestate-site"] {
        let dependencies = dependencies_of(package);
        for banned in ["hivestate-probe", "hivestate-server", "hivestate-page", "tokio"] {
            assert!(!dependencies.iter().any(|name| name == banned), "{package} depends on {banned}");
        }
    }
}
