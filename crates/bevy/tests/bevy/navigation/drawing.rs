//! What the inspector draws of the level.

use bevy_asset::Assets;
use bevy_hivestate::inspector::probe::viewing::{Playhead, Subject};
use bevy_hivestate::inspector::probe::{Colour, Entity as Picture, ProbeFile, Scene, Shape};
use bevy_hivestate::inspector::{InspectorPlugin, InspectorScene, InspectorSystems};
use bevy_hivestate::{BrainAsset, HivestatePlugin, Mind, Team};
use hivestate_sim::{Backdrop, Terrain};

use super::*;

#[derive(serde::Deserialize)]
struct Frame {
    view: Scene,
}

/// Plays a game in the XZ plane, and gives its last frame as the page would get it.
fn picture_of(play: impl FnOnce(&mut Game)) -> (Scene, Terrain) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("probe");
    let mut game = Game::in_hall();
    game.app.add_plugins((HivestatePlugin::default(), InspectorPlugin::record("hall", &path)));
    game.app.insert_resource(Plane::XZ);
    play(&mut game);
    game.run(0.2);
    drop(game);

    let file = ProbeFile::open(&path).unwrap();
    let mut playhead = Playhead::new(&Subject::of_file(&file));
    playhead.go_to(file.last_frame());
    let backdrop: Backdrop = rmp_serde::from_slice(&playhead.scenery()).unwrap();
    let frame: Frame = rmp_serde::from_slice(&playhead.picture(None)).unwrap();
    (frame.view, backdrop.terrain)
}

fn all_of(scene: &Scene, shape: Shape, colour: Colour) -> Vec<&Picture> {
    scene.entities.iter().filter(|picture| picture.shape == shape && picture.colour == colour).collect()
}

#[test]
fn the_level_is_drawn_as_it_is_now() {
    let wall = Rect::new(3.0, 1.0, 4.0, 2.0);
    let (scene, terrain) = picture_of(|game| {
        let door = game.spawn((barrier(), Door::Shut, Transform::from_xyz(-5.0, 0.0, 0.0)));
        game.spawn((barrier(), Door::Shut, Transform::from_xyz(5.0, 0.0, 0.0)));
        game.spawn(Obstacle::new(Outline::polygon([[0.0, 0.0], [1.0, 0.0], [0.0, 1.0]])));
        game.spawn(Link::new([4.0, 0.0], [6.0, 0.0]));
        game.run(0.2);
        game.entity(door).insert(Door::Open);
        game.spawn(hall().with_wall(wall));
    });
    let outline = |rect: Rect| Outline::from(rect).corners().iter().map(|corner| corner.to_array()).collect();
    let ground = outline(Rect::new(-10.0, -2.0, 10.0, 2.0));
    assert_eq!(terrain, Terrain::of_outlines(vec![ground], vec![outline(wall)]).unwrap());

    let places = |shape, colour| -> Vec<_> {
        all_of(&scene, shape, colour).iter().map(|picture| (picture.at, picture.size)).collect()
    };
    assert_eq!(places(Shape::Tile, Colour::BROWN), [([-5.0, 0.0], [6.0, 1.0])]);
    assert_eq!(places(Shape::Block, Colour::BROWN), [([5.0, 0.0], [6.0, 1.0])]);
    assert_eq!(places(Shape::Block, Colour::GREY).len(), 3);
    assert_eq!(places(Shape::Tile, Colour::YELLOW), [([5.0, 0.0], [2.0, 0.1])]);
    assert_eq!(places(Shape::Arrow, Colour::YELLOW), [([6.0, 0.0], [0.4, 0.4])]);
}

#[test]
fn each_walker_is_drawn_once_and_a_mind_can_be_clicked() {
    let (scene, _) = picture_of(|game| {
        let brain = BrainAsset::from_text("idler", "brain idler\nstate idle {}").unwrap();
        let brain = game.app.world_mut().resource_mut::<Assets<BrainAsset>>().add(brain);
        let walker = |name: &'static str, x| {
            (Name::new(name), Walker::new(0.25, 1.0), Transform::from_xyz(x, 0.0, 1.0))
        };
        game.spawn((walker("guard", 1.0), Mind::new(brain.clone()), Team(1)));
        game.spawn(walker("cat", 3.0));
        let ghost = game.spawn((walker("ghost", 5.0), Mind::new(brain)));
        let draw =
            move |mut scene: ResMut<InspectorScene>| scene.add_mind(ghost, Picture::new("ghost", [5.0, 1.0]));
        game.app.add_systems(bevy_app::Update, draw.in_set(InspectorSystems::Draw));
    });
    assert_eq!(scene.entities.len(), 3);
    let guard = all_of(&scene, Shape::Pawn, Colour::RED)[0];
    assert_eq!(
        (&*guard.label, guard.at, guard.size, guard.agent.is_some()),
        ("guard", [1.0, 1.0], [0.5; 2], true)
    );
    let cat = all_of(&scene, Shape::Pawn, Colour::WHITE)[0];
    assert_eq!((&*cat.label, cat.at, cat.agent), ("cat", [3.0, 1.0], None));
}
