//! How a tick resolves.

mod enrolment;
mod goals;
mod movement;
mod questions;

use hivestate_sim::Report;

use super::Chase;
pub(super) use goals::Goal;
pub(super) use questions::question;

impl Chase {
    pub(super) fn resolve(&mut self, report: &mut Report<Self>) {
        for event in self.unreported.drain(..) {
            report.event(event);
        }
        self.move_professors(report);
        self.move_students();
        self.enrol_when_due();
        self.reindex();
        self.ask_questions(report);
        self.find_loser(report);
    }
}
