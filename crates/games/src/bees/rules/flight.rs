//! Turns each bee's course into steering forces, on every tick.

use glam::Vec2;
use hivestate_nav::Point;
use hivestate_nav::steering::{Budget, arrive, seek, separation};
use hivestate_sim::Ticks;

use crate::bees::state::{Bee, Course};
use crate::bees::{Bees, BeesSettings};

/// How many of its nearest neighbours a bee steers clear of.
const NEIGHBOURS: usize = 4;
/// Keeping apart comes first but is weak, so that a crowd never keeps a bee from its flower or its hive.
const SEPARATION_WEIGHT: f32 = 0.35;
/// Below this speed a bee has no path to speak of, and so does not turn.
const AT_REST: f32 = 0.1;

impl Bees {
    pub(super) fn fly(&mut self) {
        // Any wider, and two bees could hold each other just out of reach for good.
        let spacing = self.settings.spacing.min(1.5 * self.settings.reach.min(self.settings.hive_radius));
        for index in 0..self.bees.len() {
            let boid = self.bees[index].boid;
            let mut others = [[0.0; 2]; NEIGHBOURS];
            let mut count = 0;
            self.bee_grid.nearest(boid.position(), spacing, NEIGHBOURS, |near| {
                let is_another = near.id as usize != index;
                if is_another {
                    others[count] = self.bees[near.id as usize].boid.position();
                    count += 1;
                }
                is_another
            });
            let others = others.into_iter().take(count);
            let budget = Budget::of(&boid).spend(separation(&boid, others, spacing), SEPARATION_WEIGHT);
            let bee = &mut self.bees[index];
            bee.force = budget.spend(bee.steer(&self.settings), 1.0).total();
        }
        for bee in &mut self.bees {
            bee.boid.step(bee.force, Ticks::STEP);
        }
    }
}

impl Bee {
    fn steer(&mut self, settings: &BeesSettings) -> Point {
        let here = self.boid.position();

        match &mut self.course {
            // To brake is half of arriving, so that is left to the mind too.
            Course::Hover if settings.steer_by_force => [0.0; 2],
            Course::Hover => arrive(&self.boid, here),
            Course::To(goal) => arrive(&self.boid, *goal),
            Course::Wander(_) if !settings.is_in_field(here) => seek(&self.boid, settings.hive()),
            Course::Wander(wander) => wander.force(&self.boid, self.flight_dice.unit(), Ticks::STEP),
            Course::Steer(force) => *force,
        }
    }

    /// How fast its force is bending its path, in degrees a second. It is positive in a turn from x towards y.
    pub(in crate::bees) fn turning(&self, settings: &BeesSettings) -> f32 {
        let velocity = Vec2::from(self.boid.velocity());
        let speed_squared = velocity.length_squared();
        if speed_squared < AT_REST * AT_REST {
            return 0.0;
        }
        (velocity.perp_dot(self.force.into()) / (settings.mass * speed_squared)).to_degrees()
    }
}
