//! The library must serve any list of games, so it may not reach for ours.

use std::path::Path;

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
