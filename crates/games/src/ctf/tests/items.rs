use super::scene::*;
use crate::ctf::Command::{Claim, Collect, Drop, Use};
use crate::ctf::state::ItemPlace;
use crate::ctf::{CtfEvent, Kind};
use crate::distance;

#[test]
fn an_item_is_collected_within_one_unit_while_there_is_room() {
    let mut scene = Scene::new("inventory_slots=1");
    let kit = Kind::Kit.thing(0);
    assert_eq!(scene.place(RED_1, [2.01, 1.0]).refusal(RED_1, Collect(kit)), Some("it is out of reach"));
    assert_eq!(scene.place(RED_1, [2.0, 1.0]).play(1, &[(RED_1, Collect(kit))]), ["item_taken"]);
    let second = Kind::Kit.thing(1);
    assert_eq!(scene.lay(second, [2.0, 1.5]).refusal(RED_1, Collect(second)), Some("your inventory is full"));
    scene.play(1, &[(RED_1, Drop(Kind::Kit))]);
    assert_eq!(scene.game().item(kit).position(), Some([2.0, 1.0]));
}

#[test]
fn a_kit_heals_fifty_and_is_back_at_its_spawner_five_seconds_after_its_use() {
    let mut scene = Scene::new("");
    let kit = Kind::Kit.thing(0);
    scene.place(RED_1, [30.0, 10.0]).give(RED_1, kit).play(300, &[]);
    assert_eq!(scene.refusal(RED_1, Use(Kind::Kit)), Some("you are not hurt"));
    scene.set_hp(RED_1, 20.0).play(150, &[(RED_1, Use(Kind::Kit))]);
    assert_eq!(scene.game().fighter(RED_1).hp, 70.0);
    assert_eq!(scene.game().item(kit).position(), None);
    scene.play(1, &[]);
    assert_eq!(scene.game().item(kit).position(), Some([1.0, 1.0]));
}

#[test]
fn the_dead_drop_everything() {
    let mut scene = Scene::new("");
    let held = [Kind::Kit.thing(1), Kind::PowerUp.thing(0)];
    scene
        .place(RED_1, [30.0, 10.0])
        .give(RED_1, held[0])
        .give(RED_1, held[1])
        .set_hp(RED_1, 0.0)
        .play(1, &[]);
    let game = scene.game();
    assert!(game.fighter(RED_1).inventory.is_empty());
    assert!(held.iter().all(
        |&item| matches!(game.item(item).place, ItemPlace::Lying(at) if distance(at, [30.0, 10.0]) < 1.5)
    ));
}

#[test]
fn the_nearer_agent_gets_a_contested_item_and_an_exact_tie_is_drawn_from_the_seed() {
    let kit = Kind::Kit.thing(0);
    let red_gets_it = |seed, reds_distance: f32| {
        let mut scene = Scene::staged(setup("", seed), None);
        scene.lay(kit, [32.0, 10.0]).place(RED_1, [32.0 - reds_distance, 10.0]).place(BLUE_1, [32.75, 10.0]);
        assert_eq!(scene.play(1, &[(RED_1, Collect(kit)), (BLUE_1, Collect(kit))]), ["item_taken"]);
        let is_reds = scene.events == [(1, CtfEvent::ItemTaken { agent: RED_1, item: Kind::Kit })];
        assert_eq!(scene.percept(RED_1).refused.is_empty(), is_reds);
        is_reds
    };
    assert!((0..20).all(|seed| red_gets_it(seed, 0.74) && !red_gets_it(seed, 0.76)));
    assert!((80..120).contains(&(0..200).filter(|&seed| red_gets_it(seed, 0.75)).count()));
}

#[test]
fn a_claim_goes_to_the_nearer_teammate_and_is_seen_by_that_team_alone() {
    let mut scene = Scene::new("");
    let kit = Kind::Kit.thing(0);
    scene.place(RED_1, [6.0, 1.0]).place(RED_2, [4.0, 1.0]).place(BLUE_1, [8.0, 1.0]);
    scene.play(1, &[(RED_1, Claim(kit)), (RED_2, Claim(kit))]);
    let claimed = [RED_1, RED_2, BLUE_1]
        .map(|agent| scene.percept(agent).observation.kits.in_view()[0].details.claimed);
    assert_eq!(claimed, [true, false, false]);
}
