//! Asks a match's bots before each tick, and passes their answers on.

use std::collections::VecDeque;
use std::sync::Arc;

use super::answer::check_ready;
use super::protocol::Notice;
use super::{Bot, Forfeit, Launcher, printable};
use crate::{AnyMatch, GameEntry, Input, InputError, NEVER, Setup, ShouldStop};

/// Of what a bot prints during one think, the last lines are kept. As many go with a forfeit.
const LINES_KEPT: usize = 20;
const LONGEST_LINE: usize = 300;

/// The bots of one match. Each starts when it is first needed, and ends with the match or when this is dropped.
///
/// A [`Runner`](crate::Runner) holds these together with their match, and is simpler to use.
#[derive(Default)]
pub struct Bots {
    seats: Vec<Seat>,
}

/// One side's bot, and all that is needed to start it.
struct Seat {
    side: usize,
    side_name: &'static str,
    launcher: Arc<dyn Launcher>,
    greeting: String,
    bot: Option<Box<dyn Bot>>,
    awaited: Option<Awaited>,
    last_lines: VecDeque<String>,
    /// What it printed outside any think: as it started, or after the end.
    printed_outside_thinks: Vec<String>,
}

/// What a bot still owes. This outlasts a wait that was stopped, so that nothing is asked twice.
#[derive(PartialEq)]
enum Awaited {
    /// Its answer to the greeting. The result says whether it could be launched at all.
    Readiness(Result<(), String>),
    Answer,
}

/// A line that a bot answered with, and what it printed on the way.
struct Reply {
    line: String,
    log: Vec<String>,
}

impl Bots {
    /// Those among a setup's minds.
    pub fn new(game: &GameEntry, setup: &Setup) -> Result<Self, InputError> {
        let mut seats = Vec::new();
        for (side, (mind, info)) in setup.brains.iter().zip(game.info.sides).enumerate() {
            if let Some(launcher) = mind.launcher().cloned() {
                seats.push(Seat {
                    side,
                    side_name: info.name,
                    launcher,
                    greeting: game.greeting(setup, side)?,
                    bot: None,
                    awaited: None,
                    last_lines: VecDeque::new(),
                    printed_outside_thinks: Vec::new(),
                });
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
            if seat.bot.is_none() && seat.awaited.is_none() {
                seat.awaited = Some(Awaited::Readiness(seat.launch()));
            }
        }
        self.wait(should_stop)?;
        let mut forfeits = Vec::new();
        for seat in &mut self.seats {
            let awaited = seat.awaited.take_if(|awaited| *awaited != Awaited::Answer);
            if let Some(Awaited::Readiness(launch)) = awaited
                && let Err(reason) = launch.and_then(|()| seat.hear_readiness())
            {
                forfeits.push(seat.forfeit(reason));
            }
        }
        Some(forfeits)
    }

    /// Once the match is over: each bot's side, and what it printed after its last think.
    pub fn last_words(&self) -> impl Iterator<Item = (usize, &[String])> {
        self.seats.iter().map(|seat| (seat.side, &seat.printed_outside_thinks[..]))
    }

    /// Ends them. They start afresh if the match goes on.
    pub(crate) fn stop(&mut self) {
        for seat in &mut self.seats {
            seat.bot = None;
            seat.awaited = None;
        }
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.seats.is_empty()
    }

    /// Asks every bot before it waits for any, so that they all think at the same time.
    fn consult(&mut self, playing: &mut dyn AnyMatch, should_stop: ShouldStop) -> Option<Vec<Input>> {
        for seat in &mut self.seats {
            if seat.awaited.is_none()
                && let Some(question) = playing.question(seat.side)
                && let Some(bot) = &mut seat.bot
            {
                bot.ask(&question);
                seat.awaited = Some(Awaited::Answer);
            }
        }
        self.wait(should_stop)?;
        let mut inputs = Vec::new();
        for seat in &mut self.seats {
            if seat.awaited.take().is_some() {
                match seat.pass_answer_to(playing) {
                    Ok(answer) => inputs.push(answer),
                    Err(reason) => inputs.push(Input::Forfeit(seat.forfeit(reason))),
                }
            }
        }
        Some(inputs)
    }

    fn wait(&mut self, should_stop: ShouldStop) -> Option<()> {
        for seat in &mut self.seats {
            if seat.awaited.is_some()
                && let Some(bot) = &mut seat.bot
            {
                while !bot.has_answered() {
                    if should_stop() {
                        return None;
                    }
                }
            }
        }
        Some(())
    }
}

impl Seat {
    fn launch(&mut self) -> Result<(), String> {
        let mut bot = self.launcher.launch()?;
        bot.ask(&self.greeting);
        self.bot = Some(bot);
        Ok(())
    }

    fn hear_readiness(&mut self) -> Result<(), String> {
        let reply = self.listen()?;
        self.printed_outside_thinks = reply.log;
        check_ready(&reply.line)
    }

    /// Gives the input that the match took, or why the bot forfeits.
    fn pass_answer_to(&mut self, playing: &mut dyn AnyMatch) -> Result<Input, String> {
        let reply = self.listen()?;
        let input = Input::Answer(self.side, reply.line, reply.log);
        playing.apply(&input).map_err(|error| error.headline().to_owned())?;
        Ok(input)
    }

    fn listen(&mut self) -> Result<Reply, String> {
        let bot = self.bot.as_mut().ok_or("it is not running")?;
        let answer = bot.answer();
        let printed = lines_to_keep(&bot.output());
        self.last_lines.extend(printed.iter().cloned());
        self.last_lines.drain(..self.last_lines.len().saturating_sub(LINES_KEPT));
        let line = answer?;
        let mut log = std::mem::take(&mut self.printed_outside_thinks);
        log.extend(printed);
        Ok(Reply { line, log })
    }

    fn dismiss(&mut self, line: &str) {
        if let Some(mut bot) = self.bot.take() {
            bot.dismiss(line);
            self.printed_outside_thinks.extend(lines_to_keep(&bot.output()));
        }
    }

    fn forfeit(&mut self, reason: String) -> Forfeit {
        self.bot = None;
        self.printed_outside_thinks.clear();
        Forfeit {
            side: self.side_name.into(),
            brain: None,
            reason,
            output: self.last_lines.drain(..).collect(),
        }
    }
}

fn lines_to_keep(output: &[String]) -> Vec<String> {
    let latest = &output[output.len().saturating_sub(LINES_KEPT)..];
    latest.iter().map(|line| printable(line, LONGEST_LINE)).collect()
}
