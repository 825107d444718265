use std::collections::BTreeSet;

use hivestate_sim::{AgentId, Game};

use super::drill::{Drill, STILL};

const RING: [[f32; 2]; 5] = [[25.0, 5.0], [26.1, 6.0], [23.8, 6.0], [24.0, 7.3], [26.0, 7.4]];

fn surrounded(by: usize, settings: &str) -> Drill {
    let mut drill = Drill::new(&format!("groups=1 group_size={by} {settings}"), Some(STILL));
    drill.professor(0, [25.0, 6.0]).students(&RING);
    drill
}

#[test]
fn a_student_asks_every_five_seconds_and_a_bubble_lasts_three_to_five() {
    let mut drill = surrounded(1, "");
    let shown = (0..30_000).filter(|_| !drill.play(1).game().professors[0].bubbles.is_empty()).count();
    assert_eq!(drill.read("question", "tick"), (0..200).map(|asked| 1 + 150 * asked).collect::<Vec<_>>());
    let seconds: Vec<_> = drill.events.iter().filter_map(|event| event["seconds"].as_f64()).collect();
    assert!(seconds.iter().all(|seconds| (3.0..=5.0).contains(seconds)));
    assert_eq!(shown as f64, (seconds.iter().sum::<f64>() * 30.0).round());
    assert!(
        drill.events.iter().filter_map(|event| event["text"].as_str()).collect::<BTreeSet<_>>().len() > 45
    );
}

#[test]
fn four_bubbles_can_be_borne_and_the_fifth_ends_the_game_for_everybody() {
    assert_eq!(surrounded(4, "").play(900).game().loser, None);
    let mut drill = surrounded(5, "professors=2");
    assert_eq!(drill.play(900).read("question", "tick"), [1, 16, 31, 46, 61]);
    assert_eq!(drill.read("lost", "agent"), [0]);
    assert_eq!(drill.playing.world().now().0, 61);
}

#[test]
fn nobody_asks_from_afar_through_a_wall_or_of_a_professor_who_is_away() {
    for (professor, student, asks) in [
        ([25.0, 6.0], [27.9, 6.0], true),
        ([25.0, 6.0], [28.1, 6.0], false),
        ([15.55, 3.0], [18.45, 3.0], false),
    ] {
        let mut drill = surrounded(1, "question_range=3");
        assert_eq!(
            drill.professor(0, professor).students(&[student]).play(5).read("question", "tick").len(),
            usize::from(asks)
        );
    }
    let mut drill = surrounded(5, "");
    drill.game().seat(AgentId(0), false);
    assert!(drill.play(100).read("question", "tick").is_empty());
}

#[test]
fn a_question_goes_to_the_nearer_of_two_professors() {
    assert_eq!(
        surrounded(1, "professors=2").professor(1, [25.0, 4.2]).play(30).read("question", "target"),
        [1]
    );
}

#[test]
fn chat_counts_against_the_others_only_when_set_and_no_faster_than_one_student_asks() {
    for (setting, bubbles) in [("chat_counts=false", 0), ("chat_counts=true", 1)] {
        let mut drill = surrounded(0, &format!("professors=2 {setting}"));
        for _ in 0..80 {
            drill.play(1).game().chat(AgentId(1));
        }
        assert_eq!([0, 1].map(|seat| drill.game().professors[seat].bubbles.len()), [bubbles, 0]);
    }
}

#[test]
fn a_professor_who_comes_back_has_four_seconds_of_grace() {
    let mut drill = surrounded(1, "");
    drill.game().seat(AgentId(0), false);
    drill.play(10).game().seat(AgentId(0), true);
    assert_eq!(drill.play(150).read("question", "tick"), [130]);
}

#[test]
fn no_question_is_on_the_screen_twice() {
    let mut drill =
        surrounded(5, "most_bubbles=20 student_rest_seconds=0 bubble_seconds_min=9 bubble_seconds_max=9");
    let bubbles = &drill.play(270).game().professors[0].bubbles;
    assert_eq!(bubbles.iter().map(|bubble| bubble.question).collect::<BTreeSet<_>>().len(), 18);
}
