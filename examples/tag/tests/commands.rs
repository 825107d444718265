//! Tag's binary, run as its users run it.

use std::fs;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Command, Output, Stdio};

use serde_json::{Value, json};
use tempfile::TempDir;

const LAZY: &str = "brain lazy for tag\nwhen yard < 1 -> lost\nstate rest {}\nstate lost {}\n";

/// A server, which is stopped even if its test fails.
struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

/// A folder to run the program in.
struct Folder(TempDir);

impl Folder {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn write(&self, name: &str, text: &str) {
        let path = self.0.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }

    fn command(&self, line: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_tag"));
        command.args(line.split(' ')).current_dir(self.0.path());
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    fn run(&self, line: &str, input: &str) -> Output {
        let mut child = self.command(line).spawn().unwrap();
        child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
        child.wait_with_output().unwrap()
    }

    /// What a command prints, which must exit with this status.
    fn output(&self, line: &str, status: i32) -> String {
        let output = self.run(line, "");
        assert_eq!(output.status.code(), Some(status), "{line}: {output:?}");
        String::from_utf8(output.stdout).unwrap()
    }

    fn json(&self, line: &str) -> Value {
        self.output(&format!("{line} --json"), 0).parse().unwrap()
    }

    /// The message of a command that is refused.
    fn complaint(&self, line: &str) -> String {
        let output = self.run(line, "");
        assert_eq!(output.status.code(), Some(2), "{line}: {output:?}");
        String::from_utf8(output.stderr).unwrap()
    }
}

#[test]
fn a_match_lasts_a_minute_and_its_recording_is_the_same_when_simulated_again() {
    let folder = Folder::new();
    let result = folder.json("run tag --record a.recording");
    assert_eq!(result["ticks"], 1800);
    assert_eq!(result["points"][0].as_u64().unwrap() + result["points"][1].as_u64().unwrap(), 1800);
    assert!(result["events"]["tagged"].as_u64() > Some(0));
    assert_eq!(folder.json("run --one circler --other simple"), result);
    assert_eq!(folder.json("replay a.recording --verify")["verdict"], "same");
}

#[test]
fn the_circler_is_found_better() {
    let folder = Folder::new();
    assert_eq!(folder.json("compare circler simple --matches 200")["verdict"], "better");
    let losses = folder.json("compare simple circler --matches 4");
    assert!(
        losses["worst_losses"][0]["command"].as_str().unwrap().starts_with("tag play tag --"),
        "{losses}"
    );
}

#[test]
fn a_game_with_no_assignment_of_its_own_gets_a_plain_one_that_can_be_graded() {
    let folder = Folder::new();
    folder.output("new task/assignment.toml", 0);
    let read = |name: &str| fs::read_to_string(folder.0.path().join("task").join(name)).unwrap();
    assert!(read("handout/brief.md").contains("\ntag test tests --mind mine.brain\n"));
    folder.write("class/ada.brain", &read("answer.brain"));
    folder.write("class/bob.brain", &read("handout/starter.brain"));
    let result = folder.json("grade task/assignment.toml class --out marks");
    let marks = |student: usize| result["students"][student]["marks"].as_f64();
    assert_eq!([marks(0), marks(1)], [Some(100.0), Some(0.0)], "{result}");
}

#[test]
fn the_starters_are_sound_and_a_lazy_brain_fails_their_scenarios() {
    let folder = Folder::new();
    folder.write("lazy.brain", LAZY);
    for line in
        ["new mine.brain", "new tag mine.scenario", "check mine.brain circler simple", "test mine.scenario"]
    {
        folder.output(line, 0);
    }
    folder.output("test mine.scenario --mind mine.brain", 0);
    assert!(folder.output("test mine.scenario --mind lazy.brain", 1).contains("catches a rival"));
}

#[test]
fn a_bot_starts_from_a_plain_starter_and_can_be_recorded() {
    let folder = Folder::new();
    folder.output("new bot.py", 0);
    assert!(
        fs::read_to_string(folder.0.path().join("bot.py")).unwrap().contains("tag play tag --one bot.py")
    );
    let result = folder.json("run --one bot.py --seconds 1 --no-timeout --record a.recording");
    assert_eq!(result["ticks"], 30, "{result}");
    assert_eq!(result["entered"]["one"], json!({ "idle": 1 }));
    assert_eq!(folder.json("replay a.recording --verify")["verdict"], "same");
}

#[test]
fn a_side_that_forfeits_loses_although_it_leads() {
    let folder = Folder::new();
    folder.output("new bot.py", 0);
    let starter = fs::read_to_string(folder.0.path().join("bot.py")).unwrap();
    let count_down = "self.left = getattr(self, 'left', 5) - 1; me.report('idle', str(1 / self.left))";
    folder.write("bot.py", &starter.replace(r#"me.report("idle", "it has nothing to do yet")"#, count_down));
    let result = folder.json("run --other bot.py --no-timeout");
    assert_eq!(result["points"], json!([0, 4]), "{result}");
    assert_eq!(result["ranking"]["winner"], "one");
    assert!(folder.output("run --other bot.py --no-timeout", 0).contains("won by forfeit: one"));
}

#[test]
fn a_diagnosis_finds_an_unused_rule_and_suggests_a_command_of_this_program() {
    let folder = Folder::new();
    folder.write("lazy.brain", LAZY);
    let report = folder.json("diagnose lazy.brain --matches 2");
    assert!(report["symptoms"][0]["message"].as_str().unwrap().starts_with("line 2 never fired"), "{report}");
    assert!(report["states"][0]["command"].as_str().unwrap().starts_with("tag play tag --one lazy.brain"));
}

#[test]
fn a_tournament_ranks_its_entries_and_replays_their_matches() {
    let folder = Folder::new();
    folder.write("class/lazy.brain", LAZY);
    folder.output("new class/ring.brain --from circler", 0);
    folder.output("new class/straight.brain --from simple", 0);
    let table = folder.json("tournament class --out results");
    assert_eq!(table["standings"][0]["name"], "ring", "{table}");
    assert_eq!(table["standings"].as_array().unwrap().len(), 3);
    let replayed = folder.json("replay results --match 1 --verify");
    assert_eq!(replayed["verdict"], "same");
    assert_eq!(replayed["ticks"], 1800);
}

#[test]
fn the_tools_for_a_brain_know_the_words_of_tag() {
    let folder = Folder::new();
    let reference = folder.output("reference", 0);
    for part in ["`run_to(place: point)`", "`yard = 20`", "`circler`", "`tag reference tag`"] {
        assert!(reference.contains(part), "{part}: {reference}");
    }
    assert!(!reference.contains("Levels") && !reference.contains("Presets"));
    assert!(folder.output("diagram circler", 0).contains("state \"chase\""));
    let traced = folder.run("trace circler", r#"{"senses": {"is_it": false}}"#);
    assert!(traced.stdout.ends_with(b"{\"active\":[\"circle\"]}\n"), "{traced:?}");
    folder.write("typo.brain", "brain typo for tag\nwhen is_itt do run_to(rival)");
    assert!(folder.output("check typo.brain", 1).contains("did you mean `is_it`?"));
}

#[test]
fn play_and_replay_serve_the_page_at_the_address_that_they_print() {
    let folder = Folder::new();
    folder.output("run --seconds 1 --record a.recording", 0);
    for line in ["play --other circler", "replay a.recording"] {
        let mut server =
            Running(folder.command(&format!("{line} --port 0 --no-open --json")).spawn().unwrap());
        let mut printed = String::new();
        BufReader::new(server.0.stdout.take().unwrap()).read_line(&mut printed).unwrap();
        let printed: Value = printed.parse().unwrap();
        let host = printed["address"].as_str().unwrap().split('/').nth(2).unwrap();
        assert!(host.starts_with("127.0.0.1:"), "{printed}");

        let mut connection = TcpStream::connect(host).unwrap();
        write!(connection, "GET / HTTP/1.1\r\nHost: {host}\r\nConnection: close\r\n\r\n").unwrap();
        let mut answer = Vec::new();
        connection.read_to_end(&mut answer).unwrap();
        assert!(answer.starts_with(b"HTTP/1.1 200"), "{line}: {}", String::from_utf8_lossy(&answer));
    }
}

#[test]
fn the_schemas_have_the_names_and_the_settings_of_tag() {
    let folder = Folder::new();
    let scenario = folder.json("schema scenario");
    assert_eq!(scenario["properties"]["game"]["enum"], json!(["tag"]));
    let settings = folder.json("schema settings");
    assert_eq!(settings["properties"], scenario["properties"]["settings"]["properties"]);
    let names: Vec<_> = settings["properties"].as_object().unwrap().keys().collect();
    let reference = folder.json("reference");
    let known: Vec<_> =
        reference["settings"].as_array().unwrap().iter().map(|setting| &setting["name"]).collect();
    assert_eq!(json!(names), json!(known));
    assert!(folder.output("schema --set-up .", 0).contains("tag.settings.schema.json"));
}

#[test]
fn it_knows_no_other_game() {
    let folder = Folder::new();
    assert!(folder.complaint("run ctf").contains("unknown game `ctf`"));
    assert!(folder.complaint("run --red simple").contains("'--red'"));
    assert!(folder.complaint("run --level ravine").contains("`tag` has no levels"));
    for line in ["--help", "play --help", "run --help", "compare --help", "path --help", "completions zsh"] {
        let text = folder.output(line, 0);
        for word in ["hivestate", "ctf", "capture the flag", "bees", "professor", "--red", "ravine"] {
            assert!(!text.contains(word), "{line} has {word}: {text}");
        }
    }
    assert!(folder.output("completions bash", 0).contains("--other"));
}

#[test]
fn why_explains_a_match_or_its_recording() {
    let folder = Folder::new();
    folder.json("run --seconds 1 --record a.recording");
    let answer = folder.json("why --at 20 --watch other");
    assert_eq!(answer["explanation"]["actions"], json!(["run_to (5.4, -2.5)"]));
    assert_eq!(folder.json("why a.recording --at 20 --watch other"), answer);
    assert!(folder.complaint("why --at 20 --watch nobody").contains("the agents are one, other"));
}
