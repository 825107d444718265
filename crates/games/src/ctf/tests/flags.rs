use super::scene::*;
use crate::ctf::Command::{Attack, Collect, Drop, MoveTo};
use crate::ctf::state::Flag;
use crate::ctf::{Kind, Team};

#[test]
fn bringing_the_enemy_flag_home_scores_and_sends_it_back() {
    for team in Team::BOTH {
        let mut scene = Scene::new("");
        let thief = team.member(1);
        scene.place(thief, side(team, [54.1, 10.0]));
        assert_eq!(scene.play(1, &[(thief, Collect(flag_of(team.enemy())))]), ["flag_taken"]);
        assert_eq!(scene.play(400, &[(thief, MoveTo(side(team, [5.0, 10.0])))]), ["scored"]);
        assert_eq!(scene.game().winner(), Some(team));
        assert_eq!(scene.game().flags, [Flag::Home; 2]);
    }
}

#[test]
fn death_drop_grab_and_score_on_one_tick_come_in_that_order_for_both_colours() {
    for team in Team::BOTH {
        let carrier = team.member(2);
        let mate = team.member(3);
        let killer = team.enemy().member(1);
        let mut scene = Scene::new("hit_chance=1");
        scene.place(carrier, side(team, [8.0, 10.0])).place(mate, side(team, [7.1, 10.0]));
        scene
            .place(killer, side(team, [9.5, 10.0]))
            .set_hp(carrier, 10.0)
            .set_flag(team.enemy(), Flag::Carried(carrier));
        let events =
            scene.play(1, &[(killer, Attack(thing(carrier))), (mate, Collect(flag_of(team.enemy())))]);
        assert_eq!(events, ["hit", "died", "flag_dropped", "flag_taken", "scored"]);
    }
}

#[test]
fn a_dropped_flag_goes_home_after_thirty_seconds() {
    let mut scene = Scene::new("");
    scene
        .place(RED_1, [30.0, 10.0])
        .set_flag(Team::Blue, Flag::Carried(RED_1))
        .play(1, &[(RED_1, Drop(Kind::Flag))]);
    scene.play(1000, &[]);
    assert_eq!(scene.ticks_of("flag_dropped"), [1]);
    assert_eq!(scene.ticks_of("flag_returned"), [901]);
}

#[test]
fn a_dropped_flag_goes_to_the_nearer_of_its_owner_and_a_thief() {
    for team in Team::BOTH {
        for (owners_distance, event) in [(0.7, "flag_returned"), (0.9, "flag_taken")] {
            let mut scene = Scene::new("");
            let thief = team.enemy().member(1);
            scene.place(team.member(1), [30.0 - owners_distance, 10.0]).place(thief, [30.8, 10.0]);
            assert_eq!(
                scene.drop_flag_at(team, [30.0, 10.0]).play(1, &[(thief, Collect(flag_of(team)))]),
                [event]
            );
        }
    }
}

#[test]
fn both_teams_reaching_the_last_capture_on_one_tick_is_a_draw() {
    let mut scene = Scene::new("captures_to_win=1");
    scene.set_flag(Team::Blue, Flag::Carried(RED_1)).set_flag(Team::Red, Flag::Carried(BLUE_1));
    assert_eq!(scene.play(5, &[]), ["scored", "scored"]);
    assert_eq!(scene.playing.world().now().0, 1);
    assert_eq!(scene.game().winner(), None);
}

#[test]
fn a_match_with_no_score_ends_at_five_minutes_as_a_draw() {
    let mut scene = Scene::new("");
    scene.playing.finish();
    assert_eq!(scene.playing.world().now().0, 9000);
    assert_eq!(scene.game().winner(), None);
}

#[test]
fn with_needs_own_flag_a_carrier_waits_for_its_own_flag() {
    for team in Team::BOTH {
        let mut scene = Scene::new("needs_own_flag=true flag_return_seconds=1");
        scene
            .set_flag(team.enemy(), Flag::Carried(team.member(1)))
            .drop_flag_at(team, [30.0, 10.0])
            .play(60, &[]);
        assert_eq!(scene.ticks_of("flag_returned"), [30]);
        assert_eq!(scene.ticks_of("scored"), [31]);
    }
}

#[test]
fn in_hold_a_flag_scores_each_second_that_it_lies_in_the_base_and_never_goes_home() {
    let mut scene = Scene::new("scoring=hold match_seconds=60");
    assert!(scene.set_flag(Team::Blue, Flag::Carried(RED_1)).play(300, &[]).is_empty());
    scene.play(1, &[(RED_1, Drop(Kind::Flag))]);
    scene.playing.finish();
    assert_eq!(scene.playing.world().now().0, 1800);
    assert_eq!(scene.game().score, [50, 0]);
}

#[test]
fn only_in_hold_does_a_team_carry_its_own_flag() {
    let mut scene = Scene::new("scoring=hold");
    scene
        .place(RED_1, [30.0, 10.0])
        .drop_flag_at(Team::Red, [30.5, 10.0])
        .drop_flag_at(Team::Blue, [29.5, 10.0]);
    assert!(scene.play(5, &[]).is_empty());
    assert_eq!(scene.play(1, &[(RED_1, Collect(flag_of(Team::Red)))]), ["flag_taken"]);
    assert_eq!(scene.refusal(RED_1, Collect(flag_of(Team::Blue))), Some("you can carry only one flag"));
    let refusal = Scene::new("").place(RED_1, [5.0, 10.5]).refusal(RED_1, Collect(flag_of(Team::Red)));
    assert_eq!(refusal, Some("your own flag goes home when you touch it"));
}
