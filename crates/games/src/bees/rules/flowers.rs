//! Flowers grow, are planted and go.

use hivestate_nav::Point;
use hivestate_sim::{Dice, Report, Ticks};

use crate::bees::state::Plot;
use crate::bees::{Bees, BeesEvent, BeesSettings};
use crate::distance;

/// How many planted flowers can stand at once.
const MOST_PLANTED: usize = 200;

impl Bees {
    pub(super) fn regrow_flowers(&mut self, report: &mut Report<Self>) {
        for plot in 0..self.settings.flowers as usize {
            if self.plots[plot].regrows_at.is_some_and(|due| self.now >= due) {
                report.event(self.grow_wild_flower(plot));
            }
        }
    }

    pub(in crate::bees) fn grow_wild_flower(&mut self, plot: usize) -> BeesEvent {
        let at = place_of_a_wild_flower(&self.settings, &mut self.wild_dice);
        let pollen = pollen_of_a_new_flower(&self.settings, &mut self.wild_dice);
        self.sow(plot, at, pollen)
    }

    /// A planted flower does not regrow. Outside the field, or past the limit, nothing is planted.
    pub(in crate::bees) fn plant(&mut self, at: Point) -> Option<&mut Plot> {
        if !self.settings.is_in_field(at) {
            return None;
        }
        let mut plots = self.settings.flowers as usize..self.most_plots();
        let plot = plots.find(|&plot| self.plots.get(plot).is_none_or(|plot| plot.pollen == 0))?;
        if plot >= self.plots.len() {
            self.plots.resize(plot + 1, Plot::default());
        }
        let pollen = pollen_of_a_new_flower(&self.settings, &mut self.planting_dice);
        let planting = self.sow(plot, at, pollen);
        self.unreported.push(planting);
        self.reindex();
        self.plots.get_mut(plot)
    }

    pub(in crate::bees) fn most_plots(&self) -> usize {
        self.settings.flowers as usize + MOST_PLANTED
    }

    fn sow(&mut self, index: usize, at: Point, pollen: u32) -> BeesEvent {
        let plot = &mut self.plots[index];
        *plot =
            Plot { at, pollen, generation: plot.generation.wrapping_add(1), visitors: 0, regrows_at: None };
        self.have_flowers_changed = true;
        BeesEvent::FlowerGrown { flower: plot.flower(index).unwrap_or_default().0, at, amount: pollen }
    }

    pub(super) fn clear_plot(&mut self, plot: usize) {
        self.plots[plot].regrows_at = Some(self.now + Ticks::from_seconds(self.settings.regrow_seconds));
        self.have_flowers_changed = true;
    }
}

/// It is not under the hive, unless the field is so small that it has little room elsewhere.
fn place_of_a_wild_flower(settings: &BeesSettings, dice: &mut Dice) -> Point {
    const ATTEMPTS: usize = 16;
    let mut anywhere = || [dice.between(0.0, settings.field_width), dice.between(0.0, settings.field_height)];
    for _ in 0..ATTEMPTS {
        let at = anywhere();
        if distance(at, settings.hive()) > 2.0 * settings.hive_radius {
            return at;
        }
    }
    anywhere()
}

fn pollen_of_a_new_flower(settings: &BeesSettings, dice: &mut Dice) -> u32 {
    settings.flower_pollen_min + dice.below(settings.flower_pollen_max - settings.flower_pollen_min + 1)
}
