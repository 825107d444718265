//! The built-in course: each starter fails, each model answer passes, and thoughtless answers do not.

use std::collections::BTreeSet;
use std::fs;
use std::path::PathBuf;

use hivestate_arena::{Challenge, Scenario, ScenarioFile, Trial};
use hivestate_games::GAMES;
use hivestate_sim::{Source, Ticks};

use crate::program::Folder;

fn folder() -> PathBuf {
    PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("../games/course")
}

fn embedded() -> Vec<Source> {
    GAMES.iter().flat_map(|game| game.info.course).map(Source::from).collect()
}

/// One challenge, read as the page reads it.
struct Exercise {
    /// Its file's name, without the extension.
    name: String,
    challenge: Challenge,
    scenarios: Vec<Scenario>,
}

impl Exercise {
    fn all() -> Vec<Self> {
        let files = embedded();
        let names = files.iter().filter_map(|file| file.name().strip_suffix(".scenario"));
        names.map(Self::named).collect()
    }

    fn named(name: &str) -> Self {
        let files = embedded();
        let file = files.iter().find(|file| file.name() == format!("{name}.scenario")).unwrap();
        let read = ScenarioFile::parse(file, &files, GAMES).unwrap();
        Self { name: name.into(), challenge: read.challenge.unwrap(), scenarios: read.scenarios }
    }

    fn answer(&self) -> Source {
        Source::read(&folder().join(format!("answers/{}.brain", self.name))).unwrap()
    }

    fn first_failure(&self, brain: &Source) -> Option<Trial> {
        let mut trials = self.scenarios.iter().map(|scenario| scenario.try_out(brain).unwrap());
        trials.find(|trial| !trial.failures.is_empty())
    }

    fn starter_with(&self, edits: Edits) -> Source {
        let mut text = self.challenge.starter.text().to_owned();
        for (old, new) in edits {
            assert!(text.contains(old), "the starter of {} has no `{old}`", self.name);
            text = text.replacen(old, new, 1);
        }
        Source::new("edited", &text)
    }
}

/// Each text is replaced, where it first occurs, by the one beside it.
type Edits = &'static [(&'static str, &'static str)];

#[test]
fn every_file_of_the_course_is_embedded_once_and_no_answer_is() {
    let names_in = |folder: PathBuf| -> Vec<String> {
        let entries = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap());
        let files = entries.filter(|entry| entry.path().is_file());
        let names: BTreeSet<_> = files.map(|entry| entry.file_name().into_string().unwrap()).collect();
        names.into_iter().collect()
    };
    let mut embedded: Vec<_> = embedded().iter().map(|file| file.name().to_owned()).collect();
    embedded.sort();
    assert_eq!(embedded, names_in(folder()));

    let mut answers = Vec::new();
    for exercise in Exercise::all() {
        assert!(exercise.scenarios.iter().all(|scenario| scenario.mind.is_none()), "{}", exercise.name);
        answers.push(format!("{}.brain", exercise.name));
    }
    answers.sort();
    assert_eq!(answers, names_in(folder().join("answers")));
}

#[test]
fn each_game_brings_all_that_its_own_challenges_need() {
    for game in GAMES {
        let files: Vec<_> = game.info.course.iter().map(Source::from).collect();
        assert!(!files.is_empty(), "{} has no challenge", game.info.name);
        for file in files.iter().filter(|file| file.name().ends_with(".scenario")) {
            ScenarioFile::parse(file, &files, &[*game]).unwrap();
        }
    }
}

#[test]
fn each_starter_fails_its_first_scenario_at_a_think_that_can_be_inspected() {
    for Exercise { name, challenge, scenarios } in Exercise::all() {
        let trial = scenarios[0].try_out(&challenge.starter).unwrap();
        assert!(!trial.failures.is_empty() && trial.forfeits.is_empty(), "{name}: {trial:?}");

        let mut take = scenarios[0].start(&challenge.starter, trial.seed).unwrap();
        for _ in 0..(trial.tick - Ticks::SECOND).0 {
            take.tick();
        }
        take.inspect(trial.agent);
        while take.playing().now() < trial.tick && !take.is_finished() {
            take.tick();
        }
        assert!(!take.is_finished(), "{name}");
        let inspection = take.playing().inspection().unwrap();
        assert!(inspection.explanation.is_some(), "{name}");
        assert_eq!(inspection.side, Some(scenarios[0].side() as u32), "{name}");
    }
}

#[test]
fn each_model_answer_passes() {
    for exercise in Exercise::all() {
        let failure = exercise.first_failure(&exercise.answer());
        assert!(failure.is_none(), "{}: {failure:?}", exercise.name);
        // That is also the answer that `hivestate test` finds.
        let on_disk = Scenario::read(&folder().join(format!("{}.scenario", exercise.name)), GAMES).unwrap();
        assert_eq!(on_disk[0].mind.as_ref().unwrap().text(), exercise.answer().text());
    }
}

#[test]
fn no_starter_or_answer_has_a_warning() {
    let scratch = Folder::with(&[]);
    let mut line = String::from("check --strict");
    for exercise in Exercise::all() {
        for (kind, brain) in [("starter", &exercise.challenge.starter), ("answer", &exercise.answer())] {
            let file = format!("{}-{kind}.brain", exercise.name);
            scratch.write(&file, brain.text());
            line += &format!(" {file}");
        }
    }
    scratch.output(&line, 0);
}

#[test]
fn the_code_in_each_hint_is_that_of_the_model_answer() {
    for exercise in Exercise::all() {
        assert!((2..=4).contains(&exercise.challenge.hints.len()), "{}", exercise.name);
        let answer = exercise.answer();
        let answer_lines: BTreeSet<_> = answer.text().lines().map(str::trim).collect();
        let hint_lines = exercise.challenge.hints.iter().flat_map(|hint| hint.lines());
        for code in hint_lines.filter(|line| line.starts_with("    ")) {
            assert!(answer_lines.contains(code.trim()), "{}: {code}", exercise.name);
        }
    }
}

#[test]
fn thoughtless_and_half_done_answers_fail() {
    const FIGHT: &str = "when any(enemies) -> fight";
    const HEAL: &str = "when hp < 50 and any(items) -> heal";
    const GIVE_UP: (&str, &str) = ("# This is the only way out, so far.", "after 4s -> raid");
    let cheats: &[(&str, Edits)] = &[
        ("01-move", &[("move_to(own_base)", "wander")]),
        ("01-move", &[("own_base", "point(20.5, 4.5)")]),
        ("02-sense", &[("move_to(enemy_base)", "wander, collect(enemy_flag)")]),
        ("02-sense", &[("move_to(enemy_base)", "move_to(enemy_flag)")]),
        ("03-two-states", &[("do stop", "do move_to(own_base)")]),
        ("04-priorities", &[(FIGHT, "")]),
        ("04-priorities", &[(FIGHT, ""), (HEAL, "")]),
        ("04-priorities", &[(FIGHT, ""), ("otherwise", "when any(enemies) -> fight\notherwise")]),
        ("05-flapping", &[("< 5", "< 15"), ("> 5", "> 15")]),
        ("05-flapping", &[("when prize.distance < 5 -> fetch", "")]),
        ("06-timers", &[GIVE_UP]),
        ("06-timers", &[GIVE_UP, ("< 6", "< 6 and time < 4")]),
        ("06-timers", &[("when foe.distance < 6 -> chase", "do attack(foe)")]),
        ("07-forage", &[("# The pollen never gets home.", "do deposit #")]),
        ("08-memory", &[("do wander", "do fly_to(point(55, 40))")]),
        ("09-ping", &[("do wander", "do move_to(point(28.5, 1.5))")]),
        ("09-ping", &[("do follow(professor)", "do follow(professor), tell ping(professor)")]),
        ("10-tree", &[("check any(enemies)", "check false")]),
        ("10-tree", &[("check any(enemies)", "check false"), ("check any(items)", "check false")]),
        ("11-scores", &[("score 0.2", "score 0.5")]),
        ("11-scores", &[("ramp(hp, 100, 0)", "ramp(first_aid.distance, 20, 0)")]),
        ("12-cover", &[("move_to(cover)", "flee(foe)")]),
        ("12-cover", &[("move_to(cover)", "attack(foe)")]),
        ("12-cover", &[("move_to(cover)", "move_to(point(10, 2.5))")]),
        ("13-teamwork", &[("do stop", "do move_to(at(enemy_plates, 0))")]),
        ("13-teamwork", &[("do stop", "do move_to(at(enemy_plates, 1))")]),
        (
            "14-keeper",
            &[(
                "state carry { do move_to(own_base) }",
                "state carry { do move_to(own_base) }\ndo move_to(own_flag_stand)",
            )],
        ),
        ("15-items", &[("state recover", "do collect(nearest(items))\nstate recover")]),
        ("16-champion", &[("engage = 4", "engage = 9")]),
    ];
    for (name, edits) in cheats {
        let exercise = Exercise::named(name);
        assert!(exercise.first_failure(&exercise.starter_with(edits)).is_some(), "{name}: {edits:?}");
    }
}

#[test]
fn other_honest_answers_pass() {
    let answers: &[(&str, Edits)] = &[
        ("01-move", &[("own_base", "enemy_flag_stand")]),
        ("02-sense", &[("move_to(enemy_base)", "pursue(enemy_flag), collect(enemy_flag)")]),
        ("03-two-states", &[("do stop", "do move_to(own_base)\nwhen in_base -> raid")]),
        (
            "04-priorities",
            &[
                ("any(enemies)", "hp >= 50 and not has_flag and foe.distance < 6"),
                ("hp < 50", "hp < 50 and not has_flag"),
            ],
        ),
        ("05-flapping", &[("> 5", "> 5 for 6s")]),
        ("06-timers", &[("foe.distance < 6", "walk(foe) < 7")]),
        (
            "07-forage",
            &[
                ("# The pollen never gets home.", "do fly_to(hive), deposit if load > 0 #"),
                ("do wander", "do wander if load == 0"),
                ("do fly_to(flower)", "do fly_to(flower) if load == 0"),
            ],
        ),
        ("08-memory", &[("let flower", "var spot = here\nlet flower"), ("do wander", "do fly_to(spot)")]),
        (
            "09-ping",
            &[
                ("do follow(professor)", "do follow(professor), tell ping(professor)"),
                ("do wander", "on ping(place) do move_to(place)"),
            ],
        ),
        (
            "10-tree",
            &[
                ("check any(enemies)", "check any(enemies) and not any(items)"),
                ("# Two steps are missing here.", "do collect(prize)"),
                ("selector {", "do use(power_up) if power_ups > 0\nselector {"),
            ],
        ),
        ("11-scores", &[("ramp(hp, 100, 0)", "ramp(hp, 100, 0) * 5 / first_aid.distance")]),
        ("12-cover", &[("6, 24)", "6, 24) where not clear(it, foe)")]),
        (
            "13-teamwork",
            &[
                ("do stop", "on found(cage, plate) do move_to(plate)"),
                (
                    "do move_to(enemy_flag)",
                    "do move_to(enemy_flag), tell found(enemy_flag, enemy_flag_plate)",
                ),
            ],
        ),
    ];
    for (name, edits) in answers {
        let exercise = Exercise::named(name);
        let failure = exercise.first_failure(&exercise.starter_with(edits));
        assert!(failure.is_none(), "{name}: {edits:?}: {failure:?}");
    }
}
