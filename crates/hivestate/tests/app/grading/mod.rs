//! `hivestate grade`, on a small assignment of its own.

mod assignments;
mod bots;
mod copies;
mod exports;
#[cfg(target_os = "linux")]
mod gradescope;
mod marks;
mod pages;
mod resuming;

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::Value;

use crate::program::Folder;

const ASSIGNMENT: &str = r#"
title = "Raiders"
game = "ctf"
scenarios = ["open"]
hidden = ["secret"]

[[opponent]]
mind = "minds/lurker.brain"
matches = 4
win_share = 0.75
marks = 5
levels = ["lane.level"]
seconds = 20
settings = { team_size = 1, captures_to_win = 1 }
"#;

const OPEN: &str = r#"
game = "ctf"
against = "../minds/lurker.brain"
settings = { team_size = 1 }
grid = '''
..............#x
R.....a.....B.##
'''
place.a = { name = "red 1" }
place.x = { name = "blue 1" }

[[scenario]]
name = "takes the flag"
marks = 2
seconds = 3
expect = ["emits flag_taken"]

[[scenario]]
name = "brings it home"
marks = 3
seconds = 8
expect = ["emits scored"]
"#;

const HIDDEN: &str = r#"
name = "the giraffe test"
game = "ctf"
marks = 10
seconds = 6
settings = { team_size = 1 }
grid = '''
..............#x
R.....a.....B.##
'''
place.a = { name = "red 1", has_flag = true }
place.x = { name = "blue 1" }
expect = [{ that = "emits scored", label = "A zebra comes home" }]
"#;

const LANE: &str = "grid = '''\n..............\n.R..........B.\n..............\n'''\n";
/// It potters about its base, and so draws with a mind that does nothing.
const LURKER: &str = "# pelican\nbrain lurker for ctf\nconst walrus = 1\nstate ostrich {\n  \
    do move_to(around(own_base, walrus))\n  after 1s -> emu\n}\nstate emu {\n  after 1s -> ostrich\n}\n";

const RAIDER: &str = "brain raider for ctf\nwhen has_flag -> home\notherwise -> raid\n\
    state raid {\n  do move_to(enemy_base)\n  do collect(enemy_flag) if enemy_flag.in_reach\n}\n\
    state home {\n  do move_to(own_base)\n}\n";
const GRABBER: &str = "brain grabber for ctf\nwhen hp > 0 -> raid\nwhen hp > 5 -> rest\n\
    state raid {\n  do move_to(enemy_base)\n  do collect(enemy_flag) if enemy_flag.in_reach\n}\nstate rest {}\n";
const EMPTY: &str = "brain empty for ctf\n";

/// The assignment is in `work`, and these submissions are in `class`.
fn classroom(submissions: &[(&str, &str)]) -> Folder {
    let folder = Folder::with(&[]);
    folder.write("work/a.toml", ASSIGNMENT);
    folder.write("work/open/raid.scenario", OPEN);
    folder.write("work/secret/quokka.scenario", HIDDEN);
    folder.write("work/lane.level", LANE);
    folder.write("work/minds/lurker.brain", LURKER);
    for (name, text) in submissions {
        folder.write(&format!("class/{name}"), text);
    }
    folder
}

struct Graded {
    json: Value,
    messages: String,
}

impl Graded {
    fn by(folder: &Folder, line: &str) -> Self {
        let output = folder.run(&format!("{line} --json"), "");
        let messages = String::from_utf8(output.stderr).unwrap();
        assert!(output.status.success(), "{line}: {messages}");
        Self { json: serde_json::from_slice(&output.stdout).unwrap(), messages }
    }

    fn students(&self) -> &[Value] {
        self.json["students"].as_array().unwrap()
    }

    fn student(&self, name: &str) -> &Value {
        let found = self.students().iter().find(|student| student["name"] == name);
        found.unwrap_or_else(|| panic!("{name} has no row in {}", self.json))
    }

    fn totals(&self) -> Vec<(&str, u64)> {
        let rows = self.students().iter();
        rows.map(|student| (student["name"].as_str().unwrap(), student["marks"].as_u64().unwrap())).collect()
    }

    fn page_of(&self, folder: &Folder, name: &str) -> String {
        text_of(folder, &format!("out/{}", self.student(name)["page"].as_str().unwrap()))
    }
}

fn grade(folder: &Folder, options: &str) -> Graded {
    Graded::by(folder, &format!("grade work/a.toml class --out out {options}"))
}

fn text_of(folder: &Folder, name: &str) -> String {
    String::from_utf8(folder.read(name)).unwrap()
}

fn change(folder: &Folder, name: &str, old: &str, new: &str) {
    let text = text_of(folder, name);
    assert!(text.contains(old), "{name} has no {old}");
    folder.write(name, text.replace(old, new));
}

fn recordings_in(page: &str) -> Vec<Vec<u8>> {
    let encoded = page.split("base64,").skip(1).map(|rest| rest.split('"').next().unwrap());
    encoded.map(|text| BASE64_STANDARD.decode(text).unwrap()).collect()
}

fn rows_of(folder: &Folder, name: &str) -> Vec<Vec<String>> {
    let bytes = folder.read(name);
    let mut reader = csv::ReaderBuilder::new().has_headers(false).from_reader(&bytes[..]);
    reader.deserialize().map(Result::unwrap).collect()
}
