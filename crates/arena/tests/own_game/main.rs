//! The public API, with a game of one's own that has one, two or three sides, and with minds in Rust.

mod game;
mod ladders;
mod questions;
mod rubric;

use std::fs;

use hivestate_arena::{
    Comparing, Comparison, Scenario, Series, Table, Task, Tournament, Verdict, compare, diagnose, recall,
};
use hivestate_sim::{GameEntry, Setup, Source, Verification};
use serde_json::json;
use tempfile::TempDir;

use game::boats;

const IDLE: &str = "brain idle for boats";

fn mind(game: &GameEntry, name: &str) -> Source {
    game.named_mind(name).unwrap_or_else(|| Source::new(name, IDLE))
}

/// The minds take one side in turn, and the other sides keep this mind.
fn series_against(game: &GameEntry, side: usize, against: &str, matches: u64) -> Series {
    let mut series = Series::new(Setup::default(), matches);
    series.side = Some(side);
    series.setup.brains = vec![mind(game, against); game.info.sides.len()];
    series
}

fn compared(game: &GameEntry, names: [&str; 2], series: &Series) -> Comparison {
    compare(game, &names.map(|name| mind(game, name)), series, &mut || {}).unwrap()
}

#[test]
fn minds_that_do_not_meet_are_judged_by_the_difference_on_each_seed_however_lucky_the_seeds() {
    let alone = Series::new(Setup::default(), 1000);
    let of_three = series_against(&boats::<3>(), 1, "idle", 1000);
    for (game, series, side) in [(boats::<1>(), alone, "skiff"), (boats::<3>(), of_three, "punt")] {
        let comparison = compared(&game, ["keen", "slack"], &series);
        assert_eq!((comparison.verdict, comparison.wins), (Verdict::Better, 9));
        assert_eq!((comparison.difference, comparison.interval), (15.0, [15.0, 15.0]));
        assert_eq!(comparison.by_score.unwrap().scoring.side, side);
        assert_eq!(compared(&game, ["idle", "slack"], &series).verdict, Verdict::Worse);
        let even = compared(&game, ["keen", "keen"], &series);
        assert_eq!((even.verdict, even.wins + even.losses), (Verdict::Inconclusive, 0));
    }
}

#[test]
fn a_mind_that_forfeits_loses_though_its_score_is_the_higher() {
    for game in [boats::<1>(), boats::<2>()] {
        let comparison = compared(&game, ["clumsy", "idle"], &Series::new(Setup::default(), 100));
        assert_eq!((comparison.verdict, comparison.wins), (Verdict::Worse, 0));
        assert_eq!(comparison.forfeits, [comparison.losses, 0]);
        let loss = &comparison.worst_losses[0];
        assert!(loss.is_forfeit && loss.scores[0] > loss.scores[1], "{loss:?}");
    }
}

#[test]
fn the_forfeits_of_a_fixed_mind_are_told_and_decide_nothing() {
    let game = boats::<2>();
    let comparison = compared(&game, ["keen", "idle"], &series_against(&game, 0, "clumsy", 40));
    assert_eq!((comparison.verdict, comparison.draws), (Verdict::Inconclusive, 20));
    let scores = comparison.by_score.unwrap();
    assert_eq!((scores.seeds, scores.scoring.forfeits_against), (0, 40));
    assert_eq!(scores.scoring.fault_against.unwrap().side, "punt");
}

#[test]
fn a_comparison_in_steps_of_any_size_ends_as_it_does_all_at_once() {
    let game = boats::<2>();
    let meeting = Series::new(Setup::default(), 100);
    let by_score = series_against(&game, 1, "idle", 100);
    let mut instant = meeting.clone();
    instant.setup.limit = Some(hivestate_sim::Ticks(0));
    for series in [meeting, by_score, instant] {
        for names in [["keen", "slack"], ["clumsy", "idle"], ["idle", "idle"]] {
            let expected = json!(compared(&game, names, &series));
            for step in [1, 7, 10_000] {
                let mut comparing =
                    Comparing::new(&game, &names.map(|name| mind(&game, name)), &series).unwrap();
                while !comparing.is_done() {
                    let before = comparing.matches_played();
                    let played = comparing.advance(step).unwrap();
                    assert!(played == step || played < step && comparing.is_done());
                    assert!(comparing.matches_played() - before <= played.into());
                }
                assert_eq!(json!(comparing.result()), expected);
                assert_eq!(comparing.advance(step).unwrap(), 0);
            }
        }
    }
}

#[test]
fn a_comparison_in_steps_plays_no_more_ticks_than_it_is_given_and_can_move_to_another_thread() {
    let game = boats::<1>();
    let minds = [mind(&game, "keen"), mind(&game, "slack")];
    let mut comparing = Comparing::new(&game, &minds, &Series::new(Setup::default(), 100)).unwrap();
    comparing.advance(59).unwrap();
    assert_eq!((comparing.matches_played(), comparing.result().wins), (1, 0));
    let step = move || {
        comparing.advance(1).unwrap();
        comparing
    };
    let comparing = std::thread::spawn(step).join().unwrap();
    assert_eq!((comparing.matches_played(), comparing.result().wins), (2, 1));
}

#[test]
fn what_cannot_be_compared_is_refused_with_the_cause() {
    let game = boats::<3>();
    let minds = [mind(&game, "keen"), mind(&game, "slack")];
    let complaint = |series: &Series| compare(&game, &minds, series, &mut || {}).unwrap_err().to_string();
    assert!(complaint(&Series::new(Setup::default(), 2)).contains("no built-in mind for the side `punt`"));
    assert!(complaint(&series_against(&game, 3, "idle", 2)).contains("has no side 3"));
    let mut series = series_against(&game, 0, "idle", 2);
    series.setup.settings.push("divisor=0".into());
    assert!(complaint(&series).contains("a score of inf"));

    let mut comparing = Comparing::new(&game, &minds, &series).unwrap();
    let error = comparing.advance(100).unwrap_err();
    assert!(comparing.is_done() && comparing.advance(1) == Err(error));
    let broken = [mind(&game, "keen"), Source::new("broken", "brain")];
    assert!(Comparing::new(&game, &broken, &series).is_err());
}

fn folder_with_an_idle_brain() -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("class")).unwrap();
    fs::write(folder.path().join("class/idle.brain"), IDLE).unwrap();
    folder
}

fn open(game: &GameEntry, folder: &TempDir, mut series: Series) -> Tournament {
    series.extra_entries = vec![mind(game, "clumsy"), mind(game, "slack"), mind(game, "keen")];
    Tournament::open(game, &folder.path().join("class"), &folder.path().join("out"), series).unwrap()
}

fn names(table: &Table) -> Vec<&str> {
    table.standings.iter().map(|standing| standing.name.as_str()).collect()
}

#[test]
fn rust_minds_are_ranked_by_score_from_tasks_that_travel_and_a_forfeit_comes_last() {
    let game = boats::<3>();
    let folder = folder_with_an_idle_brain();
    let mut tournament = open(&game, &folder, series_against(&game, 2, "slack", 5));
    assert_eq!(tournament.missing().unwrap(), 4 * 5);
    while let Some(task) = tournament.next_task().unwrap() {
        let sent: Task = rmp_serde::from_slice(&rmp_serde::to_vec_named(&task).unwrap()).unwrap();
        tournament.commit(&sent.play(&[game]).unwrap()).unwrap();
    }
    let table = tournament.finish().unwrap();
    assert_eq!(names(&table), ["keen", "slack", "idle", "clumsy"]);
    let means: Vec<_> = table.standings.iter().map(|standing| standing.by_score.unwrap()).collect();
    let lowest = means[2].score.unwrap();
    for (mean, ahead) in means.iter().zip([30.0, 15.0, 0.0]) {
        assert!((mean.score.unwrap() - lowest - ahead).abs() < 1e-6, "{mean:?}");
        assert!((mean.lead.unwrap() - (ahead - 15.0)).abs() < 1e-6, "{mean:?}");
    }
    assert_eq!((means[3].score, means[3].lead, means[3].lead_interval), (None, None, None));
    let wins: Vec<_> = table.standings.iter().map(|standing| standing.wins).collect();
    assert_eq!(wins, [15, 10, 5, 0]);
    assert_eq!((table.standings[3].rank, table.standings[3].forfeits), (4, 5));
    assert_eq!(table.scoring.unwrap().against, ["slack", "slack"]);
    drop(tournament);

    for number in 1..=20 {
        let recording = recall(&folder.path().join("out"), number, &[game]).unwrap();
        assert_eq!(recording.verify(&game).unwrap(), Verification::Same);
    }
    assert_eq!(open(&game, &folder, series_against(&game, 2, "slack", 6)).missing().unwrap(), 4);
    assert_eq!(open(&game, &folder, series_against(&game, 2, "keen", 5)).missing().unwrap(), 20);
    assert_eq!(open(&game, &folder, series_against(&game, 1, "slack", 5)).missing().unwrap(), 20);
}

#[test]
fn rust_minds_meet_in_a_tournament_and_a_forfeit_loses() {
    let game = boats::<2>();
    let folder = folder_with_an_idle_brain();
    let mut tournament = open(&game, &folder, Series::new(Setup::default(), 4));
    tournament.play(&mut || {}).unwrap();
    let table = tournament.finish().unwrap();
    assert_eq!(names(&table), ["keen", "slack", "idle", "clumsy"]);
    assert_eq!((table.standings[3].losses, table.standings[3].forfeits), (12, 12));
    assert!(table.scoring.is_none() && table.standings[0].by_score.is_none());
}

#[test]
fn a_rust_mind_is_diagnosed_by_the_states_that_it_reports() {
    let game = boats::<1>();
    let diagnosis_of = |name| {
        let mut setup = Setup::default();
        setup.brains.push(mind(&game, name));
        diagnose(&game, &setup, 0, 3, &|| {}).unwrap()
    };
    let slack = diagnosis_of("slack");
    let shares: Vec<_> = slack.states.iter().map(|time| (time.state.as_str(), time.share)).collect();
    assert_eq!(shares, [("bail", 0.5), ("rest", 0.5)]);
    assert_eq!(slack.symptoms[0].message, "it goes back and forth between `bail` and `rest`");
    let clumsy = diagnosis_of("clumsy");
    let [forfeit] = &clumsy.symptoms[..] else { panic!("{clumsy:?}") };
    assert_eq!((forfeit.code, forfeit.count), ("forfeit", 3));
    assert!(forfeit.message.contains("overboard"), "{forfeit:?}");
}

#[test]
fn a_scenario_names_a_rust_mind_but_no_bot_unless_it_is_allowed_to() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("a.scenario");
    let read = |mind: &str| {
        fs::write(&file, format!("game = 'boats'\nmind = '{mind}'\nexpect = ['enters rest']")).unwrap();
        Scenario::read(&file, &[boats::<2>()]).map(|mut scenarios| scenarios.remove(0))
    };
    let failures = |mind| {
        let scenario = read(mind).unwrap();
        scenario.try_out(scenario.mind.as_ref().unwrap()).unwrap().failures
    };
    assert_eq!(failures("slack"), [""; 0]);
    assert_eq!(failures("keen"), ["enters rest: it did not; agent 1 entered bail at 0.03 s"]);
    assert!(failures("clumsy")[0].contains("forfeits"));
    fs::write(folder.path().join("bot.py"), "").unwrap();
    assert!(read("bot.py").unwrap_err().headline().contains("may not run any"));
}
