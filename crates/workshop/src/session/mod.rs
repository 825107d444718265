//! The workshop itself: it routes requests and events.

pub(crate) mod breaks;
mod comparison;
mod debugger;
mod editing;
pub(crate) mod inspector;
mod judging;
mod linking;
mod person;
mod side_by_side;
mod starting;

use std::sync::Arc;

use hivestate_sim::{AgentId, Dice, Input, Source};

use crate::catalog::LentBrains;
use crate::course::Courses;
use crate::judging::Judging;
use crate::protocol::JudgeRequest;
use crate::{Budget, Catalog, Effect, Event, HostFile, MemoryLimit, Notice, Request, ToolRequest};
use breaks::MOST_NODE_BREAKS;
use debugger::Debugger;
use person::Person;
use starting::{NextMatch, Occasion};

/// One person's session. Requests and events go in, and effects come out.
pub struct Workshop {
    catalog: Arc<Catalog>,
    person: Person,
    /// There is none until a match has started.
    debugger: Option<Debugger>,
    /// The level that the page last sent. It is on offer in this workshop alone.
    dropped_level: Option<Source>,
    lent_brains: LentBrains,
    courses: Courses,
    /// The comparison, the ladder or the challenge that is being played in the background.
    judging: Option<Judging>,
    /// The match that starts as soon as the host has read its files.
    awaiting_files: Option<NextMatch>,
    /// The same for what is to be judged, with the page's number for it.
    judging_awaiting_files: Option<(JudgeRequest, u32)>,
    new_seeds: Dice,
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
            lent_brains: LentBrains::default(),
            courses: Courses::default(),
            judging: None,
            awaiting_files: None,
            judging_awaiting_files: None,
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
            Request::Start { choices, seated, at } => {
                self.prepare(NextMatch { choices, is_seated: seated, occasion: Occasion::Chosen(at) });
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
                } else if let Some((request, number)) = self.judging_awaiting_files.take() {
                    self.begin_judging(request, number, &files);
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
            linking::share_if_asked(debugger, &mut self.person);
        }
        self.go_on_judging(budget);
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
            (ToolRequest::Share, Some(debugger)) => debugger.owes_a_link = true,
            (ToolRequest::OpenLink { fragment }, _) => {
                if let Err(error) = self.open_link(&fragment) {
                    self.person.notify(error);
                }
            }
            (ToolRequest::Lend { key, name, text }, _) => {
                self.lent_brains.add(key, Source::new(&name, &text));
            }
            (ToolRequest::Course, _) => match self.courses.get("", &self.catalog) {
                Ok(course) => person.notify(Notice::Course { course: course.card(), files: None }),
                Err(error) => person.notify(error),
            },
            (ToolRequest::Judge { request, number }, _) => self.judge(request, number),
            (ToolRequest::Try { .. } | ToolRequest::CatchUp, _) => person.remark("That is for a probe."),
            // The catalogue has answered it.
            (ToolRequest::Check { .. } | ToolRequest::Analyse { .. }, _) => {}
            (_, None) => person.remark("There is no match yet."),
        }
    }
}
