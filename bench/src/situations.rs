//! Made-up senses for many fighters, and the timing of whatever decides for them.

use hivestate_brain::Value;
use hivestate_sim::Dice;
use serde::Serialize;

use crate::measure;

const TICKS: usize = 60;
/// On each tick, this share of the agents find themselves in a new situation.
const CHANGE: f32 = 0.1;

#[derive(Clone, Copy, Serialize)]
pub struct Situation {
    pub has_flag: bool,
    pub hp: f32,
    /// How far the nearest enemy is.
    pub threat: f32,
    pub friend_has_flag: bool,
    /// How far the enemy's flag is.
    pub flag: f32,
    pub intruder: bool,
}

impl Situation {
    pub fn random(dice: &mut Dice) -> Self {
        Self {
            has_flag: dice.chance(0.05),
            hp: dice.between(1.0, 100.0),
            threat: dice.between(0.0, 40.0),
            friend_has_flag: dice.chance(0.1),
            flag: dice.between(0.0, 60.0),
            intruder: dice.chance(0.15),
        }
    }

    pub fn senses(&self) -> [Value; 6] {
        [
            self.has_flag.into(),
            self.hp.into(),
            self.threat.into(),
            self.friend_has_flag.into(),
            self.flag.into(),
            self.intruder.into(),
        ]
    }
}

/// A hash of all that was decided, in order.
#[derive(Default, PartialEq)]
pub struct Trail(pub u64);

impl Trail {
    pub fn add(&mut self, decided: usize) {
        self.0 = self.0.wrapping_mul(31).wrapping_add(decided as u64);
    }
}

/// For each tick, the situation of each agent.
pub fn situations(agents: usize) -> Vec<Vec<Situation>> {
    let mut dice = Dice::new(1, "situations", 0);
    let mut ticks: Vec<Vec<_>> = vec![(0..agents).map(|_| Situation::random(&mut dice)).collect()];
    for tick in 1..TICKS {
        let mut situations = ticks[tick - 1].clone();
        for situation in &mut situations {
            if dice.chance(CHANGE) {
                *situation = Situation::random(&mut dice);
            }
        }
        ticks.push(situations);
    }
    ticks
}

/// What was decided, and the nanoseconds that a decision took. Making the agents is not timed.
pub fn time<A>(
    ticks: &[Vec<Situation>],
    runs: usize,
    new: impl Fn() -> A,
    mut decide: impl FnMut(&mut A, &Situation, &mut Trail),
) -> (Trail, f64) {
    let agents = ticks[0].len();
    let mut crews: Vec<Vec<A>> = (0..runs).map(|_| (0..agents).map(|_| new()).collect()).collect();
    let mut crews = crews.iter_mut();
    let (trail, seconds) = measure::quickest(runs, || {
        let crew = crews.next().expect("each run has a crew");
        let mut trail = Trail::default();
        for tick in ticks {
            for (agent, now) in crew.iter_mut().zip(tick) {
                decide(agent, now, &mut trail);
            }
        }
        trail
    });
    (trail, 1e9 * seconds / (agents * ticks.len()) as f64)
}
