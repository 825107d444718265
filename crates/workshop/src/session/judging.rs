//! Begins what the page wants judged, and plays it on in each beat.

use hivestate_sim::InputError;

use super::Workshop;
use crate::catalog::PageFiles;
use crate::judging::{CompareJob, Job, Judging, LadderJob, ScenariosJob};
use crate::protocol::{JudgeRequest, ScenarioChoice, ToolNotice};
use crate::{Budget, Choices, Effect, FileRead, Plan};

impl Workshop {
    pub(super) fn judge(&mut self, request: Option<JudgeRequest>, number: u32) {
        self.judging = None;
        self.judging_awaiting_files = None;
        let Some(request) = request else { return };
        let files = self.catalog.files_for(&self.catalog.launched_choices());
        if files.is_empty() || !self.person.viewer.is_owner {
            self.begin_judging(request, number, &[]);
        } else {
            // A rival or a level may be one of the host's files, which its owner expects to play as it is now.
            self.judging_awaiting_files = Some((request, number));
            self.person.ask_host(Effect::ReadFiles(files));
        }
    }

    pub(super) fn begin_judging(&mut self, request: JudgeRequest, number: u32, files: &[FileRead]) {
        match self.job_for(request, files) {
            Ok(job) => self.judging = Some(Judging::new(number, job)),
            Err(error) => self.person.notify(ToolNotice::NotJudged { number, message: error.to_string() }),
        }
    }

    pub(super) fn go_on_judging(&mut self, budget: &mut dyn Budget) {
        let Some(judging) = &mut self.judging else { return };
        if let Some(news) = judging.advance(budget) {
            self.person.notify(news);
        }
        if judging.is_over() {
            self.judging = None;
        }
    }

    fn job_for(&mut self, request: JudgeRequest, files: &[FileRead]) -> Result<Box<dyn Job>, InputError> {
        match request {
            JudgeRequest::Compare { choices, side, rival } => {
                let rival_mind = self.catalog.mind(&choices.game, &rival, files, &self.lent_brains)?.saved;
                let plan = self.plan_to_judge(choices, side, files)?;
                Ok(Box::new(CompareJob::new(plan, side, rival, rival_mind)?))
            }
            JudgeRequest::Ladder { choices, side } => {
                Ok(Box::new(LadderJob::new(self.plan_to_judge(choices, side, files)?, side)?))
            }
            JudgeRequest::Scenarios { course, file, mind } => {
                let scenarios = self.courses.scenarios(&course, &file, &self.catalog)?.to_vec();
                for scenario in &scenarios {
                    self.make_room(scenario.footprint()?.bytes_with_snapshots())?;
                }
                let mut given = None;
                if let Some(key) = mind {
                    let found =
                        self.catalog.mind(scenarios[0].game.info.name, &key, files, &self.lent_brains)?;
                    given = Some((key, found.saved));
                }
                let choice = ScenarioChoice { course, file, number: 0 };
                Ok(Box::new(ScenariosJob::new(choice, &scenarios, given)?))
            }
        }
    }

    fn plan_to_judge(
        &mut self,
        choices: Choices,
        side: usize,
        files: &[FileRead],
    ) -> Result<Plan, InputError> {
        let from_page = PageFiles { level: self.dropped_level.as_ref(), brains: &self.lent_brains };
        let plan = self.catalog.plan_with(choices, files, from_page, 0)?;
        if side >= plan.minds.len() || plan.minds.len() < plan.game.info.sides.len() {
            return Err(InputError::new("each side needs a mind, and one of those sides is to be judged"));
        }
        self.make_room(plan.game.footprint(&plan.setup)?.bytes())?;
        Ok(plan)
    }

    /// Refuses matches that would not fit beside the one on show.
    fn make_room(&mut self, bytes: usize) -> Result<(), InputError> {
        let memory = &mut *self.person.memory;
        let claim = match &self.debugger {
            Some(debugger) => debugger.live.claim_memory_beside(bytes, memory),
            None => memory.claim(bytes, 1),
        };
        claim.map_err(|lack| InputError::new(format!("judging this {lack}")))
    }
}
