//! Short seeded matches, through the real games.

use std::collections::BTreeSet;
use std::fs;

use clap::Parser;
use hivestate_sim::{Dice, Source, Ticks};
use serde_json::{Value, json};

use crate::contest::{Contest, Fixture, Played};
use crate::estimate::Estimate;
use crate::files::Files;
use crate::genes::{Breeder, Reflex, Words};
use crate::handicaps::{Handicap, with_one_role};
use crate::measurer::rules;
use crate::options::Options;
use crate::report::Report;
use crate::search::{Search, WarmUp};
use crate::searches::founders;
use crate::{Outcome, parts};

const FIRST: Fixture = Fixture { seed: 1, level: 0, side: 0 };

fn contest(game: &str, preset: Option<&str>, seconds: f32) -> (Files, Contest) {
    let files = Files::new(game, None).unwrap();
    let mut contest = rules(&files, preset).unwrap();
    contest.setup.limit = Some(Ticks::from_seconds(seconds));
    (files, contest)
}

fn search(files: &Files, contest: Contest, model: &str, opponent: &str) -> Search {
    Search {
        contest,
        opponent: files.brain(opponent).unwrap(),
        founders: Vec::new(),
        warm_ups: Vec::new(),
        models: files.brains(&[model]).unwrap(),
        matches: 1,
        shortcuts: Vec::new(),
        stops_early: false,
        seed: 0,
        tell: |_| {},
    }
}

fn report_of(line: &str) -> Outcome<Value> {
    let options = Options::parse_from(["depth"].into_iter().chain(line.split(' ')));
    let mut report = Report::new(true);
    parts::run(&options, &mut report)?;
    Ok(json!(report))
}

fn on_threads<T: Send>(threads: usize, work: impl FnOnce() -> T + Send) -> T {
    rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(work)
}

#[test]
fn every_grown_brain_compiles_and_is_a_reflex() {
    let cases = [
        ("ctf", None, None, "veteran", "classic"),
        ("ctf", Some("league"), None, "champion", "idle"),
        ("bees", None, Some(0), "dancer", "dancer"),
        ("professor", None, Some(0), "study_group", "autopilot"),
        ("professor", None, Some(1), "autopilot", "classic"),
    ];
    for (game, preset, scored_side, model, opponent) in cases {
        let (files, contest) = contest(game, preset, 6.0);
        let search = search(&files, Contest { scored_side, ..contest }, model, opponent);
        let words = Words::new(&search.survey().unwrap(), &search.models);
        let mut breeder = Breeder::new(&words, Dice::new(0, "test", 0));
        let mut texts = BTreeSet::new();
        for _ in 0..20 {
            let mate = breeder.founder();
            let mut reflex = breeder.founder();
            for _ in 0..25 {
                reflex = breeder.child(&reflex, &mate);
                let source = reflex.source(game);
                if let Err(error) = files.game.compile(&source) {
                    panic!("{error}");
                }
                for line in source.text().lines().skip(1) {
                    assert!(
                        ["do ", "on ", "when ", "after "].iter().any(|start| line.starts_with(start)),
                        "{line}"
                    );
                    assert!(![" set ", " tell ", "->", "{"].iter().any(|word| line.contains(word)), "{line}");
                }
                texts.insert(source.text().to_owned());
            }
        }
        assert!(texts.len() > 400, "only {} of the brains for {game} differ", texts.len());
    }
}

#[test]
fn a_founder_is_read_as_it_was_written_and_its_children_compile() {
    let cases = [
        ("league", "ctf", Some("league"), None, "champion", "idle"),
        ("bees", "bees", None, Some(0), "dancer", "dancer"),
        ("students", "professor", None, Some(0), "study_group", "autopilot"),
        ("professors", "professor", None, Some(1), "autopilot", "classic"),
    ];
    for (folder, game, preset, scored_side, model, opponent) in cases {
        let (files, contest) = contest(game, preset, 6.0);
        let search = search(&files, Contest { scored_side, ..contest }, model, opponent);
        let words = Words::new(&search.survey().unwrap(), &search.models);
        let mut breeder = Breeder::new(&words, Dice::new(0, "test", 0));
        for founder in founders(&files, folder).unwrap() {
            let reflex = Reflex::read(&founder, &words).unwrap();
            let (_, lines) = founder.text().split_once("\n\n").unwrap();
            assert_eq!(reflex.to_string().replace(".0", ""), lines.replace(".0", ""));
            for _ in 0..50 {
                files.game.compile(&breeder.child(&reflex, &reflex).source(game)).unwrap();
            }
        }
        let error = Reflex::read(&Source::new("mine", "# A comment\nvar seen = 0"), &words).unwrap_err();
        assert!(error.to_string().contains("mine:2"), "{error}");
    }
}

/// How a brain of these lines plays against `idle`.
fn play(lines: &str, handicap: Option<Handicap>) -> Played {
    let (files, mut contest) = contest("ctf", None, 3.0);
    let mut mind = Source::new("test", &format!("brain test for ctf\n{lines}\n"));
    if let Some(handicap) = handicap {
        mind = handicap.apply(&mind, &mut contest).unwrap();
    }
    contest.play(&mind, &files.brain("idle").unwrap(), FIRST).unwrap()
}

fn moves(lines: &str, handicap: Option<Handicap>) -> bool {
    play(lines, handicap).course != play("", None).course
}

#[test]
fn without_messages_nothing_arrives() {
    let by_message = "message go\ndo tell go\non go do move_to(enemy_base)";
    let by_variable =
        "team var goal: point\ndo set goal = enemy_base if number == 1\ndo move_to(goal) if number == 2";
    for lines in [by_message, by_variable] {
        assert!(moves(lines, None));
        assert!(!moves(lines, Some(Handicap::NoMessages)));
        assert!(moves(lines, Some(Handicap::NoMemory)));
    }
}

#[test]
fn without_memory_nothing_is_kept_for_over_a_second() {
    let in_a_variable = "var thinks = 0\ndo set thinks = thinks + 1\ndo move_to(enemy_base) if thinks > 31";
    let in_a_state = "state wait { after 1.1s -> go }\nstate go { do move_to(enemy_base) }";
    let passed_round = "message count(n: number)\ndo tell count(0) if time == 0 and number == 1\n\
        on count(n) when number < 3 do tell count(n + 1)\non count(n) when n > 31 do move_to(enemy_base)";
    for lines in [in_a_variable, in_a_state, passed_round] {
        assert!(moves(lines, None), "{lines}");
        assert!(!moves(lines, Some(Handicap::NoMemory)), "{lines}");
    }
    assert!(moves(in_a_variable, Some(Handicap::NoMessages)));
}

#[test]
fn a_handicap_leaves_a_reflex_as_it_is_and_under_the_budget() {
    let reflex = "do move_to(enemy_base) if time < 2";
    let costly = "do move_to(lowest(ring(here, 3, 64), sum(ring(it, 1, 8) as near, walk(near))))";
    for handicap in [Handicap::NoMessages, Handicap::NoMemory] {
        assert_eq!(play(reflex, Some(handicap)), play(reflex, None));
        let played = play(costly, Some(handicap));
        assert!(played.own.has_forfeited);
        assert_eq!(played.points, 0.0);
    }
}

#[test]
fn one_role_for_all_gives_a_brain_for_each_job() {
    let lines = "choice job { runner, # it (only) runs\n  sitter }\nlet role = (if number == 1 # (\n  then runner else sitter)\n\
        do move_to(enemy_base) if role == runner";
    let copies = with_one_role(&Source::new("team", lines)).unwrap();
    assert_eq!(copies.iter().map(Source::name).collect::<Vec<_>>(), ["runner", "sitter"]);
    assert_eq!(play(copies[0].text(), None), play("do move_to(enemy_base)", None));
    assert!(!moves(copies[1].text(), None));

    let error = with_one_role(&Source::new("team", "choice job { runner }")).unwrap_err();
    assert!(error.to_string().contains("let role"), "{error}");
}

#[test]
fn the_champion_can_be_given_each_of_its_roles() {
    let files = Files::new("ctf", None).unwrap();
    let copies = with_one_role(&files.brain("champion").unwrap()).unwrap();
    assert!(!copies.is_empty());
    for copy in &copies {
        files.game.compile(copy).unwrap();
    }
}

#[test]
fn a_figure_does_not_depend_on_the_threads() {
    let duel = || report_of("duel veteran classic --preset standard --matches 4 --seconds 15").unwrap();
    assert_eq!(on_threads(1, duel), on_threads(3, duel));
}

#[test]
fn a_search_learns_to_bring_pollen_home_whatever_the_threads() {
    let (files, mut contest) = contest("bees", None, 10.0);
    contest.setup.settings =
        ["starting_bees=2", "max_bees=2", "field_width=60", "field_height=60"].map(String::from).into();
    let mut search = search(&files, Contest { scored_side: Some(0), ..contest }, "forager", "forager");
    search.warm_ups.push(WarmUp { opponent: search.opponent.clone(), seconds: 5.0 });
    search.matches = 4800;
    let found = on_threads(1, || search.run().unwrap());
    assert_eq!(found, on_threads(3, || search.run().unwrap()));
    assert!(found.matches >= 4800);
    let unseen = search.contest.fixtures(1_000_000, 4);
    let played = search.contest.play_all(&found.brain, &search.opponent, &unseen).unwrap();
    let pollen: f64 = played.iter().map(|played| played.own.score).sum();
    assert!(pollen >= 4.0, "{pollen} from {}", found.brain.text());
}

#[test]
fn a_stand_in_plays_for_the_built_in_brain_and_a_miss_is_marked() {
    let folder = tempfile::tempdir().unwrap();
    let rungs = "rungs --rungs idle,classic --preset standard --levels courtyard --matches 2 --seconds 30";
    let figure = |line: &str| report_of(line).unwrap()["figures"][0].clone();
    let built_in = figure(rungs);
    assert_eq!(built_in["mean"], 1.0);
    assert_eq!(built_in["is_missed"], false);

    fs::write(folder.path().join("classic.brain"), "brain classic for ctf\n").unwrap();
    let stood_in = figure(&format!("{rungs} --from {}", folder.path().display()));
    assert_eq!(stood_in["mean"], 0.5);
    assert_eq!(stood_in["is_missed"], true);
}

#[test]
fn each_seed_is_played_from_both_sides() {
    let (_, contest) = contest("ctf", None, 1.0);
    let fixtures: Vec<_> =
        contest.fixtures(7, 3).iter().map(|fixture| (fixture.seed, fixture.side)).collect();
    assert_eq!(fixtures, [(7, 0), (7, 1), (8, 0), (8, 1)]);
}

#[test]
fn the_intervals_are_the_textbook_ones() {
    let share = Estimate::of_share(&[[1.0; 8].as_slice(), &[0.0; 2]].concat());
    assert!((share.low - 0.4902).abs() < 1e-3 && (share.high - 0.9433).abs() < 1e-3, "{share:?}");
    let mean = Estimate::of_mean(&[1.0, 3.0]);
    assert!((mean.high - 3.96).abs() < 1e-9, "{mean:?}");
}

#[test]
fn mistakes_are_named() {
    let cases = [
        ("rugs", "rungs"),
        ("duel champion", "two minds"),
        ("duel champion nobody", "nobody"),
        ("rungs --from no/such/folder", "no/such/folder"),
        ("search --game professor --side teachers", "teachers"),
        ("search --game bees --against forager", "one side"),
    ];
    for (line, expected) in cases {
        let error = report_of(line).unwrap_err().to_string();
        assert!(error.contains(expected), "{line}: {error}");
    }
}
