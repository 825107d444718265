//! Stands and plates: those of the league's own levels, those that are placed automatically, and bad ones.

use hivestate_level::Level;
use hivestate_nav::{NavMesh, Point};
use hivestate_sim::{Game, InputError, Map, Setup, Source};

use super::scene::setup;
use crate::ctf::league_markers::map_of;
use crate::ctf::{Ctf, CtfSettings, Team};
use crate::distance;

const LEAGUE: &str = "hidden_flags=true cages=true";
const SIGHT: f32 = 14.0;

/// A level as the league plays it.
struct Furnished {
    level: Level,
    mesh: NavMesh,
    map: Map,
}

fn league_settings() -> CtfSettings {
    CtfSettings { hidden_flags: true, cages: true, ..CtfSettings::default() }
}

impl Furnished {
    fn new(text: &str, seed: u64) -> Self {
        let mut level = Level::parse_seeded(text, seed).unwrap();
        let mesh = NavMesh::new(&level.walkable(), 0.4).unwrap();
        Ctf::furnish(&league_settings(), &mut level, &mesh).unwrap();
        let map = map_of(&level, &mesh).unwrap();
        Self { level, mesh, map }
    }

    fn built_in(name: &str, seed: u64) -> Self {
        Self::new(Ctf::INFO.levels.iter().find(|level| level.name == name).unwrap().text, seed)
    }

    fn places(&self, kind: &str, team: Team) -> Vec<Point> {
        self.level.places_of(kind, Some(team.name()))
    }

    fn walks_to_base(&self, kind: &str, owner: Team, base: Team) -> Vec<f32> {
        let base = self.places("base", base)[0];
        self.places(kind, owner).iter().map(|&place| self.map.walk(place, base).unwrap()).collect()
    }

    fn warnings(&self) -> Vec<String> {
        Ctf::level_warnings(&league_settings(), &self.level, &self.mesh)
    }

    /// For each whole point of the floor, how many of red's stands it sees.
    fn stands_in_view(&self) -> Vec<usize> {
        let [_, [width, height]] = self.level.bounds();
        let stands = self.places("stand", Team::Red);
        let mut counts = Vec::new();
        for x in 0..width as u32 {
            for y in 0..height as u32 {
                let eye = [x as f32, y as f32];
                let sees = |&&stand: &&Point| distance(eye, stand) <= SIGHT && self.map.clear(eye, stand);
                if self.mesh.contains(eye) {
                    counts.push(stands.iter().filter(sees).count());
                }
            }
        }
        counts
    }

    fn assert_is_spread_out(&self, what: &str) {
        let stands = self.places("stand", Team::Red);
        let plates = self.places("plate", Team::Red);
        assert_eq!([stands.len(), plates.len()], [6, 4], "{what}");
        for (index, &plate) in plates.iter().enumerate() {
            assert!(stands.iter().all(|&stand| distance(stand, plate) >= 7.0), "{what}: {plate:?}");
            assert!(plates[..index].iter().all(|&other| distance(other, plate) >= 10.0), "{what}: {plate:?}");
        }
        assert_eq!(self.warnings(), [""; 0], "{what}");
    }

    fn assert_has_twins(&self, what: &str) {
        let [_, [width, height]] = self.level.bounds();
        for kind in ["stand", "plate"] {
            let turned: Vec<_> =
                self.places(kind, Team::Red).iter().map(|[x, y]| [width - x, height - y]).collect();
            assert_eq!(self.places(kind, Team::Blue), turned, "{what}");
        }
    }
}

fn on_level(text: &str, settings: &str) -> Setup {
    let mut setup = setup(settings, 0);
    setup.level = Some(Source::new("mine.level", text));
    setup
}

fn start(text: &str, settings: &str) -> Result<Ctf, InputError> {
    Ok(on_level(text, settings).world::<Ctf>()?.game().clone())
}

/// One row, in which `s` and `p` are red's stands and plates, and `S` and `P` are blue's.
fn drawn(row: &str) -> String {
    format!(
        "grid = '{row}'
        legend.s = {{ kind = 'stand', side = 'red' }}
        legend.p = {{ kind = 'plate', side = 'red' }}
        legend.S = {{ kind = 'stand', side = 'blue' }}
        legend.P = {{ kind = 'plate', side = 'blue' }}"
    )
}

#[test]
fn the_leagues_own_levels_have_stands_in_nooks_and_plates_away_from_them() {
    for name in ["bazaar", "cloister", "harbour"] {
        let level = Furnished::built_in(name, 0);
        level.assert_is_spread_out(name);
        assert!(level.stands_in_view().iter().all(|&count| count <= 2), "{name}");
        let carries = level.walks_to_base("stand", Team::Red, Team::Blue);
        assert!(carries.iter().all(|carry| (28.0..=57.0).contains(carry)), "{name}: {carries:?}");
    }
}

#[test]
fn symmetric_levels_get_exact_twins_that_are_spread_over_each_half() {
    let released = ["courtyard", "ravine", "warren"].map(|name| (name, 0));
    for (name, seed) in released.into_iter().chain((0..60).map(|seed| ("random", seed))) {
        let what = format!("{name} {seed}");
        let level = Furnished::built_in(name, seed);
        level.assert_has_twins(&what);
        level.assert_is_spread_out(&what);
        let from_home = level.walks_to_base("stand", Team::Red, Team::Red);
        let carries = level.walks_to_base("stand", Team::Red, Team::Blue);
        assert!(from_home.iter().zip(&carries).all(|(home, carry)| home < carry && *carry > 18.0), "{what}");
    }
}

#[test]
fn a_lopsided_map_gets_pairs_whose_walks_are_alike() {
    for text in [
        "size = [70, 40]\nwalls = [[[10, 0], [12, 25]], [[38, 8], [44, 22]], [[50, 30], [66, 32]]]",
        "size = [80, 36]\nmarkers = [{ kind = 'base', side = 'red', at = [9, 9] }, { kind = 'base', side = 'blue', at = [44, 20] }]",
        "size = [70, 40]\nwalls = [[[30, 0], [32, 40]]]\nlinks = [{ from = [28, 20], to = [34, 20], both_ways = true }]
         markers = [{ kind = 'base', side = 'red', at = [14, 20] }, { kind = 'base', side = 'blue', at = [48, 20] }]",
    ] {
        let level = Furnished::new(text, 0);
        assert_eq!(level.places("stand", Team::Blue).len(), 6, "{text}");
        for kind in ["stand", "plate"] {
            let [red, blue] = Team::BOTH.map(|owner| level.walks_to_base(kind, owner, owner.enemy()));
            assert!(red.iter().zip(&blue).all(|(red, blue)| (red - blue).abs() < 1.5), "{red:?} {blue:?}");
        }
        start(text, LEAGUE).unwrap();
    }
}

#[test]
fn only_what_the_settings_need_and_the_level_lacks_is_added() {
    let counts = |text: &str, settings: &str| {
        let game = start(text, settings).unwrap();
        let base = game.field.base(Team::Blue);
        [base.stands.len(), base.plates.len()]
    };
    let bare = "size = [64, 44]";
    assert_eq!(counts(bare, ""), [0, 0]);
    assert_eq!(counts(bare, "hidden_flags=true"), [6, 0]);
    assert_eq!(counts(bare, "cages=true"), [0, 4]);
    let with_a_stand =
        "size = [64, 44]\nmirror = true\nmarkers = [{ kind = 'stand', side = 'red', at = [60, 4] }]";
    assert_eq!(counts(with_a_stand, LEAGUE), [1, 4]);
    // Red's base goes into the half that has its stand.
    let level = Furnished::new(with_a_stand, 0);
    let [to_red, to_blue] = Team::BOTH.map(|base| level.walks_to_base("stand", Team::Red, base)[0]);
    assert!(to_red < to_blue);
    assert_eq!(counts("size = [30, 12]", LEAGUE).map(|count| (2..6).contains(&count)), [true; 2]);
}

#[test]
fn bad_stands_and_plates_are_refused_at_their_place_but_only_where_they_are_in_play() {
    let many = format!("{}.....p..R.........B..P.....S", "s..".repeat(13));
    for (row, expected, column) in [
        ("s.....p..R.........B..P.......", "the red stand at (0.5, 0.5) has no blue one to match", 9),
        ("s........R.........B..P.....S.", "the blue plate at (22.5, 0.5) has no red one to match", 31),
        ("p........R.......s.B..P.....S.", "is inside the blue base, whose `base_radius` is 4", 26),
        ("s#....p..R.........B..P.....S.", "the red stand at (0.5, 0.5) cannot be reached", 9),
        ("s.....p..R.........B..S....#P.", "the blue plate at (28.5, 0.5) cannot be reached", 37),
        (
            "s.....pp.R.........B..P.....S.",
            "the red plate at (7.5, 0.5) overlaps the red plate at (6.5, 0.5)",
            16,
        ),
        ("ss....p..R.........B..P.....S.", "the red stand at (1.5, 0.5) overlaps", 10),
        (
            "s..p.....R.........B..P.....S.",
            "so near the red stand at (0.5, 0.5) that one agent could use both",
            12,
        ),
        (&many, "is one too many: a side may have 12 stands", 45),
    ] {
        let error = start(&drawn(row), LEAGUE).err().unwrap().to_string();
        assert!(error.contains(expected) && error.contains(&format!("mine.level:1:{column}")), "{error}");
        start(&drawn(row), "").unwrap();
    }
    let error = start(&drawn("......p..R.........B.......P.."), "cages=true").err().unwrap();
    assert!(error.headline().contains("so near the red base"), "{error}");
    let error = start("grid = 'R.........B'", LEAGUE).err().unwrap();
    assert!(error.headline().contains("has no room for 2 stands in each half"), "{error}");
    let error = start("grid = 'R....#....B'", LEAGUE).err().unwrap();
    assert!(error.headline().contains("the blue base at (10.5, 0.5) cannot be reached"), "{error}");
}

#[test]
fn unfair_stands_and_plates_are_warned_of() {
    let warnings = |row| Furnished::new(&drawn(row), 0).warnings();
    assert_eq!(warnings("s.....p..R.........B..P.....S"), [""; 0]);
    assert_eq!(
        warnings("s.....p..R.........B..P.....S...S"),
        [
            "unequal numbers of stands: 1 for red, and 2 for blue",
            "unequal distances from its base to its own stands, on average: 9.0 for red, and 11.0 for blue",
        ]
    );
    assert!(warnings("s.p......R.........B......P.S")[0].starts_with("the league refuses it: the red plate"));
}
