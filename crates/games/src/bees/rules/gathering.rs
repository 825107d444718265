//! Pollen goes from flowers to bees, one unit at a time.

use hivestate_sim::{AgentId, Report, Ticks};

use crate::bees::state::Gathering;
use crate::bees::{Bees, BeesEvent};
use crate::distance;

impl Bees {
    pub(super) fn gather(&mut self, report: &mut Report<Self>) {
        for plot in &mut self.plots {
            plot.visitors = 0;
        }
        for agent in (0..self.bees.len() as u32).map(AgentId) {
            self.work(agent);
        }
        // Bees that finish on the same tick may want more than is left. The nearer are served first.
        while let Some(bid) = self.contest.next_best() {
            let Some(plot) = self.plot_of(bid.thing) else { continue };
            let agent = bid.agent;
            let flower = bid.thing.0;
            self.plots[plot].pollen -= 1;
            self.bees[agent.index()].load += 1;
            report.event(BeesEvent::PollenGathered { agent, flower });
            if self.plots[plot].pollen == 0 {
                report.event(BeesEvent::FlowerEmptied { agent, flower, at: self.plots[plot].at });
                self.clear_plot(plot);
            }
        }
    }

    /// A tick of work counts only while the bee is in reach.
    fn work(&mut self, agent: AgentId) {
        let bee = &self.bees[agent.index()];
        let Some(Gathering { flower, ticks }) = bee.gathering else { return };
        let Some(plot) = self.plot_of(flower).filter(|_| !self.is_full(bee)) else {
            self.bees[agent.index()].gathering = None;
            return;
        };
        let away = distance(bee.boid.position(), self.plots[plot].at);
        if away <= self.settings.reach {
            let has_a_unit = self.units_after(ticks + 1) > self.units_after(ticks);
            let bee = &mut self.bees[agent.index()];
            bee.gathering = Some(Gathering { flower, ticks: ticks + 1 });
            self.plots[plot].visitors += 1;
            if has_a_unit {
                self.contest.bid(agent, flower, away, &mut bee.tie_dice);
            }
        }
    }

    /// Counted from the start, so that a rate which does not divide a second is still kept on the whole.
    fn units_after(&self, ticks: u32) -> u32 {
        // The f32 nearest to a rate of 0.7 is a little less, which must not cost a tick.
        const SLACK: f64 = 1.0 + 1e-7;
        (f64::from(ticks) * f64::from(self.settings.gather_rate) * SLACK / f64::from(Ticks::SECOND.0)) as u32
    }
}
