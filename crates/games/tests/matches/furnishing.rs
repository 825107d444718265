//! The games furnish and judge a level just as the released methods of `Level` do, and share their levels.

use hivestate_games::{GAMES, find};
use hivestate_level::Level;
use hivestate_nav::NavMesh;
use hivestate_sim::{Setup, Source};

/// Bare, partly marked, unfair, too small, and larger than what is surveyed.
const LEVELS: [&str; 8] = [
    "size = [70, 30]\nwalls = [[[10, 0], [12, 30]], [[38, 8], [44, 22]]]",
    "cell = 4\ngrid = '''\n..........r\n.##..#..##.\nP....#.....\n'''",
    "cell = 4\ngrid = '''\nb..+.......\n.##..#..##.\n.....#....S\n'''",
    "cell = 4\ngrid = '''\n2..*......1\n.##..#..##.\n.....#.....\n'''",
    "cell = 2\ngrid = 'R+*r.....1......B'",
    "size = [5, 5]",
    "size = [600, 600]\nwalls = [[[310, 0], [311, 590]]]\nmarkers = [{ kind = 'professor', at = [5, 5] }]",
    "random = true",
];

#[test]
fn the_games_agree_with_the_released_methods() {
    let ctf = find("ctf").unwrap().level_rules().unwrap();
    let professor = find("professor").unwrap().level_rules().unwrap();
    for text in LEVELS {
        let mut by_games = Level::parse(text).unwrap();
        let mut by_methods = by_games.clone();
        let mesh = NavMesh::new(&by_games.walkable(), 0.4).unwrap();
        assert_eq!(ctf.furnish(&mut by_games, &mesh), by_methods.furnish_for_teams(&mesh, 8.0), "{text}");
        assert_eq!(professor.furnish(&mut by_games, &mesh), by_methods.furnish_for_a_chase(&mesh), "{text}");
        assert_eq!(by_games.markers, by_methods.markers, "{text}");
        assert_eq!(ctf.warnings(&by_games, &mesh), by_methods.warnings(&mesh), "{text}");
    }
}

#[test]
fn each_game_with_levels_plays_on_those_of_the_others() {
    for game in GAMES {
        let Some(rules) = game.level_rules() else { continue };
        for level in GAMES.iter().flat_map(|other| other.info.levels) {
            let mut setup = Setup::default();
            setup.level = Some(Source::from(level));
            assert_eq!(rules.check(&setup), Ok(()), "{} on {}", game.info.name, level.name);
        }
    }
}
