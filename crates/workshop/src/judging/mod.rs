//! Questions about a mind that take many matches to answer. They are played a little in each beat.

mod compare;
mod ladder;
mod rivalry;
mod scenarios;

use hivestate_sim::InputError;

use crate::protocol::{Report, Standing, ToolNotice};
use crate::{Budget, Work};
pub(crate) use compare::CompareJob;
pub(crate) use ladder::{LadderJob, ladders_of};
pub(crate) use scenarios::ScenariosJob;

pub(crate) trait Job: Send {
    fn play_tick(&mut self) -> Result<(), InputError>;

    fn is_done(&self) -> bool;

    /// It changes whenever the report does, and is much cheaper to work out.
    fn milestone(&self) -> (usize, u64);

    fn report(&self) -> Report;
}

/// A job, and what the page has been told of it.
pub(crate) struct Judging {
    /// The page's number for it.
    number: u32,
    job: Box<dyn Job>,
    reported: Option<(usize, u64)>,
    has_failed: bool,
}

impl Judging {
    pub fn new(number: u32, job: Box<dyn Job>) -> Self {
        Self { number, job, reported: None, has_failed: false }
    }

    pub fn is_over(&self) -> bool {
        self.has_failed || self.job.is_done()
    }

    /// Plays for as long as the budget allows, and gives the news, if there is any.
    pub fn advance(&mut self, budget: &mut dyn Budget) -> Option<ToolNotice> {
        let mut has_time = budget.begin(Work::Judging);
        while has_time && !self.job.is_done() {
            if let Err(error) = self.job.play_tick() {
                self.has_failed = true;
                return Some(ToolNotice::NotJudged { number: self.number, message: error.to_string() });
            }
            has_time = budget.allows_another_tick();
        }
        let milestone = Some(self.job.milestone());
        if milestone == self.reported && !self.job.is_done() {
            return None;
        }
        self.reported = milestone;
        let mut report = self.job.report();
        if self.job.is_done() {
            report.progress = 1.0;
        } else {
            report.standing = Standing::Pending;
            report.conclusion.clear();
        }
        Some(ToolNotice::Judged { number: self.number, report })
    }
}
