//! One side's bot: how it starts, and how one think of it goes.

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Duration;

use super::answer::read_ready;
use super::batch::is_batch;
use super::{Bot, Forfeit, Launcher, QuestionTally, printable};
use crate::{AnyMatch, Input};

/// Of what a bot prints during one think, the last lines are kept. As many go with a forfeit.
const LINES_KEPT: usize = 20;
const LONGEST_LINE: usize = 300;

/// One side's bot, and all that is needed to start it.
pub(super) struct Seat {
    side: usize,
    side_name: &'static str,
    launcher: Arc<dyn Launcher>,
    greeting: String,
    bot: Option<Box<dyn Bot>>,
    stage: Stage,
    wants_extras: bool,
    has_asked_questions: bool,
    last_lines: VecDeque<String>,
    /// What it printed outside any think: as it started, or after the end.
    printed_outside_thinks: Vec<String>,
    printed_in_think: Vec<String>,
}

/// How far a bot has got. This outlasts a wait that was stopped, so that nothing is asked twice.
enum Stage {
    /// It owes nothing.
    Idle,
    /// It owes its answer to the greeting. The result says whether it could be launched at all.
    Starting(Result<(), String>),
    /// It owes its orders, and may ask questions first.
    Thinking(QuestionTally),
    /// It has given this line of orders, or has this fault. The match hears of it once all bots are done.
    Done(Result<String, String>),
}

impl Seat {
    pub fn new(side: usize, side_name: &'static str, launcher: Arc<dyn Launcher>, greeting: String) -> Self {
        Self {
            side,
            side_name,
            launcher,
            greeting,
            bot: None,
            stage: Stage::Idle,
            wants_extras: false,
            has_asked_questions: false,
            last_lines: VecDeque::new(),
            printed_outside_thinks: Vec::new(),
            printed_in_think: Vec::new(),
        }
    }

    /// Starts the bot and greets it, unless that has been done.
    pub fn launch(&mut self) {
        if self.bot.is_some() || !matches!(self.stage, Stage::Idle) {
            return;
        }
        match self.launcher.launch() {
            Ok(mut bot) => {
                bot.ask(&self.greeting);
                self.bot = Some(bot);
                self.stage = Stage::Starting(Ok(()));
            }
            Err(reason) => self.stage = Stage::Starting(Err(reason)),
        }
    }

    /// Waits for a moment, and says whether [`end_start`](Self::end_start) would now return at once.
    pub fn wait_for_start(&mut self) -> bool {
        match (&self.stage, &mut self.bot) {
            (Stage::Starting(_), Some(bot)) => bot.has_answered(),
            _ => true,
        }
    }

    /// Takes its answer to the greeting, if it owes one, and gives its fault if it is not ready.
    pub fn end_start(&mut self) -> Option<Forfeit> {
        let Stage::Starting(launch) = &self.stage else { return None };
        let readiness = launch.clone().and_then(|()| self.hear_readiness());
        self.stage = Stage::Idle;
        readiness.err().map(|reason| self.forfeit(reason))
    }

    /// Sends it the percepts of the coming tick, unless it has them already or none of its agents think.
    pub fn start_think(&mut self, playing: &mut dyn AnyMatch) {
        let (Stage::Idle, Some(bot)) = (&self.stage, &mut self.bot) else { return };
        let line = if self.wants_extras {
            playing.question_with_extras(self.side)
        } else {
            playing.question(self.side)
        };
        if let Some(line) = line {
            bot.ask(&line);
            self.stage = Stage::Thinking(QuestionTally::default());
        }
    }

    pub fn is_thinking(&self) -> bool {
        matches!(self.stage, Stage::Thinking(_))
    }

    /// Whether it is likely to stop and wait for answers before its think is over.
    pub fn may_ask(&self) -> bool {
        self.has_asked_questions && self.is_thinking()
    }

    /// If it is thinking, waits a moment for its next line. Questions are answered, and anything else ends the think.
    pub fn listen(&mut self, playing: &mut dyn AnyMatch, patience: Option<Duration>) {
        let (Stage::Thinking(tally), Some(bot)) = (&mut self.stage, &mut self.bot) else { return };
        let has_answered = match patience {
            Some(patience) => bot.has_answered_within(patience),
            None => bot.has_answered(),
        };
        if !has_answered {
            return;
        }
        let heard = bot.answer();
        let printed = lines_to_keep(&bot.output());
        match heard {
            Ok(line) if is_batch(&line) => {
                self.has_asked_questions = true;
                match playing.answer_batch(self.side, &line, tally) {
                    Ok(answers) => bot.resume(&answers),
                    Err(error) => self.stage = Stage::Done(Err(error.headline().to_owned())),
                }
            }
            last_line => self.stage = Stage::Done(last_line),
        }
        self.note_last_lines(&printed);
        self.printed_in_think.extend(printed);
        self.printed_in_think.drain(..self.printed_in_think.len().saturating_sub(LINES_KEPT));
    }

    /// If it has thought: the answer that the match has now taken, or a forfeit for the match to take.
    pub fn end_think(&mut self, playing: &mut dyn AnyMatch) -> Option<Input> {
        let Stage::Done(heard) = std::mem::replace(&mut self.stage, Stage::Idle) else { return None };
        let mut log = std::mem::take(&mut self.printed_outside_thinks);
        log.append(&mut self.printed_in_think);
        let answer = match heard {
            Ok(line) => Input::Answer(self.side, line, log),
            Err(reason) => return Some(Input::Forfeit(self.forfeit(reason))),
        };
        match playing.apply(&answer) {
            Ok(()) => Some(answer),
            Err(error) => Some(Input::Forfeit(self.forfeit(error.headline().to_owned()))),
        }
    }

    pub fn dismiss(&mut self, line: &str) {
        if let Some(mut bot) = self.bot.take() {
            bot.dismiss(line);
            self.printed_outside_thinks.extend(lines_to_keep(&bot.output()));
        }
    }

    pub fn stop(&mut self) {
        self.bot = None;
        self.stage = Stage::Idle;
        self.printed_in_think.clear();
    }

    pub fn last_words(&self) -> (usize, &[String]) {
        (self.side, &self.printed_outside_thinks)
    }

    fn hear_readiness(&mut self) -> Result<(), String> {
        let bot = self.bot.as_mut().ok_or("it is not running")?;
        let heard = bot.answer();
        let printed = lines_to_keep(&bot.output());
        self.note_last_lines(&printed);
        self.printed_outside_thinks.extend(printed);
        self.wants_extras = read_ready(&heard?)?.extras;
        Ok(())
    }

    fn note_last_lines(&mut self, printed: &[String]) {
        self.last_lines.extend(printed.iter().cloned());
        self.last_lines.drain(..self.last_lines.len().saturating_sub(LINES_KEPT));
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
