use super::scene::*;
use crate::ctf::{Kind, Mood, Team};
use crate::distance;

#[test]
fn sight_goes_all_round_and_over_gaps_but_not_through_walls_or_past_its_range() {
    for (own, enemys, is_seen) in [
        ([15.0, 10.0], [39.9, 10.0], true),
        ([15.0, 10.0], [40.1, 10.0], false),
        ([15.0, 10.0], [11.0, 10.0], true),
        ([18.0, 1.0], [24.0, 1.0], true),
        ([28.0, 3.0], [32.0, 3.0], false),
    ] {
        let percept = Scene::new("team_size=1").place(RED_1, own).place(BLUE_1, enemys).percept(RED_1);
        assert_eq!(percept.observation.enemies.in_view().len(), usize::from(is_seen), "{own:?} {enemys:?}");
    }
}

#[test]
fn an_agent_remembers_where_it_last_saw_an_enemy_for_three_seconds() {
    let mut scene = Scene::new("team_size=1");
    scene.place(RED_1, [26.0, 3.0]).place(BLUE_1, [28.0, 3.0]).play(1, &[]);
    scene.place(BLUE_1, [32.0, 3.0]).play(89, &[]);
    let enemies = scene.percept(RED_1).observation.enemies;
    assert!(enemies.in_view().is_empty());
    assert_eq!(enemies.known()[0].position, [28.0, 3.0]);
    assert_eq!(enemies.known()[0].age.0, 90);
    assert!(scene.percept(RED_1).observation.enemies.known().is_empty());
}

#[test]
fn what_is_seen_to_be_gone_is_forgotten_at_once_and_so_is_a_past_life() {
    let mut scene = Scene::new("team_size=1 respawn_seconds=0.1 sight=4");
    scene.place(RED_1, [3.0, 1.0]).place(BLUE_1, [5.0, 1.0]).play(1, &[]);
    scene.give(BLUE_1, Kind::Kit.thing(0));
    assert!(scene.percept(RED_1).observation.kits.known().is_empty());
    scene.set_hp(BLUE_1, 0.0).play(1, &[]);
    assert!(scene.percept(RED_1).observation.enemies.known().is_empty());
    scene.play(2, &[]);
    assert!(scene.percept(BLUE_1).observation.enemies.known().is_empty());
}

#[test]
fn in_a_crowd_an_agent_sees_only_the_nearest() {
    let mut scene = Scene::new("team_size=100 attention=5");
    let here = scene.game().position(RED_1);
    let game = scene.game();
    let friends = game.agent_ids().skip(2).step_by(2);
    let mut distances: Vec<_> = friends.map(|friend| distance(here, game.position(friend))).collect();
    distances.sort_by(f32::total_cmp);
    let seen = scene.percept(RED_1).observation.friends;
    assert_eq!(seen.known().iter().map(|friend| friend.distance).collect::<Vec<_>>(), distances[..5]);
}

#[test]
fn a_brain_reads_each_sense_as_the_scene_has_it() {
    for truth in [
        "count(enemies) == 1 and count(friends) == 1 and count(items) == 1 and count(collectables) == 2 and count(things) == 4",
        "named(\"blue 2\") == nearest(enemies) and named(\"blue 2\").in_range and not exists(named(\"blue 1\"))",
        "nearest(things where it.kind == power_up) == named(\"power_up 2\") and nearest(items).in_reach",
        "named(\"blue flag\") == enemy_flag and not enemy_flag.ours and not enemy_flag.carried and not exists(own_flag)",
        "hp == 70 and max_hp == 100 and kits == 1 and power_ups == 0 and free_slots == 3 and not powered and mood == idle",
        "own_base == point(5, 10) and enemy_base == point(55, 10) and here == point(30, 10) and not in_base",
        "own_flag_home and not enemy_flag_home and score == 2 and enemy_score == 1 and leading and not trailing",
        "is_leader and leader == me and number == 1 and nearest(friends).number == 2 and time + time_left == 300",
    ] {
        let mut scene =
            Scene::with_brain(&format!("brain b for ctf\ndo set_mood(winning) if {truth}"), "sight=10");
        scene
            .place(RED_1, [30.0, 10.0])
            .place(RED_2, [27.0, 10.0])
            .place(BLUE_2, [31.5, 10.0])
            .set_hp(RED_1, 70.0);
        scene.give(RED_1, Kind::Kit.thing(0)).lay(Kind::PowerUp.thing(1), [30.0, 10.5]);
        scene.drop_flag_at(Team::Blue, [30.0, 8.0]).game().score = [2, 1];
        scene.play(1, &[]);
        assert_eq!(scene.game().fighter(RED_1).mood, Mood::Winning, "{truth}");
    }
}
