use hivestate_sim::Game;

use super::drill::{Drill, student};
use crate::distance;
use crate::professor::Command;

const FAR_AWAY: [f32; 2] = [47.0, 1.0];

#[test]
fn a_wanderer_walks_about_and_ponders_now_and_then() {
    let mut drill =
        Drill::new("groups=1 group_size=1 sight=0 stroll=0.5 question_range=1.5 most_bubbles=20", None);
    let orders: Vec<_> = (0..1800).map(|_| drill.play(1).game().students[0].movement.order).collect();
    let pondering = orders.iter().filter(|&&order| order == Command::Ponder).count();
    assert!((200..800).contains(&pondering) && orders.contains(&Command::Wander), "{pondering}");
    assert_eq!(drill.story(0), "wander");
}

#[test]
fn on_first_sight_a_student_follows_and_pings_its_own_group_alone() {
    let mut drill = Drill::new("groups=2 group_size=2", None);
    drill.professor(0, [26.0, 3.0]).students(&[[20.0, 3.0], [3.0, 3.0], [5.0, 3.0], [7.0, 3.0]]).play(20);
    assert_eq!(
        [0, 1, 2, 3].map(|index| drill.story(index)),
        ["wander follow", "wander seek", "wander", "wander"]
    );
    assert_eq!(drill.read("ping", "agent"), [8]);
    assert_eq!(drill.read("ping", "group"), [1]);
}

#[test]
fn a_seeker_takes_the_way_round_a_wall_to_the_freshest_position_and_follows_on_sight() {
    let mut drill = Drill::new("groups=1 group_size=2", None);
    drill.professor(0, [26.0, 3.0]).students(&[[20.0, 3.0], [13.0, 3.0]]).play(5);
    drill.professor(0, [27.0, 5.0]).play(20);
    assert_eq!(drill.game().students[1].movement.order, Command::MoveTo([27.0, 5.0]));
    assert_eq!(drill.play(120).story(1), "wander seek follow");
}

#[test]
fn on_losing_sight_a_student_seeks_and_its_all_clear_calls_off_those_who_seek_that_place() {
    let mut drill = Drill::new("groups=1 group_size=2", None);
    drill.professor(0, [26.0, 3.0]).students(&[[20.0, 3.0], [1.0, 1.0]]).play(5);
    drill.professor(0, FAR_AWAY).play(50);
    assert_eq!([drill.story(0), drill.story(1)], ["wander follow seek wander", "wander seek wander"]);
    assert_eq!(drill.read("all_clear", "agent"), [8]);
    assert!(drill.game().position(student(1))[0] < 16.0);
}

#[test]
fn an_all_clear_leaves_those_who_seek_another_place() {
    let mut drill = Drill::new("groups=1 group_size=2 professors=2 sight=8", None);
    drill.professor(0, [24.0, 3.0]).professor(1, [9.0, 1.0]).students(&[[21.0, 3.0], [1.5, 1.0]]).play(3);
    drill.professor(0, FAR_AWAY).professor(1, FAR_AWAY).play(25);
    assert_eq!([drill.story(0), drill.story(1)], ["wander follow seek wander", "wander follow seek"]);
}

#[test]
fn a_student_goes_for_the_nearest_professor_that_it_can_see() {
    for (places, nearest) in
        [([[20.0, 3.0], [31.0, 3.0]], 0), ([[19.0, 3.0], [27.0, 3.0]], 1), ([[15.0, 3.0], [33.5, 3.0]], 1)]
    {
        let mut drill = Drill::new("groups=1 group_size=1 professors=2", None);
        drill.professor(0, places[0]).professor(1, places[1]).students(&[[24.0, 3.0]]).play(90);
        assert!(distance(drill.game().position(student(0)), places[nearest]) < 1.5, "{places:?}");
    }
}

#[test]
fn a_student_sees_across_a_gap_but_walks_round_it() {
    let mut drill = Drill::new("groups=1 group_size=1 sight=20", None);
    drill.professor(0, [41.0, 2.0]).students(&[[34.0, 2.0]]);
    let trail: Vec<_> = (0..180).map(|_| drill.play(1).game().position(student(0))).collect();
    assert!(trail.iter().any(|at| at[1] > 10.0) && distance(trail[179], [41.0, 2.0]) < 1.5);
    assert_eq!(drill.story(0), "wander follow");
}

#[test]
fn a_seeker_gives_up_on_a_place_over_a_gap() {
    let mut drill = Drill::new("groups=1 group_size=1 sight=4 radius=0.9 fall_seconds=60", None);
    drill.professor(0, [37.0, 3.0]).students(&[[34.0, 3.0]]).play(1);
    assert_eq!(drill.professor(0, FAR_AWAY).play(60).story(0), "wander follow seek wander");
}

#[test]
fn students_grow_faster_and_more_numerous() {
    let mut drill = Drill::new(
        "enrol_seconds=8 speed_growth=0.6 group_size=0 groups=2",
        Some("brain b for professor\ndo head(point(0, 0))"),
    );
    let groups: Vec<_> = drill.play(1800).game().students.iter().map(|student| student.group).collect();
    assert_eq!(groups, [1, 2, 1, 2, 1, 2, 1]);
    let mut drill = Drill::new(
        "speed_growth=0.6 groups=1 group_size=1",
        Some("brain b for professor\ndo head(point(1, 0)) if time > 60"),
    );
    let game = drill.students(&[[2.0, 12.0]]).play(1815).game();
    assert!((game.crowd.velocity(game.students[0].walker.id)[0] - 5.005).abs() < 0.01);
}

#[test]
fn a_viewer_is_shown_the_group_that_each_student_talks_to() {
    let mut drill = Drill::new("groups=2 group_size=2 enrol_seconds=1", None);
    let view = serde_json::to_value(drill.play(60).game().view(None)).unwrap();
    let groups: Vec<_> =
        view["students"].as_array().unwrap().iter().map(|student| student[3].clone()).collect();
    assert_eq!(groups, [1, 1, 2, 2, 1, 2]);
}
