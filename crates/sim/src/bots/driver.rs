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

/// The bots of one match. Each starts when it is first needed, and ends with the match or when this is dropped.
#[derive(Default)]
pub struct Bots(Vec<Seat>);

struct Seat {
    side: usize,
    side_name: &'static str,
    launcher: Arc<dyn Launcher>,
    greeting: String,
    bot: Option<Box<dyn Bot>>,
    last_lines: VecDeque<String>,
    /// What it printed outside any think: as it started, or after the end.
    aside: Vec<String>,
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
                    last_lines,
                    aside: Vec::new(),
                });
            }
        }
        Ok(Self(seats))
    }

    /// Plays one tick of their match, and gives the inputs that came of them before it.
    pub fn tick(&mut self, playing: &mut dyn AnyMatch) -> Vec<Input> {
        if self.0.is_empty() || playing.is_over() {
            playing.tick();
            return Vec::new();
        }
        let mut inputs: Vec<_> = self.start().into_iter().map(Input::Forfeit).collect();
        if inputs.is_empty() {
            inputs = self.consult(playing);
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
        inputs
    }

    /// Starts those that are not running, and gives the faults of any that do not get ready.
    pub fn start(&mut self) -> Vec<Forfeit> {
        let launch =
            |seat: &mut Seat| seat.launcher.launch().map(|bot| seat.bot.insert(bot).ask(&seat.greeting));
        let idle = self.0.iter_mut().filter(|seat| seat.bot.is_none());
        let launched: Vec<_> = idle.map(|seat| (launch(seat), seat)).collect();
        let await_ready = |(launch, seat): (Result<(), String>, &mut Seat)| {
            let is_ready = launch.and_then(|()| seat.listen()).and_then(|(line, log)| {
                seat.aside = log;
                check_ready(&line)
            });
            is_ready.err().map(|reason| seat.forfeit(reason))
        };
        launched.into_iter().filter_map(await_ready).collect()
    }

    /// Once the match is over: each bot's side, and what it printed after its last think.
    pub fn last_words(&self) -> impl Iterator<Item = (usize, &[String])> {
        self.0.iter().map(|seat| (seat.side, &seat.aside[..]))
    }

    /// Ends them. They start afresh if the match goes on.
    pub(crate) fn stop(&mut self) {
        self.0.iter_mut().for_each(|seat| seat.bot = None);
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// All are asked before any is awaited.
    fn consult(&mut self, playing: &mut dyn AnyMatch) -> Vec<Input> {
        let ask = |seat: &mut Seat, question: String| seat.bot.as_mut().map(|bot| bot.ask(&question));
        let asked: Vec<_> = self
            .0
            .iter_mut()
            .filter_map(|seat| ask(seat, playing.question(seat.side)?).map(|()| seat))
            .collect();
        let hear = |seat: &mut Seat| {
            let answer = seat.listen().and_then(|(line, log)| {
                let input = Input::Answer(seat.side, line, log);
                playing.apply(&input).map_err(|error| error.headline().to_owned()).map(|()| input)
            });
            answer.unwrap_or_else(|reason| Input::Forfeit(seat.forfeit(reason)))
        };
        asked.into_iter().map(hear).collect()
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
        Forfeit { side: self.side_name.into(), reason, output: self.last_lines.drain(..).collect() }
    }
}

fn kept(output: &[String]) -> Vec<String> {
    output[output.len().saturating_sub(LINES_KEPT)..].iter().map(|line| tamed(line, LONGEST_LINE)).collect()
}
