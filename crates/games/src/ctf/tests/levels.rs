use hivestate_level::Level;
use hivestate_nav::{Crowd, Gait, NavMesh, Pathfinder, Progress};
use hivestate_sim::{Dice, Game, Source, Ticks};

use super::scene::setup;
use crate::ctf::Ctf;
use crate::distance;

fn built_in() -> impl Iterator<Item = (Level, NavMesh)> {
    let levels = Ctf::INFO.levels.iter().map(|file| Level::parse(file.text).unwrap());
    levels.map(|level| (level.clone(), NavMesh::new(&level.walkable(), 0.4).unwrap()))
}

#[test]
fn every_built_in_level_is_point_symmetric() {
    for (level, mesh) in built_in() {
        let [_, size] = level.bounds();
        let mut dice = Dice::new(1, "test", 0);
        let turned = |at: [f32; 2]| [size[0] - at[0], size[1] - at[1]];
        for point in (0..5000).map(|_| size.map(|side| dice.between(0.0, side))) {
            assert_eq!(mesh.contains(point), mesh.contains(turned(point)), "{} at {point:?}", level.title);
        }
        for marker in &level.markers {
            let twin =
                level.markers_of(&marker.kind).find(|other| distance(other.at, turned(marker.at)) < 1e-4);
            assert!(twin.is_some_and(|twin| marker.side.is_none() || twin.side != marker.side), "{marker:?}");
        }
    }
}

#[test]
fn on_every_level_an_agent_arrives_between_random_points_without_sticking() {
    for (level, mesh) in built_in() {
        let mut crowd = Crowd::new(mesh.into());
        let mut dice = Dice::new(2, "test", 0);
        let walker = crowd.add(level.markers[0].at, Gait::new(5.0).acceleration(30.0)).unwrap();
        for _ in 0..300 {
            let from = crowd.position(walker);
            let wanted = level.bounds()[1].map(|side| dice.between(-2.0, side + 2.0));
            let length = Pathfinder::default().find(crowd.mesh(), from, wanted).unwrap().length() as f32;
            crowd.move_to(walker, wanted, 0.0);
            for _ in 0..Ticks::from_seconds(1.1 * length / 5.0 + 0.7).0 {
                crowd.step(Ticks::STEP);
            }
            let end = crowd.mesh().nearest_reachable(from, wanted).unwrap();
            assert_eq!(
                crowd.progress(walker),
                Progress::Arrived,
                "{} from {from:?} to {wanted:?}",
                level.title
            );
            assert!(distance(crowd.position(walker), end) < 0.3);
        }
    }
}

#[test]
fn the_built_in_minds_find_a_flag_that_stands_out_of_sight_of_its_base() {
    let level = "size = [60, 50]\nmirror = true\nwalls = [[[8, 35], [20, 36]], [[8, 35], [9, 50]]]
        markers = [{ kind = 'base', side = 'red', at = [4, 4] }, { kind = 'flag', side = 'red', at = [12, 45] }]";
    for mind in ["classic", "veteran", "classic_tree", "classic_utility"] {
        let mut setup = setup("captures_to_win=2", 0);
        setup.level = Some(Source::new("far", level));
        setup.brains = [mind, "idle"].map(|name| crate::find("ctf").unwrap().brain(name).unwrap()).into();
        let mut playing = setup.start::<Ctf>().unwrap();
        playing.finish();
        assert_eq!(playing.world().game().score, [2, 0], "{mind}");
    }
}

#[test]
fn a_level_that_cannot_be_played_says_where_and_why() {
    for (text, expected) in [
        ("grid = 'R....'", "no blue base"),
        ("grid = 'R.R.B'", "second red base\n --> mine.level:1:11"),
        ("grid = 'R2......1B'", "the red flag stands inside the blue base"),
        ("grid = 'R.#.B'", "cannot be reached from the red base"),
        ("grid = 'R...B'\ncell = 0.5", "is not on floor where an agent of radius 0.4 fits"),
        (
            "grid = 'R...B'\nmarkers = [{ kind = 'kit', at = [9, 9] }]",
            "the kit at (9.0, 9.0) is not on floor",
        ),
        ("grid = 'R...B'\nmarkers = [{ kind = 'medkit', at = [1, 0.5] }]", "unknown marker `medkit`"),
        ("grid = 'R...B'\nmarkers = [{ kind = 'spawn', at = [1, 0.5] }]", "a spawn needs `side"),
    ] {
        let mut setup = setup("", 0);
        setup.level = Some(Source::new("mine.level", text));
        let error = setup.start::<Ctf>().err().unwrap().to_string();
        assert!(error.contains(expected) && error.contains("mine.level"), "{error}");
    }
}
