//! The events of the bees and of the campus, as the inspector lists them.

use hivestate_sim::{AgentId, AnyMatch, Input, Placement, Setup, Source};

fn start(game: &str, settings: &str, brains: &[&str], places: &[(&str, [f32; 2])]) -> Box<dyn AnyMatch> {
    let mut setup = Setup::default();
    setup.settings = settings.split_whitespace().map(Into::into).collect();
    setup.brains = brains.iter().map(|text| Source::new("test", text)).collect();
    let mut playing = hivestate_games::find(game).unwrap().start(&setup).unwrap();
    for &(name, at) in places {
        playing.apply(&Input::Place(Placement { name: name.into(), at, details: Vec::new() })).unwrap();
    }
    playing
}

/// What an agent has heard after this many ticks of a copy of the match, each with its tick, the newest first.
fn heard(playing: &dyn AnyMatch, agent: u32, ticks: u32) -> Vec<(u32, String)> {
    let mut copy = playing.snapshot().unwrap();
    AnyMatch::inspect(&mut *copy, Some(AgentId(agent)));
    for _ in 0..ticks {
        copy.tick();
    }
    copy.inspection().unwrap().heard.iter().cloned().collect()
}

fn texts(heard: Vec<(u32, String)>) -> Vec<String> {
    heard.into_iter().map(|(_, text)| text).collect()
}

#[test]
fn bees_in_sight_of_a_flower_hear_at_their_next_think_that_it_is_empty() {
    let brain = "brain test for bees\nstate work { do gather(nearest(flowers)) }";
    let settings =
        "starting_bees=3 max_bees=3 flowers=0 flower_pollen_min=1 flower_pollen_max=1 gather_rate=7";
    let places =
        [("flower", [10.0, 10.0]), ("bee 1", [11.0, 10.0]), ("bee 2", [25.0, 10.0]), ("bee 3", [45.0, 10.0])];
    let playing = start("bees", settings, &[brain], &places);
    // The pollen is gone after five ticks, and bees think on every sixth.
    let expected = [(6, "flower_emptied (10.0, 10.0)".to_string())];
    assert_eq!(heard(&*playing, 0, 30), expected);
    assert_eq!(heard(&*playing, 1, 30), expected);
    assert_eq!(heard(&*playing, 2, 30), []);
}

const STILL: &str = "brain still for professor";
const THREE_STUDENTS: &str = "groups=1 group_size=3";

#[test]
fn a_question_is_known_only_to_the_two_who_talk() {
    let places = [("professor 1", [32.0, 25.0]), ("student 1", [33.0, 25.0]), ("student 2", [36.0, 25.0])];
    let playing = start("professor", THREE_STUDENTS, &[STILL, STILL], &places);
    assert_eq!(texts(heard(&*playing, 0, 10)), ["questioned student 1"]);
    assert_eq!(texts(heard(&*playing, 8, 10)), ["asked professor 1"]);
    assert_eq!(heard(&*playing, 9, 10), []);
}

#[test]
fn a_fall_is_known_to_the_professor_and_to_those_who_saw_it() {
    let careless = "brain careless for professor\nstate north { do head(point(0, -1)) }";
    let places = [("professor 1", [32.0, 20.0]), ("student 1", [35.0, 22.0])];
    let playing = start("professor", THREE_STUDENTS, &[STILL, careless], &places);
    assert_eq!(texts(heard(&*playing, 0, 20)), ["fell professor 1"]);
    assert_eq!(texts(heard(&*playing, 8, 20)), ["fell professor 1"]);
    assert_eq!(heard(&*playing, 9, 20), []);
}
