//! The levels and minds that a preset brings with it.

use std::collections::BTreeSet;

use crate::program::Folder;

fn class() -> Folder {
    Folder::with(&[("class/a.brain", b"brain a for ctf"), ("class/b.brain", b"brain b for ctf")])
}

fn levels_played(folder: &Folder, out: &str) -> BTreeSet<String> {
    let sheet = String::from_utf8(folder.read(&format!("{out}/matches.csv"))).unwrap();
    sheet.lines().skip(1).map(|row| row.split(',').nth(3).unwrap().into()).collect()
}

#[test]
fn a_match_takes_the_level_and_the_minds_of_its_preset() {
    let folder = Folder::with(&[]);
    let hash = |line: &str| folder.json(&format!("run ctf --seconds 3 --json {line}"), "")[0]["hash"].clone();
    let league = hash("--preset league --record league.recording");
    assert_eq!(league, hash("--preset league --level bazaar --red champion --blue champion"));
    assert_ne!(league, hash("--preset league --level cloister"));
    assert_ne!(league, hash("--preset league --blue idle"));
    folder.output("replay league.recording --verify", 0);

    let standard = hash("--level courtyard --red classic --blue classic");
    assert_eq!([hash(""), hash("--preset standard")], [standard.clone(), standard]);
}

#[test]
fn the_side_that_is_not_judged_keeps_the_mind_of_the_preset() {
    let line = "compare idle random --side red --preset league --matches 2 --seconds 1 --json";
    assert_eq!(Folder::with(&[]).json(line, "")[0]["by_score"]["against"][0], "champion");
}

#[test]
fn a_tournament_takes_the_levels_of_its_preset_and_can_be_resumed_and_replayed() {
    let folder = class();
    for (options, levels) in [
        ("", ["courtyard", "random", "ravine", "warren"]),
        ("--preset league", ["bazaar", "cloister", "harbour", "random"]),
    ] {
        let line = format!("tournament class --out out --seconds 1 {options}");
        folder.output(&line, 0);
        assert_eq!(levels_played(&folder, "out"), levels.map(String::from).into());
        let again = String::from_utf8(folder.run(&line, "").stderr).unwrap();
        assert!(again.starts_with("0 matches to play."), "{again}");
    }
    folder.output("replay out --match 1 --verify", 0);
    folder.output("replay out --match 32 --verify", 0);
}

#[test]
fn a_scenario_can_name_a_preset() {
    let scenario = |preset: &str| {
        format!(
            "game = 'ctf'\npreset = '{preset}'\nmind = 'idle'\nseconds = 1\nexpect = ['never emits scored']"
        )
    };
    let folder = Folder::with(&[("good.scenario", scenario("league").as_bytes())]);
    folder.output("test good.scenario", 0);
    folder.write("bad.scenario", scenario("leage"));
    let message = folder.complaint("test bad.scenario", "");
    assert!(message.contains("did you mean `league`?") && message.contains("bad.scenario:2"), "{message}");
}
