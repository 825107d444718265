use std::fs;

use bevy_app::prelude::*;
use bevy_asset::AssetServer;
use bevy_ecs::prelude::*;
use bevy_hivestate::brain::Brain;
use bevy_hivestate::inspector::Inspector;
use bevy_hivestate::inspector::probe::ProbeFile;
use bevy_hivestate::inspector::probe::viewing::{Playhead, Remote, Subject};
use bevy_hivestate::prelude::*;
use bevy_time::{Fixed, Time, Virtual};
use tempfile::TempDir;

use crate::game::{FRAME, Health, Say, Testing, game, game_from, game_in};

const TALKER: &str = "action say(what: number)\ndo say(1)";

#[derive(Component)]
struct Seen(Vec<Entity>);

/// It has played one frame, so the probe is on.
fn record(app: &mut App) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    app.add_plugins(InspectorPlugin::record("test", folder.path().join("test.probe")));
    app.play(1);
    folder
}

fn subject(app: &App) -> Subject {
    Subject::of_probe(app.world().resource::<Inspector>().probe()).unwrap()
}

/// What a page holds.
fn remote(app: &App) -> Remote {
    subject(app).remote().unwrap()
}

fn first_error(app: &App) -> String {
    app.world().resource::<Inspector>().errors()[0].to_string()
}

#[test]
fn the_file_is_whole_at_exit_and_explains_a_named_mind() {
    let mut app = game();
    app.add_list("foes", |seen: &Seen| &seen.0).add_field("hp", |health: &Health| health.0);
    let thief = app.spawn((Name::new("the thief"), Health(80.0)));
    let text = "sense foes: things\nfield hp: number\nlet foe = nearest(foes)\nwhen foe.hp < 50 -> chase\nstate wait {}\nstate chase {}";
    app.spawn_mind(text, (Name::new("gate guard"), Seen(vec![thief])));
    let folder = record(&mut app);
    app.play(3);
    app.insert(thief, Health(10.0));
    app.world_mut().write_message(AppExit::Success);
    app.play(1);

    let file = ProbeFile::open(&folder.path().join("test.probe")).unwrap();
    let verification = file.verify();
    assert_eq!((verification.thinks, verification.difference), (5, None));
    assert!(Subject::of_file(&file).is_y_up());
    let mut playhead = Playhead::new(&Subject::of_file(&file));
    for (frame, state) in [(4, "wait"), (5, "chase")] {
        playhead.go_to(frame);
        let guard = playhead.agent_named("gate guard").unwrap();
        let explanation = playhead.inspect(guard).inspection.explanation.unwrap();
        assert_eq!(explanation.active, [state]);
        assert!(format!("{explanation:?}").contains("the thief"));
    }
    assert!((playhead.seconds() - 4.0 * FRAME.as_secs_f64()).abs() < 1e-6);
    assert_eq!(app.should_exit(), Some(AppExit::Success));
}

#[test]
fn the_plugins_go_in_either_order_and_the_plane_may_come_later() {
    let folder = tempfile::tempdir().unwrap();
    let mut app = App::new();
    app.add_plugins(InspectorPlugin::record("test", folder.path().join("test.probe")));
    let mut app = game_from(app, HivestatePlugin::default());
    app.insert_resource(Plane::XZ);
    app.spawn_mind(TALKER, ());
    app.play(2);
    assert!(!subject(&app).is_y_up());
    drop(app);
    assert_eq!(ProbeFile::open(&folder.path().join("test.probe")).unwrap().verify().thinks, 2);
}

#[test]
fn the_page_pauses_and_steps_one_round_at_a_time() {
    for plugin in [HivestatePlugin::default(), HivestatePlugin::in_schedule(FixedUpdate)] {
        let mut app = game_from(App::new(), plugin);
        app.insert_resource(Time::<Fixed>::from_duration(FRAME / 3));
        app.spawn_mind(TALKER, ());
        let _folder = record(&mut app);
        app.play(2);
        let page = remote(&app);
        page.pause_after(page.frame());
        let elapsed = app.world().resource::<Time<Virtual>>().elapsed();
        app.take::<Act<Say>>();
        app.play(5);
        assert_eq!(app.world().resource::<Time<Virtual>>().elapsed(), elapsed);
        page.pause_after(page.frame() + 1);
        app.play(5);
        assert_eq!(app.take::<Act<Say>>().len(), 1);
        page.play();
        assert!(!app.said().is_empty());
    }
}

#[test]
fn the_page_does_not_undo_a_pause_that_the_game_began_meanwhile() {
    let mut app = game();
    app.spawn_mind(TALKER, ());
    let _folder = record(&mut app);
    let page = remote(&app);
    page.pause_after(page.frame());
    app.play(2);
    app.world_mut().resource_mut::<Time<Virtual>>().pause();
    app.play(2);
    page.play();
    app.play(2);
    assert_eq!(app.said(), [0.0; 0]);
    app.world_mut().resource_mut::<Time<Virtual>>().unpause();
    assert_eq!(app.said(), [1.0]);
}

#[test]
fn an_edit_in_the_page_reaches_the_game_unless_it_does_not_fit() {
    let assets = tempfile::tempdir().unwrap();
    let text = format!("brain talker\n{TALKER}");
    fs::write(assets.path().join("talker.brain"), &text).unwrap();
    let mut app = game_in(assets.path());
    let brain = app.world().resource::<AssetServer>().load("talker.brain");
    app.spawn(Mind::new(brain));
    let _folder = record(&mut app);
    app.play_until("it loaded", |app| app.said() == [1.0]);
    assert_eq!(subject(&app).brain_file("talker.brain"), Some(assets.path().join("talker.brain")));

    let page = remote(&app);
    let answer =
        page.offer_edit("talker.brain", Brain::compile(&format!("{text}\nsense ph: number")).unwrap());
    assert_eq!(app.said(), [1.0]);
    let refusal = "talker.brain:4:7: error: the game offers no sense `ph`; did you mean `hp`?";
    assert_eq!(answer.try_recv(), Ok(Err(refusal.into())));

    page.pause_after(page.frame());
    let answer = page.offer_edit("talker.brain", Brain::compile(&text.replace('1', "2")).unwrap());
    app.play(1);
    assert_eq!(answer.try_recv(), Ok(Ok(())));
    page.play();
    assert_eq!(app.said(), [2.0]);
}

#[test]
fn a_file_that_cannot_be_written_is_reported_and_the_game_goes_on() {
    let folder = tempfile::tempdir().unwrap();
    let mut app = game();
    app.add_plugins(InspectorPlugin::record("test", folder.path().join("missing/test.probe")));
    app.spawn_mind(TALKER, ());
    assert_eq!(app.said(), [1.0]);
    assert!(first_error(&app).contains("test.probe"), "{}", first_error(&app));
}

#[cfg(feature = "inspector")]
#[test]
fn it_serves_on_loopback_and_reports_a_port_in_use() {
    use std::net::{TcpListener, TcpStream};

    let mut app = game();
    app.add_plugins(InspectorPlugin::serve("test").with_port(0));
    app.play(1);
    let address = app.world().resource::<Inspector>().address().unwrap();
    let host = address.strip_prefix("http://").unwrap().split('/').next().unwrap();
    assert!(TcpStream::connect(host).unwrap().peer_addr().unwrap().ip().is_loopback());

    let taken = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = taken.local_addr().unwrap().port();
    let mut app = game();
    app.add_plugins(InspectorPlugin::serve("test").with_port(port));
    app.spawn_mind(TALKER, ());
    assert_eq!(app.said(), [1.0]);
    assert_eq!(app.world().resource::<Inspector>().address(), None);
    assert!(first_error(&app).contains(&port.to_string()), "{}", first_error(&app));
}
