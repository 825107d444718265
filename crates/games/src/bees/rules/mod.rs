//! How a tick resolves. Each phase ends for all bees before the next starts.

mod flight;
mod flowers;
mod gathering;
mod hive;

use hivestate_sim::Report;

use super::Bees;

impl Bees {
    pub(super) fn resolve(&mut self, report: &mut Report<Self>) {
        for planting in self.unreported.drain(..) {
            report.event(planting);
        }
        self.fly();
        self.gather(report);
        self.take_deposits(report);
        self.regrow_flowers(report);
        self.make_a_bee(report);
        self.reindex();
    }
}
