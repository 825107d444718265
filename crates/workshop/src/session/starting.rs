//! How a workshop comes by its next match: it is chosen, launched with the host, or dropped on the page.

use std::sync::Arc;

use hivestate_sim::{AgentId, InputError, Recording, Source, Ticks};

use super::Workshop;
use super::debugger::Debugger;
use crate::catalog::{self, PageFiles};
use crate::course::own_mind;
use crate::live::{SideMind, on_opening};
use crate::protocol::{ScenarioChoice, Spot};
use crate::{Choices, Dropped, DroppedContent, Effect, FileRead, LiveMatch, Purpose};

pub(super) struct NextMatch {
    pub choices: Choices,
    pub is_seated: bool,
    pub occasion: Occasion,
}

/// Why a match is started.
pub(super) enum Occasion {
    /// The page has asked for it, perhaps to see one tick.
    Chosen(Option<Spot>),
    /// The host was launched with a tick to go to, or an agent to watch.
    Launch,
    /// To try this level. It stays on offer only if the match starts.
    DroppedLevel(Source, Box<Dropped>),
}

impl Workshop {
    pub(super) fn open_as_launched(&mut self) {
        let is_owner = self.person.viewer.is_owner;
        let Some(recording) = self.catalog.launch().recording.clone().filter(|_| is_owner) else {
            let choices = self.catalog.launched_choices();
            return self.prepare(NextMatch { choices, is_seated: false, occasion: Occasion::Launch });
        };
        match self.show_recording(recording) {
            Ok(()) => self.go_where_launched(),
            Err(error) => self.person.notify(error),
        }
    }

    fn go_where_launched(&mut self) {
        let Some(debugger) = &mut self.debugger else { return };
        let launch = self.catalog.launch();
        debugger.watch_when_born(launch.watch.clone());
        if let Some(tick) = launch.at {
            debugger.jump_to(tick, &mut self.person);
        }
    }

    pub(super) fn open_dropped(&mut self, dropped: Dropped) -> Result<(), InputError> {
        match &dropped.content {
            DroppedContent::Recording(recording) => self.show_recording(recording.clone())?,
            DroppedContent::Level(level) if dropped.purpose == Purpose::Play => {
                let level = level.clone();
                let live = self.debugger.as_ref().map(|debugger| &debugger.live);
                // A recording's choices name files that may not be on offer.
                let on_show = live.filter(|live| !live.is_replay()).map(LiveMatch::choices);
                let choices = self.catalog.choices_on(&level, on_show)?;
                let is_seated = live.is_some_and(|live| live.seats() > 0);
                self.prepare(NextMatch {
                    choices,
                    is_seated,
                    occasion: Occasion::DroppedLevel(level, Box::new(dropped)),
                });
                return Ok(());
            }
            DroppedContent::Level(level) => self.dropped_level = Some(level.clone()),
            DroppedContent::Course(course) => self.courses.add(course.clone()),
            DroppedContent::Brains => {}
        }
        self.acknowledge(&dropped);
        Ok(())
    }

    fn acknowledge(&mut self, dropped: &Dropped) {
        for notice in dropped.receipt() {
            self.person.notify(notice);
        }
    }

    /// Starts a match at once, or asks for its files first.
    pub(super) fn prepare(&mut self, next: NextMatch) {
        let files =
            if self.person.viewer.is_owner { self.catalog.files_for(&next.choices) } else { Vec::new() };
        if files.is_empty() {
            self.awaiting_files = None;
            self.start(next, &[]);
        } else {
            self.awaiting_files = Some(next);
            self.person.ask_host(Effect::ReadFiles(files));
        }
    }

    /// A match that cannot start leaves the old one playing.
    pub(super) fn start(&mut self, next: NextMatch, files: &[FileRead]) {
        let started = match &next.choices.scenario {
            Some(scenario) => self.start_scenario(scenario, &next.choices, files),
            None => self.start_chosen(&next, files),
        };
        match started {
            Ok(live) => self.begin(live),
            Err(error) => return self.person.notify(error),
        }
        match next.occasion {
            Occasion::Chosen(spot) => {
                if let Some((spot, debugger)) = spot.zip(self.debugger.as_mut()) {
                    debugger.open_at(Ticks(spot.tick), spot.agent.map(AgentId), &mut self.person);
                }
            }
            Occasion::Launch => self.go_where_launched(),
            Occasion::DroppedLevel(level, dropped) => {
                self.dropped_level = Some(level);
                self.acknowledge(&dropped);
            }
        }
    }

    fn start_chosen(&mut self, next: &NextMatch, files: &[FileRead]) -> Result<LiveMatch, InputError> {
        let level = match &next.occasion {
            Occasion::DroppedLevel(level, _) => Some(level),
            Occasion::Chosen(_) | Occasion::Launch => self.dropped_level.as_ref(),
        };
        let from_page = PageFiles { level, brains: &self.lent_brains };
        let plan = self.catalog.plan_with(next.choices.clone(), files, from_page, self.new_seeds.bits())?;
        let earlier = self.debugger.as_ref().map(|debugger| &debugger.live);
        LiveMatch::start_alone(plan, next.is_seated, earlier, &mut *self.person.memory)
    }

    fn start_scenario(
        &mut self,
        choice: &ScenarioChoice,
        choices: &Choices,
        files: &[FileRead],
    ) -> Result<LiveMatch, InputError> {
        let scenarios = self.courses.scenarios(&choice.course, &choice.file, &self.catalog)?;
        let Some(scenario) = scenarios.get(choice.number) else {
            return Err(InputError::new(format!("{} has no such scenario any more", choice.file)));
        };
        let game = scenario.game.info.name;
        let mind = match choices.minds.get(scenario.side()).filter(|name| !name.is_empty()) {
            Some(name) => self.catalog.mind(game, name, files, &self.lent_brains)?,
            None => SideMind::without_file(own_mind(scenario)?),
        };
        let seed = catalog::seed(&choices.seed, self.new_seeds.bits())?;
        let choices = Choices { game: game.into(), seed: seed.to_string(), ..choices.clone() };
        let earlier = self.debugger.as_ref().map(|debugger| &debugger.live);
        LiveMatch::of_scenario(scenario, mind, seed, choices, earlier, &mut *self.person.memory)
    }

    fn show_recording(&mut self, recording: Arc<Recording>) -> Result<(), InputError> {
        let game = self.catalog.game(recording.game())?;
        let work_budget = self.catalog.launch().work_budget;
        let live = LiveMatch::of_recording(game, recording.clone(), work_budget, &mut *self.person.memory)?;
        let flaws = on_opening(&recording, &live.take);
        self.awaiting_files = None;
        self.begin(live);
        // The page shows one remark at a time.
        if !flaws.is_empty() {
            self.person.remark(flaws.join(" "));
        }
        Ok(())
    }

    pub(super) fn begin(&mut self, live: LiveMatch) {
        let earlier = self.debugger.take();
        for mind in live.minds.iter().filter(|mind| mind.lent_as().is_some() && mind.edit.is_some()) {
            self.person.remark(format!("{} has a mistake, so its agents do nothing.", mind.saved.name()));
        }
        self.debugger = Some(Debugger::begin(live, earlier.as_ref(), &mut self.person));
    }
}
