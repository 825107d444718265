//! The fighters in `big-brain`, on Bevy 0.15.
//!
//! As its documentation shows, scorers and actions are components with a system, and run in its sets in `PreUpdate`.
//! One scorer type serves all rules and one action type all decisions, so that each takes one pass over one table.

// Bevy's derive macros write `bevy_ecs`, which elsewhere in this crate is the newer one.
use bevy::ecs as bevy_ecs;
use bevy::prelude::*;
use bevy::time::TimePlugin;
use big_brain::prelude::*;

use super::{Contender, Script};
use crate::situations::{Situation, Trail};

const RULES: usize = 6;

#[derive(Component)]
struct Senses(Situation);

#[derive(Component, Default)]
struct Decisions(Trail);

#[derive(Resource)]
struct Cast {
    script: Script,
    fighters: Vec<Entity>,
}

#[derive(Component, Clone, Debug, ScorerBuilder)]
struct Rule(usize);

#[derive(Component, Clone, Debug, ActionBuilder)]
struct Decision(usize);

pub struct Peer(App);

impl Contender for Peer {
    fn new(script: Script) -> Self {
        let mut app = App::new();
        app.add_plugins((TimePlugin, BigBrainPlugin::new(PreUpdate)))
            .add_systems(First, change_senses)
            .add_systems(PreUpdate, (score.in_set(BigBrainSet::Scorers), act.in_set(BigBrainSet::Actions)));

        let mut thinker = Thinker::build().picker(FirstToScore::new(0.5));
        for rule in 1..=RULES {
            thinker = thinker.when(Rule(rule), Decision(rule));
        }
        // Its `otherwise` never interrupts an action, so the last resort is a choice that always scores.
        thinker = thinker.when(FixedScore::build(1.0), Decision(RULES + 1));
        let fighters = script.first().map(|now| (Senses(now), Decisions::default(), thinker.clone()));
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

fn score(mut scorers: Query<(&Actor, &Rule, &mut Score)>, senses: Query<&Senses>) {
    // Bevy's `for_each` goes a table at a time, and so can be quicker than a `for`.
    scorers.iter_mut().for_each(|(&Actor(fighter), &Rule(rule), mut score)| {
        let Ok(Senses(now)) = senses.get(fighter) else { return };
        let holds = match rule {
            1 => now.has_flag,
            2 => now.hp < 50.0 && now.threat < 5.0,
            3 => now.friend_has_flag,
            4 => now.flag < 10.0 && now.threat > 3.0,
            5 => now.intruder,
            _ => now.threat < 25.0,
        };
        score.set_unchecked(f32::from(holds));
    });
}

fn act(mut actions: Query<(&Actor, &Decision, &mut ActionState)>, mut decisions: Query<&mut Decisions>) {
    for (&Actor(fighter), &Decision(decision), mut state) in &mut actions {
        match *state {
            ActionState::Requested => {
                if let Ok(mut decisions) = decisions.get_mut(fighter) {
                    decisions.0.add(decision);
                }
                *state = ActionState::Executing;
            }
            ActionState::Cancelled => *state = ActionState::Failure,
            _ => {}
        }
    }
}
