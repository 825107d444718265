//! The numbers of bees.

use hivestate_nav::{Build, Point};

hivestate_sim::settings! {
    /// The numbers of bees.
    pub struct BeesSettings {
        /// The pollen in the hive at the start.
        starting_pollen: u32 = 10, in 0..=1_000_000_000;
        /// Bees that are there from the start, at no cost.
        starting_bees: u32 = 0, in 0..=200_000;
        /// The hive makes no more bees than this.
        max_bees: u32 = 10, in 0..=200_000;
        /// The pollen that a bee costs.
        bee_cost: u32 = 5, in 0..=1_000_000;
        /// Seconds from one chance to make a bee to the next.
        birth_seconds: f32 = 2.0, in 0.01..=86_400.0;
        /// How near the middle of the hive a bee must be to deposit, to dance or to follow a dance.
        hive_radius: f32 = 12.0, in 1.0..=10_000.0;
        /// The width of the field where flowers grow. The hive is in its middle.
        field_width: f32 = 360.0, in 10.0..=100_000.0;
        /// The height of that field.
        field_height: f32 = 240.0, in 10.0..=100_000.0;
        /// How many flowers grow by themselves.
        flowers: u32 = 10, in 0..=200_000;
        /// The least pollen in a new flower.
        flower_pollen_min: u32 = 1, in 1..=1_000_000;
        /// The most pollen in a new flower.
        flower_pollen_max: u32 = 5, in 1..=1_000_000;
        /// Seconds until an emptied flower regrows somewhere else.
        regrow_seconds: f32 = 3.0, in 0.0..=86_400.0;
        /// How near a bee must come to notice a flower or another bee.
        sight: f32 = 20.0, in 0.0..=100_000.0;
        /// How many flowers a bee sees or remembers at most, and likewise other bees.
        attention: u32 = 6, in 1..=32;
        /// Seconds that a bee remembers where it last saw a flower.
        memory_seconds: f32 = 4.0, in 0.0..=86_400.0;
        /// How near a flower a bee must be to gather.
        reach: f32 = 4.0, in 0.5..=10_000.0;
        /// The pollen that a bee gathers in a second.
        gather_rate: f32 = 1.0, in 0.001..=30.0;
        /// The most pollen that a bee can carry. With 0 there is no limit.
        capacity: u32 = 0, in 0..=1_000_000;
        /// Seconds from one think to the next.
        think_seconds: f32 = 0.2, in 0.01..=60.0;
        /// A bee's top speed, in units a second.
        max_speed: f32 = 36.0, in 0.1..=1000.0;
        /// The most force that a bee can steer with.
        max_force: f32 = 70.0, in 0.1..=100_000.0;
        /// A bee's mass.
        mass: f32 = 1.0, in 0.01..=1000.0;
        /// The share of its speed that a bee loses to drag in a second.
        damping: f32 = 0.3, in 0.0..=10.0;
        /// The fastest that a bee's heading turns, in radians a second.
        turn_rate: f32 = 6.0, in 0.1..=100.0;
        /// Bees nearer than this steer apart. It is cut to 1.5 times `reach` or `hive_radius`, if that is less.
        spacing: f32 = 6.0, in 0.0..=1000.0;
        /// A mind has to fly its bees itself, with `steer`. `fly_to` and `wander` are refused, and `hover` does not brake.
        steer_by_force: bool = false;
    }
}

impl BeesSettings {
    pub(super) fn check(&self) -> Result<(), String> {
        let check_order = |low_name: &str, low: u32, high_name: &str, high: u32| {
            if low > high {
                return Err(format!("`{low_name}` ({low}) must not be more than `{high_name}` ({high})"));
            }
            Ok(())
        };
        check_order(
            "flower_pollen_min",
            self.flower_pollen_min,
            "flower_pollen_max",
            self.flower_pollen_max,
        )?;
        check_order("starting_bees", self.starting_bees, "max_bees", self.max_bees)
    }

    pub(super) fn field(&self) -> Point {
        [self.field_width, self.field_height]
    }

    pub(super) fn is_in_field(&self, [x, y]: Point) -> bool {
        (0.0..=self.field_width).contains(&x) && (0.0..=self.field_height).contains(&y)
    }

    pub(super) fn hive(&self) -> Point {
        self.field().map(|side| side / 2.0)
    }

    pub(super) fn build(&self) -> Build {
        let mut build = Build::default();
        build.mass = self.mass;
        build.max_force = self.max_force;
        build.max_speed = self.max_speed;
        build.damping = self.damping;
        build.turn_rate = self.turn_rate;
        build
    }
}
