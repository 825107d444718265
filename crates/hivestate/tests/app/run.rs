use serde_json::{Value, json};

use crate::program::{Folder, SAVERS, json_lines};

const BRAIN: &str = "# Droit au but, déjà\nbrain dash for ctf\nstate go {\n\tdo move_to(enemy_base)\n}\n";
const LEVEL: &str = "cell = 2\ngrid = '''\nR.#..\n..+.B\n'''\n";
const CONFIG: &str = "# Réglages\nspeed = 3.5\nscoring = 'hold'\nmatch_seconds = 1_0\n";

#[test]
fn the_result_and_the_events_tell_the_same_story() {
    let folder = Folder::with(&[]);
    let result = folder.json("run ctf --seed 3 --blue idle --json --events events.jsonl", "").remove(0);
    let keys: Vec<_> = result.as_object().unwrap().keys().collect();
    assert_eq!(keys, ["game", "seed", "ticks", "hash", "events", "entered", "score", "winner"]);
    assert_eq!(result["score"], json!({ "red": 5, "blue": 0 }));
    assert_eq!(result["winner"], "red");

    let events = json_lines(&folder.read("events.jsonl"));
    let count =
        |is_counted: &dyn Fn(&Value) -> bool| json!(events.iter().filter(|event| is_counted(event)).count());
    for (kind, times) in result["events"].as_object().unwrap() {
        assert_eq!(count(&|event| event["kind"] == **kind), *times, "{kind}");
    }
    assert_eq!(count(&|event| event["to"] == "return_home"), result["entered"]["red"]["return_home"]);
    assert_eq!(events[0], json!({ "tick": 0, "kind": "state", "agent": 0, "from": null, "to": "decide" }));
    assert!(events.is_sorted_by_key(|event| event["tick"].as_u64()));
    assert_eq!(events[events.len() - 1]["tick"], result["ticks"]);
}

#[test]
fn the_seed_decides_the_match_and_the_number_of_threads_does_not() {
    let folder = Folder::with(&[]);
    let hash = |options: &str| {
        folder.json(&format!("run ctf --json --seconds 2 --set team_size=300 {options}"), "")[0]["hash"]
            .clone()
    };
    assert_eq!(hash("--seed 1 --threads 1"), hash("--seed 1 --threads 3"));
    assert_ne!(hash("--seed 1"), hash("--seed 2"));
}

#[test]
fn a_setting_on_the_command_line_overrides_the_file_and_seconds_cut_the_match_short() {
    let folder = Folder::with(&[("my.toml", CONFIG.as_bytes())]);
    let ticks = |options: &str| {
        folder.json(&format!("run ctf --json --config my.toml {options}"), "")[0]["ticks"].clone()
    };
    assert_eq!(
        [ticks(""), ticks("--set match_seconds=2"), ticks("--seconds 0.5"), ticks("--seconds 99")],
        [300, 60, 15, 300]
    );
}

#[test]
fn files_read_the_same_however_they_were_saved() {
    let results = SAVERS.map(|save| {
        let folder =
            Folder::with(&[("é.brain", &save(BRAIN)), ("A.LEVEL", &save(LEVEL)), ("my.toml", &save(CONFIG))]);
        folder.json("run ctf --json --red é.brain --level A.LEVEL --config my.toml", "")
    });
    assert_eq!(results[0][0]["entered"]["red"]["go"], 3);
    assert!(results.iter().all(|result| *result == results[0]));
}

#[test]
fn bees_run_for_three_minutes_unless_told_and_a_preset_lies_under_the_settings() {
    let folder = Folder::with(&[]);
    let result = folder.json("run bees --json", "").remove(0);
    assert_eq!(result["ticks"], 5400);
    assert_eq!(result["bees"], 10);
    assert_eq!(result["hive_pollen"].as_u64(), result["brought_home"].as_u64().map(|home| 10 + home - 50));
    let states: Vec<_> = result["entered"]["bees"].as_object().unwrap().keys().collect();
    assert_eq!(states, ["approach", "explore", "gather", "return_home"]);
    let bees = |options: &str| {
        folder.json(&format!("run bees --json --seconds 1 --preset swarm {options}"), "")[0]["bees"].clone()
    };
    assert_eq!([bees(""), bees("--set starting_bees=7")], [2000, 7]);
}

#[test]
fn a_closed_pipe_is_no_crash() {
    for line in ["reference ctf", "run ctf --seconds 5", "run ctf --seconds 5 --json"] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let folder = Folder::with(&[]);
        let output = folder.command(line).stdout(writer).output().unwrap();
        assert_eq!(output.status.code(), Some(0), "{line}");
        assert_eq!(output.stderr, b"", "{line}");
    }
}

#[cfg(unix)]
#[test]
fn bash_completes_a_command_an_option_a_game_and_a_preset() {
    let script = Folder::with(&[]).output("completions bash", 0);
    let ask = "c() { COMP_WORDS=(hivestate \"$@\") COMP_CWORD=$#; _hivestate hivestate \"${!#}\" \"${COMP_WORDS[$#-1]}\"; echo ${COMPREPLY[*]}; }";
    let output = std::process::Command::new("bash")
        .args([
            "-c",
            &format!(
                "{script}\n{ask}; c tou; c run --rec; c play c; c run bees --preset sw; c compare --game b"
            ),
        ])
        .output();
    assert_eq!(output.unwrap().stdout, b"tournament\n--record\nctf\nswarm\nbees\n");
}

#[test]
fn refused_commands_are_counted_by_side_action_and_reason() {
    let brain =
        b"brain eager for ctf\ndo use(kit) if time > 0.49\ndo drop(flag) if number == 1 and time < 0.01";
    let bot = crate::bots::bare("agents = [{'id': 1, 'commands': [['use', 'kit']] * (tick == 7)}]");
    let folder = Folder::with(&[("eager.brain", brain), ("bot.py", bot.as_bytes())]);
    let line = "run ctf --seconds 1 --red eager.brain --blue bot.py --no-timeout";
    let result: Value = folder.output(&format!("{line} --json"), 0).parse().unwrap();
    let why = "you do not have one";
    let expected = json!([
        { "side": "red", "action": "drop", "why": why, "count": 1, "first_tick": 0 },
        { "side": "blue", "action": "use", "why": why, "count": 1, "first_tick": 7 },
        { "side": "red", "action": "use", "why": why, "count": 45, "first_tick": 15 },
    ]);
    assert_eq!(result["refused_commands"], expected);
    let text = folder.output(line, 0);
    assert!(text.contains("\nrefused: `use` by red, 45 times from tick 15: you do not have one\n"), "{text}");
    assert!(!folder.output("run ctf --seconds 1 --red idle --blue idle", 0).contains("refused"));
    let built_in = folder.output("run ctf --seed 3 --blue idle --seconds 6", 0);
    assert!(built_in.contains("`collect` by red, 1 time from tick 166: somebody else got there first"));
}
