//! The match in a shared room: starting it, playing its ticks, and showing it to everybody.

use std::collections::BTreeMap;

use hivestate_sim::{AgentId, Input, InputError};
use hivestate_workshop::{Budget, LiveMatch, Notice, Pace, Plan, Work};

use super::company::Company;
use crate::sharing::MemoryClaim;

pub(super) struct SharedMatch {
    pub live: LiveMatch,
    pub pace: Pace,
    /// Whether the pages need a new snapshot.
    pub has_news: bool,
    /// Whether each seat is in play, as the match was last told.
    seats_in_play: BTreeMap<u32, bool>,
    memory: MemoryClaim,
}

impl SharedMatch {
    pub fn new(plan: Plan, mut memory: MemoryClaim) -> Result<Self, InputError> {
        let live = LiveMatch::start_shared(plan, None, &mut memory)?;
        Ok(Self { live, pace: Pace::default(), has_news: true, seats_in_play: BTreeMap::new(), memory })
    }

    /// A match that cannot start leaves the old one playing.
    pub fn restart(&mut self, plan: Plan, company: &mut Company) -> Result<(), InputError> {
        self.live = LiveMatch::start_shared(plan, Some(&self.live), &mut self.memory)?;
        self.pace.restart();
        self.seats_in_play.clear();
        self.has_news = true;
        for member in &mut company.members {
            member.viewer.begin_match();
            member.post(self.live.started());
        }
        Ok(())
    }

    /// Puts the agents of those who have come in play, and takes those of the absent out.
    pub fn update_seats(&mut self, company: &Company) {
        for seat in 0..self.live.seats() {
            let is_in_play = company.is_seat_in_play(seat);
            let told_before = self.seats_in_play.insert(seat, is_in_play);
            if told_before != Some(is_in_play) {
                self.live.apply(Input::Seat(AgentId(seat), is_in_play));
            }
        }
    }

    /// Plays what is due, as far as the other rooms leave time for it, and shows the result.
    pub fn play_beat(&mut self, company: &mut Company, budget: &mut dyn Budget) {
        if !self.is_standing_still(company) {
            self.pace.add_beat();
        }
        let mut work = Work::RealTime;
        while self.has_ticks_to_play() && budget.begin(work) {
            self.tick(company);
            while self.has_ticks_to_play() && budget.allows_another_tick() {
                self.tick(company);
            }
            work = Work::FastForward;
        }
        self.pace.end_beat(!self.live.is_finished());
        budget.begin(Work::Showing);
        if self.has_news {
            self.show(company);
        }
    }

    /// It also stands still in the lobby, and while every player is away.
    fn is_standing_still(&self, company: &Company) -> bool {
        self.pace.is_paused() || company.is_in_lobby || !company.has_player_online()
    }

    fn has_ticks_to_play(&self) -> bool {
        self.pace.is_tick_due() && !self.live.is_finished()
    }

    fn tick(&mut self, company: &mut Company) {
        self.pace.count_tick();
        self.has_news = true;
        if let Err(reason) = self.live.make_room_for_tick(&mut self.memory) {
            self.pace.stop();
            for member in &company.members {
                member.remark(&reason);
            }
            return;
        }
        for member in &mut company.members {
            if let Some(input) = member.viewer.next_input() {
                self.live.apply(input);
            }
            if member.is_online {
                member.viewer.attend_tick();
            }
        }
        self.live.tick(&self.pace);
        for member in &mut company.members {
            if member.page.is_some() {
                self.live.show_events(&mut member.viewer);
            }
        }
        self.announce_end(company);
    }

    pub fn announce_end(&self, company: &Company) {
        for member in &company.members {
            if let Some(ending) = self.live.ending(&member.viewer) {
                member.post(ending);
            }
        }
    }

    fn show(&mut self, company: &mut Company) {
        self.has_news = false;
        let is_standing_still = self.is_standing_still(company);
        for member in &mut company.members {
            if member.page.is_some() {
                let snapshot = self.live.snapshot(&mut member.viewer, &self.pace, is_standing_still);
                member.post(Notice::Snapshot(snapshot));
            }
        }
    }
}
