//! The same seed gives the same match in every build, watched or not. The test command runs this in the debug and
//! the release profile. A change that moves a hash changes how matches unfold. Unless it is only in a built-in brain
//! or level, which recordings carry with them, that game's `rules_version` must go up.

use hivestate_sim::{AgentId, GameEntry, Setup, Ticks};

struct Golden {
    game: &'static str,
    level: Option<&'static str>,
    minds: &'static [&'static str],
    settings: &'static [&'static str],
    /// After a minute.
    hash: &'static str,
}

const MATCHES: [Golden; 11] = [
    Golden {
        game: "ctf",
        level: Some("courtyard"),
        minds: &["classic", "classic"],
        settings: &[],
        hash: "089314130c0b7a21",
    },
    Golden {
        game: "ctf",
        level: Some("ravine"),
        minds: &["veteran", "classic"],
        settings: &["scoring=hold"],
        hash: "752d269332d8ab3e",
    },
    Golden {
        game: "ctf",
        level: Some("warren"),
        minds: &["random", "veteran"],
        settings: &[],
        hash: "07bbf7bc446e005a",
    },
    Golden {
        game: "ctf",
        level: Some("courtyard"),
        minds: &["classic", "veteran"],
        settings: &["team_size=12"],
        hash: "9ea1b4e4dc0436d1",
    },
    Golden { game: "bees", level: None, minds: &["forager"], settings: &[], hash: "253aaf7dd5d6f003" },
    Golden {
        game: "bees",
        level: None,
        minds: &["dancer"],
        settings: &["starting_bees=600", "max_bees=600", "capacity=4", "flower_pollen_max=60"],
        hash: "4cd81b7be6569bbb",
    },
    Golden {
        game: "professor",
        level: Some("quad"),
        minds: &["classic", "autopilot"],
        settings: &[],
        hash: "01a26dbfcbaf49fc",
    },
    Golden {
        game: "professor",
        level: Some("canals"),
        minds: &["study_group", "autopilot"],
        settings: &["professors=3"],
        hash: "a1388f4f0abeff4c",
    },
    Golden {
        game: "ctf",
        level: Some("courtyard"),
        minds: &["classic_tree", "classic_utility"],
        settings: &[],
        hash: "e9b0511225bc4669",
    },
    Golden {
        game: "bees",
        level: None,
        minds: &["worker"],
        settings: &["starting_bees=10", "capacity=2"],
        hash: "39c83a93d6efd155",
    },
    Golden {
        game: "professor",
        level: Some("canals"),
        minds: &["search_party", "autopilot"],
        settings: &[],
        hash: "f1f07e865448f471",
    },
];

fn hash_after_a_minute(golden: &Golden, is_watched: bool) -> String {
    let game = hivestate_games::find(golden.game).unwrap();
    let mut setup = Setup::default();
    setup.seed = 7;
    setup.limit = Some(Ticks::from_seconds(60.0));
    setup.level = golden.level.map(|level| game.level(level).unwrap());
    setup.brains = golden.minds.iter().map(|mind| game.brain(mind).unwrap()).collect();
    setup.settings = golden.settings.iter().map(|&setting| setting.into()).collect();
    hash_of(game, &setup, is_watched)
}

fn hash_of(game: &GameEntry, setup: &Setup, is_watched: bool) -> String {
    let mut playing = game.start(setup).unwrap();
    while !playing.is_over() {
        playing.tick();
        if is_watched {
            let watched = AgentId(playing.now().0 % 7);
            std::hint::black_box(playing.shown().frame(None, Some(watched)));
            std::hint::black_box(playing.events());
            std::hint::black_box(playing.shown().news(None));
        }
    }
    playing.summary().hash
}

#[test]
fn matches_have_their_golden_hashes_watched_or_not() {
    let expected = MATCHES.map(|golden| golden.hash);
    assert_eq!(MATCHES.map(|golden| hash_after_a_minute(&golden, false)), expected);
    assert_eq!(MATCHES.map(|golden| hash_after_a_minute(&golden, true)), expected);
}

#[test]
fn so_do_matches_of_the_league() {
    let game = hivestate_games::find("ctf").unwrap();
    for (level, minds, hash) in [
        ("bazaar", ["champion", "scavenger"], "15b075ce43e6136f"),
        ("cloister", ["reflex", "seeker"], "c805736c814846b9"),
        ("harbour", ["marauder", "fortress"], "31061bc429e9c0d5"),
        ("random", ["caller", "warden"], "32dbdb63fc87901f"),
    ] {
        let mut setup = Setup::default();
        setup.seed = 7;
        setup.limit = Some(Ticks::from_seconds(60.0));
        setup.preset = Some(game.preset("league").unwrap());
        setup.level = Some(game.level(level).unwrap());
        setup.brains = minds.map(|mind| game.brain(mind).unwrap()).into();
        assert_eq!(hash_of(game, &setup, false), hash, "{level}");
        assert_eq!(hash_of(game, &setup, true), hash, "{level}");
    }
}
