//! `check`, `new` and `diagram`.

use serde_json::{Value, json};

use crate::program::Folder;

const NEVER_FLEES: &str = "brain b # déjà vu\nsense target: bool\nsense hp: number
when not target -> advance\nwhen target -> attack\nwhen hp < 50 -> flee
state advance {\n\tafter 1s -> attack\n}\nstate attack {}\nstate flee {}";

fn findings(folder: &Folder, files: &str, status: i32) -> Vec<Value> {
    let report: Value =
        serde_json::from_str(&folder.output(&format!("check {files} --json"), status)).unwrap();
    report["findings"]
        .as_array()
        .unwrap()
        .iter()
        .map(|finding| json!([finding["file"], finding["line"], finding["code"]]))
        .collect()
}

#[test]
fn check_lists_errors_and_findings_and_exits_with_one() {
    let folder = Folder::with(&[
        ("dead.brain", NEVER_FLEES.as_bytes()),
        ("typo.brain", b"brain b for ctf\nwhen hpp > 1 do stop"),
    ]);
    assert_eq!(
        json!(findings(&folder, "dead.brain typo.brain classic professor/classic", 1)),
        json!([
            ["dead.brain", 6, "dead-rule"],
            ["dead.brain", 8, "dead-rule"],
            ["dead.brain", 11, "unreachable-state"],
            ["typo.brain", 2, "error"]
        ])
    );
    assert!(folder.output("check dead.brain", 1).contains("move it above line 4"));
    assert!(findings(&folder, "veteran", 0).is_empty());
    assert!(folder.complaint("check dead.brain missing.brain", "").contains("cannot read missing.brain"));
}

#[test]
fn advice_is_shown_but_fails_only_a_strict_check() {
    let brain =
        "brain b for ctf\nconst far = 9\nvar seen: point\ndo move_to(seen), use(flag)\ndo drop(fighter)";
    let folder = Folder::with(&[("b.brain", brain.as_bytes())]);
    let report: Value = folder.output("check b.brain --json", 0).parse().unwrap();
    assert_eq!(report["findings"], json!([]));
    let codes: Vec<_> = report["advice"].as_array().unwrap().iter().map(|advice| &advice["code"]).collect();
    assert_eq!(codes, ["unused-name", "unset-variable", "futile-action", "futile-action"]);
    let text = folder.output("check b.brain --strict", 1);
    assert!(text.contains("only a kit or a power-up can be used"), "{text}");
    assert!(text.ends_with("0 findings in 1 brain, and 4 pieces of advice\n"), "{text}");
    folder.output("check classic --strict", 0);
    assert_eq!(folder.run("trace b.brain", "").stderr, b"");
}

#[test]
fn a_mistake_in_a_tree_or_a_best_fails_the_check() {
    let brain = "brain b for ctf\nselector {\nkeep move_to(own_base)\ndo stop\n}\nbest {\nscore 0 do stop\n}";
    let folder = Folder::with(&[("b.brain", brain.as_bytes())]);
    let expected = json!([["b.brain", 4, "dead-node"], ["b.brain", 7, "dead-option"]]);
    assert_eq!(json!(findings(&folder, "b.brain", 1)), expected);
}

#[test]
fn a_file_that_is_no_brain_gets_a_hint_that_works_when_it_is_followed() {
    let folder = Folder::with(&[
        ("bot.mjs", include_bytes!("../../../../examples/js_bot/bot.mjs")),
        ("hive.toml", b"starting_bees = 2"),
        ("flat.level", b"size = [30, 20]"),
        ("bare.scenario", b"game = 'ctf'\nseconds = 1\nexpect = ['never emits died']"),
        ("class/a.brain", b"brain a for ctf"),
        ("class/b.brain", b"brain b for ctf"),
        ("class/._a.brain", b"\0"),
    ]);
    folder.output("new bees 'my bot.py'", 0);
    folder.output("run ctf --seconds 1 --record a.recording", 0);
    folder.output("tournament class --out out --matches 2 --seconds 1", 0);
    for (file, status, kind, start) in [
        ("'my bot.py'", 1, "a bot", "diagnose bees 'my bot.py'"),
        ("bot.mjs", 1, "a bot", "diagnose ctf bot.mjs"),
        ("hive.toml", 1, "a file of settings", "run bees"),
        ("flat.level", 1, "a level", "level"),
        ("bare.scenario", 1, "a scenario", "test bare.scenario --mind"),
        ("a.recording", 2, "a recording", "replay"),
        ("out/tournament.db", 2, "a tournament", "replay"),
        ("class", 2, "a folder", "check class/a.brain"),
    ] {
        let output = folder.run(&format!("check {file}"), "");
        let message = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        assert_eq!(output.status.code(), Some(status), "{message}");
        assert!(message.contains(&format!(" is {kind}, and this needs a brain")), "{message}");
        let hint = message.split('`').nth(1).unwrap().strip_prefix("hivestate ").unwrap();
        assert!(hint.starts_with(start), "{hint}");
        // A whole match would only make the test longer.
        let limit =
            if start.starts_with("diagnose") || start.starts_with("run") { " --seconds 5" } else { "" };
        let result = folder.output(&format!("{hint}{limit}"), 0);
        assert!(!result.contains("forfeits"), "{result}");
    }
}

#[test]
fn a_brain_as_people_save_it_has_the_same_findings() {
    let folder = Folder::with(&[("a.brain", NEVER_FLEES.as_bytes())]);
    let windows = NEVER_FLEES.replace('\n', "\r\n");
    let clean = folder.output("check a.brain --json", 1);
    let utf16: Vec<u8> = format!("\u{feff}{windows}\r\n").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [
        format!("\u{feff}{windows}").into_bytes(),
        utf16,
        windows.chars().map(|letter| letter as u8).collect(),
    ] {
        folder.write("a.brain", bytes);
        assert_eq!(folder.output("check a.brain --json", 1), clean);
    }
}

#[test]
fn a_brain_past_the_limits_is_refused_and_one_at_them_is_checked() {
    let nest = |depth: usize| {
        (0..depth).map(|n| format!("state s{n} {{\nwhen x -> s{}\n", depth - 1 - n)).collect::<String>()
            + &"}\n".repeat(depth)
    };
    let chain =
        |length: usize| (1..length).map(|n| format!("let v{n} = not v{}\n", n - 1)).collect::<String>();
    let folder = Folder::with(&[]);
    for (body, refusal) in [
        (nest(48), None),
        (format!("let v0 = x\n{}when v60 do set y = 1", chain(4000)), None),
        (nest(20_000), Some("at most 48 deep")),
        (format!("when {}x do set y = 1", "(".repeat(100_000)), Some("deep")),
        (format!("let v0 = x\n{}when v3999 do set y = 1", chain(4000)), Some("deep")),
        ("# padding\n".repeat(110_000), Some("at most 1048576 bytes")),
    ] {
        folder.write("big.brain", format!("brain big\nsense x: bool\nvar y = 0\n{body}"));
        let output = folder.run("check big.brain --json", "");
        let report = String::from_utf8(output.stdout).unwrap();
        assert!(
            output.status.code() < Some(2) && report.contains(refusal.unwrap_or("findings")),
            "{report:.300}"
        );
        assert_eq!(report.contains("\"error\""), refusal.is_some());
    }
}

#[test]
fn loading_a_brain_warns_of_its_findings_and_still_runs() {
    let output = Folder::with(&[]).run("run ctf --red flawed --blue flawed --seconds 1", "");
    assert!(output.status.success());
    assert_eq!(String::from_utf8(output.stderr).unwrap().matches("warning[dead-rule]").count(), 1);
}

#[test]
fn a_starter_plays_and_no_file_is_overwritten() {
    let folder = Folder::with(&[]);
    for (game, option, event) in
        [("ctf", "red", "scored"), ("bees", "mind", "pollen_deposited"), ("professor", "mind", "lost")]
    {
        folder.output(&format!("new {game} {game}.brain"), 0);
        let result = folder.json(&format!("run {game} --{option} {game}.brain --json"), "").remove(0);
        assert!(result["events"][event].as_u64() > Some(0));
        folder.output(&format!("new {game} {game}.scenario"), 0);
        folder.output(&format!("test {game}.scenario --mind {game}.brain"), 0);
    }
    let before = folder.read("ctf.brain");
    assert!(folder.complaint("new bees ctf.brain", "").contains("there already"));
    assert_eq!(folder.read("ctf.brain"), before);
    assert!(folder.complaint("new ctf notes.txt", "").contains(".brain or .scenario"));
}

#[test]
fn a_diagram_has_every_state_and_rule_with_its_text_escaped() {
    let brain = "brain b for ctf\nwhen named(\"red 1\").hp < 5 -> node\nstate edge {\nstate node { after 1s -> edge }\n}";
    let folder = Folder::with(&[("b.brain", brain.as_bytes())]);
    let mermaid = "stateDiagram-v2\n  direction LR\n  state \"(any state)\" as any0\n  state \"edge\" as s1 {
    state \"node\" as s2\n    [*] --> s2\n  }\n  [*] --> s1
  any0 --> s2: 2#58; named(#34;red 1#34;).hp #60; 5\n  s2 --> s1: 4#58; after 1s\n";
    assert_eq!(folder.output("diagram b.brain", 0), mermaid);
    let dot = folder.output("diagram b.brain --format dot", 0);
    assert!(
        dot.contains(r#"any0 -> s2 [label="2: named(\"red 1\").hp < 5"]"#)
            && dot.contains("subgraph cluster1 {"),
        "{dot}"
    );
}

#[test]
fn a_check_that_gives_up_says_so_in_its_result() {
    // Twelve pigeons cannot each have one of eleven holes to themselves, but no short search can show it.
    let mut text = String::from("brain b\n");
    for pigeon in 0..12 {
        let holes: Vec<_> = (0..11).map(|hole| format!("p{pigeon}_{hole}")).collect();
        text += &format!("when not ({}) -> a\n", holes.join(" or "));
        for (hole, name) in holes.iter().enumerate() {
            text += &format!("sense {name}: bool\n");
            for other in 0..pigeon {
                text += &format!("when {name} and p{other}_{hole} -> a\n");
            }
        }
    }
    text += "otherwise -> b\nstate a {}\nstate b {}";
    let folder = Folder::with(&[("hard.brain", text.as_bytes())]);
    let report = |files: &str| folder.output(&format!("check {files} --json"), 0).parse::<Value>().unwrap();
    assert_eq!(report("classic hard.brain"), json!({ "findings": [], "incomplete": ["hard.brain"] }));
    assert_eq!(report("classic"), json!({ "findings": [] }));
    assert!(folder.output("check hard.brain", 0).contains("hard.brain could not be checked in full"));
}
