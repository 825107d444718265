//! What holds on every tick of any match.

use hivestate_brain::ThingId;
use hivestate_nav::Pathfinder;
use hivestate_sim::{Dice, Event, Game, Happening, Observation, Orders, Setup, Source, World, brain_mind};

use super::scene::{flag_of, setup};
use crate::ctf::state::{Flag, ItemPlace};
use crate::ctf::{Ctf, Team};
use crate::distance;

const VARIATIONS: [&str; 12] = [
    "scoring=hold",
    "needs_own_flag=true",
    "team_size=1",
    "team_size=9",
    "respawn_seconds=0",
    "speed=50",
    "damage=100",
    "inventory_slots=0",
    "attention=1",
    "flag_return_seconds=0",
    "reach=6",
    "radius=0.9",
];

fn random_setup(seed: u64) -> Setup {
    let mut dice = Dice::new(seed, "test", 0);
    let settings: Vec<_> = VARIATIONS.into_iter().filter(|_| dice.chance(0.25)).collect();
    let mut pick = |files: &[hivestate_sim::BuiltIn]| Source::from(&files[dice.below(3) as usize]);
    let mut setup = setup(&settings.join(" "), seed);
    setup.level = Some(pick(Ctf::INFO.levels));
    setup.brains = vec![pick(Ctf::INFO.brains), pick(Ctf::INFO.brains)];
    setup
}

fn check_flags(world: &World<Ctf>) {
    let game = world.game();
    for owner in Team::BOTH {
        let place = game.flag_position(owner);
        let mesh = &game.field.ways.floor;
        let carrier = match game.flags[owner.index()] {
            Flag::Carried(agent) => {
                assert!(game.fighter(agent).is_alive());
                Some(ThingId(agent.0))
            }
            Flag::Dropped { since, .. } if since == game.now => {
                let mut finder = Pathfinder::default();
                let path = finder.find(mesh, game.field.base(owner).centre, place).unwrap();
                assert!(distance(path.points().last().unwrap(), place) < 1e-3);
                None
            }
            _ => None,
        };
        for knows in (0..2).flat_map(|side| world.turn(side).percepts()).map(|percept| &percept.observation) {
            let seen = knows.thing(flag_of(owner)).filter(|flag| flag.is_visible());
            assert!(seen.is_none_or(|flag| flag.position == place && flag.details.carrier == carrier));
            assert!(carrier != Some(knows.me.id) || knows.me.details.has_flag);
            let is_home = if knows.team == owner { knows.own_flag_home } else { knows.enemy_flag_home };
            assert_eq!(is_home, game.is_flag_home(owner));
        }
    }
    assert!(game.flags[0] != game.flags[1] || !matches!(game.flags[0], Flag::Carried(_)));
}

fn check_agents_and_items(game: &Ctf) {
    for fighter in &game.fighters {
        let at = game.position(fighter.id);
        assert!(game.field.ways.floor.nearest(at).is_some_and(|floor| distance(floor, at) < 1e-3));
        assert!(fighter.is_alive() == (fighter.hp > 0.0) && fighter.hp <= game.settings.hp);
        assert!(fighter.inventory.len() <= game.settings.inventory_slots as usize);
    }
    for item in &game.items {
        let holders =
            game.fighters.iter().flat_map(|fighter| &fighter.inventory).filter(|&&held| held == item.id);
        assert_eq!(holders.count(), usize::from(item.place == ItemPlace::Held));
    }
}

#[test]
fn flags_and_items_are_in_one_place_and_every_observation_agrees() {
    let mut kinds = std::collections::BTreeSet::new();
    for setup in (0..24).map(random_setup) {
        let mut world = setup.world::<Ctf>().unwrap();
        let mut orders = Orders::default();
        let mut minds: Vec<_> = setup.compile::<Ctf>().unwrap().iter().map(brain_mind::<Ctf>).collect();
        while !world.is_over() && world.now().0 < 1500 {
            world.observe();
            check_flags(&world);
            check_agents_and_items(world.game());
            for (side, mind) in minds.iter_mut().enumerate() {
                mind.collect(world.turn(side), &mut orders);
            }
            world.step(&mut orders);
            for happening in world.happenings() {
                if let Happening::Game { event, .. } = happening {
                    assert_eq!(serde_json::to_value(happening).unwrap()["kind"], event.kind());
                    kinds.insert(event.kind());
                }
            }
        }
    }
    assert_eq!(kinds.len(), 10, "{kinds:?}");
}
