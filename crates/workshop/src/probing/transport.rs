//! Which frame is on show, and what that asks of the game. As with a match, going into the past pauses it.

use hivestate_probe::viewing::{Hit, Playhead, Remote, Subject};
use hivestate_sim::Ticks;

use super::{Page, PageBreaks};
use crate::{Budget, Pace, Work};

pub struct Transport {
    pub playhead: Playhead,
    /// A file has none.
    pub remote: Option<Remote>,
    /// Only its speed counts, and only in the past.
    pub pace: Pace,
    /// Whether the page has a dialog over the picture. The past then stands still, and a game goes on.
    pub is_held: bool,
    /// Goes up with each jump to another frame.
    pub jumps: u32,
    subject: Subject,
    mode: Mode,
    /// The last of the game's hits that has been dealt with.
    seen_hit: Option<Hit>,
    has_complained: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Mode {
    /// It shows the newest frame of a running game.
    Following,
    /// It plays the past, and has got to this time of the game.
    Replaying { seconds: f64 },
    /// It stands at this frame, or will as soon as the game has played it.
    Paused { goal: u32 },
}

impl Transport {
    pub fn new(subject: &Subject) -> Self {
        let remote = subject.remote();
        Self {
            playhead: Playhead::new(subject),
            seen_hit: remote.as_ref().and_then(Remote::last_hit),
            remote,
            pace: Pace::default(),
            is_held: false,
            jumps: 0,
            subject: subject.clone(),
            mode: Mode::Paused { goal: 0 },
            has_complained: false,
        }
    }

    pub fn is_paused(&self) -> bool {
        matches!(self.mode, Mode::Paused { .. })
    }

    pub fn is_following(&self) -> bool {
        self.mode == Mode::Following
    }

    /// The game itself keeps its own.
    pub fn speed(&self) -> f32 {
        if self.is_following() { 1.0 } else { self.pace.speed() }
    }

    /// Shows a game as it is, whether it is paused or not. A file plays from its start.
    pub fn open(&mut self) {
        if self.game().is_some() {
            self.playhead.go_to(u32::MAX);
            self.mode = Mode::Following;
        } else {
            self.replay_from(0);
        }
    }

    pub fn set_paused(&mut self, is_paused: bool) {
        if is_paused {
            self.pause();
        } else {
            self.play();
        }
    }

    fn pause(&mut self) {
        match (self.mode, self.game()) {
            (Mode::Paused { .. }, _) => {}
            (Mode::Following, Some(game)) => self.pause_at(game.frame()),
            _ => self.pause_at(self.playhead.frame()),
        }
    }

    /// At its end, a file plays again from its start.
    fn play(&mut self) {
        let Mode::Paused { goal } = self.mode else { return };
        match self.game() {
            Some(game) if goal >= game.frame() => self.follow(),
            None if goal >= self.subject.extent().last => self.replay_from(0),
            _ => self.mode = Mode::Replaying { seconds: self.playhead.seconds() },
        }
    }

    /// At the newest frame, the game plays one more.
    pub fn step(&mut self) {
        self.pause();
        let Mode::Paused { goal } = self.mode else { return };
        let next = self.playhead.next_frame().map(|(frame, _)| frame).filter(|&frame| frame > goal);
        let goal = next.unwrap_or(goal.saturating_add(1));
        match self.game() {
            Some(game) if goal > game.frame() => game.pause_after(goal),
            None if goal > self.subject.extent().last => return,
            _ => {}
        }
        self.mode = Mode::Paused { goal };
    }

    pub fn seek(&mut self, frame: u32) {
        self.jump_to(frame);
        self.pause_at(self.playhead.frame());
    }

    /// Goes to the newest frame, and lets the game play on.
    pub fn catch_up(&mut self) {
        if !self.is_following() {
            self.jump_to(u32::MAX);
        }
        self.follow();
    }

    pub fn play_beat(&mut self, budget: &mut dyn Budget, breaks: &mut PageBreaks, page: &mut Page) {
        let before = (self.playhead.frame(), self.mode);
        self.heed_the_game(page);
        match self.mode {
            Mode::Following => self.playhead.go_to(u32::MAX),
            Mode::Paused { goal } if self.playhead.frame() < goal => self.playhead.go_to(goal),
            Mode::Replaying { seconds } if !self.is_held => {
                self.replay_until(seconds + f64::from(self.pace.speed() * Ticks::STEP), budget, breaks, page);
            }
            _ => {}
        }
        page.has_news |= before != (self.playhead.frame(), self.mode);
    }

    /// The game, while it runs.
    fn game(&self) -> Option<&Remote> {
        self.remote.as_ref().filter(|_| self.subject.extent().is_live)
    }

    fn jump_to(&mut self, frame: u32) {
        self.playhead.go_to(frame);
        self.jumps = self.jumps.wrapping_add(1);
    }

    fn replay_from(&mut self, frame: u32) {
        self.jump_to(frame);
        self.mode = Mode::Replaying { seconds: self.playhead.seconds() };
    }

    /// The game is paused too, or its past would be forgotten while it is looked at.
    fn pause_at(&mut self, goal: u32) {
        self.mode = Mode::Paused { goal };
        if let Some(game) = self.game().filter(|game| !game.is_paused()) {
            game.pause_after(game.frame());
        }
    }

    fn follow(&mut self) {
        match self.game() {
            Some(game) => {
                game.play();
                self.mode = Mode::Following;
            }
            None => self.mode = Mode::Paused { goal: self.subject.extent().last },
        }
    }

    /// The game may have come to a break, been paused by another page, or ended.
    fn heed_the_game(&mut self, page: &mut Page) {
        let Some(game) = self.game() else {
            if self.is_following() {
                page.remark("The game has finished its probe. What was recorded can still be looked at.");
                self.follow();
            }
            return;
        };
        // A hit is noted before its pause. So in this order, no pause is seen without its hit.
        let paused_at = if game.is_paused() { Some(game.frame()) } else { None };
        let hit = game.last_hit();
        if game.is_pause_ignored() && !std::mem::replace(&mut self.has_complained, true) {
            page.remark(
                "The game plays on, since it does not heed its probe's `is_paused`. The page stands still.",
            );
        }
        if std::mem::replace(&mut self.seen_hit, hit.clone()) != hit
            && let Some(hit) = hit
            && (self.is_following() || self.mode == (Mode::Paused { goal: hit.frame }))
        {
            self.stop_at(hit, page);
        } else if let Some(goal) = paused_at.filter(|_| self.is_following()) {
            self.mode = Mode::Paused { goal };
        }
    }

    fn stop_at(&mut self, hit: Hit, page: &mut Page) {
        page.remark(format!("Paused: {}.", hit.text));
        page.watched = Some(hit.agent);
        page.has_news = true;
        // A game that does not pause has gone on meanwhile.
        if self.playhead.frame() > hit.frame {
            self.jump_to(hit.frame);
        }
        self.pause_at(hit.frame);
    }

    fn replay_until(
        &mut self,
        seconds: f64,
        budget: &mut dyn Budget,
        breaks: &mut PageBreaks,
        page: &mut Page,
    ) {
        self.mode = Mode::Replaying { seconds };
        let mut has_time = budget.begin(Work::FastForward);
        loop {
            let Some((frame, ends_at)) = self.playhead.next_frame() else { return self.follow() };
            if ends_at > seconds {
                return;
            }
            if !has_time {
                // Time that was lost is not made up for, or the picture would race after a hitch.
                self.mode = Mode::Replaying { seconds: self.playhead.seconds() };
                return;
            }
            if let Some(hit) = breaks.play_frame(&mut self.playhead, frame) {
                return self.stop_at(hit, page);
            }
            has_time = budget.allows_another_tick();
        }
    }
}
