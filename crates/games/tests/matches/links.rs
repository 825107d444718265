//! Whole matches on levels with doors and links.

use std::sync::Arc;

use hivestate_games::ctf::Ctf;
use hivestate_games::professor::Chase;
use hivestate_games::{GAMES, find};
use hivestate_sim::{AgentId, Game, Map, Recording, Setup, Source, Take, Ticks, Verification};
use serde_json::{Value, json};

/// Only links cross the river. On each side of it is a wall with a shut door, an open one, and a link over it.
const ISLANDS: &str = "size = [48, 26]
mirror = true
walls = [[[14, 0], [16, 4]], [[14, 8], [16, 18]], [[14, 22], [16, 26]]]
gaps = [[[22, 0], [26, 26]]]
doors = [
  { name = 'north', shape = [[14, 4], [16, 8]] },
  { name = 'south', shape = [[14, 18], [16, 22]], open = true },
]
links = [{ from = [20, 13], to = [28, 13], cost = 12, both_ways = true }, { from = [19, 6], to = [11, 6], cost = 2 }]
";

/// The islands, with the markers of a game. The professor and the students start on different banks.
pub fn islands(game: &str) -> Source {
    let text = if game == "ctf" {
        format!(
            "{ISLANDS}markers = [{{ kind = 'base', side = 'red', at = [6, 13] }}, {{ kind = 'kit', at = [19, 2] }}]"
        )
    } else {
        let markers = "markers = [{ kind = 'professor', at = [30, 13] }, { kind = 'student', at = [6, 13] }]";
        ISLANDS.replace("mirror = true", markers)
    };
    Source::new("islands", &text)
}

fn setup(game: &str, level: Source, minds: [&str; 2], seconds: f32) -> Setup {
    let mut setup = Setup::default();
    setup.level = Some(level);
    setup.brains = minds.map(|mind| find(game).unwrap().brain(mind).unwrap()).into();
    setup.limit = Some(Ticks::from_seconds(seconds));
    setup
}

fn ctf_on_islands(seconds: f32) -> Setup {
    setup("ctf", islands("ctf"), ["classic", "veteran"], seconds)
}

fn chase_on_islands(seconds: f32) -> Setup {
    setup("professor", islands("professor"), ["search_party", "statue"], seconds)
}

fn map_of<G: Game>(setup: &Setup, side: usize) -> Map {
    let mut world = setup.world::<G>().unwrap();
    world.observe();
    world.turn(side).percepts().next().unwrap().map().clone()
}

fn unpack(bytes: &[u8]) -> Value {
    serde_json::to_value(rmpv::decode::read_value(&mut &bytes[..]).unwrap()).unwrap()
}

fn is_anybody_on_a_link(take: &Take) -> bool {
    unpack(&take.shown().frame(None, None))["view"].get("on_links").is_some()
}

#[test]
fn every_team_captures_a_flag_that_only_a_link_leads_to() {
    for mind in ["classic", "veteran", "classic_tree", "classic_utility"] {
        let mut playing = setup("ctf", islands("ctf"), [mind, "idle"], 60.0).start::<Ctf>().unwrap();
        playing.finish();
        assert!(Game::score(playing.world().game(), 0) >= 1.0, "{mind}");
    }
}

#[test]
fn all_students_find_a_professor_whom_only_a_link_leads_to() {
    for mind in ["classic", "study_group", "search_party"] {
        let setup = setup("professor", islands("professor"), [mind, "statue"], 120.0);
        let mut playing = setup.start::<Chase>().unwrap();
        playing.finish();
        assert_eq!(playing.world().game().loser(), Some(AgentId(0)), "{mind}");
    }
}

#[test]
fn a_marker_counts_as_reachable_by_a_link_that_leads_the_right_way() {
    let there = "from = [18, 5], to = [26, 5]";
    let back = "from = [26, 5], to = [18, 5]";
    let bases =
        "{ kind = 'base', side = 'red', at = [2, 5] }, { kind = 'base', side = 'blue', at = [16, 5] }";
    let kit = format!("{bases}, {{ kind = 'kit', at = [28, 5] }}");
    let spawn = format!("{bases}, {{ kind = 'spawn', side = 'blue', at = [28, 5] }}");
    let student = "{ kind = 'professor', at = [2, 5] }, { kind = 'student', at = [28, 5] }";
    for (game, markers, link, refusal) in [
        ("ctf", &*kit, there, ""),
        ("ctf", &kit, back, "cannot be reached from the red base"),
        ("ctf", &spawn, back, ""),
        ("professor", student, back, ""),
        ("professor", student, there, "is not on floor that the others can reach"),
    ] {
        let text = format!(
            "size = [30, 10]\nwalls = [[[20, 0], [24, 10]]]\nlinks = [{{ {link} }}]\nmarkers = [{markers}]"
        );
        let mut setup = Setup::default();
        setup.level = Some(Source::new("ledge", &text));
        let error =
            find(game).unwrap().start(&setup).err().map(|error| error.to_string()).unwrap_or_default();
        assert!(error.contains(refusal) && error.is_empty() == refusal.is_empty(), "{game}, {link}: {error}");
    }
}

#[test]
fn an_island_that_students_cannot_take_a_link_to_is_still_refused() {
    let text = islands("professor").text().replace(", both_ways = true", "");
    let setup = setup("professor", Source::new("one way", &text), ["classic", "statue"], 1.0);
    assert!(setup.start::<Chase>().err().unwrap().to_string().contains("students cannot walk to the ground"));
}

#[test]
fn the_map_counts_a_link_at_its_cost_and_a_shut_door_as_a_wall() {
    for map in [map_of::<Ctf>(&ctf_on_islands(1.0), 1), map_of::<Chase>(&chase_on_islands(1.0), 0)] {
        let west = [18.0, 13.0];
        let east = [30.0, 13.0];
        assert_eq!(map.walk(west, east), Some(16.0));
        assert_eq!(map.walk(east, west), Some(16.0));
        for (how_far, x) in [(1.0, 19.0), (2.0, 20.0), (2.5, 28.0), (13.9, 28.0), (15.0, 29.0), (99.0, 30.0)]
        {
            assert_eq!(map.along(west, east, how_far), Some([x, 13.0]), "{how_far}");
        }
        // The link over the shut door costs less than its length, and leads one way.
        assert_eq!(map.walk([19.0, 6.0], [11.0, 6.0]), Some(2.0));
        assert!(map.walk([11.0, 6.0], [19.0, 6.0]).unwrap() > 25.0);
        assert!(!map.clear([11.0, 6.0], [19.0, 6.0]));
        assert_eq!(map.walk([11.0, 6.0], [15.0, 6.0]), None);
        assert_eq!(map.walk([11.0, 20.0], [19.0, 20.0]), Some(8.0));
        assert!(map.clear([11.0, 20.0], [19.0, 20.0]));
    }
}

#[test]
fn a_professor_takes_no_link_and_its_map_says_so() {
    let mut setup = chase_on_islands(6.0);
    assert_eq!(map_of::<Chase>(&setup, 1).walk([30.0, 13.0], [18.0, 13.0]), None);
    setup.brains[1] = Source::new("west", "brain west for professor\nstate go { do move_to(point(18, 13)) }");
    let mut playing = setup.start::<Chase>().unwrap();
    playing.finish();
    assert!((26.0..27.0).contains(&playing.world().game().whereabouts(AgentId(0)).at[0]));
}

#[test]
fn a_shut_door_stops_a_professor_who_runs_and_jumps_at_it() {
    for (y, gets_through) in [(6, false), (20, true)] {
        let text = islands("professor").text().replace("[30, 13]", &format!("[12, {y}]"));
        let mut setup = setup("professor", Source::new("doors", &text), ["classic", "statue"], 1.2);
        setup.brains[1] =
            Source::new("east", "brain east for professor\nstate go { do head(point(1, 0)), jump }");
        let mut playing = setup.start::<Chase>().unwrap();
        playing.finish();
        assert_eq!(playing.world().game().whereabouts(AgentId(0)).at[0] > 14.0, gets_through);
    }
}

#[test]
fn a_match_is_the_same_when_gone_back_to_in_mid_link_and_when_replayed() {
    for (name, setup) in [("ctf", ctf_on_islands(20.0)), ("professor", chase_on_islands(20.0))] {
        let game = find(name).unwrap();
        let mut take = Take::start(game, &setup).unwrap();
        let mut in_mid_link = Vec::new();
        while !take.is_finished() {
            take.tick();
            if is_anybody_on_a_link(&take) {
                in_mid_link.push((take.playing().now(), take.playing().hash()));
            }
        }
        assert!(in_mid_link.len() > 60, "{name}");
        for &(tick, hash) in in_mid_link.iter().rev().step_by(29) {
            take.approach(tick);
            while take.playing().now() < tick {
                take.tick_towards(tick);
            }
            assert_eq!(take.playing().hash(), hash, "{name} at {tick:?}");
        }

        let mut bytes = Vec::new();
        take.record(&mut bytes, true).unwrap();
        let recording = Arc::new(Recording::from_bytes("test", bytes).unwrap());
        assert!(matches!(recording.verify(game).unwrap(), Verification::Same), "{name}");

        // Under other rules, it is shown from its frames.
        let mut later = *game;
        later.info.rules_version += 1;
        let mut film = Take::open(&later, recording);
        assert_eq!(unpack(&film.shown().scenery())["terrain"]["doors"][0]["name"], "north");
        let mut ticks_on_links = 0;
        while !film.is_finished() {
            film.tick();
            ticks_on_links += usize::from(is_anybody_on_a_link(&film));
        }
        assert_eq!(ticks_on_links, in_mid_link.len(), "{name}");
    }
}

#[test]
fn only_a_level_with_doors_or_links_has_them_in_its_scenery() {
    let take = Take::start(find("professor").unwrap(), &chase_on_islands(1.0)).unwrap();
    let terrain = &unpack(&take.shown().scenery())["terrain"];
    assert_eq!(terrain["doors"][1]["is_open"], true);
    let link = json!({ "from": [19.0, 6.0], "to": [11.0, 6.0], "cost": 2.0, "is_both_ways": false });
    assert_eq!(terrain["links"][1], link);

    for game in GAMES.iter().filter(|game| !game.info.levels.is_empty()) {
        let take = Take::start(game, &Setup::default()).unwrap();
        let scenery = unpack(&take.shown().scenery());
        let mut fields: Vec<_> = scenery["terrain"].as_object().unwrap().keys().collect();
        fields.sort();
        assert_eq!(fields, ["bounds", "gaps", "ground", "title", "walls"]);
        assert!(!is_anybody_on_a_link(&take));
    }
}
