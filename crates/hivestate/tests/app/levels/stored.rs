//! The recordings and the tournament in `released/` were made by the first release, on the levels beside them, each of
//! which it misread. They must never be made again.

use std::path::Path;

use crate::program::Folder;

const LEVELS: [&str; 4] = ["seam.level", "flat.level", "long.lay", "zones.tmx"];
const SHORT: &str = "--seconds 2 --set team_size=2";

fn released() -> Folder {
    let folder = Folder::with(&[]);
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/app/levels/released");
    for part in ["", "entries"] {
        for entry in source.join(part).read_dir().unwrap().map(Result::unwrap) {
            if entry.path().is_file() {
                let name = Path::new(part).join(entry.file_name());
                folder.write(name.to_str().unwrap(), std::fs::read(entry.path()).unwrap());
            }
        }
    }
    folder
}

#[test]
fn an_old_recording_keeps_the_old_reading_and_a_new_one_has_the_new() {
    let folder = released();
    let old_hashes = ["b3bbd49a81060221", "24e9890548324cce", "613b32ba2c35c70a", "24eb4f783e6c6dfc"];
    for (level, old_hash) in LEVELS.into_iter().zip(old_hashes) {
        let old = Path::new(level).with_extension("recording");
        folder.output(&format!("replay {} --verify", old.display()), 0);
        let played =
            folder.json(&format!("run ctf --level {level} {SHORT} --json --record new.recording"), "");
        assert_ne!(played[0]["hash"], old_hash, "{level} is read as it was");
        folder.output("replay new.recording --verify", 0);
    }
}

#[test]
fn an_old_tournament_replays_and_goes_on_and_so_does_a_new_one() {
    let folder = released();
    folder.write("old/tournament.db", folder.read("tournament.db"));
    let play = |out: &str, matches: u32| {
        let levels = LEVELS.join(" --level ");
        let line = format!("tournament entries --out {out} --matches {matches} {SHORT} --level {levels}");
        let output = folder.run(&line, "");
        let messages = String::from_utf8(output.stderr).unwrap();
        assert!(output.status.success(), "{messages}");
        messages.split(' ').next().unwrap().parse::<u32>().unwrap()
    };
    // The Tiled map is now converted to another text, which is a new level. The results on the others still count.
    assert_eq!(play("old", 16), 8 + 2);
    assert_eq!(play("new", 8), 8);
    for (out, matches) in [("old", 18), ("new", 8)] {
        for number in 1..=matches {
            folder.output(&format!("replay {out} --match {number} --verify"), 0);
        }
    }
}
