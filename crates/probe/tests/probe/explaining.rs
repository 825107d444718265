//! A recorded think is explained as the game's own senses would have explained it.

use hivestate_brain::{Brain, Machine, Value};
use hivestate_probe::viewing::{Playhead, Subject};
use hivestate_probe::{AgentId, Entity, Options, Probe, ProbeFile, Scene, Tap, Terrain};
use hivestate_sim::Backdrop;
use serde::Deserialize;

use crate::game::{Keep, STEP, View, WARDEN, compile, explanation_at};

#[derive(Deserialize)]
struct Picture {
    states: Vec<String>,
    view: Scene,
}

fn picture(playhead: &Playhead) -> Picture {
    rmp_serde::from_slice(&playhead.picture(None)).unwrap()
}

#[test]
fn any_past_think_is_explained_as_it_was_whether_in_the_game_or_in_its_file() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("keep.probe");
    let mut keep = Keep::new(Options::new("keep").file(&path), 3);
    let mut expected = Vec::new();
    for _ in 0..900 {
        expected.push(keep.explain_next(1));
        keep.play(1);
    }
    let live = keep.subject();
    keep.probe.finish().unwrap();

    for subject in [live, Subject::of_file(&ProbeFile::open(&path).unwrap())] {
        let mut playhead = Playhead::new(&subject);
        let mut whole = 0;
        // It jumps both ways, and then goes frame by frame.
        for frame in (0..25).map(|turn| turn * 389 % 900 + 1).chain(400..520) {
            let explanation = explanation_at(&mut playhead, frame, 1);
            let expected = &expected[frame as usize - 1];
            assert_eq!(explanation.actions, expected.actions, "in frame {frame}");
            assert_eq!(explanation.variables, expected.variables, "in frame {frame}");
            match playhead.inspect(AgentId(1)).lack {
                Some(lack) => assert!(lack.starts_with("the answer to `can_see thief "), "{lack}"),
                None => {
                    assert_eq!(explanation, *expected, "in frame {frame}");
                    whole += 1;
                }
            }
        }
        assert!((50..145).contains(&whole), "{whole} were whole");
    }
}

#[test]
fn an_inspection_has_the_senses_the_answers_the_log_and_what_was_heard() {
    let mut keep = Keep::new(Options::new("keep"), 2);
    while !keep.explain_next(0).active.contains(&"chase".into()) || keep.frame < 60 {
        keep.play(1);
    }
    keep.play(1);
    let mut playhead = Playhead::new(&keep.subject());
    playhead.go_to(keep.frame);
    let inspection = playhead.inspect(AgentId(0)).inspection;
    assert_eq!(inspection.tick, Some(keep.frame));
    assert_eq!(inspection.senses[0], ("mood".into(), "calm".into()));
    assert!(inspection.senses[1].1.starts_with("[thief "), "{:?}", inspection.senses);
    assert!(inspection.senses[3].0.starts_with("can_see thief "), "{:?}", inspection.senses);
    assert!(inspection.heard.contains(&(53, "bang (53.0, 1.0)".into())), "{:?}", inspection.heard);
    assert!(inspection.logged.iter().any(|log| log.tick == 53 && log.text == "bang at (53.0, 1.0)"));
}

#[test]
fn a_tap_changes_nothing_of_what_a_machine_does() {
    let probe = Probe::start(Options::new("keep")).unwrap();
    let brain = compile(WARDEN);
    let mut plain = Machine::new(&brain, 4);
    let mut taps = [probe.agent("on", "warden"), Probe::default().agent("off", "warden"), Tap::default()];
    let mut machines = [plain.clone(), plain.clone(), plain.clone()];
    for frame in 0..300 {
        let view = View::new(frame, 0);
        let budget = if frame % 9 == 0 { 25 } else { 10_000 };
        let mut expected = Vec::new();
        let work =
            plain.think_within(budget, &view, &[], STEP, |effect| expected.push(format!("{effect:?}")));
        for (tap, machine) in taps.iter_mut().zip(&mut machines) {
            let mut effects = Vec::new();
            let tapped = tap.think_within(budget, machine, &view, &[], STEP, |effect| {
                effects.push(format!("{effect:?}"));
            });
            assert_eq!((tapped, &effects), (work, &expected));
        }
        probe.end_frame(STEP);
    }
}

#[test]
fn an_agent_that_thinks_seldom_is_explained_by_its_last_think() {
    let mut keep = Keep::new(Options::new("keep"), 4);
    let brain =
        Brain::compile("brain owl\nsense dark: bool\nwhen dark -> hunt\nstate roost {}\nstate hunt {}")
            .unwrap();
    let mut tap = keep.probe.agent("owl", "owl.brain");
    tap.think(&mut Machine::new(&brain, 0), &[Value::Bool(true)][..], &[], 1.0, |_| {});
    keep.play(1500);
    let mut playhead = Playhead::new(&keep.subject());
    playhead.go_to(1500);
    let inspection = playhead.inspect(tap.agent().unwrap()).inspection;
    assert_eq!(inspection.tick, Some(1));
    assert_eq!(inspection.explanation.unwrap().active, ["hunt"]);
    assert_eq!(picture(&playhead).states[4], "hunt");
}

#[test]
fn an_agent_that_leaves_ends_its_lane_and_passes_on_only_its_number() {
    let mut keep = Keep::new(Options::new("keep"), 2);
    keep.play(60);
    keep.wardens.pop();
    keep.play(5);
    keep.wardens.push((Machine::new(&compile(WARDEN), 9), keep.probe.agent("recruit", "warden.brain")));
    keep.play(1);
    let subject = keep.subject();
    let mut playhead = Playhead::new(&subject);
    let names = [60, 63, 66].map(|frame| {
        playhead.go_to(frame);
        playhead.inspect(AgentId(1));
        playhead.agent_name(AgentId(1)).map(String::from)
    });
    assert_eq!(names, [Some("warden 1".into()), None, Some("recruit".into())]);
    assert!(playhead.inspect(AgentId(1)).inspection.heard.iter().all(|&(frame, _)| frame == 66));
    let (entries, end) = subject.timeline_after(60, 100);
    let lane: Vec<_> = entries.iter().filter(|entry| entry.agent == Some(1)).collect();
    assert_eq!((lane[0].tick, lane[0].label.as_str(), lane[1].tick, end), (62, "", 66, 66));
}

#[test]
fn a_scene_is_drawn_thirty_times_a_second_and_gains_the_agents_that_it_lacks() {
    let mut keep = Keep::new(Options::new("keep").y_up(), 2);
    let square = |side: f32| vec![[0.0, 0.0], [side, 0.0], [side, side], [0.0, side]];
    let terrain = Terrain::of_outlines(vec![square(20.0)], vec![square(2.0)]).unwrap();
    let mut drawn = 0;
    for _ in 0..60 {
        keep.probe.draw(|| {
            drawn += 1;
            let mut scene = Scene::new().terrain(terrain.clone());
            scene.add(Entity::new("first", [3.0, 4.0]).tied_to(keep.wardens[0].1.agent().unwrap()));
            scene
        });
        keep.play(1);
    }
    assert_eq!(drawn, 30);
    let mut playhead = Playhead::new(&keep.subject());
    playhead.go_to(60);
    let entities = picture(&playhead).view.entities;
    let labels: Vec<_> = entities.iter().map(|entity| (entity.label.as_str(), entity.at[1])).collect();
    assert_eq!(labels, [("warden 0", -4.0), ("warden 1", -2.0)]);
    let backdrop: Backdrop = rmp_serde::from_slice(&playhead.scenery()).unwrap();
    assert_eq!(backdrop.terrain, terrain.clone().mirrored());
    assert_ne!(backdrop.terrain, terrain);
}
