//! Fighters at doors and on links.

use hivestate_nav::Point;
use hivestate_sim::{AgentId, Game, Source};
use serde_json::json;

use super::scene::{BLUE_1, RED_1, Scene, setup, thing};
use crate::ctf::state::{Flag, ItemPlace};
use crate::ctf::{Command, Kind, Team};
use crate::distance;

const NEAR_END: Point = [26.0, 10.0];
const FAR_END: Point = [34.0, 10.0];
const GOAL: Point = [40.0, 10.0];

/// A river from x = 28 to 32, with a bridge at the bottom, and a link across its middle.
fn river(link: &str) -> Scene {
    let more =
        format!("gaps = [[[28, 0], [32, 36]]]\nlinks = [{{ from = [26, 10], to = [34, 10], {link} }}]");
    field_with(&more)
}

fn field_with(more: &str) -> Scene {
    let level = format!(
        "size = [60, 40]\n{more}\nmarkers = [{{ kind = 'kit', at = [1, 1] }},
         {{ kind = 'base', side = 'red', at = [5, 10] }}, {{ kind = 'base', side = 'blue', at = [55, 10] }}]"
    );
    let mut setup = setup("team_size=1 hit_chance=1", 1);
    setup.level = Some(Source::new("river", &level));
    let mut scene = Scene::staged(setup, None);
    scene.place(RED_1, [22.0, 10.0]);
    scene
}

impl Scene {
    fn is_on_link(&mut self, agent: AgentId) -> bool {
        self.game().fighter(agent).walker.is_on_link()
    }

    fn is_at(&mut self, agent: AgentId, place: Point) -> bool {
        distance(self.game().position(agent), place) < 0.3
    }

    /// Sends red 1 to the goal, and plays until it is on the link.
    fn set_out(&mut self) -> &mut Self {
        self.play(1, &[(RED_1, Command::MoveTo(GOAL))]);
        for _ in 0..60 {
            if self.is_on_link(RED_1) {
                return self;
            }
            self.play(1, &[]);
        }
        panic!("it has not taken the link");
    }

    /// Plays this many ticks, and counts those at whose start red 1 is on the link.
    fn ticks_on_link(&mut self, ticks: u32, commands: &[(AgentId, Command)]) -> u32 {
        let mut count = 0;
        for _ in 0..ticks {
            count += u32::from(self.is_on_link(RED_1));
            self.play(1, commands);
        }
        count
    }
}

#[test]
fn a_link_takes_as_long_as_walking_its_cost() {
    for (cost, ticks) in [(0.0, 1), (2.9, 18), (19.9, 120)] {
        let mut scene = river(&format!("cost = {cost}"));
        assert_eq!(scene.set_out().ticks_on_link(200, &[]), ticks);
        assert!(scene.is_at(RED_1, GOAL) && scene.percept(RED_1).observation.has_arrived);
    }
}

#[test]
fn a_carrier_is_slower_on_a_link_too_and_the_flag_goes_along() {
    let mut scene = river("cost = 19.9");
    scene.set_flag(Team::Blue, Flag::Carried(RED_1)).set_out().play(70, &[]);
    assert!(distance(scene.game().flag_position(Team::Blue), [30.0, 10.0]) < 0.1);
    assert_eq!(scene.ticks_on_link(100, &[]), 71);
}

#[test]
fn a_link_is_not_taken_if_walking_is_shorter_nor_against_its_direction() {
    let mut scene = river("cost = 70");
    assert_eq!(scene.ticks_on_link(450, &[(RED_1, Command::MoveTo(GOAL))]), 0);
    assert!(scene.is_at(RED_1, GOAL));
    for (link, is_taken) in [("both_ways = false", false), ("both_ways = true", true)] {
        let mut scene = river(link);
        let ticks = scene.place(RED_1, GOAL).ticks_on_link(450, &[(RED_1, Command::MoveTo([22.0, 10.0]))]);
        assert_eq!(ticks > 0, is_taken);
        assert!(scene.is_at(RED_1, [22.0, 10.0]));
    }
}

#[test]
fn a_new_move_starts_at_the_far_end() {
    let moves = [
        Command::Stop,
        Command::MoveTo([22.0, 10.0]),
        Command::Head([0.0, 1.0]),
        Command::Wander,
        Command::Flee([36.0, 10.0]),
    ];
    for command in moves {
        let mut scene = river("cost = 4.9");
        assert_eq!(scene.set_out().ticks_on_link(30, &[(RED_1, command)]), 30, "{command:?}");
        assert!(scene.is_at(RED_1, FAR_END), "{command:?}");
        scene.play(20, &[]);
        assert_eq!(scene.is_at(RED_1, FAR_END), command == Command::Stop, "{command:?}");
    }
}

#[test]
fn a_fighter_who_is_killed_on_a_link_falls_at_the_nearer_end_with_the_flag() {
    for (ticks, blue_at, end) in [(20, [26.5, 11.0], NEAR_END), (120, [33.5, 11.0], FAR_END)] {
        let mut scene = river("cost = 20");
        scene.set_flag(Team::Blue, Flag::Carried(RED_1)).set_out().play(ticks, &[]);
        scene.set_hp(RED_1, 5.0).place(BLUE_1, blue_at);
        let events = scene.play(1, &[(BLUE_1, Command::Attack(thing(RED_1)))]);
        assert_eq!(events, ["hit", "died", "flag_dropped"]);
        assert!(!scene.is_on_link(RED_1) && scene.is_at(RED_1, end));
        assert!(distance(scene.game().flag_position(Team::Blue), end) < 0.3);

        assert_eq!(scene.ticks_on_link(200, &[]), 0);
        assert!(distance(scene.game().position(RED_1), [5.0, 10.0]) < 2.0);
    }
}

#[test]
fn what_is_dropped_on_a_link_lands_at_the_nearer_end() {
    let kit = Kind::Kit.thing(0);
    let mut scene = river("cost = 20");
    scene.give(RED_1, kit).set_flag(Team::Blue, Flag::Carried(RED_1)).set_out().play(50, &[]);
    scene.play(1, &[(RED_1, Command::Drop(Kind::Flag))]);
    assert!(distance(scene.game().flag_position(Team::Blue), NEAR_END) < 0.3);
    scene.play(30, &[]);
    scene.play(1, &[(RED_1, Command::Drop(Kind::Kit))]);
    assert!(matches!(scene.game().item(kit).place, ItemPlace::Lying(at) if distance(at, FAR_END) < 0.01));
}

#[test]
fn a_pursuer_goes_through_a_teleporter_to_an_enemy_who_stands_just_beyond_it() {
    let mut scene = river("cost = 0");
    scene.place(BLUE_1, [35.0, 10.0]).play(60, &[(RED_1, Command::Pursue(thing(BLUE_1)))]);
    assert_eq!(scene.refusal(RED_1, Command::Attack(thing(BLUE_1))), None);
}

#[test]
fn a_person_takes_a_link_by_running_onto_its_start_towards_its_end() {
    for (start, heading, takes_it) in [([22.0, 10.3], [1.0, 0.0], true), ([26.0, 6.0], [0.0, 1.0], false)] {
        let mut scene = river("both_ways = true");
        scene.place(RED_1, start).playing.set_piloted(RED_1, true);
        let controls = json!({ "heading": heading, "held": 0, "pressed": 0 });
        scene.playing.control(RED_1, serde_json::from_value(controls).unwrap());
        assert_eq!(scene.ticks_on_link(130, &[]) > 0, takes_it);
        assert_eq!(scene.game().position(RED_1)[0] > 38.0, takes_it);
    }
}

#[test]
fn the_inspector_is_shown_the_link_on_a_path_until_it_is_crossed() {
    let mut scene = river("cost = 4.9");
    scene.play(2, &[(RED_1, Command::MoveTo(GOAL))]);
    let insight = scene.game().insight(RED_1);
    assert_eq!(insight.links, [[NEAR_END, FAR_END]]);
    assert_eq!(insight.path, [NEAR_END, FAR_END, GOAL]);
    scene.set_out().play(10, &[]);
    let insight = scene.game().insight(RED_1);
    assert_eq!(insight.links, [[NEAR_END, FAR_END]]);
    assert_eq!(insight.path, [FAR_END, GOAL]);
    scene.play(25, &[]);
    assert!(scene.game().insight(RED_1).links.is_empty());
}

#[test]
fn a_shut_door_stops_walking_sight_and_swords_and_an_open_one_does_not() {
    for is_open in [false, true] {
        let mut scene = field_with(&format!(
            "walls = [[[30, 0], [30.2, 8]], [[30, 12], [30.2, 36]]]
             doors = [{{ name = 'gate', shape = [[30, 8], [30.2, 12]], open = {is_open} }}]"
        ));
        scene.place(RED_1, [29.4, 10.0]).place(BLUE_1, [30.8, 10.0]);
        assert_eq!(scene.percept(RED_1).observation.enemies.in_view().len(), usize::from(is_open));
        assert_eq!(scene.refusal(RED_1, Command::Attack(thing(BLUE_1))).is_none(), is_open);
        scene.place(BLUE_1, [55.0, 10.0]).play(90, &[(RED_1, Command::MoveTo(GOAL))]);
        assert_eq!(scene.is_at(RED_1, GOAL), is_open);
    }
}
