//! The brains that come with the games.

use hivestate_games::{GAMES, find};

#[test]
fn every_built_in_brain_and_starter_is_clean_but_flawed() {
    for game in GAMES {
        for file in
            game.info.brains.iter().chain(game.info.starters.iter().filter(|starter| starter.name == "brain"))
        {
            let findings = game.compile(&file.into()).unwrap().check();
            let codes: Vec<_> = findings.list.iter().map(|finding| finding.code).collect();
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
