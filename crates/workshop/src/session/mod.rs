//! The workshop itself: it routes requests and events, and starts matches.

mod breaks;
mod comparison;
mod debugger;
mod editing;
mod inspector;
mod person;
mod side_by_side;

use std::sync::Arc;

use hivestate_sim::{AgentId, Dice, Input, InputError, Recording, Source};

use crate::live::on_opening;
use crate::{
    Budget, Catalog, Choices, Dropped, DroppedContent, Effect, Event, FileRead, HostFile, LiveMatch,
    MemoryLimit, Purpose, Request, ToolRequest,
};
use breaks::MOST_NODE_BREAKS;
use debugger::Debugger;
use person::Person;

/// One person's session. Requests and events go in, and effects come out.
pub struct Workshop {
    catalog: Arc<Catalog>,
    person: Person,
    /// There is none until a match has started.
    debugger: Option<Debugger>,
    /// The level that the page last sent. It is on offer in this workshop alone.
    dropped_level: Option<Source>,
    /// The match that starts as soon as the host has read its files.
    awaiting_files: Option<NextMatch>,
    new_seeds: Dice,
}

struct NextMatch {
    choices: Choices,
    is_seated: bool,
    occasion: Occasion,
}

/// Why a match is started.
enum Occasion {
    Chosen,
    /// The host was launched with a tick to go to, or an agent to watch.
    Launch,
    /// To try this level. It stays on offer only if the match starts.
    DroppedLevel(Source, Dropped),
}

impl Workshop {
    /// A workshop with no match yet. Only an owner may read and write the host's files.
    /// `entropy` is any number that differs from one workshop to the next, from which new seeds are drawn.
    pub fn new(catalog: Arc<Catalog>, is_owner: bool, entropy: u64) -> Self {
        Self {
            catalog,
            person: Person::new(is_owner),
            debugger: None,
            dropped_level: None,
            awaiting_files: None,
            new_seeds: Dice::new(entropy, "new seeds", 0),
        }
    }

    /// From now on, a match that this refuses does not start, or stops.
    pub fn limit_memory(&mut self, limit: Box<dyn MemoryLimit>) {
        self.person.memory = limit;
    }

    /// The brain files to look at a few times a second. Report each look with [`Event::FileSeen`].
    pub fn watched_files(&self) -> Vec<HostFile> {
        match &self.debugger {
            Some(debugger) => debugger.live.watched_files(),
            None => Vec::new(),
        }
    }

    /// Does what the page asks. No ticks are played here, so it returns quickly.
    #[must_use]
    pub fn handle(&mut self, request: Request) -> Vec<Effect> {
        if let Some(answer) = self.catalog.answer(&request) {
            return vec![Effect::Notify(answer)];
        }
        // Keys come on every tick, and show only once they have been played.
        self.person.has_news |= !matches!(request, Request::Control { .. });
        let person = &mut self.person;
        match request {
            Request::Start { choices, seated } => {
                self.prepare(NextMatch { choices, is_seated: seated, occasion: Occasion::Chosen });
            }
            Request::Open => self.open_as_launched(),
            Request::Tool { request } => self.use_tool(request),
            Request::Pause { paused } => person.pace.set_paused(paused),
            Request::TogglePause => person.pace.set_paused(!person.pace.is_paused()),
            Request::Hold { held } => person.is_held = held,
            Request::Step => person.pace.step(),
            Request::Speed { speed } => person.pace.set_speed(speed),
            Request::ChangeSpeed { steps } => person.pace.change_speed(steps),
            Request::Control { controls, number } => person.viewer.queue_input(number, controls),
            Request::Watch { agent } => {
                if let Some(debugger) = &mut self.debugger {
                    debugger.watch(agent.map(AgentId), person);
                }
            }
            Request::TakeOver { agent } => {
                if let Some(debugger) = &mut self.debugger {
                    debugger.take_over(agent.map(AgentId), person);
                }
            }
            Request::Click { at } => {
                if let Some(debugger) = &mut self.debugger {
                    debugger.apply(Input::Click(at), person);
                }
            }
        }
        self.person.take_effects()
    }

    /// Takes in something that has happened outside.
    #[must_use]
    pub fn receive(&mut self, event: Event) -> Vec<Effect> {
        match event {
            Event::FilesRead(files) => {
                if let Some(next) = self.awaiting_files.take() {
                    self.start(next, &files);
                }
            }
            Event::FileSeen(file, contents) => {
                if let Some(debugger) = &mut self.debugger
                    && let Some(complaint) = debugger.live.see_file(file, &contents)
                {
                    self.person.remark(complaint);
                }
            }
            Event::Saved(save, outcome) => {
                if let Some(debugger) = &mut self.debugger {
                    editing::finish_saving(debugger, &save, outcome, &mut self.person);
                }
            }
            Event::Dropped(dropped) => {
                if let Err(error) = self.open_dropped(dropped) {
                    self.person.notify(error);
                }
            }
        }
        self.person.take_effects()
    }

    /// One beat has passed. This plays the ticks that are due, as far as the budget allows, and shows the result.
    #[must_use]
    pub fn advance(&mut self, budget: &mut dyn Budget) -> Vec<Effect> {
        if let Some(debugger) = &mut self.debugger {
            editing::play_saved_brains(debugger, &mut self.person);
            debugger.play_beat(budget, &mut self.person);
        }
        self.person.take_effects()
    }

    fn use_tool(&mut self, request: ToolRequest) {
        let person = &mut self.person;
        match (request, &mut self.debugger) {
            (ToolRequest::Show { is_open }, debugger) => {
                person.is_drawer_open = is_open;
                if let Some(debugger) = debugger {
                    debugger.watch(person.viewer.watched, person);
                }
            }
            (ToolRequest::Break { states, nodes, watched_only }, _) => {
                if nodes.len() > MOST_NODE_BREAKS {
                    person.remark(format!("Only the first {MOST_NODE_BREAKS} breaks on nodes count."));
                }
                person.breaks.set(states, nodes, watched_only);
            }
            (ToolRequest::Seek { tick }, Some(debugger)) => debugger.seek(tick, person),
            (ToolRequest::Recall { after }, Some(debugger)) => {
                person.notify(inspector::timeline(&debugger.live, debugger.edition, after));
            }
            (ToolRequest::Apply { side, text }, Some(debugger)) => {
                editing::apply(debugger, side, &text, person);
            }
            (ToolRequest::Save { side, text }, Some(debugger)) => {
                editing::save(debugger, side, &text, person);
            }
            (ToolRequest::Keep { is_new: true }, Some(debugger)) => debugger.keep_the_new(),
            (ToolRequest::Keep { is_new: false }, Some(debugger)) => debugger.go_back_to_the_old(person),
            (ToolRequest::Record, Some(debugger)) => match debugger.live.recording_job(&person.viewer) {
                Ok(job) => person.ask_host(Effect::Record(Box::new(job))),
                Err(refusal) => person.remark(refusal),
            },
            // The catalogue has answered it.
            (ToolRequest::Check { .. }, _) => {}
            (_, None) => person.remark("There is no match yet."),
        }
    }

    fn open_as_launched(&mut self) {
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

    fn open_dropped(&mut self, dropped: Dropped) -> Result<(), InputError> {
        match &dropped.content {
            DroppedContent::Recording(recording) => self.show_recording(recording.clone())?,
            DroppedContent::Level(level) if dropped.purpose == Purpose::Play => {
                let level = level.clone();
                let live = self.debugger.as_ref().map(|debugger| &debugger.live);
                // A recording's choices name files that may not be on offer.
                let on_show = live.filter(|live| live.take.recording().is_none()).map(LiveMatch::choices);
                let choices = self.catalog.choices_on(&level, on_show)?;
                let is_seated = live.is_some_and(|live| live.seats() > 0);
                self.prepare(NextMatch {
                    choices,
                    is_seated,
                    occasion: Occasion::DroppedLevel(level, dropped),
                });
                return Ok(());
            }
            DroppedContent::Level(level) => self.dropped_level = Some(level.clone()),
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
    fn prepare(&mut self, next: NextMatch) {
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
    fn start(&mut self, next: NextMatch, files: &[FileRead]) {
        let dropped_level = match &next.occasion {
            Occasion::DroppedLevel(level, _) => Some(level),
            Occasion::Chosen | Occasion::Launch => self.dropped_level.as_ref(),
        };
        let earlier = self.debugger.as_ref().map(|debugger| &debugger.live);
        let plan = self.catalog.plan(next.choices, files, dropped_level, self.new_seeds.bits());
        let memory = &mut *self.person.memory;
        match plan.and_then(|plan| LiveMatch::start_alone(plan, next.is_seated, earlier, memory)) {
            Ok(live) => self.begin(live),
            Err(error) => return self.person.notify(error),
        }
        match next.occasion {
            Occasion::Chosen => {}
            Occasion::Launch => self.go_where_launched(),
            Occasion::DroppedLevel(level, dropped) => {
                self.dropped_level = Some(level);
                self.acknowledge(&dropped);
            }
        }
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

    fn begin(&mut self, live: LiveMatch) {
        let earlier = self.debugger.take();
        self.debugger = Some(Debugger::begin(live, earlier.as_ref(), &mut self.person));
    }
}
