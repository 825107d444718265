//! Asks a match's bots before each tick, and passes their answers on.

use std::collections::VecDeque;
use std::sync::Arc;

use super::answer::check_ready;
use super::protocol::Notice;
use super::{Bot, Forfeit, Launcher, tamed};
use crate::{AnyMatch, GameEntry, Input, InputError, Setup};

/// Of what a bot prints during one think, the last lines are kept. As many go with a forfeit.
const LINES_KEPT: usize = 20;
const LONGEST_LINE: usize = 300;

/// Asked now and then during long work. Once it has said yes, it goes on saying so.
#[doc(hidden)]
pub type ShouldStop<'a> = &'a (dyn Fn() -> bool + Sync);
#[doc(hidden)]
pub const NEVER: ShouldStop = &|| false;

/// The bots of one match. Each starts when it is first needed, and ends with the match or when this is dropped.
#[derive(Default)]
pub struct Bots(Vec<Seat>);

struct Seat {
    side: usize,
    side_name: &'static str,
    launcher: Arc<dyn Launcher>,
    greeting: String,
    bot: Option<Box<dyn Bot>>,
    awaited: Option<Awaited>,
    last_lines: VecDeque<String>,
    /// What it printed outside any think: as it started, or after the end.
    aside: Vec<String>,
}

/// What a bot still owes. It outlasts a wait that was stopped, so that nothing is asked twice.
#[derive(PartialEq)]
enum Awaited {
    /// With how its launch went.
    Readiness(Result<(), String>),
    Answer,
}

impl Bots {
    /// Those among a setup's minds.
    pub fn new(game: &GameEntry, setup: &Setup) -> Result<Self, InputError> {
        let mut seats = Vec::new();
        for (side, (mind, info)) in setup.brains.iter().zip(game.info.sides).enumerate() {
            if let Some(launcher) = mind.launcher().cloned() {
                let (greeting, last_lines) = (game.greeting(setup, side)?, VecDeque::new());
                seats.push(Seat {
                    side,
                    side_name: info.name,
                    launcher,
                    greeting,
                    bot: None,
                    awaited: None,
                    last_lines,
                    aside: Vec::new(),
                });
            }
        }
        Ok(Self(seats))
    }

    /// Plays one tick of their match, and gives the inputs that came of them before it.
    pub fn tick(&mut self, playing: &mut dyn AnyMatch) -> Vec<Input> {
        self.tick_unless(playing, NEVER).unwrap_or_default()
    }

    /// Gives `None` if it was stopped while it waited. The next call takes the wait up again.
    #[doc(hidden)]
    pub fn tick_unless(&mut self, playing: &mut dyn AnyMatch, should_stop: ShouldStop) -> Option<Vec<Input>> {
        if self.0.is_empty() || playing.is_over() {
            playing.tick();
            return Some(Vec::new());
        }
        let mut inputs: Vec<_> = self.start_unless(should_stop)?.into_iter().map(Input::Forfeit).collect();
        if inputs.is_empty() {
            inputs = self.consult(playing, should_stop)?;
        }
        // They come last, so that two bots which fail on one tick both forfeit.
        inputs
            .iter()
            .filter(|input| matches!(input, Input::Forfeit(_)))
            .for_each(|input| _ = playing.apply(input));
        playing.tick();
        if playing.is_over() {
            let line = Notice::End { result: playing.summary().outcome }.line();
            self.0.iter_mut().for_each(|seat| seat.dismiss(&line));
        }
        Some(inputs)
    }

    /// Starts those that are not running, and gives the faults of any that do not get ready.
    #[doc(hidden)]
    pub fn start_unless(&mut self, should_stop: ShouldStop) -> Option<Vec<Forfeit>> {
        for seat in self.0.iter_mut().filter(|seat| seat.bot.is_none() && seat.awaited.is_none()) {
            let launch = seat.launcher.launch().map(|bot| seat.bot.insert(bot).ask(&seat.greeting));
            seat.awaited = Some(Awaited::Readiness(launch));
        }
        self.wait(should_stop)?;
        let hear = |seat: &mut Seat| {
            let Awaited::Readiness(launch) = seat.awaited.take_if(|it| *it != Awaited::Answer)? else {
                return None;
            };
            let is_ready = launch.and_then(|()| seat.listen()).and_then(|(line, log)| {
                seat.aside = log;
                check_ready(&line)
            });
            is_ready.err().map(|reason| seat.forfeit(reason))
        };
        Some(self.0.iter_mut().filter_map(hear).collect())
    }

    /// Once the match is over: each bot's side, and what it printed after its last think.
    pub fn last_words(&self) -> impl Iterator<Item = (usize, &[String])> {
        self.0.iter().map(|seat| (seat.side, &seat.aside[..]))
    }

    /// Ends them. They start afresh if the match goes on.
    pub(crate) fn stop(&mut self) {
        self.0.iter_mut().for_each(|seat| (seat.bot, seat.awaited) = (None, None));
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// All are asked before any is awaited.
    fn consult(&mut self, playing: &mut dyn AnyMatch, should_stop: ShouldStop) -> Option<Vec<Input>> {
        for seat in self.0.iter_mut().filter(|seat| seat.awaited.is_none()) {
            if let Some((bot, question)) = seat.bot.as_mut().zip(playing.question(seat.side)) {
                bot.ask(&question);
                seat.awaited = Some(Awaited::Answer);
            }
        }
        self.wait(should_stop)?;
        let mut hear = |seat: &mut Seat| {
            let answer = seat.listen().and_then(|(line, log)| {
                let input = Input::Answer(seat.side, line, log);
                playing.apply(&input).map_err(|error| error.headline().to_owned()).map(|()| input)
            });
            answer.unwrap_or_else(|reason| Input::Forfeit(seat.forfeit(reason)))
        };
        Some(self.0.iter_mut().filter_map(|seat| seat.awaited.take().map(|_| hear(seat))).collect())
    }

    fn wait(&mut self, should_stop: ShouldStop) -> Option<()> {
        for bot in
            self.0.iter_mut().filter(|seat| seat.awaited.is_some()).filter_map(|seat| seat.bot.as_mut())
        {
            while !bot.has_answered() {
                if should_stop() {
                    return None;
                }
            }
        }
        Some(())
    }
}

impl Seat {
    /// Its answer, and what it printed on the way.
    fn listen(&mut self) -> Result<(String, Vec<String>), String> {
        let bot = self.bot.as_mut().ok_or("it is not running")?;
        let (answer, output) = (bot.answer(), bot.output());
        let log = kept(&output);
        self.last_lines.extend(log.iter().cloned());
        self.last_lines.drain(..self.last_lines.len().saturating_sub(LINES_KEPT));
        Ok((answer?, [std::mem::take(&mut self.aside), log].concat()))
    }

    fn dismiss(&mut self, line: &str) {
        if let Some(mut bot) = self.bot.take() {
            bot.dismiss(line);
            self.aside.extend(kept(&bot.output()));
        }
    }

    fn forfeit(&mut self, reason: String) -> Forfeit {
        (self.bot, self.aside) = Default::default();
        Forfeit {
            side: self.side_name.into(),
            brain: None,
            reason,
            output: self.last_lines.drain(..).collect(),
        }
    }
}

fn kept(output: &[String]) -> Vec<String> {
    output[output.len().saturating_sub(LINES_KEPT)..].iter().map(|line| tamed(line, LONGEST_LINE)).collect()
}
