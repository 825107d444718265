//! From a name to a mind.

use std::panic::{RefUnwindSafe, UnwindSafe};
use std::path::Path;

use hivestate_sim::{GameEntry, InputError, MindKind, PerAgent, Source};

use crate::race::{Pacer, Race, game, setup};

/// Takes every name for that of a bot.
fn any_bot(name: &Path) -> Result<Option<Source>, InputError> {
    Ok(Some(Source::bot(&name.to_string_lossy(), None)))
}

#[test]
fn rust_minds_are_listed_after_the_built_in_brains() {
    let listed: Vec<_> =
        game().minds().map(|mind| format!("{} {:?}: {}", mind.name, mind.kind, mind.about)).collect();
    let expected = [
        "walker Brain: Walks at half speed.",
        "pacer Rust: Runs and rests.",
        "gambler Rust: Trusts to luck.",
        "stumbler Rust: Starts well.",
    ];
    assert_eq!(listed, expected);
}

#[test]
fn a_name_is_a_built_in_mind_before_it_is_a_bot() {
    let kind_of = |name: &str| game().mind(Path::new(name), Path::new(""), any_bot).unwrap().kind();
    assert_eq!(kind_of("walker"), MindKind::Brain);
    assert_eq!(kind_of("pacer"), MindKind::Rust);
    assert_eq!(kind_of("mine.py"), MindKind::Bot);
    assert_eq!(game().brain("pacer").unwrap(), Source::rust("pacer"));
    assert_ne!(Source::rust("pacer"), Source::new("pacer", ""));
}

#[cfg(feature = "files")]
#[test]
fn any_other_name_is_a_brain_file_in_the_folder() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("mine"), "# Mine.").unwrap();
    let find = |name: &str| game().mind(Path::new(name), folder.path(), |_| Ok(None));
    assert_eq!(find("mine").unwrap().text(), "# Mine.");

    let missing = find("lost.brain").unwrap_err();
    assert!(missing.headline().starts_with("cannot read"), "{missing}");
    assert_eq!(missing.diagnostics()[0].file.as_deref(), folder.path().join("lost.brain").to_str());
}

#[cfg(not(feature = "files"))]
#[test]
fn with_no_files_a_path_says_why_it_is_not_read() {
    let error = game().brain("Cargo.toml").unwrap_err();
    assert_eq!(
        error.headline(),
        "cannot read Cargo.toml: this program was built without the feature `files`"
    );
}

#[test]
fn a_misspelt_rust_mind_is_suggested() {
    assert_eq!(game().brain("paser").unwrap_err().headline(), "unknown mind `paser`: did you mean `pacer`?");
}

#[test]
fn a_rust_mind_can_be_the_default_of_a_side() {
    let playing = game().start(&setup([])).unwrap();
    assert_eq!(playing.brains()[1], Source::rust("pacer"));
}

#[test]
fn a_rust_mind_is_not_compiled_as_a_brain() {
    let error = game().compile(&Source::rust("pacer")).err().unwrap();
    assert_eq!(error.headline(), "pacer is a Rust mind, and this needs a brain");
}

#[test]
#[should_panic(expected = "`race` already has a mind called `walker`")]
fn a_name_cannot_be_taken_twice() {
    _ = game().with_mind("walker", "", || PerAgent::new(Pacer::default()));
}

#[test]
#[should_panic(expected = "`pacer` is a mind for")]
fn a_mind_for_another_game_is_refused() {
    _ = GameEntry::of::<Race<3>>().with_mind("pacer", "", || PerAgent::new(Pacer::default()));
}

/// An entry with Rust minds can go wherever one without them can.
const _: fn() = || {
    fn is_plain_data<T: Copy + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + 'static>() {}
    is_plain_data::<GameEntry>();
};
