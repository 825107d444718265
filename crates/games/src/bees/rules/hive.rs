//! The hive takes pollen in and makes bees of it.

use hivestate_nav::{Boid, Point};
use hivestate_sim::{AgentId, Dice, Report, Ticks};

use crate::bees::state::{Bee, Course};
use crate::bees::{Bees, BeesEvent};

impl Bees {
    pub(super) fn take_deposits(&mut self, report: &mut Report<Self>) {
        for (agent, bee) in (0..).map(AgentId).zip(&mut self.bees) {
            if std::mem::take(&mut bee.is_depositing) {
                let amount = std::mem::take(&mut bee.load);
                self.hive_pollen += u64::from(amount);
                self.brought_home += u64::from(amount);
                report.event(BeesEvent::PollenDeposited { agent, amount });
            }
        }
    }

    pub(super) fn make_a_bee(&mut self, report: &mut Report<Self>) {
        let cost = self.settings.bee_cost;
        let is_due = self.now.0.is_multiple_of(Ticks::from_seconds(self.settings.birth_seconds).0);
        if is_due && self.bees.len() < self.settings.max_bees as usize && self.hive_pollen >= cost.into() {
            self.hive_pollen -= u64::from(cost);
            let agent = self.hatch([0.0; 2]);
            report.event(BeesEvent::BeeBorn { agent, cost, hive_pollen: self.hive_pollen });
        }
    }

    /// They start in a cloud around the hive, with room for each.
    pub(in crate::bees) fn release_starting_bees(&mut self) {
        let width =
            self.settings.spacing.max(1.0) * (self.settings.starting_bees.saturating_sub(1) as f32).sqrt();
        let cloud = self.settings.field().map(|side| side.min(width));
        for _ in 0..self.settings.starting_bees {
            self.hatch(cloud);
        }
    }

    /// Adds a bee somewhere in a box of this size around the hive.
    fn hatch(&mut self, spread: Point) -> AgentId {
        let agent = AgentId(self.bees.len() as u32);
        let mut flight_dice = Dice::new(self.seed, "flight", agent.0);
        let tie_dice = Dice::new(self.seed, "tie", agent.0);
        let offset = spread.map(|side| flight_dice.between(-0.5, 0.5) * side);
        let heading = [flight_dice.between(-0.5, 0.5), flight_dice.between(-0.5, 0.5)];
        let hive = self.settings.hive();
        let position = [hive[0] + offset[0], hive[1] + offset[1]];
        self.bees.push(Bee {
            boid: Boid::new(self.settings.build(), position, heading),
            course: Course::Hover,
            force: [0.0; 2],
            load: 0,
            gathering: None,
            is_depositing: false,
            flight_dice,
            tie_dice,
        });
        agent
    }
}
