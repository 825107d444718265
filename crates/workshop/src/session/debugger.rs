//! One match in the hands of one person, who can pause it, go to any tick, and change what happens from there.

use hivestate_sim::{AgentId, Input, Take, Ticks};

use super::breaks::Hit;
use super::comparison::Comparison;
use super::inspector::{Inspector, tool_state};
use super::linking::Retracing;
use super::person::Person;
use crate::live::on_diverging;
use crate::{Budget, LiveMatch, Notice, Work};

/// The new match, the old one, and those that keep in step or play ahead.
const COPIES_IN_A_COMPARISON: usize = 5;
/// An agent that was asked for by name has this long to be born.
const LONGEST_WAIT_FOR_AN_AGENT: Ticks = Ticks(60 * Ticks::SECOND.0);

pub(super) struct Debugger {
    pub live: LiveMatch,
    /// The match from before the edits, until the person chooses between the two.
    pub comparison: Option<Comparison>,
    pub inspector: Inspector,
    /// Goes up with each fork, so that the page knows when its timeline is out of date.
    pub edition: u32,
    /// There is one while it is on its way to the tick of a link.
    pub retracing: Option<Retracing>,
    /// A link is made only once the match has reached the tick that it is on its way to.
    pub owes_a_link: bool,
    /// Goes up with each jump to another tick.
    jumps: u32,
    /// The tick that it is on its way to. Nothing is shown until it is there.
    goal: Option<Ticks>,
    /// The name of an agent to watch as soon as it is born.
    awaited: Option<String>,
}

impl Debugger {
    pub fn begin(mut live: LiveMatch, earlier: Option<&Self>, person: &mut Person) -> Self {
        if earlier.is_none_or(|earlier| earlier.live.choices().game != live.choices().game) {
            person.breaks.clear();
        }
        person.pace.restart();
        person.viewer.begin_match();
        // In a game with seats, the person has the first, and the others stay empty.
        person.viewer.agent = if live.seats() > 0 { Some(AgentId(0)) } else { None };
        for seat in 0..live.seats() {
            live.apply(Input::Seat(AgentId(seat), seat == 0));
        }
        person.notify(live.started());
        person.has_news = true;
        Self {
            live,
            comparison: None,
            inspector: Inspector::default(),
            edition: earlier.map_or(0, |earlier| earlier.edition).wrapping_add(1),
            jumps: earlier.map_or(0, |earlier| earlier.jumps),
            retracing: None,
            owes_a_link: false,
            goal: None,
            awaited: None,
        }
    }

    pub fn is_travelling(&self) -> bool {
        self.goal.is_some()
    }

    /// Passes on something from outside. In the past, this forks the match.
    pub fn apply(&mut self, input: Input, person: &mut Person) {
        let now = self.live.take.shown().now();
        let is_fork = is_in_the_past(&self.live.take);
        if !self.live.apply(input) || !is_fork {
            return;
        }
        self.edition = self.edition.wrapping_add(1);
        if let Some(comparison) = &mut self.comparison {
            comparison.note_fork(now);
        }
        if self.live.seats() == 0 {
            // Whoever played an agent back then has no say in what happens now.
            for agent in self.live.take.piloted() {
                if Some(agent) != person.viewer.agent {
                    self.live.apply(Input::Pilot(agent, false));
                }
            }
        }
    }

    /// In a match with no seats, the person may borrow any agent from its mind.
    pub fn take_over(&mut self, agent: Option<AgentId>, person: &mut Person) {
        if self.live.seats() > 0 || self.live.take.is_film() {
            return;
        }
        if let Some(earlier) = person.viewer.change_agent(agent) {
            self.apply(Input::Pilot(earlier, false), person);
        }
        if let Some(agent) = agent {
            self.apply(Input::Pilot(agent, true), person);
        }
    }

    pub fn watch(&mut self, agent: Option<AgentId>, person: &mut Person) {
        person.viewer.watched = agent;
        let inspected = if person.is_drawer_open { agent } else { None };
        self.live.take.inspect(inspected);
        // With no next think to wait for, the last few are played again.
        if inspected.is_some() && (person.pace.is_paused() || self.live.is_finished()) {
            let tick = self.goal.unwrap_or(self.live.take.shown().now());
            self.head_for(tick);
        }
    }

    pub fn watch_when_born(&mut self, name: Option<String>) {
        self.awaited = name;
    }

    /// Pauses at a tick, or at the last that has been played.
    pub fn seek(&mut self, tick: u32, person: &mut Person) {
        self.take_over(None, person);
        let tick = self.live.take.end().min(Ticks(tick));
        self.jump_to(tick, person);
    }

    /// Pauses a new match at a tick, with an agent's last think explained.
    pub fn open_at(&mut self, tick: Ticks, agent: Option<AgentId>, person: &mut Person) {
        self.watch(agent, person);
        self.jump_to(tick, person);
    }

    pub fn jump_to(&mut self, tick: Ticks, person: &mut Person) {
        self.retracing = None;
        person.viewer.forget_the_present();
        person.pace.stop();
        self.jumps = self.jumps.wrapping_add(1);
        self.head_for(tick);
    }

    fn head_for(&mut self, tick: Ticks) {
        self.live.take.approach(tick);
        self.goal = Some(tick);
    }

    /// Keeps the match as it is now, to compare with what an edit makes of it.
    pub fn begin_comparing(&mut self, person: &mut Person) {
        self.live.copies = COPIES_IN_A_COMPARISON;
        match self.live.claim_memory(&mut *person.memory) {
            Ok(()) => self.comparison = Comparison::new(&self.live.take, &self.live.minds),
            Err(lack) => person.remark(format!("The old match is not kept, since a comparison {lack}.")),
        }
        if self.comparison.is_none() {
            self.live.copies = 1;
        }
    }

    pub fn keep_the_new(&mut self) {
        self.comparison = None;
        self.live.copies = 1;
    }

    pub fn go_back_to_the_old(&mut self, person: &mut Person) {
        let Some(comparison) = self.comparison.take() else { return };
        self.live.copies = 1;
        let forked_at = comparison.restore(&mut self.live);
        // A borrowed agent is given back, and a player keeps their seat.
        if self.live.seats() == 0 {
            person.viewer.agent = None;
        }
        self.edition = self.edition.wrapping_add(1);
        self.inspector.forget_minds();
        self.jump_to(forked_at, person);
        self.watch(person.viewer.watched, person);
    }

    /// Plays what is due, as far as the budget allows, and shows the result.
    pub fn play_beat(&mut self, budget: &mut dyn Budget, person: &mut Person) {
        if !self.is_standing_still(person) && !self.is_travelling() {
            person.pace.add_beat();
        }
        if !self.is_travelling() {
            self.watch_the_awaited(person);
        }
        let mut work = Work::RealTime;
        while self.has_ticks_to_play(person) && budget.begin(work) {
            while self.play_one(person) && budget.allows_another_tick() {}
            work = Work::FastForward;
        }
        person.pace.end_beat(self.is_travelling() || !self.live.is_finished());
        if !self.is_travelling()
            && let Some(comparison) = &mut self.comparison
        {
            person.has_news |= comparison.keep_up_with(&self.live.take, budget);
        }
        budget.begin(Work::Showing);
        if !self.is_travelling() && person.has_news {
            self.show(person);
        }
    }

    /// It also stands still behind a dialog, and where a cut recording ends.
    fn is_standing_still(&self, person: &Person) -> bool {
        let has_run_out = self.live.is_finished() && !self.live.take.shown().is_over();
        person.pace.is_paused() || person.is_held || has_run_out
    }

    fn has_ticks_to_play(&self, person: &Person) -> bool {
        self.is_travelling() || person.pace.is_tick_due() && !self.live.is_finished()
    }

    /// Plays one tick, if there is one to play, and says whether there was.
    fn play_one(&mut self, person: &mut Person) -> bool {
        while let Some(goal) = self.goal {
            if let Some(retracing) = &mut self.retracing {
                retracing.apply_due(&mut self.live);
            }
            if self.live.take.shown().now() < goal && !self.live.is_finished() {
                self.live.take.tick_towards(goal);
                return true;
            }
            if let Some(retracing) = self.retracing.take() {
                retracing.arrive(&mut self.live, person);
            }
            self.goal = None;
            person.has_news = true;
            self.announce_end(person);
            // This may set a new goal, to explain the agent's last think.
            self.watch_the_awaited(person);
        }
        if !self.has_ticks_to_play(person) {
            return false;
        }
        person.pace.count_tick();
        self.play_due_tick(person);
        true
    }

    fn play_due_tick(&mut self, person: &mut Person) {
        person.has_news = true;
        let input = if is_in_the_past(&self.live.take) {
            person.viewer.next_input_in_the_past()
        } else if let Err(reason) = self.live.make_room_for_tick(&mut *person.memory) {
            person.pace.stop();
            return person.remark(reason);
        } else {
            person.viewer.next_input()
        };
        if let Some(input) = input {
            self.apply(input, person);
        }
        person.viewer.attend_tick();
        if person.is_drawer_open {
            // In the past, a tick may end with an edit. Its steps count the nodes of the brain before that.
            person.breaks.find_nodes(&self.live);
        }
        self.live.tick(&person.pace);
        self.live.show_events(&mut person.viewer);
        self.announce_end(person);
        self.stop_at_a_break(person);
    }

    fn stop_at_a_break(&mut self, person: &mut Person) {
        let shown = self.live.take.shown();
        if person.is_drawer_open
            && let Some(Hit { agent, deed }) = person.breaks.hit_in(shown, person.viewer.watched)
        {
            person.remark(format!("Paused: {} {deed}.", shown.agent_name(agent)));
            person.pace.stop();
            self.watch(Some(agent), person);
        }
    }

    fn watch_the_awaited(&mut self, person: &mut Person) {
        let Some(name) = &self.awaited else { return };
        let shown = self.live.take.shown();
        let mut agents = (0..shown.agents() as u32).map(AgentId);
        if let Some(agent) = agents.find(|&agent| shown.agent_name(agent).eq_ignore_ascii_case(name)) {
            self.awaited = None;
            self.watch(Some(agent), person);
        } else if person.pace.is_paused() || shown.now() > LONGEST_WAIT_FOR_AN_AGENT {
            person.remark(format!("There is no `{name}` to watch at this tick."));
            self.awaited = None;
        }
    }

    pub fn announce_end(&self, person: &mut Person) {
        if let Some(ending) = self.live.ending(&person.viewer) {
            person.notify(ending);
        }
    }

    fn show(&mut self, person: &mut Person) {
        person.has_news = false;
        if let Some(minds) = self.inspector.news_of_minds(&mut self.live) {
            person.notify(minds);
        }
        if let Some(tick) = self.live.take.take_divergence() {
            person.remark(on_diverging(tick));
        }
        let is_standing_still = self.is_standing_still(person);
        let mut snapshot = self.live.snapshot(&mut person.viewer, &person.pace, is_standing_still);
        snapshot.jumps = self.jumps;
        if person.is_drawer_open && self.inspector.is_tool_state_due(&self.live, is_standing_still) {
            if let Some(mesh) = self.inspector.news_of_mesh(&self.live) {
                person.notify(mesh);
            }
            person.breaks.find_nodes(&self.live);
            let tools = tool_state(&self.live, self.comparison.as_ref(), self.edition, person);
            snapshot.tools = Some(Box::new(tools));
        }
        person.notify(Notice::Snapshot(snapshot));
    }
}

fn is_in_the_past(take: &Take) -> bool {
    take.shown().now() < take.end() || take.recording().is_some()
}
