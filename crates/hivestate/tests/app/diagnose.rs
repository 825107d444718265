use serde_json::Value;

use crate::bots::bare;
use crate::program::Folder;

const AILING: &str = "brain ailing for ctf
when number == 1 -> push
when number == 1 and time > 1s -> never
when number == 2 and in one -> other
when number == 2 -> one
otherwise -> thirsty
state push { do head(point(-1, 0)) }
state one {}
state other {}
state thirsty { do use(kit) }
state never {}";

#[test]
fn each_ailment_is_found_with_a_command_that_opens_it_whatever_the_threads() {
    let folder = Folder::with(&[("my ailing.brain", AILING.as_bytes())]);
    let line = "diagnose ctf 'my ailing.brain' --blue idle --seconds 12 --matches 5 --seed 40 --json";
    let text = folder.output(&format!("{line} --threads 3"), 0);
    assert_eq!(text, folder.output(&format!("{line} --threads 1"), 0));
    let report: Value = serde_json::from_str(&text).unwrap();
    let symptoms = report["symptoms"].as_array().unwrap();
    assert_eq!(
        symptoms.iter().map(|symptom| symptom["message"].as_str().unwrap()).collect::<Vec<_>>(),
        [
            "line 3 never fired: `when number == 1 and time > 1s -> never`; here it matches, and is beaten by line 2",
            "lines 4 and 5 send it back and forth between `other` and `one`",
            "in `thirsty`, `use` is refused: you do not have one",
            "in `push`, it tries to move and gets nowhere for 5 s",
        ]
    );
    assert_eq!(symptoms[2]["count"], 5 * 360);
    assert_eq!(
        symptoms[1]["command"],
        "hivestate play ctf --blue idle --red 'my ailing.brain' --seconds 12 --seed 40 --at 6 --watch 'red 2'"
    );
    let share = |name| {
        report["states"].as_array().unwrap().iter().find(|state| state["state"] == name).unwrap()["share"]
            .as_f64()
    };
    assert_eq!(["push", "one", "never"].map(share), [1.0 / 3.0, 1.0 / 6.0, 0.0].map(Some));
    assert_eq!(report["outcomes"]["winner"]["none"], 5);
}

#[test]
fn it_works_in_every_game_and_on_either_side() {
    let folder = Folder::with(&[]);
    for (line, heading, state) in [
        ("bees forager", "forager as bees", "gather"),
        ("professor autopilot", "autopilot as professors", "rest"),
        ("ctf veteran --side blue", "veteran as blue", "raid"),
    ] {
        let text = folder.output(&format!("diagnose {line} --matches 2 --seconds 30"), 0);
        assert!(
            text.starts_with(heading)
                && text.lines().any(|line| line.trim().starts_with(state) && line.contains("--at")),
            "{text}"
        );
    }
    assert!(folder.complaint("diagnose ctf classic --red idle", "").contains("leave --red out"));
}

#[test]
fn a_bot_is_diagnosed_by_the_states_that_it_reports_and_its_forfeits_are_told() {
    let on_think = "assert tick < 12, 'worn out'
agents = [{'id': me['id'], 'state': ['left', 'right'][tick % 2], 'commands': [['use', 'kit']]}]";
    let folder = Folder::with(&[("bot.py", bare(on_think).as_bytes()), ("mute.py", bare("pass").as_bytes())]);
    let report = folder.json("diagnose ctf bot.py --matches 2 --json", "").remove(0);
    let symptoms = report["symptoms"].as_array().unwrap();
    let messages: Vec<_> = symptoms.iter().map(|symptom| symptom["message"].as_str().unwrap()).collect();
    assert_eq!(messages[0], "it goes back and forth between `left` and `right`");
    assert!(
        messages[1].starts_with("the side `red` forfeits") && messages[1].contains("worn out"),
        "{messages:?}"
    );
    assert_eq!(symptoms[1]["count"], 2);
    assert!(messages.contains(&"in `left`, `use` is refused: you do not have one"), "{messages:?}");
    assert_eq!(report["states"].as_array().unwrap().len(), 2);

    let text = folder.output("diagnose ctf mute.py --matches 1 --seconds 1", 0);
    assert!(
        text.contains("it reports none") && text.contains("Forfeits: none") && !text.contains("Rules"),
        "{text}"
    );
}

#[test]
fn a_bot_that_never_starts_has_its_forfeits_counted_and_no_agent_to_watch() {
    let folder = Folder::with(&[("typo.py", b"def")]);
    let text = folder.output("diagnose bees typo.py --matches 2", 0);
    assert!(
        text.contains("forfeits: bees 2") && text.contains("--at 0") && !text.contains("--watch"),
        "{text}"
    );
}
