//! Brains that ask about the map, hear events, and read settings, refusals and lists of places, in real matches.

use hivestate_sim::{AgentId, AnyMatch, Input, Placement, Setup, Source};

/// A thick wall stands to the right of red's base.
const YARD: &str = "size = [40, 20]
walls = [[[10, 6], [14, 14]]]
markers = [
  { kind = 'base', side = 'red', at = [5, 10] }, { kind = 'base', side = 'blue', at = [35, 10] },
  { kind = 'kit', at = [15, 10] }, { kind = 'kit', at = [2, 1] }, { kind = 'power_up', at = [20, 1] },
]";
const IDLE: &str = "brain idle for ctf";

fn start(game: &str, level: Option<&str>, settings: &str, brains: &[&str]) -> Box<dyn AnyMatch> {
    let mut setup = Setup::default();
    setup.level = level.map(|text| Source::new("level", text));
    setup.settings = settings.split_whitespace().map(Into::into).collect();
    setup.brains = brains.iter().map(|text| Source::new("test", text)).collect();
    hivestate_games::find(game).unwrap().start(&setup).unwrap()
}

fn duel(settings: &str, brains: [&str; 2], [red, blue]: [[f32; 2]; 2]) -> Box<dyn AnyMatch> {
    let mut playing = start("ctf", Some(YARD), &format!("team_size=1 {settings}"), &brains);
    for (name, at) in [("red 1", red), ("blue 1", blue)] {
        playing.apply(&Input::Place(Placement { name: name.into(), at, details: Vec::new() })).unwrap();
    }
    playing.inspect(Some(AgentId(0)));
    playing
}

fn play(playing: &mut dyn AnyMatch, ticks: u32) {
    for _ in 0..ticks {
        playing.tick();
    }
}

/// Each variable of the inspected agent, as `name = value`.
fn variables(playing: &dyn AnyMatch) -> Vec<String> {
    let explanation = playing.inspection().unwrap().explanation.as_ref().unwrap();
    explanation.variables.iter().map(|(name, value)| format!("{name} = {value}")).collect()
}

#[test]
fn cover_is_taken_behind_a_wall_and_never_inside_it() {
    let brain = "brain shy for ctf
var cover: point
state hide {
  enter set cover = lowest(ring(here, 4, 12) where not clear(it, nearest(enemies)), walk(it))
  do move_to(cover)
}";
    // Several points of the ring lie inside the wall, and are nearer on foot than the one behind it.
    let mut playing = duel("", [brain, IDLE], [[12.0, 4.0], [30.0, 5.0]]);
    play(&mut *playing, 60);
    let [x, y] = playing.agent(AgentId(0)).unwrap().1.at;
    assert!(x < 9.7 && y > 5.9, "{x} {y}");
}

#[test]
fn a_brain_measures_walks_to_things_and_places() {
    let brain = "brain surveyor for ctf
var to_foe: number
var to_wall: number
var halfway: point
var kit_on_foot: point
var kit_by_air: point
var spawners = 0
state look {
  do set to_foe = walk(nearest(enemies))
  do set to_wall = walk(point(12, 10))
  do set halfway = along(nearest(enemies), 2.5)
  do set kit_on_foot = lowest(kit_spawners, walk(it))
  do set kit_by_air = nearest(kit_spawners)
  do set spawners = count(kit_spawners) + count(power_up_spawners)
}";
    let mut playing = duel("", [brain, IDLE], [[9.0, 10.0], [6.0, 6.0]]);
    play(&mut *playing, 2);
    let expected = [
        "to_foe = 5",
        "to_wall = none",
        "halfway = (7.5, 8.0)",
        "kit_on_foot = (2.0, 1.0)",
        "kit_by_air = (15.0, 10.0)",
        "spawners = 3",
    ];
    assert_eq!(variables(&*playing), expected);
}

#[test]
fn a_brain_hears_that_it_is_hit_and_after_its_respawn_where_it_died() {
    let victim = "brain victim for ctf
var hits = 0
var foe: thing
var grave: point
on hit(by) do set hits = hits + 1, set foe = by
on respawned(died_at, killer) do set grave = died_at";
    let bully = "brain bully for ctf\nstate fight { do attack(nearest(enemies where it.in_range)) }";
    let settings = "hit_chance=1 damage=40 respawn_seconds=1";
    let mut playing = duel(settings, [victim, bully], [[20.0, 10.0], [21.0, 10.0]]);
    play(&mut *playing, 15);
    assert_eq!(variables(&*playing), ["hits = 2", "foe = blue 1", "grave = none"]);
    play(&mut *playing, 45);
    assert_eq!(variables(&*playing), ["hits = 0", "foe = none", "grave = (20.0, 10.0)"]);
}

#[test]
fn a_brain_reads_the_settings_and_knows_which_action_was_refused() {
    let brain = "brain trier for ctf
var range = 0
var is_hold = false
var needs_flag = false
var use_failed = false
var move_failed = false
state try_it {
  do use(kit), move_to(own_base)
  do set range = settings.attack_range, set is_hold = settings.scoring == hold
  do set needs_flag = settings.needs_own_flag
  do set use_failed = refused(use), set move_failed = refused(move_to)
}";
    let settings = "attack_range=3.5 scoring=hold needs_own_flag=true";
    let mut playing = duel(settings, [brain, IDLE], [[20.0, 10.0], [30.0, 10.0]]);
    play(&mut *playing, 3);
    let expected =
        ["range = 3.5", "is_hold = true", "needs_flag = true", "use_failed = true", "move_failed = false"];
    assert_eq!(variables(&*playing), expected);
}

#[test]
fn a_released_brain_keeps_the_names_that_the_game_has_since_taken() {
    let brain = "brain old for ctf
message hit(damage: number)
const hold = 2
var walk = 0
var living_teammates = 0
on hit(damage) do set walk = damage
state capture { do tell hit(hold) }";
    let mut playing = start("ctf", None, "", &[brain, IDLE]);
    playing.inspect(Some(AgentId(0)));
    play(&mut *playing, 3);
    assert_eq!(variables(&*playing), ["walk = 2", "living_teammates = 0"]);
}

#[test]
fn team_variables_and_choices_of_a_brain_pass_through_every_game() {
    for (game, settings, listener) in
        [("ctf", "", 2), ("bees", "starting_bees=2 spacing=0", 1), ("professor", "", 9)]
    {
        let brain = format!(
            "brain leader for {game}
choice plan {{ rest, raid }}
team var spot: point
team var order: plan
state lead {{ enter set spot = point(3, 4), set order = raid }}
state obey {{ }}
when number != 1 -> obey"
        );
        let mut playing = start(game, None, settings, &[&brain]);
        playing.inspect(Some(AgentId(listener)));
        for _ in 0..8 {
            playing.tick();
            assert!(playing.events().iter().all(|event| event["kind"] != "ping"));
        }
        let heard: Vec<_> = playing.inspection().unwrap().heard.iter().map(|(_, text)| &**text).collect();
        assert!(
            heard.contains(&"set spot (3.0, 4.0)") && heard.contains(&"set order raid"),
            "{game}: {heard:?}"
        );
    }
}

#[test]
fn a_match_full_of_questions_is_the_same_watched_or_not_and_on_any_number_of_threads() {
    let brain = "brain restless for professor
let goal = highest(ring(here, 9, 6), walk(it) + walk(it, at(landmarks, 0)))
state roam { do move_to(along(goal, 6)) }";
    let hash = |threads, watched| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| {
            let mut playing = start("professor", None, "groups=2 group_size=260 max_students=520", &[brain]);
            let before = playing.agent(AgentId(9)).unwrap().1;
            playing.inspect(watched);
            play(&mut *playing, 15);
            assert!(playing.agent(AgentId(9)).unwrap().1.is_travelling && !before.is_travelling);
            playing.hash()
        })
    };
    assert_eq!(hash(1, None), hash(3, Some(AgentId(9))));
}
