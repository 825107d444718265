//! The brains that come with the games.

use hivestate_brain::limits::THINK_BUDGET;
use hivestate_games::{GAMES, find};
use hivestate_sim::{GameEntry, Setup, Ticks};

#[test]
fn every_built_in_brain_and_starter_is_clean_but_flawed() {
    for game in GAMES {
        for file in
            game.info.brains.iter().chain(game.info.starters.iter().filter(|starter| starter.name == "brain"))
        {
            let findings = game.compile(&file.into()).unwrap().check();
            let codes: Vec<_> = findings.with_advice().map(|finding| finding.code).collect();
            assert_eq!(
                codes,
                if file.name == "flawed" { vec!["dead-rule", "unreachable-state"] } else { vec![] },
                "{}",
                file.name
            );
            assert!(findings.is_complete);
        }
    }
}

#[test]
fn flawed_is_classic_but_for_its_priorities() {
    let [classic, flawed] = ["classic", "flawed"].map(|name| find("ctf").unwrap().brain(name).unwrap());
    let rest = |text: &str| {
        text.lines().skip(2).filter(|line| !line.contains("->")).map(String::from).collect::<Vec<_>>()
    };
    assert_eq!(rest(classic.text()), rest(flawed.text()));
}

#[test]
fn the_textbook_team_is_no_longer_as_a_tree_or_as_scores() {
    let ctf = find("ctf").unwrap();
    let classic = ctf.brain("classic").unwrap();
    for name in ["classic_tree", "classic_utility"] {
        let brain = ctf.brain(name).unwrap();
        assert!(brain.text().lines().count() <= classic.text().lines().count(), "{name}");
        assert!(brain.text().len() <= classic.text().len(), "{name}");
    }
}

const SEARCH_PARTIES: [&str; 2] = ["search_party", "pincer"];

fn assert_within(budget: u64, game: &GameEntry, minds: &[&str], crowd: &str) {
    let mut setup = Setup::default();
    setup.limit = Some(Ticks(300));
    setup.settings = vec![crowd.into(), "attention=32".into()];
    setup.brains = minds.iter().map(|mind| game.brain(mind).unwrap()).collect();
    let mut playing = game.start(&setup).unwrap();
    playing.limit_work(Some(budget));
    while !playing.is_over() {
        playing.tick();
    }
    assert_eq!(playing.overruns(), []);
}

#[test]
fn every_built_in_brain_stays_far_below_the_budget_even_in_a_crowd() {
    for (game, crowd) in [("ctf", "team_size=40"), ("bees", "flowers=2000"), ("professor", "group_size=18")] {
        let game = find(game).unwrap();
        for (side, info) in game.info.sides.iter().enumerate() {
            for &mind in info.minds {
                let mut minds: Vec<_> = game.info.sides.iter().map(|side| side.minds[0]).collect();
                minds[side] = mind;
                // What these students cost the autopilot is the subject of the next test.
                if SEARCH_PARTIES.contains(&mind) {
                    minds[1] = "statue";
                }
                assert_within(THINK_BUDGET / 20, game, &minds, crowd);
            }
        }
    }
}

/// The autopilot weighs each way out against each student that it knows of, and a search party soon surrounds it.
#[test]
fn a_surrounded_autopilot_stays_far_below_the_budget_too() {
    let game = find("professor").unwrap();
    for students in SEARCH_PARTIES {
        assert_within(THINK_BUDGET / 10, game, &[students, "autopilot"], "group_size=18");
    }
}
