//! What a viewer is shown of the league.

use hivestate_nav::Point;
use hivestate_sim::{AgentId, Game, Source};
use serde_json::{Value, json};

use super::scene::{BLUE_1, RED_1, RED_2, RED_3, Scene, flag_of, setup, thing};
use crate::ctf::{Command, Team};

/// Blue's stands are at x = 55 and its plates at x = 40. With a sight of 6, each needs a visit.
const LEVEL: &str = "size = [60, 40]
mirror = true
markers = [
  { kind = 'base', side = 'red', at = [12, 20] },
  { kind = 'stand', side = 'red', at = [5, 35] },
  { kind = 'stand', side = 'red', at = [5, 20] },
  { kind = 'stand', side = 'red', at = [5, 5] },
  { kind = 'plate', side = 'red', at = [20, 35] },
  { kind = 'plate', side = 'red', at = [20, 5] },
  { kind = 'kit', at = [28, 30] },
]";
const LEAGUE: &str = "hidden_flags=true cages=true field_of_view=120 sight=6 backstab_factor=3 hit_chance=1";
const STANDS: [Point; 3] = [[55.0, 5.0], [55.0, 20.0], [55.0, 35.0]];
const PLATE_A: Point = [40.0, 5.0];
const PLATE_B: Point = [40.0, 35.0];
const AT_THE_CAGE: Point = [54.2, 35.0];

/// Blue's flag is at stand 3, and plate B opens its cage.
fn league() -> Scene {
    let mut setup = setup(LEAGUE, 1);
    setup.level = Some(Source::new("stands", LEVEL));
    let mut scene = Scene::staged(setup, None);
    let hideout = &mut scene.game().hideouts[Team::Blue.index()];
    hideout.stand = 2;
    hideout.plate = 1;
    scene.game().reindex();
    scene
}

fn view_for(scene: &mut Scene, player: Option<AgentId>) -> Value {
    serde_json::to_value(scene.game().view(player)).unwrap()["league"].take()
}

fn red_knows(scene: &mut Scene) -> Value {
    view_for(scene, None)["knowledge"][0].take()
}

fn task_of(scene: &mut Scene, player: AgentId) -> Value {
    view_for(scene, Some(player))["task"]["text"].take()
}

/// Puts Red 1 in front of a stand for a tick.
fn look_at(scene: &mut Scene, [x, y]: Point) {
    scene.place(RED_1, [x - 4.0, y]).play(1, &[]);
}

#[test]
fn a_standard_match_shows_nothing_of_the_league() {
    let mut scene = Scene::new("");
    assert!(serde_json::to_value(scene.game().view(Some(RED_1))).unwrap().get("league").is_none());
    assert!(serde_json::to_value(scene.game().scenery()).unwrap().get("league").is_none());
}

#[test]
fn a_team_rules_stands_out_until_it_finds_the_flag() {
    let mut scene = league();
    assert_eq!(red_knows(&mut scene)["summary"], "Red must search 3 stands for the flag");
    scene.place(RED_1, [58.0, 5.0]).play(1, &[]);
    assert_eq!(red_knows(&mut scene)["empty_stands"], json!([false, false, false]), "it is behind Red 1");
    look_at(&mut scene, STANDS[0]);
    look_at(&mut scene, STANDS[1]);
    let knows = red_knows(&mut scene);
    assert_eq!(knows["summary"], "Red has ruled out 2 of 3 stands");
    assert_eq!(knows["knows_flags"], json!([true, false]));
    assert_eq!(task_of(&mut scene, RED_2), "Look for the flag: try stand 3");

    look_at(&mut scene, STANDS[2]);
    scene.place(RED_1, [30.0, 20.0]).play(1, &[]);
    let knows = red_knows(&mut scene);
    assert_eq!(knows["summary"], "Red has found the flag at stand 3, and needs plate B");
    assert_eq!(knows["knows_flags"], json!([true, true]));
    assert_eq!(view_for(&mut scene, None)["knowledge"][1]["knows_stand"], false);
}

#[test]
fn a_team_sees_only_the_enemies_and_items_before_its_eyes() {
    let mut scene = league();
    scene.place(RED_1, [25.0, 30.0]).place(BLUE_1, [30.0, 30.0]).play(1, &[]);
    let view = view_for(&mut scene, None);
    assert_eq!(view["knowledge"][0]["sees_fighters"], json!([true, true, true, false, true, false]));
    assert_eq!(view["knowledge"][0]["sees_items"], json!([true, false]));
    assert_eq!(view["knowledge"][1]["sees_fighters"], json!([false, true, false, true, false, true]));
    assert_eq!(view["knowledge"][1]["sees_items"], json!([false, false]));
}

#[test]
fn a_raider_at_the_cage_waits_for_whoever_sets_off_for_the_plate() {
    let mut scene = league();
    scene.place(RED_1, AT_THE_CAGE).place(RED_2, [30.0, 35.0]).play(1, &[]);
    assert_eq!(red_knows(&mut scene)["wait"]["caption"], "waits for somebody to go to plate B");
    assert_eq!(task_of(&mut scene, RED_2), "Stand on plate B, to open the cage for Red 1");

    scene.play(2, &[(RED_2, Command::MoveTo(PLATE_B))]);
    let wait = red_knows(&mut scene)["wait"].take();
    assert_eq!(wait["caption"], "waits for Red 2 to reach plate B");
    assert_eq!([&wait["agent"], &wait["partner"]], [RED_1.0, RED_2.0]);
    assert_eq!(task_of(&mut scene, RED_1), "Wait at the cage while Red 2 goes to plate B");

    scene.place(RED_3, [40.0, 30.0]);
    assert_eq!(task_of(&mut scene, RED_3), "Stand on plate B, to open the cage for Red 1");
    scene.place(RED_3, [20.0, 20.0]);
    assert_eq!(task_of(&mut scene, RED_3), "Go to the cage: Red 2 will open it from plate B");

    scene.place(RED_2, PLATE_B).play(16, &[]);
    let view = view_for(&mut scene, None);
    assert_eq!(view["knowledge"][0]["wait"]["caption"], "waits while Red 2 presses plate B");
    let progress = view["presses"][0]["progress"].as_f64().unwrap();
    let seconds = progress * f64::from(scene.game().settings.plate_seconds);
    assert!((seconds - 0.5).abs() < 0.01, "{seconds}");

    assert!(scene.play(60, &[]).contains(&"cage_opened"));
    let knows = red_knows(&mut scene);
    assert_eq!(knows["summary"], "Red has opened the cage at stand 3");
    assert_eq!(knows["wait"], Value::Null);
    assert_eq!(task_of(&mut scene, RED_1), "Take the flag");
}

#[test]
fn a_raider_on_a_plate_waits_for_one_at_the_cage() {
    let mut scene = league();
    scene.place(RED_2, PLATE_B).play(1, &[]);
    let wait = red_knows(&mut scene)["wait"].take();
    assert_eq!(wait["caption"], "waits on plate B for somebody to find the cage");
    assert_eq!(wait["needed_at"], Value::Null);

    look_at(&mut scene, STANDS[2]);
    scene.place(RED_1, [45.0, 20.0]).play(2, &[(RED_1, Command::MoveTo(STANDS[2]))]);
    assert_eq!(red_knows(&mut scene)["wait"]["caption"], "waits on plate B for Red 1 to reach the cage");
}

#[test]
fn an_alarm_puts_all_that_was_known_out_of_date() {
    let mut scene = league();
    look_at(&mut scene, STANDS[0]);
    scene.place(RED_1, AT_THE_CAGE).place(RED_2, PLATE_A).play(2, &[]);
    assert_eq!(red_knows(&mut scene)["wait"]["caption"], "needs plate B, but Red 2 is on another");
    assert_eq!(task_of(&mut scene, RED_2), "Step off! This plate will set off the alarm");

    assert!(scene.play(60, &[]).contains(&"alarm"));
    let view = view_for(&mut scene, None);
    assert_eq!(view["hideouts"][1]["alarm"], json!({ "agent": RED_2.0, "plate": 0 }));
    assert_eq!(view["knowledge"][0]["summary"], "Red set off the alarm, and must search again");
    assert_eq!(view["knowledge"][0]["empty_stands"], json!([false, false, true]));
    assert_eq!(view["knowledge"][0]["knows_plate"], false);
}

#[test]
fn a_team_goes_by_where_it_last_saw_a_flag_lying() {
    let mut scene = league();
    scene.drop_flag_at(Team::Red, [30.0, 20.0]);
    look_at(&mut scene, [30.0, 20.0]);
    scene.place(RED_1, [20.0, 20.0]).place(BLUE_1, [30.0, 20.0]);
    assert!(scene.play(2, &[(BLUE_1, Command::Collect(flag_of(Team::Red)))]).contains(&"flag_taken"));
    scene.place(BLUE_1, [36.0, 10.0]).play(1, &[]);
    let knows = red_knows(&mut scene);
    assert_eq!(knows["knows_flags"][0], false);
    assert_eq!(knows["last_seen_flags"][0], json!([30.0, 20.0]));

    look_at(&mut scene, [30.0, 20.0]);
    assert_eq!(red_knows(&mut scene)["last_seen_flags"][0], Value::Null);
}

#[test]
fn a_quiet_theft_is_unknown_until_somebody_sees_the_stand() {
    let mut scene = league();
    scene.game().settings.quiet_thefts = true;
    scene.place(RED_1, AT_THE_CAGE).place(RED_2, PLATE_B).play(60, &[]);
    assert!(scene.play(1, &[(RED_1, Command::Collect(flag_of(Team::Blue)))]).contains(&"flag_taken"));
    scene.place(RED_1, [30.0, 35.0]).play(1, &[]);
    let knows = view_for(&mut scene, None)["knowledge"][1].take();
    assert_eq!(knows["theft"], "Blue does not know that its flag is gone");
    assert_eq!([&knows["overlooks_opening"], &knows["overlooks_theft"]], [true, true]);

    scene.place(BLUE_1, [51.0, 35.0]).play(1, &[]);
    scene.place(BLUE_1, [48.0, 20.0]).play(1, &[]);
    let knows = view_for(&mut scene, None)["knowledge"][1].take();
    assert_eq!(knows["theft"], "Blue has seen that its flag is gone");
    assert_eq!([&knows["overlooks_opening"], &knows["overlooks_theft"]], [false, false]);
}

#[test]
fn a_blow_from_behind_is_shown_for_a_while() {
    let mut scene = league();
    scene.place(RED_1, [29.0, 20.0]).place(BLUE_1, [30.5, 20.0]);
    scene.play(1, &[(RED_1, Command::Attack(thing(BLUE_1)))]);
    assert_eq!(view_for(&mut scene, None)["stabbed"], json!([BLUE_1.0]));
    scene.play(60, &[]);
    assert_eq!(view_for(&mut scene, None)["stabbed"], json!([]));
}
