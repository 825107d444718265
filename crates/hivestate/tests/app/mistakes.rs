use crate::program::Folder;

#[test]
fn wrong_input_gets_its_place_and_its_cause_and_status_two() {
    let folder = Folder::with(&[
        ("typo.brain", b"brain b for ctf\n\nwhen hpp < 5 -> flee\nstate flee {\n  do move_to(3)\n}\n"),
        ("gameless.brain", b"brain b\n"),
        ("binary.brain", b"\x89PNG\r\n\x1a\n\0\0\0"),
        ("ragged.level", b"grid = '''\nR...\n..B\n'''\n"),
        ("range.toml", b"speed = 4\nhit_chance = 1.5\n"),
        ("syntax.toml", b"speed = \n"),
        ("section.toml", b"[ctf]\nspeed = 4\n"),
        ("fine.toml", b"speed = 4"),
        ("kept.jsonl", b"precious"),
    ]);
    for (options, expected) in [
        (
            "--red typo.brain",
            &["typo.brain:3:6", "did you mean `hp`?", "typo.brain:5:14", "expected a point"][..],
        ),
        ("--blue gameless.brain", &["gameless.brain", "`brain b for ctf`"]),
        ("--red binary.brain", &["binary.brain", "not plain text"]),
        ("--red missing.brain", &["cannot read missing.brain"]),
        ("--red .", &["cannot load .", "several minds"]),
        ("--red clasic", &["did you mean `classic`?"]),
        ("--level ragged.level", &["ragged.level:3:1", "3 cells, but the first has 4"]),
        ("--level moon", &["unknown level `moon`", "courtyard, ravine, warren"]),
        ("--config range.toml", &["range.toml:2:1", "`hit_chance` must be a number from 0 to 1"]),
        ("--config syntax.toml", &["syntax.toml:1:9"]),
        ("--config section.toml", &["section.toml:1:2", "no sections"]),
        ("--set sped=3", &["did you mean `speed`?"]),
        ("--set speed=NaN", &["`speed` must be a number from 0.1 to 50"]),
        ("--set team_size=2.5", &["`team_size` must be a whole number"]),
        ("--set scoring=most", &["`capture` or `hold`"]),
        ("--set speed", &["KEY=VALUE"]),
        ("--seconds -1", &["--seconds", "from 0"]),
        ("--seconds inf", &["--seconds"]),
        ("--seed -1", &["--seed"]),
        ("--threads 0", &["--threads"]),
        ("--events nowhere/events.jsonl", &["cannot write nowhere/events.jsonl"]),
        ("--config fine.toml --events ./fine.toml", &["this match reads it"]),
        ("--preset hodl", &["did you mean `hold`?"]),
        ("--mind idle", &["`ctf` has no --mind: use --red or --blue"]),
        ("--events kept.jsonl --set hp=0", &["`hp`"]),
    ] {
        let message = folder.complaint(&format!("run ctf {options}"), "");
        assert!(expected.iter().all(|part| message.contains(part)), "{options}: {message}");
    }
    assert_eq!(folder.read("kept.jsonl"), b"precious");
    assert!(folder.complaint("refrence ctf", "").contains("'reference'"));
    assert!(folder.complaint("run bees --level courtyard", "").contains("`bees` has no levels"));
    assert!(folder.complaint("reference cft", "").contains("did you mean `ctf`?"));
}

#[test]
fn a_built_in_mind_for_the_wrong_side_is_refused() {
    assert!(Folder::with(&[]).complaint("run professor --mind autopilot", "").contains("with --professor"));
}

#[test]
fn help_does_not_offer_the_options_that_a_contest_refuses() {
    let folder = Folder::with(&[]);
    for (command, is_offered) in [("run", true), ("compare", false), ("tournament", false)] {
        let help = folder.output(&format!("{command} --help"), 0);
        assert!(help.contains("--seed <N>"));
        assert_eq!(help.contains("--red <MIND>"), is_offered, "{command}");
    }
}
