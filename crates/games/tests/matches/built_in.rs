//! The brains that come with the games.

use hivestate_brain::limits::THINK_BUDGET;
use hivestate_games::{GAMES, find};
use hivestate_sim::{Setup, Ticks};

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
fn every_built_in_brain_stays_far_below_the_budget_even_in_a_crowd() {
    for (game, crowd) in [("ctf", "team_size=40"), ("bees", "flowers=2000"), ("professor", "group_size=18")] {
        let game = find(game).unwrap();
        for (side, info) in game.info.sides.iter().enumerate() {
            for mind in info.minds {
                let mut setup = Setup::default();
                setup.limit = Some(Ticks(300));
                setup.settings = vec![crowd.into(), "attention=32".into()];
                setup.brains =
                    game.info.sides.iter().map(|side| game.brain(side.minds[0]).unwrap()).collect();
                setup.brains[side] = game.brain(mind).unwrap();
                let mut playing = game.start(&setup).unwrap();
                playing.limit_work(Some(THINK_BUDGET / 20));
                while !playing.is_over() {
                    playing.tick();
                }
                assert_eq!(playing.overruns(), []);
            }
        }
    }
}
