use hivestate_sim::{AgentId, Controls, Happening, Orders, World};
use serde_json::json;

use super::scene::*;
use crate::ctf::{Command, Ctf, Kind, Team};
use crate::distance;

const ERRAND: &str = "brain b for ctf
state fetch {
  enter move_to(point(40, 10)), claim(named(\"kit 1\")) if is_leader
  after 1s -> rest
}
state rest {}";

#[test]
fn leaving_a_state_or_dying_cancels_its_move_and_its_claim() {
    for dies in [false, true] {
        let mut scene = Scene::with_brain(ERRAND, "respawn_seconds=10");
        scene.place(RED_1, [12.0, 10.0]).play(15, &[]);
        let game = scene.game();
        assert!(game.item(Kind::Kit.thing(0)).claimed_by[0] == Some(RED_1) && game.position(RED_1)[0] > 13.0);
        scene.set_hp(RED_1, if dies { 0.0 } else { 100.0 }).play(if dies { 1 } else { 30 }, &[]);
        let game = scene.game();
        assert_eq!(game.item(Kind::Kit.thing(0)).claimed_by, [None; 2]);
        assert_eq!(game.crowd.path(game.fighter(RED_1).walker.id).count(), 0);
        assert_eq!(game.crowd.velocity(game.fighter(RED_1).walker.id), [0.0; 2]);
    }
}

#[test]
fn a_move_given_on_entering_the_next_state_stands() {
    let mut scene =
        Scene::with_brain(&ERRAND.replace("rest {}", "rest { enter move_to(point(12, 16)) }"), "team_size=1");
    scene.place(RED_1, [12.0, 10.0]).play(150, &[]);
    assert!(distance(scene.game().position(RED_1), [12.0, 16.0]) < 0.1);
}

#[test]
fn a_message_reaches_the_rest_of_the_team_on_the_next_tick_whoever_sends_it() {
    for sender in 1..=3 {
        let brain = format!(
            "brain b for ctf\nmessage hi\ndo tell hi if number == {sender} and time == 0\non hi -> b\nstate a {{}}\nstate b {{}}"
        );
        let mut scene = Scene::with_brain(&brain, "");
        let states = |scene: &Scene| [1, 2, 3].map(|number| scene.playing.state(Team::Red.member(number)));
        scene.play(1, &[]);
        assert_eq!(states(&scene), ["a"; 3]);
        assert!(scene.percept(BLUE_1).messages.is_empty());
        assert_eq!(states(&scene), [1, 2, 3].map(|number| if number == sender { "a" } else { "b" }));
    }
}

#[test]
fn a_large_team_that_all_talk_hears_a_bounded_number_of_messages() {
    let mut scene = Scene::with_brain("brain b for ctf\ndo tell carrying(here)", "team_size=100");
    scene.play(1, &[]);
    assert!((31..=32).contains(&scene.percept(RED_3).messages.len()));
}

#[test]
fn state_events_come_one_for_each_region_and_start_from_nothing_at_each_birth() {
    let brain = "brain b for ctf
        state calm { after 1s -> busy }
        parallel busy {
          state legs {
            state walk { after 1s -> run }
            state run {}
          }
          state arms {}
        }";
    let mut scene = Scene::with_brain(brain, "team_size=1 respawn_seconds=0");
    let mut changes = Vec::new();
    for tick in 0..110 {
        scene.set_hp(RED_1, if tick == 69 { 0.0 } else { 100.0 }).play(1, &[]);
        for happening in scene.playing.world().happenings() {
            if let Happening::State { tick, from, to, .. } = happening {
                changes.push(format!("{} {}>{to}", tick.0, from.as_deref().unwrap_or("")));
            }
        }
    }
    assert_eq!(
        changes,
        [
            "0 >calm",
            "30 calm>walk",
            "30 calm>arms",
            "60 walk>run",
            "70 >calm",
            "100 calm>walk",
            "100 calm>arms"
        ]
    );
}

#[test]
fn a_person_plays_one_agent_and_its_brain_starts_afresh_when_it_is_handed_back() {
    let controls = |heading, held, pressed| -> Controls {
        serde_json::from_value(json!({ "heading": heading, "held": held, "pressed": pressed })).unwrap()
    };
    let mut scene = Scene::with_brain(ERRAND, "hit_chance=1");
    scene
        .place(RED_2, [20.0, 15.0])
        .place(BLUE_1, [26.5, 15.0])
        .lay(Kind::Kit.thing(1), [22.0, 15.0])
        .play(60, &[]);
    scene.playing.set_piloted(RED_2, true);
    scene.playing.control(RED_2, controls([100.0, 0.0], 1, 0));
    assert_eq!(scene.set_hp(RED_2, 10.0).play(33, &[]), ["item_taken", "hit"]);
    // A tap that is over before the next tick still counts.
    scene.playing.control(RED_2, controls([0.0; 2], 0, 2));
    scene.playing.control(RED_2, controls([0.0; 2], 0, 0));
    assert_eq!(scene.play(5, &[]), ["item_used"]);
    scene.playing.set_piloted(RED_2, false);
    scene.play(1, &[]);
    assert_eq!([RED_1, RED_2].map(|agent| scene.playing.state(agent)), ["rest", "fetch"]);
}

#[test]
fn an_agent_handed_back_to_a_mind_that_gives_no_move_stands_still() {
    let mut scene = Scene::new("");
    scene.place(RED_1, [20.0, 10.0]).playing.set_piloted(RED_1, true);
    scene.playing.control(
        RED_1,
        serde_json::from_value(json!({ "heading": [1, 0], "held": 0, "pressed": 0 })).unwrap(),
    );
    scene.play(30, &[]);
    scene.playing.set_piloted(RED_1, false);
    scene.play(60, &[]);
    assert!((24.0..26.0).contains(&scene.game().position(RED_1)[0]));
}

#[test]
fn a_match_restored_at_any_tick_goes_on_with_the_same_hashes() {
    let mut setup = setup("", 4);
    setup.brains = ["random", "veteran"].map(|name| crate::find("ctf").unwrap().brain(name).unwrap()).into();
    let mut playing = setup.start::<Ctf>().unwrap();
    let mut copies = Vec::new();
    for tick in 0..1500 {
        if tick % 97 == 0 {
            copies.push(playing.snapshot().unwrap());
        }
        playing.tick();
        for copy in &mut copies {
            copy.tick();
        }
        assert!(copies.iter().all(|copy| copy.world().hash() == playing.world().hash()), "tick {tick}");
    }
    assert_eq!(copies.len(), 16);
}

fn play_tick_with(world: &mut World<Ctf>, commands: &[(AgentId, Command)], orders: &mut Orders<Ctf>) {
    world.observe();
    for percept in (0..2).flat_map(|side| world.turn(side).percepts()) {
        for &(agent, command) in commands {
            if agent == percept.agent {
                orders.of(percept).command(command);
            }
        }
    }
    world.step(orders);
}

#[test]
fn the_accepted_commands_alone_replay_a_match_from_outside_and_one_more_changes_it() {
    let setup = setup("", 2);
    let mut playing = setup.start::<Ctf>().unwrap();
    let mut replay = setup.world::<Ctf>().unwrap();
    let mut tampered = replay.clone();
    let mut orders = Orders::default();
    for tick in 0..1500 {
        playing.tick();
        let mut commands = playing.world().accepted().to_vec();
        play_tick_with(&mut replay, &commands, &mut orders);
        if tick == 50 {
            commands.push((RED_1, Command::Stop));
        }
        play_tick_with(&mut tampered, &commands, &mut orders);
        assert_eq!(replay.hash(), playing.world().hash());
    }
    assert_ne!(tampered.hash(), replay.hash());
}
