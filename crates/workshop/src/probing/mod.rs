//! One person's session on a game in another engine, which is seen through its probe.
//!
//! It takes the requests of a [`Workshop`](crate::Workshop) and gives its notices, so the page has the same tools. A
//! frame of the game is a tick, and each of the game's brains is a side.

mod brains;
mod cards;
mod edits;
mod page_breaks;
mod transport;
mod watching;

use std::path::PathBuf;
use std::sync::Arc;

use hivestate_probe::viewing::{Extent, Subject};
use hivestate_sim::AgentId;

use crate::protocol::{ProbeCard, ToolNotice, ToolState};
use crate::session::inspector::MOST_RECALLED;
use crate::{Budget, Effect, Event, HostFile, NodeBox, Notice, Request, Snapshot, ToolRequest, Work};
use brains::Brains;
use edits::Edits;
use page_breaks::PageBreaks;
use transport::Transport;
use watching::Watching;

const NOT_FOR_A_PROBE: &str = "That cannot be done with a game that runs in another engine.";
/// A new terrain starts the page's picture afresh, so it gets one at most once in so many beats.
const BEATS_BETWEEN_TERRAINS: u32 = 30;

/// The workshop on a probe. It is for our own server, and no part of this crate's promise.
pub struct ProbeWorkshop {
    subject: Subject,
    transport: Transport,
    brains: Brains,
    edits: Edits,
    breaks: PageBreaks,
    page: Page,
    watching: Watching,
    opening_frame: Option<u32>,
    /// There is none until the page has asked to open.
    shown: Option<Shown>,
}

/// What the parts of the session know of the page, and what they have to tell it.
#[derive(Default)]
struct Page {
    watched: Option<AgentId>,
    is_drawer_open: bool,
    has_news: bool,
    effects: Vec<Effect>,
}

/// What the page was last sent.
struct Shown {
    terrain: Option<Arc<[u8]>>,
    beats_since_terrain: u32,
    extent: Extent,
}

impl Page {
    fn notify(&mut self, notice: impl Into<Notice>) {
        self.effects.push(Effect::Notify(notice.into()));
    }

    fn remark(&mut self, message: impl Into<String>) {
        self.notify(Notice::remark(message));
    }
}

impl ProbeWorkshop {
    /// It opens paused at the frame `at`, if there is one, and watches the agent whose name is `watch`.
    pub fn new(subject: Subject, at: Option<u32>, watch: Option<String>) -> Self {
        Self {
            transport: Transport::new(&subject),
            brains: Brains::new(&subject),
            subject,
            edits: Edits::default(),
            breaks: PageBreaks::default(),
            page: Page::default(),
            opening_frame: at,
            watching: Watching::awaiting(watch),
            shown: None,
        }
    }

    /// The first notice for its page.
    pub fn welcome(&self) -> Notice {
        cards::welcome(&self.subject)
    }

    /// The brain files to look at a few times a second. Report each look with [`Event::FileSeen`].
    pub fn watched_files(&self) -> Vec<HostFile> {
        self.brains.files()
    }

    /// Where the game has said that one of those is.
    pub fn brain_file(&self, file: HostFile) -> Option<PathBuf> {
        let HostFile::Mind(side) = file else { return None };
        self.brains.path(side)
    }

    /// Does what the page asks.
    #[must_use]
    pub fn handle(&mut self, request: Request) -> Vec<Effect> {
        self.page.has_news = true;
        let transport = &mut self.transport;
        match request {
            Request::Open => self.open(),
            Request::Tool { request } => self.use_tool(request),
            Request::Pause { paused } => transport.set_paused(paused),
            Request::TogglePause => transport.set_paused(!transport.is_paused()),
            Request::Hold { held } => transport.is_held = held,
            Request::Step => transport.step(),
            Request::Speed { speed } => transport.pace.set_speed(speed),
            Request::ChangeSpeed { steps } => transport.pace.change_speed(steps),
            Request::Watch { agent } => self.page.watched = agent.map(AgentId),
            Request::Start { .. } | Request::TakeOver { .. } => self.page.remark(NOT_FOR_A_PROBE),
            Request::Click { .. } | Request::Control { .. } => {}
        }
        std::mem::take(&mut self.page.effects)
    }

    /// Takes in something that has happened outside.
    #[must_use]
    pub fn receive(&mut self, event: Event) -> Vec<Effect> {
        match event {
            Event::FilesRead(files) => {
                for read in files {
                    self.brains.see_file(read.file, read.contents, &mut self.page);
                }
            }
            Event::FileSeen(file, contents) => self.brains.see_file(file, contents, &mut self.page),
            Event::Saved(save, outcome) => {
                if let Some(side) = self.brains.finish_saving(&save, outcome, &mut self.page) {
                    self.edit(side, save.new.text(), true);
                }
            }
            Event::Dropped(_) => self.page.remark(NOT_FOR_A_PROBE),
        }
        std::mem::take(&mut self.page.effects)
    }

    /// One beat has passed. This moves on, and shows the result.
    #[must_use]
    pub fn advance(&mut self, budget: &mut dyn Budget) -> Vec<Effect> {
        if self.shown.is_some() {
            let brains = self.brains.at(&self.transport.playhead);
            self.breaks.keep_up(&brains, &self.page, self.transport.remote.as_ref());
            self.edits.hear_answers(self.transport.is_following(), &mut self.page);
            self.transport.play_beat(budget, &mut self.breaks, &mut self.page);
            self.watching.keep_up(&self.transport, &mut self.page);
            budget.begin(Work::Showing);
            self.show();
            self.edits.go_on_trying(budget, &mut self.page);
        }
        std::mem::take(&mut self.page.effects)
    }

    fn open(&mut self) {
        let extent = self.subject.extent();
        match self.opening_frame {
            Some(frame) => self.transport.seek(frame),
            None => self.transport.open(),
        }
        if self.opening_frame.is_some_and(|frame| frame > extent.last) {
            self.page.remark(format!("The last frame is {}.", extent.last));
        }
        self.begin_picture();
    }

    fn begin_picture(&mut self) {
        let playhead = &self.transport.playhead;
        self.page.notify(cards::started(&self.subject, playhead.scenery()));
        self.page.has_news = true;
        self.shown = Some(Shown {
            terrain: playhead.terrain(),
            beats_since_terrain: 0,
            extent: self.subject.extent(),
        });
    }

    fn use_tool(&mut self, request: ToolRequest) {
        match request {
            ToolRequest::Show { is_open } => self.page.is_drawer_open = is_open,
            ToolRequest::Seek { tick } => self.transport.seek(tick),
            ToolRequest::CatchUp => self.transport.catch_up(),
            ToolRequest::Recall { after } => {
                let (entries, end) = self.subject.timeline_after(after, MOST_RECALLED);
                self.page.notify(ToolNotice::Recalled { edition: 0, after, end, entries });
            }
            ToolRequest::Break { states, nodes, watched_only } => {
                self.breaks.set(states, nodes, watched_only);
            }
            ToolRequest::Check { side, .. } | ToolRequest::Analyse { side, .. } => {
                if let Some(reply) = crate::editor::reply(&self.brains.vocabulary(side), &request) {
                    self.page.notify(reply);
                }
            }
            ToolRequest::Apply { side, text } => self.edit(side, &text, true),
            ToolRequest::Try { side, text } => self.edit(side, &text, false),
            ToolRequest::Save { side, text } => self.brains.save(side, &text, &mut self.page),
            // The page cancels its judging whenever it connects.
            ToolRequest::Judge { request: None, .. } => {}
            _ => self.page.remark(NOT_FOR_A_PROBE),
        }
    }

    /// Tries a text on the past, and may also offer it to the game.
    fn edit(&mut self, side: usize, text: &str, is_for_the_game: bool) {
        let (original, brain) = match self.brains.compile(side, text) {
            Ok(compiled) => compiled,
            Err(refusal) => {
                self.edits.forget_trial();
                return self.page.remark(refusal);
            }
        };
        self.edits.try_on_the_past(&self.subject, original.clone(), brain.clone());
        self.page.has_news = true;
        if is_for_the_game
            && self.subject.extent().is_live
            && let Some(remote) = &self.transport.remote
        {
            self.edits.offer(remote, original.name.clone(), brain);
        }
    }

    fn show(&mut self) {
        let extent = self.subject.extent();
        let Some(shown) = &mut self.shown else { return };
        self.page.has_news |= std::mem::replace(&mut shown.extent, extent) != extent;
        shown.beats_since_terrain = shown.beats_since_terrain.saturating_add(1);
        if shown.beats_since_terrain > BEATS_BETWEEN_TERRAINS
            && shown.terrain != self.transport.playhead.terrain()
        {
            self.begin_picture();
        }
        self.brains.announce(&self.transport.playhead, &mut self.page);
        if !std::mem::take(&mut self.page.has_news) {
            return;
        }
        let mut card = ProbeCard {
            first: extent.first,
            seconds: self.transport.playhead.seconds(),
            frames_a_second: extent.frames_a_second,
            is_live: extent.is_live,
            is_following: self.transport.is_following(),
            is_y_up: self.subject.is_y_up(),
            names: self.transport.playhead.names(self.page.watched),
            caveat: None,
            trial: self.edits.card(),
        };
        let tools =
            if self.page.is_drawer_open { Some(Box::new(self.tool_state(extent, &mut card))) } else { None };
        let snapshot = Snapshot {
            frame: self.transport.playhead.picture(self.page.watched).into(),
            paused: self.transport.is_paused(),
            speed: self.transport.speed(),
            jumps: self.transport.jumps,
            tools,
            probe: Some(Box::new(card)),
            ..Snapshot::default()
        };
        self.page.notify(Notice::Snapshot(snapshot));
    }

    fn tool_state(&mut self, extent: Extent, card: &mut ProbeCard) -> ToolState {
        let mut state = ToolState {
            end: extent.last,
            edition: 0,
            is_film: false,
            inspection: None,
            replaced_brain: None,
            replaced_nodes: None,
            node_breaks: self.breaks.nodes(),
            comparison: None,
        };
        let Some(agent) = self.page.watched else { return state };
        let playhead = &mut self.transport.playhead;
        let inspected = playhead.inspect(agent);
        state.inspection = Some(inspected.inspection);
        card.caveat = inspected.lack.map(|lack| {
            format!("The think did not need {lack}, so that was not recorded. It is shown here as none.")
        });
        if let Some(thinker) = inspected.edition
            && playhead.brains().get(thinker.side).is_some_and(|running| running.number != thinker.number)
        {
            state.replaced_brain = Some(thinker.brain.text().into());
            state.replaced_nodes = Some(NodeBox::all_of(&thinker.brain));
        }
        state
    }
}
