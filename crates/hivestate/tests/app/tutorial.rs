//! The tutorial is followed as it is written: its commands are run, and its edits made.

use crate::program::Folder;

const TUTORIAL: &str = include_str!("../../../../docs/tutorial.md");
const BRAIN: &str = "mine.brain";

/// `$` starts a command, and each line after it must be in what it prints, unless it is `...`.
fn run_commands(folder: &Folder, block: &str) {
    for session in block.split("$ hivestate ").skip(1) {
        let (line, shown) = session.split_once('\n').unwrap();
        if line.starts_with("play") {
            #[cfg(feature = "page")]
            crate::server::open_page(folder, line);
            continue;
        }
        let output = folder.run(line, "");
        let printed = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        assert!(output.status.code() < Some(2), "{line}: {printed}");
        for expected in shown.lines().filter(|&expected| expected != "...") {
            assert!(printed.contains(expected), "{line}: {printed}");
        }
    }
}

fn edit(folder: &Folder, block: &str) {
    let without = |sign| {
        block
            .lines()
            .filter(|line| !line.starts_with(sign))
            .map(|line| format!("{}\n", &line[1..]))
            .collect::<String>()
    };
    let text = String::from_utf8(folder.read(BRAIN)).unwrap();
    let before = without('+');
    let after = without('-');
    assert_eq!(text.matches(&before).count(), 1, "{before}");
    folder.write(BRAIN, text.replace(&before, &after));
}

#[test]
#[ignore = "slow, unless HIVESTATE names a release build"]
fn the_tutorial_leads_from_flawed_to_a_brain_that_beats_classic() {
    let folder = Folder::with(&[]);
    // Every second piece lies between a fence that opens and one that closes.
    for fenced in TUTORIAL.split("```").skip(1).step_by(2) {
        let (language, block) = fenced.split_once('\n').unwrap();
        match language {
            "console" => run_commands(&folder, block),
            "diff" => edit(&folder, block),
            _ => folder.write("mine.scenario", block),
        }
    }
    let report =
        folder.json("diagnose ctf mine.brain --side blue --seed 1000 --matches 20 --json", "").remove(0);
    assert!(report["outcomes"]["winner"]["blue"].as_u64() >= Some(15), "{report}");
}

#[test]
#[ignore = "slow, unless HIVESTATE names a release build"]
fn the_first_brain_in_the_readme_is_clean_and_beats_classic() {
    let readme = include_str!("../../../../README.md");
    let brain = readme.split("```").find_map(|block| block.strip_prefix("brain\n")).unwrap();
    let folder = Folder::with(&[("raider.brain", brain.as_bytes())]);
    folder.output("check raider.brain", 0);
    let comparison = folder.json("compare raider.brain classic --json", "").remove(0);
    assert_eq!(comparison["verdict"], "better", "{comparison}");
}
