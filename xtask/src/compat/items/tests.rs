//! Small workspaces go through the real cargo and rustdoc.

use std::fs;
use std::path::Path;

use super::*;

const RELEASED: &str = r#"
mod inner {
    #[derive(Clone, Debug)]
    pub struct Open { pub x: u32 }
}
pub use inner::Open;
#[non_exhaustive]
pub struct Growing { pub x: u32 }
pub struct Closed { x: u32 }
impl Closed {
    pub const fn new(x: u32) -> Self { Self { x } }
    pub fn open(&self) -> Open { Open { x: self.x } }
}
impl Iterator for Closed { type Item = u8; fn next(&mut self) -> Option<u8> { None } }
pub enum Team { Red, Blue }
pub enum Order { Go { to: u32 }, Stop }
pub trait Game: Clone { type View: Clone; fn step(&self); fn name(&self) {} }
mod seal { pub trait Sealed {} }
pub trait Ours: seal::Sealed { fn now(&self); }
pub trait Theirs {}
pub fn play<G: Game + Send>(game: G, seed: u64) {}
pub fn rest() {}
#[doc(hidden)]
pub fn secret() {}
#[cfg(feature = "extra")]
pub fn optional() {}
"#;

/// The library `game`, beside an unpublished one that it may use.
fn build(folder: &Path, features: &str, game: &str, helper: &str) -> Workspace {
    let package = |name| format!("[package]\nname = '{name}'\nversion = '0.1.0'\nedition = '2024'\n");
    let rest = format!("[workspace]\n[dependencies]\nhelper.path = 'helper'\n[features]\n{features}");
    let files = [
        ("Cargo.toml", package("game") + &rest),
        ("src/lib.rs", format!("#![allow(warnings)]\n{game}")),
        ("helper/Cargo.toml", package("helper") + "publish = false"),
        ("helper/src/lib.rs", helper.to_owned()),
    ];
    for (name, text) in files {
        let path = folder.join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    let mut cargo =
        shell::command("cargo build --quiet --offline --message-format=json --target-dir target").unwrap();
    Workspace::built_by(&mut cargo, folder).unwrap()
}

/// Each edit replaces a piece of the released source.
fn breaks(features: &str, edits: &[(&str, &str)], helper: &str) -> Vec<String> {
    let folder = tempfile::tempdir().unwrap();
    let recorded = of_release(&build(&folder.path().join("then"), "extra = []", RELEASED, "")).unwrap();
    let released = Surface::parse(&recorded.to_string());
    assert_eq!(released, recorded);

    let mut source = RELEASED.to_owned();
    for (old, new) in edits {
        assert!(source.contains(old), "{old}");
        source = source.replace(old, new);
    }
    let today = build(&folder.path().join("now"), features, &source, helper);
    released.breaks_in(&of_today(&today, &released).unwrap())
}

#[test]
fn moves_additions_and_looser_bounds_are_no_break() {
    let edits = [
        ("pub use inner::Open;", "pub use helper::{Moved as O, Moved as Open};"),
        ("Growing { pub x: u32 }", "Growing { pub x: u32, pub y: u32 }"),
        ("Closed { x: u32 }", "Closed { pub x: u32 }"),
        ("new(x: u32) -> Self { Self { x } }", "new(y: Count) -> Closed { Self { x: y } }"),
        ("fn now(&self);", "fn now(&self); fn later(&self);"),
        ("fn step(&self);", "fn step(&self) {} fn added(&self) {}"),
        ("play<G: Game + Send>(game: G, seed: u64)", "play<T>(it: T, dice: u64) where T: Game"),
        ("pub fn secret() {}", "pub type Count = u32;"),
        ("#[doc(hidden)]", ""),
        ("#[cfg(feature = \"extra\")]", ""),
        (
            "pub fn rest() {}",
            "#[cfg(feature = \"new\")] mod a { pub const fn rest() {} } #[cfg(feature = \"new\")] pub use a::*;",
        ),
    ];
    let helper =
        "mod deep { #[derive(Clone, Copy, Debug)] pub struct Moved { pub x: u32 } } pub use deep::Moved;";
    assert_eq!(breaks("extra = []\nnew = []\ndefault = ['new']", &edits, helper), [""; 0]);
}

#[test]
fn changes_to_types_are_named() {
    let edits = [
        ("#[derive(Clone, Debug)]", "#[derive(Clone)] #[non_exhaustive]"),
        ("Growing { pub x: u32 }", "Growing { pub x: u64, y: std::cell::Cell<u8> }"),
        ("pub const fn new", "pub fn new"),
        ("open(&self)", "open(&mut self)"),
        (
            "type Item = u8; fn next(&mut self) -> Option<u8>",
            "type Item = i8; fn next(&mut self) -> Option<i8>",
        ),
        ("Red, Blue", "Red, Green, Blue"),
        ("Go { to: u32 }, Stop", "Go { to: u32, fast: bool }"),
    ];
    let expected = [
        "game::Closed: `impl Self: const fn new` is gone or has changed",
        "game::Closed: `impl Self: fn open(self: &game::Closed) -> game::Open` is gone or has changed",
        "game::Closed: `impl iter::Iterator for Self: type Item = u8` is gone or has changed",
        "game::Growing: `Self.x: u32` is gone or has changed",
        "game::Growing: `impl marker::Sync for Self` is gone or has changed",
        "game::Growing: `impl panic::RefUnwindSafe for Self` is gone or has changed",
        "game::Open: `Self {..} can be built` is gone or has changed",
        "game::Open: `impl fmt::Debug for Self` is gone or has changed",
        "game::Order: `Go {..} can be built` now holds only if fast is given",
        "game::Order: `Stop can be built` is gone or has changed",
        "game::Order: `Stop is a variant` is gone or has changed",
        "game::Team: `Blue casts to 1` is gone or has changed",
        "game::Team: `can be matched in full` now holds only if Green has an arm",
    ];
    assert_eq!(breaks("extra = []", &edits, ""), expected);
}

#[test]
fn changes_to_traits_and_functions_are_named() {
    let edits = [
        ("Game: Clone { type View: Clone;", "Game: Clone + Sync { type View; fn added(&self);"),
        ("trait Theirs", "trait Theirs: seal::Sealed"),
        ("fn name(&self) {}", "fn name(&self);"),
        ("G: Game + Send", "G: Game + Send + Copy"),
        ("pub fn rest", "#[doc(hidden)] pub fn rest"),
    ];
    let expected = [
        "game::Game: `can be implemented` now holds only if Self: marker::Sync",
        "game::Game: `can be implemented` now holds only if added is written",
        "game::Game: `can be implemented` now holds only if name is written",
        "game::Game: `implies Self::View: Clone` is gone or has changed",
        "game::Theirs: `can be implemented` is gone or has changed",
        "game::play: `fn <T1>(T1, u64)` now holds only if T1: marker::Copy",
        "game::rest is gone",
    ];
    assert_eq!(breaks("extra = []", &edits, ""), expected);
}

#[test]
fn an_item_may_not_move_behind_a_feature_and_a_feature_may_not_go() {
    let behind_a_feature = [("pub fn rest", "#[cfg(feature = \"extra\")] pub fn rest")];
    assert_eq!(
        breaks("extra = []", &behind_a_feature, ""),
        ["game::rest: `fn ()` now holds only if an optional feature is on"]
    );
    assert_eq!(
        breaks("other = []", &[("\"extra\"", "\"other\"")], ""),
        ["game::optional is gone", "package game: `has the feature extra` is gone or has changed"]
    );
}
