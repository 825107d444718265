use crate::program::Folder;

#[test]
fn each_command_has_an_example_and_no_blank_left_in_its_help() {
    let folder = Folder::with(&[]);
    for command in folder.commands() {
        let help = folder.output(&format!("{command} --help"), 0);
        let (_, examples) = help.split_once("Examples:\n").unwrap();
        assert!(!help.contains('{') && !examples.trim().is_empty(), "{help}");
        for example in examples.lines() {
            let line = example.strip_prefix("  hivestate ").unwrap();
            assert!(line.starts_with(&command), "{example}");
            // The words before `--help` are parsed, so a wrong one fails.
            folder.output(&format!("{line} --help"), 0);
        }
    }
}

#[test]
fn the_help_names_the_games_their_sides_and_their_presets() {
    let help = Folder::with(&[]).output("run --help", 0);
    for part in [
        "The game: ctf, bees or professor",
        "(bees, professor)",
        "hold, brawl or league for ctf",
        "--red mine.brain --blue veteran",
    ] {
        assert!(help.contains(part), "{part}: {help}");
    }
}

#[test]
fn with_several_games_the_name_of_one_is_needed() {
    assert!(Folder::with(&[]).complaint("run", "").contains("<GAME>"));
}
