//! The same seed gives the same match in every build, watched or not. The test command runs this in the debug and
//! the release profile. A change that moves a hash changes how matches unfold. Unless it is only in a built-in brain
//! or level, which recordings carry with them, that game's `rules_version` must go up.

use hivestate_sim::{AgentId, Setup, Ticks};

/// Game, level, minds, settings, and the hash after a minute.
type Golden = (&'static str, &'static str, &'static [&'static str], &'static [&'static str], &'static str);

const MATCHES: [Golden; 8] = [
    ("ctf", "courtyard", &["classic", "classic"], &[], "089314130c0b7a21"),
    ("ctf", "ravine", &["veteran", "classic"], &["scoring=hold"], "752d269332d8ab3e"),
    ("ctf", "warren", &["random", "veteran"], &[], "07bbf7bc446e005a"),
    ("ctf", "courtyard", &["classic", "veteran"], &["team_size=12"], "9ea1b4e4dc0436d1"),
    ("bees", "", &["forager"], &[], "253aaf7dd5d6f003"),
    (
        "bees",
        "",
        &["dancer"],
        &["starting_bees=600", "max_bees=600", "capacity=4", "flower_pollen_max=60"],
        "4cd81b7be6569bbb",
    ),
    ("professor", "quad", &["classic", "autopilot"], &[], "01a26dbfcbaf49fc"),
    ("professor", "canals", &["study_group", "autopilot"], &["professors=3"], "a1388f4f0abeff4c"),
];

#[test]
fn matches_have_their_golden_hashes_watched_or_not() {
    let hashes = |is_watched: bool| {
        MATCHES.map(|(game, level, minds, settings, _)| {
            let (game, mut setup) = (hivestate_games::find(game).unwrap(), Setup::default());
            (setup.seed, setup.limit) = (7, Some(Ticks::from_seconds(60.0)));
            setup.level = (!level.is_empty()).then(|| game.level(level).unwrap());
            setup.brains = minds.iter().map(|mind| game.brain(mind).unwrap()).collect();
            setup.settings = settings.iter().map(|&setting| setting.into()).collect();
            let mut playing = game.start(&setup).unwrap();
            while !playing.is_over() {
                playing.tick();
                if is_watched {
                    let watched = AgentId(playing.now().0 % 7);
                    std::hint::black_box((
                        playing.frame(None, Some(watched)),
                        playing.events(),
                        playing.news(None),
                    ));
                }
            }
            playing.summary().hash
        })
    };
    assert_eq!(hashes(false), MATCHES.map(|golden| golden.4));
    assert_eq!(hashes(true), MATCHES.map(|golden| golden.4));
}
