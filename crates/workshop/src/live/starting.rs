//! The ways in which a live match begins.

use std::sync::Arc;

use hivestate_arena::Scenario;
use hivestate_sim::{AgentId, GameEntry, Input, InputError, Recording, Setup, Take};

use super::{EasingLog, LiveMatch, SideMind};
use crate::{Choices, MemoryLimit, Plan};

impl LiveMatch {
    /// Starts a match for several players. Nobody can rewind it, so it keeps little of its past.
    /// After an error, the `earlier` match can play on.
    pub fn start_shared(
        plan: Plan,
        earlier: Option<&Self>,
        memory: &mut dyn MemoryLimit,
    ) -> Result<Self, InputError> {
        if plan.game.info.seats == 0 {
            return Err(InputError::new(format!(
                "`{}` cannot be played in a shared room",
                plan.choices.game
            )));
        }
        let match_bytes = plan.game.footprint(&plan.setup)?.bytes();
        let mut live = Self::start(plan, earlier, memory, match_bytes)?;
        live.take.keep_only_inputs();
        live.give_seats_to_players();
        Ok(live)
    }

    /// Starts a match that can be rewound.
    pub(crate) fn start_alone(
        plan: Plan,
        is_seated: bool,
        earlier: Option<&Self>,
        memory: &mut dyn MemoryLimit,
    ) -> Result<Self, InputError> {
        let match_bytes = plan.game.footprint(&plan.setup)?.bytes_with_snapshots();
        let mut live = Self::start(plan, earlier, memory, match_bytes)?;
        if is_seated {
            live.give_seats_to_players();
        }
        Ok(live)
    }

    fn start(
        plan: Plan,
        earlier: Option<&Self>,
        memory: &mut dyn MemoryLimit,
        match_bytes: usize,
    ) -> Result<Self, InputError> {
        let Plan { game, choices, mut setup, mut minds, has_files, work_budget } = plan;
        if let Some(earlier) = earlier.filter(|earlier| earlier.choices.game == choices.game) {
            carry_edits_over(&earlier.minds, &mut minds);
        }
        setup.brains = minds.iter().map(|mind| mind.to_play().clone()).collect();
        let mut take = start_within(memory, match_bytes, earlier, || Take::start(&game, &setup))?;
        take.limit_work(work_budget);
        Ok(Self { has_files, ..Self::new(take, minds, choices, match_bytes) })
    }

    /// `mind` plays the side under test, and `choices` have the seed filled in.
    pub(crate) fn of_scenario(
        scenario: &Scenario,
        mind: SideMind,
        seed: u64,
        choices: Choices,
        earlier: Option<&Self>,
        memory: &mut dyn MemoryLimit,
    ) -> Result<Self, InputError> {
        let match_bytes = scenario.footprint()?.bytes_with_snapshots();
        let take = start_within(memory, match_bytes, earlier, || scenario.start(mind.to_play(), seed))?;
        let mut minds: Vec<_> = take.setup().brains.iter().cloned().map(SideMind::without_file).collect();
        let choices = Choices { preset: take.setup().preset_name().map(String::from), ..choices };
        let has_files = !mind.is_readable();
        minds[scenario.side()] = mind;
        Ok(Self { has_files, ..Self::new(take, minds, choices, match_bytes) })
    }

    pub(crate) fn of_recording(
        game: &GameEntry,
        recording: Arc<Recording>,
        work_budget: Option<u64>,
        memory: &mut dyn MemoryLimit,
    ) -> Result<Self, InputError> {
        let match_bytes = recording.footprint(game).bytes_with_snapshots();
        let take = start_within(memory, match_bytes, None, || Ok(Take::open(game, recording)))?;
        Ok(Self::replay(take, work_budget, match_bytes))
    }

    pub(crate) fn of_link(
        game: &GameEntry,
        setup: &Setup,
        work_budget: Option<u64>,
        earlier: Option<&Self>,
        memory: &mut dyn MemoryLimit,
    ) -> Result<Self, InputError> {
        let match_bytes = game.footprint(setup)?.bytes_with_snapshots();
        let take = start_within(memory, match_bytes, earlier, || Take::start(game, setup))?;
        Ok(Self { is_from_link: true, ..Self::replay(take, work_budget, match_bytes) })
    }

    fn replay(mut take: Take, work_budget: Option<u64>, match_bytes: usize) -> Self {
        take.limit_work(work_budget);
        let setup = take.setup();
        let choices = Choices {
            game: take.game().info.name.into(),
            seed: setup.seed.to_string(),
            level: setup.level.as_ref().map(|level| level.name().into()),
            preset: setup.preset.as_ref().map(|preset| preset.name().into()),
            minds: setup.brains.iter().map(|brain| brain.name().into()).collect(),
            settings: setup.settings.clone(),
            scenario: None,
        };
        let minds = setup.brains.iter().cloned().map(SideMind::of_recording).collect();
        Self::new(take, minds, choices, match_bytes)
    }

    fn new(take: Take, minds: Vec<SideMind>, choices: Choices, match_bytes: usize) -> Self {
        Self {
            take,
            minds,
            copies: 1,
            choices,
            seats: 0,
            has_files: false,
            is_from_link: false,
            match_bytes,
            easing_log: EasingLog::default(),
        }
    }

    fn give_seats_to_players(&mut self) {
        self.seats = self.take.game().info.seats;
        for seat in 0..self.seats {
            self.apply(Input::Pilot(AgentId(seat), true));
        }
    }
}

/// What was applied in the editor outlasts a restart, unless another mind is chosen or its file has changed.
fn carry_edits_over(earlier: &[SideMind], minds: &mut [SideMind]) {
    for (earlier, mind) in earlier.iter().zip(minds) {
        // The page lends its own brains as they are in its editor.
        if mind.lent_as().is_none()
            && earlier.lent_as().is_none()
            && earlier.saved == mind.saved
            && earlier.edit.is_some()
        {
            mind.edit.clone_from(&earlier.edit);
        }
    }
}

/// Starts a match if there is memory for it. Its claim takes the place of the earlier match's.
fn start_within(
    memory: &mut dyn MemoryLimit,
    bytes: usize,
    earlier: Option<&LiveMatch>,
    start: impl FnOnce() -> Result<Take, InputError>,
) -> Result<Take, InputError> {
    memory.claim(bytes, 1).map_err(|lack| {
        InputError::new(format!("this match {lack}"))
            .note("choose fewer agents, try again later, or play it with the command `run`")
    })?;
    let started = start();
    if started.is_err() {
        // The earlier match had this much a moment ago. If it is refused now, its next tick says so.
        _ = match earlier {
            Some(earlier) => earlier.claim_memory(memory),
            None => memory.claim(0, 1),
        };
    }
    started
}
