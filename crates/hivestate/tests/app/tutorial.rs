//! The tutorials are followed as they are written: their commands are run, and their edits made.

use crate::class::zips::{file, zip};
use crate::program::Folder;

const TUTORIAL: &str = include_str!("../../../../docs/tutorial.md");
const THREE_WAYS: &str = include_str!("../../../../docs/three-ways.md");
const TEACHING: &str = include_str!("../../../../docs/teaching.md");

/// The language and the text of each fenced block.
fn blocks(page: &str) -> impl Iterator<Item = (&str, &str)> {
    // Every second piece lies between a fence that opens and one that closes.
    page.split("```").skip(1).step_by(2).map(|fenced| fenced.split_once('\n').unwrap())
}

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

fn edit(folder: &Folder, file: &str, block: &str) {
    let without = |sign| {
        block
            .lines()
            .filter(|line| !line.starts_with(sign))
            .map(|line| format!("{}\n", &line[1..]))
            .collect::<String>()
    };
    let text = String::from_utf8(folder.read(file)).unwrap();
    let before = without('+');
    let after = without('-');
    assert_eq!(text.matches(&before).count(), 1, "{before}");
    folder.write(file, text.replace(&before, &after));
}

#[test]
#[ignore = "slow, unless HIVESTATE names a release build"]
fn the_tutorial_leads_from_flawed_to_a_brain_that_beats_classic() {
    let folder = Folder::with(&[]);
    for (language, block) in blocks(TUTORIAL) {
        match language {
            "console" => run_commands(&folder, block),
            "diff" => edit(&folder, "mine.brain", block),
            _ => folder.write("mine.scenario", block),
        }
    }
    let report =
        folder.json("diagnose ctf mine.brain --side blue --seed 1000 --matches 20 --json", "").remove(0);
    assert!(report["outcomes"]["winner"]["blue"].as_u64() >= Some(15), "{report}");
}

#[test]
#[ignore = "slow, unless HIVESTATE names a release build"]
fn the_second_tutorial_writes_one_raider_in_three_ways() {
    let folder = Folder::with(&[]);
    let mut latest_brain = String::new();
    for (language, block) in blocks(THREE_WAYS) {
        match language {
            "console" => run_commands(&folder, block),
            "diff" => edit(&folder, &latest_brain, block),
            "toml" => folder.write("raider.scenario", block),
            "brain" => {
                let name = block.split_whitespace().nth(1).unwrap();
                latest_brain = format!("{name}.brain");
                folder.write(&latest_brain, block);
            }
            _ => panic!("nothing follows a block of `{language}`"),
        }
    }

    // The scenario must be able to fail: a raider with no memory leaves home too soon.
    let forgetful = "-  sequence heal {\n-    check hp < 40\n+  if hp < 40 {\n";
    edit(&folder, "tree.brain", forgetful);
    let report = folder.output("test raider.scenario --mind tree.brain", 1);
    assert!(report.contains("never emits flag_taken within 15s"), "{report}");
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

#[test]
#[ignore = "slow, unless HIVESTATE names a release build"]
fn the_teachers_guide_leads_from_nothing_to_returned_marks() {
    let folder = Folder::with(&[]);
    #[cfg(target_os = "linux")]
    let has_a_sandbox = !crate::bots::lacks_bubblewrap();
    #[cfg(not(target_os = "linux"))]
    let has_a_sandbox = false;
    let text_of = |name: &str| String::from_utf8(folder.read(name)).unwrap();
    for (language, block) in blocks(TEACHING) {
        match language {
            "console" if has_a_sandbox => run_commands(&folder, block),
            "console" => run_commands(&folder, &block.replace(" --sandbox", "")),
            "toml" => folder.write("lab/hidden/5-mine.scenario", block),
            // The guide shows the roster where the teacher downloads it, together with the export.
            "csv" => {
                folder.write("roster.csv", block);
                let answer = text_of("lab/answer.brain");
                let typo = answer.replacen("has_flag", "has_flga", 1);
                let export = [
                    file("Ann Lee_101_assignsubmission_file/lab.zip", zip(&[file("mine.brain", &answer)])),
                    file(
                        "Bo Diaz_102_assignsubmission_file/mine.brain",
                        folder.read("lab/handout/starter.brain"),
                    ),
                    file("Bo Diaz_102_assignsubmission_file/report.pdf", "%PDF"),
                    file("Cy Okoro_103_assignsubmission_file/mine.brain", typo),
                ];
                folder.write("export.zip", zip(&export));
                folder.write("late/Di Wong.brain", answer.replace("const ", "const  "));
            }
            _ => panic!("nothing follows a block of `{language}`"),
        }
    }
    assert!(text_of("marks/gradebook.csv").contains("Participant 104,Di Wong,100,100"));
    assert!(folder.path("marks/moodle-feedback.zip").exists() && folder.path("autograder.zip").exists());
}
