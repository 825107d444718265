//! Follows one expectation through its steps.

use hivestate_brain::Brain;
use hivestate_sim::{AgentId, Take, Ticks};

use super::complaint::Complaint;
use super::conduct_complaint::{about_conduct, about_names};
use super::judge::Judge;
use super::result_judge::ResultJudge;
use super::tick::{Instant, Phase, Tick};
use crate::scenario::expectation::{Claim, Expectation};

pub(super) struct Order {
    /// One for each step, but for a last one that is about the result.
    pub judges: Vec<Judge>,
}

impl Order {
    pub fn new(expectation: &Expectation) -> Self {
        let mut judges = Vec::new();
        for step in &expectation.steps {
            if let Claim::Conduct(conduct) = &step.claim {
                judges.push(Judge::new(conduct.clone()));
            }
        }
        Self { judges }
    }

    /// Later steps watch too, so that a failure can say that one came too early.
    pub fn watch(&mut self, tick: &Tick) {
        let mut previous_done = Some(Instant { tick: Ticks(0), phase: Phase::Thinking(0) });
        for judge in &mut self.judges {
            judge.begun = previous_done;
            judge.watch(tick);
            previous_done = judge.done;
        }
    }

    /// What is wrong once the match is over, and whom that is about.
    pub fn complaint(
        &self,
        expectation: &Expectation,
        result_judge: &ResultJudge,
        take: &Take,
        brains: &[Option<Brain>],
    ) -> Option<(Complaint, &[AgentId])> {
        let is_order = expectation.steps.len() > 1;
        for (judge, step) in self.judges.iter().zip(&expectation.steps) {
            if let Some(mut complaint) = about_names(judge, take.playing(), brains) {
                if is_order {
                    complaint.words = format!("in `{}`, {}", step.words, complaint.words);
                }
                return Some((complaint, &judge.agents));
            }
        }
        for (index, step) in expectation.steps.iter().enumerate() {
            let (complaint, agents) = match &step.claim {
                Claim::Conduct(_) => {
                    (about_conduct(&self.judges[index], take), &self.judges[index].agents[..])
                }
                Claim::Result(claim) => (result_judge.complaint(claim, take.playing()), &[][..]),
            };
            let Some(mut complaint) = complaint else { continue };
            if is_order {
                complaint.words =
                    format!("{} (`{}`) failed: {}", self.progress(index), step.words, complaint.words);
            }
            return Some((complaint, agents));
        }
        None
    }

    /// As in `step 1 was done at 2.10 s, but step 2`, for the step at this index.
    fn progress(&self, index: usize) -> String {
        match index.checked_sub(1).and_then(|previous| self.judges[previous].done) {
            Some(done) => {
                format!("step {index} was done at {:.2} s, but step {}", done.tick.seconds(), index + 1)
            }
            None => "step 1".into(),
        }
    }
}
