//! How fast a room's match goes: pausing, its speed, and the turns that it gets on the cores.

use std::ops::RangeInclusive;
use std::time::Instant;

use super::{BEAT, Room};
use crate::server::sharing::Need;

const SPEEDS: RangeInclusive<f32> = 0.1..=32.0;
/// Those that Slower and Faster step along.
const USUAL_SPEEDS: [f32; 7] = [0.25, 0.5, 1.0, 2.0, 4.0, 8.0, 16.0];

impl Room {
    /// In the lobby, to play is to start.
    pub(super) fn pause(&mut self, paused: bool) {
        self.paused = paused;
        if self.is_in_lobby && !paused {
            self.leave_lobby();
        }
    }

    pub(super) fn step(&mut self) {
        self.leave_lobby();
        self.paused = true;
        self.owed = self.owed.floor() + 1.0;
    }

    fn leave_lobby(&mut self) {
        if std::mem::take(&mut self.is_in_lobby) {
            self.deal_seats();
            self.take_attendance();
            self.announce_company();
        }
    }

    pub(super) fn set_speed(&mut self, speed: f32) {
        self.speed = speed.clamp(*SPEEDS.start(), *SPEEDS.end());
    }

    pub(super) fn change_speed(&mut self, steps: i8) {
        let present = USUAL_SPEEDS.partition_point(|&usual| usual < self.speed);
        let wanted = present.saturating_add_signed(steps.into());
        self.speed = USUAL_SPEEDS[wanted.min(USUAL_SPEEDS.len() - 1)];
    }

    /// It also stands still behind a dialog, in the lobby, while every player is away, and where a cut recording ends.
    pub(super) fn is_standing_still(&self) -> bool {
        let has_players = self.members.iter().any(|member| member.is_online && member.agent.is_some());
        let has_run_out =
            self.take.as_ref().is_some_and(|take| take.is_finished() && !take.playing().is_over());
        self.paused || self.is_held || self.is_in_lobby || self.seats > 0 && !has_players || has_run_out
    }

    /// Plays what is due, as far as the other rooms leave time for it, and shows the result.
    /// The first tick keeps the match in real time. All after it is fast-forward, which yields to that in any room.
    pub(super) fn play_beat(&mut self, deadline: Instant) {
        if !self.is_standing_still() && !self.workshop.is_travelling() {
            self.owed += self.speed;
        }
        let mut real_time_cost = None;
        if self.has_ticks_to_play() {
            let is_cheap = self.cores.is_cheap(BEAT);
            let turn = if is_cheap { None } else { self.cores.wait_for_turn(Need::RealTime, deadline) };
            if is_cheap || turn.is_some() {
                let began = Instant::now();
                self.play_until(began);
                real_time_cost = Some(began.elapsed());
            }
        } else {
            // An agent may be awaited even where nothing moves.
            self.travel_until(Instant::now());
        }
        self.fast_forward(deadline);
        // Time that was lost is not made up for, but a step that was asked for is still owed.
        if !self.paused || !self.has_ticks_to_play() {
            self.owed = self.owed.fract();
        }

        let began = Instant::now();
        self.publish();
        if let Some(cost) = real_time_cost {
            self.cores.note_cost(cost + began.elapsed());
        }
    }

    fn fast_forward(&mut self, deadline: Instant) {
        while self.has_ticks_to_play() && Instant::now() < deadline {
            let Some(turn) = self.cores.wait_for_turn(Need::FastForward, deadline) else { return };
            self.play_until(turn.until);
        }
        if self.workshop.is_comparing()
            && let Some(turn) = self.cores.wait_for_turn(Need::FastForward, deadline)
        {
            self.keep_comparing(turn.until);
        }
    }

    fn has_ticks_to_play(&self) -> bool {
        let can_go_on = self.take.as_ref().is_some_and(|take| !take.is_finished());
        self.workshop.is_travelling() || can_go_on && self.owed >= 1.0
    }

    /// Plays at least one of the ticks that are due, and then as many as there is time for.
    fn play_until(&mut self, deadline: Instant) {
        if !self.travel_until(deadline) {
            return;
        }
        while self.owed >= 1.0 {
            self.owed -= 1.0;
            let was_paused = self.paused;
            self.tick();
            if self.stops_at_a_break() || self.paused && !was_paused {
                self.owed = 0.0;
            }
            if Instant::now() >= deadline {
                break;
            }
        }
    }
}
