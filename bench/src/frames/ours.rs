//! The fighters in `bevy_hivestate`, on Bevy 0.20. The game's side reads as the peer's does, but shares no type with it.

use bevy_app::prelude::*;
use bevy_asset::Assets;
use bevy_ecs::prelude::*;
use bevy_hivestate::prelude::*;

use super::{Contender, Script};
use crate::decisions;
use crate::situations::{Situation, Trail};

/// They follow the senses and the rules of the group `decisions`.
const STATES: &str = "action decide(decision: number)
    state undecided {}
    state return_home { enter decide(1) }
    state flee { enter decide(2) }
    state escort { enter decide(3) }
    state collect { enter decide(4) }
    state defend { enter decide(5) }
    state attack { enter decide(6) }
    state advance { enter decide(7) }";

#[derive(Component)]
struct Senses(Situation);

#[derive(Component, Default)]
struct Decisions(Trail);

#[derive(Resource)]
struct Cast {
    script: Script,
    fighters: Vec<Entity>,
}

struct Decision(usize);

pub struct Ours(App);

impl Contender for Ours {
    fn new(script: Script) -> Self {
        let mut app = App::new();
        app.add_plugins(HivestatePlugin::default())
            .add_sense("has_flag", |senses: &Senses| senses.0.has_flag)
            .add_sense("hp", |senses: &Senses| senses.0.hp)
            .add_sense("threat", |senses: &Senses| senses.0.threat)
            .add_sense("friend_has_flag", |senses: &Senses| senses.0.friend_has_flag)
            .add_sense("flag", |senses: &Senses| senses.0.flag)
            .add_sense("intruder", |senses: &Senses| senses.0.intruder)
            .add_action("decide", Decision)
            .add_systems(First, change_senses)
            .add_systems(Update, act.after(HivestateSystems::Think));

        let (rules, _) = decisions::BRAIN.split_once("state ").expect("the brain has states");
        let brain =
            BrainAsset::from_text("fighter", &format!("{rules}{STATES}")).expect("the brain is valid");
        let brain = app.world_mut().resource_mut::<Assets<BrainAsset>>().add(brain);
        let fighters =
            script.first().map(|now| (Senses(now), Decisions::default(), Mind::new(brain.clone())));
        let fighters = app.world_mut().spawn_batch(fighters).collect();
        app.insert_resource(Cast { script, fighters });
        Self(app)
    }

    fn update(&mut self) {
        self.0.update();
    }

    fn play(&mut self) {
        self.0.world_mut().resource_mut::<Cast>().script.start();
    }

    fn trails(&self) -> Vec<u64> {
        let world = self.0.world();
        let fighters = &world.resource::<Cast>().fighters;
        fighters
            .iter()
            .filter_map(|&fighter| world.get::<Decisions>(fighter))
            .map(|trail| trail.0.0)
            .collect()
    }
}

fn change_senses(mut cast: ResMut<Cast>, mut senses: Query<&mut Senses>) {
    let Cast { script, fighters } = &mut *cast;
    for &(fighter, now) in script.next_frame() {
        if let Ok(mut senses) = senses.get_mut(fighters[fighter]) {
            senses.0 = now;
        }
    }
}

fn act(mut acts: MessageReader<Act<Decision>>, mut decisions: Query<&mut Decisions>) {
    for act in acts.read() {
        if let Ok(mut decisions) = decisions.get_mut(act.entity) {
            decisions.0.add(act.action.0);
        }
    }
}
