//! Each rubric tells good work from bad, line by line.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;

use serde::Deserialize;
use serde_json::Value;
use toml::Table;

use crate::program::Folder;

/// It takes the place of the secret seed, so that every run plays the same matches.
const SEED: i64 = 20_000;

#[derive(Deserialize)]
struct Flaws {
    flaw: Vec<Flaw>,
}

/// A small edit of the model answer.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Flaw {
    name: String,
    edits: Vec<[String; 2]>,
    /// Scenarios by their names, and opponents by their minds.
    loses: Vec<String>,
}

/// One line of a rubric.
struct Line {
    /// A scenario's name, or an opponent's mind.
    name: String,
    /// Its row in the brief's table of marks.
    row: String,
    /// An assignment that has only this line.
    alone: Table,
}

/// What `new` has written.
struct Assignment {
    folder: Folder,
    keys: Table,
}

impl Assignment {
    fn new(game: &str) -> Self {
        let folder = Folder::with(&[]);
        folder.output(&format!("new {game} assignment.toml"), 0);
        let mut keys: Table = toml::from_slice(&folder.read("assignment.toml")).unwrap();
        keys["seed"] = SEED.into();
        Self { folder, keys }
    }

    fn text(&self, file: &str) -> String {
        String::from_utf8(self.folder.read(file)).unwrap()
    }

    /// Grades these brains by these keys, and gives each one's result by its name.
    fn grade(&self, keys: &Table, brains: &[(&str, &str)]) -> BTreeMap<String, Value> {
        for old in ["class", "marks"] {
            _ = fs::remove_dir_all(self.folder.path(old));
        }
        for (name, text) in brains {
            self.folder.write(&format!("class/{name}.brain"), text);
        }
        self.folder.write("graded.toml", keys.to_string());
        let printed = self.folder.output("grade graded.toml class --out marks --json", 0);
        let result: Value = serde_json::from_str(&printed).unwrap();
        let mut students = BTreeMap::new();
        for student in result["students"].as_array().unwrap() {
            assert_eq!(student["problem"], Value::Null, "{student}");
            students.insert(student["name"].as_str().unwrap().into(), student.clone());
        }
        let is_about_the_answer = |pair: &&Value| pair["a"] == "answer" || pair["b"] == "answer";
        let likeness = result["similar"].as_array().unwrap().iter().find(is_about_the_answer);
        assert_eq!(likeness, None, "the model answer must be no copy");
        students
    }

    fn lines(&self) -> Vec<Line> {
        let mut lines = self.scenario_lines("handout/tests", "open");
        lines.extend(self.scenario_lines("hidden", "hidden"));
        for opponent in self.keys["opponent"].as_array().unwrap() {
            let name = opponent["mind"].as_str().unwrap();
            let matches = opponent["matches"].as_integer().unwrap();
            let wins = (opponent["win_share"].as_float().unwrap() * matches as f64).ceil();
            let row = format!("| Beat `{name}`: win {wins} of {matches} | matches | {} |", opponent["marks"]);
            let alone = self.with_only("opponent", opponent.clone());
            lines.push(Line { name: name.into(), row, alone });
        }
        lines
    }

    /// Each scenario is also written alone, into a folder from which the paths in it still lead to the same files.
    fn scenario_lines(&self, folder: &str, kind: &str) -> Vec<Line> {
        let mut scenarios = Vec::new();
        for entry in fs::read_dir(self.folder.path(folder)).unwrap() {
            let path = entry.unwrap().path();
            if path.extension().is_some_and(|extension| extension == "scenario") {
                let file: Table = toml::from_slice(&fs::read(path).unwrap()).unwrap();
                for scenario in file["scenario"].as_array().unwrap() {
                    scenarios.push((scenario.clone(), file.clone()));
                }
            }
        }
        let mut lines = Vec::new();
        for (index, (scenario, mut file)) in scenarios.into_iter().enumerate() {
            let name = scenario["name"].as_str().unwrap().to_string();
            let row = format!("| {name} | {kind} | {} |", scenario["marks"]);
            file["scenario"] = vec![scenario].into();
            let path = format!("{folder}/alone-{index}.scenario");
            self.folder.write(&path, file.to_string());
            lines.push(Line { name, row, alone: self.with_only("scenarios", path.into()) });
        }
        lines
    }

    fn with_only(&self, key: &str, entry: toml::Value) -> Table {
        let mut keys = self.keys.clone();
        for list in ["scenarios", "hidden", "opponent"] {
            keys[list] = toml::Value::Array(Vec::new());
        }
        keys[key] = vec![entry].into();
        keys
    }
}

fn check_totals(game: &str) {
    let assignment = Assignment::new(game);
    let answer = assignment.text("answer.brain");
    let starter = assignment.text("handout/starter.brain");
    let empty = format!("brain empty for {game}\n");
    let class = [("answer", answer.as_str()), ("starter", &starter), ("empty", &empty)];
    let students = assignment.grade(&assignment.keys, &class);
    let marks = |name: &str| students[name]["marks"].as_f64().unwrap();
    assert_eq!(students["answer"]["out_of"].as_f64(), Some(100.0));
    assert_eq!(marks("answer"), 100.0, "{:#}", students["answer"]);
    assert!(marks("starter") < 35.0, "{:#}", students["starter"]);
    assert!(marks("empty") < 10.0, "{:#}", students["empty"]);

    let lines = assignment.lines();
    assert_eq!(lines.len(), students["answer"]["lines"].as_array().unwrap().len());
    let brief = assignment.text("handout/brief.md");
    let table = brief.lines().skip_while(|&line| line != "| Line | Kind | Marks |").skip(2);
    let promised: BTreeSet<_> = table.take_while(|line| line.starts_with('|')).collect();
    assert_eq!(promised, lines.iter().map(|line| line.row.as_str()).collect());
}

fn check_flaws(game: &str, flaws: &str) {
    let assignment = Assignment::new(game);
    let lines = assignment.lines();
    let flaws = toml::from_str::<Flaws>(flaws).unwrap().flaw;
    let with_a_flaw: BTreeSet<_> = flaws.iter().flat_map(|flaw| &flaw.loses).collect();
    assert_eq!(with_a_flaw, lines.iter().map(|line| &line.name).collect(), "every line needs a flaw");

    for flaw in &flaws {
        let mut brain = assignment.text("answer.brain");
        for [old, new] in &flaw.edits {
            assert_eq!(brain.matches(old).count(), 1, "{}: {old}", flaw.name);
            brain = brain.replace(old, new);
        }
        for line in lines.iter().filter(|line| flaw.loses.contains(&line.name)) {
            let student = &assignment.grade(&line.alone, &[("flawed", &brain)])["flawed"];
            assert!(student["out_of"].as_f64() > Some(0.0), "{student:#}");
            assert_eq!(student["marks"].as_f64(), Some(0.0), "one that {} passes {}", flaw.name, line.name);
        }
    }
}

#[test]
fn capture_the_flag_gives_the_marks_of_its_brief_only_to_the_answer() {
    check_totals("ctf");
}

#[test]
fn bees_gives_the_marks_of_its_brief_only_to_the_answer() {
    check_totals("bees");
}

#[test]
fn professor_please_gives_the_marks_of_its_brief_only_to_the_answer() {
    check_totals("professor");
}

#[test]
fn each_line_of_capture_the_flag_is_lost_by_a_flaw() {
    check_flaws("ctf", include_str!("ctf.toml"));
}

#[test]
fn each_line_of_bees_is_lost_by_a_flaw() {
    check_flaws("bees", include_str!("bees.toml"));
}

#[test]
fn each_line_of_professor_please_is_lost_by_a_flaw() {
    check_flaws("professor", include_str!("professor.toml"));
}
