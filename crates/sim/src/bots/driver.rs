//! Asks a match's bots before each tick, and passes their answers on.

use std::time::Duration;

use super::Forfeit;
use super::protocol::Notice;
use super::seat::Seat;
use crate::{AnyMatch, GameEntry, Input, InputError, NEVER, Setup, ShouldStop};

/// While another bot may be waiting for answers, each is awaited only for this long at a time.
const SHORT_WAIT: Duration = Duration::from_micros(500);

/// The bots of one match. Each starts when it is first needed, and ends with the match or when this is dropped.
///
/// A [`Runner`](crate::Runner) holds these together with their match, and is simpler to use.
#[derive(Default)]
pub struct Bots {
    seats: Vec<Seat>,
}

impl Bots {
    /// Those among a setup's minds.
    pub fn new(game: &GameEntry, setup: &Setup) -> Result<Self, InputError> {
        let mut seats = Vec::new();
        for (side, (mind, info)) in setup.brains.iter().zip(game.info.sides).enumerate() {
            if let Some(launcher) = mind.launcher().cloned() {
                seats.push(Seat::new(side, info.name, launcher, game.greeting(setup, side)?));
            }
        }
        Ok(Self { seats })
    }

    /// Plays one tick of their match, and gives the inputs that came of them before it.
    pub fn tick(&mut self, playing: &mut dyn AnyMatch) -> Vec<Input> {
        self.tick_unless(playing, NEVER).unwrap_or_default()
    }

    /// Gives `None` if it was stopped while it waited. The next call takes the wait up again.
    pub(crate) fn tick_unless(
        &mut self,
        playing: &mut dyn AnyMatch,
        should_stop: ShouldStop,
    ) -> Option<Vec<Input>> {
        if self.seats.is_empty() || playing.is_over() {
            playing.tick();
            return Some(Vec::new());
        }
        let mut inputs: Vec<_> = self.start_unless(should_stop)?.into_iter().map(Input::Forfeit).collect();
        if inputs.is_empty() {
            inputs = self.consult(playing, should_stop)?;
        }
        // Forfeits are applied last, so that two bots which fail on one tick both forfeit.
        for input in &inputs {
            if let Input::Forfeit(_) = input {
                _ = playing.apply(input);
            }
        }
        playing.tick();
        if playing.is_over() {
            let line = Notice::End { result: playing.summary().outcome }.line();
            for seat in &mut self.seats {
                seat.dismiss(&line);
            }
        }
        Some(inputs)
    }

    /// Starts those that are not running, and gives the faults of any that do not get ready.
    pub(crate) fn start_unless(&mut self, should_stop: ShouldStop) -> Option<Vec<Forfeit>> {
        for seat in &mut self.seats {
            seat.launch();
        }
        for seat in &mut self.seats {
            while !seat.wait_for_start() {
                if should_stop() {
                    return None;
                }
            }
        }
        Some(self.seats.iter_mut().filter_map(Seat::end_start).collect())
    }

    /// Once the match is over: each bot's side, and what it printed after its last think.
    pub fn last_words(&self) -> impl Iterator<Item = (usize, &[String])> {
        self.seats.iter().map(Seat::last_words)
    }

    /// Ends them. They start afresh if the match goes on.
    pub(crate) fn stop(&mut self) {
        for seat in &mut self.seats {
            seat.stop();
        }
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.seats.is_empty()
    }

    /// Asks every bot before it waits for any, so that they all think at the same time.
    fn consult(&mut self, playing: &mut dyn AnyMatch, should_stop: ShouldStop) -> Option<Vec<Input>> {
        for seat in &mut self.seats {
            seat.start_think(playing);
        }
        while self.listen_to_each(playing) {
            if should_stop() {
                return None;
            }
        }
        Some(self.seats.iter_mut().filter_map(|seat| seat.end_think(playing)).collect())
    }

    /// Takes a line from each bot that is thinking, if one comes soon. Says whether any is still thinking.
    fn listen_to_each(&mut self, playing: &mut dyn AnyMatch) -> bool {
        for index in 0..self.seats.len() {
            let mut others = self.seats.iter().enumerate().filter(|&(other, _)| other != index);
            let keeps_another_waiting = others.any(|(_, seat)| seat.may_ask());
            let patience = if keeps_another_waiting { Some(SHORT_WAIT) } else { None };
            self.seats[index].listen(playing, patience);
        }
        self.seats.iter().any(Seat::is_thinking)
    }
}
