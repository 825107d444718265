//! A match together with its bots.

use std::io::{self, Write};

use super::stopping::stopped;
use super::{NEVER, Ranking, RefusedCommands, ShouldStop};
use crate::{AnyMatch, Bots, Forfeit, GameEntry, Input, InputError, Setup, Source, Take, Ticks};

/// Plays one match of any game, whether its minds are brains, bots or Rust types. It starts and consults the bots,
/// holds the brains to a budget, and can be stopped. A [`Take`] plays in the same way, and can also rewind.
///
/// ```
/// use hivestate_sim::{GameEntry, InputError, Runner, Setup};
///
/// fn winner(game: &GameEntry, setup: &Setup) -> Result<Option<&'static str>, InputError> {
///     let mut runner = Runner::start(game, setup)?;
///     runner.finish();
///     Ok(runner.ranking().winner)
/// }
/// ```
pub struct Runner {
    game: GameEntry,
    setup: Setup,
    playing: Box<dyn AnyMatch>,
    bots: Bots,
    /// Each input with the tick after which it came, if they are being kept.
    inputs: Option<Vec<(Ticks, Input)>>,
    /// The totals so far, if they are being counted.
    refused: Option<Vec<RefusedCommands>>,
}

impl Runner {
    /// Sets a match up. Its bots start when they are first needed, and end with the match or when this is dropped.
    pub fn start(game: &GameEntry, setup: &Setup) -> Result<Self, InputError> {
        let playing = game.start(setup)?;
        let bots = Bots::new(game, setup)?;
        Ok(Self { game: *game, setup: setup.clone(), playing, bots, inputs: None, refused: None })
    }

    /// Has a brain forfeit if one think takes more operations than this. At the start there is no budget.
    pub fn limit_work(&mut self, budget: Option<u64>) {
        self.playing.limit_work(budget);
    }

    /// Keeps all that reaches the match from outside, for [`inputs`](Self::inputs) and [`record`](Self::record).
    ///
    /// # Panics
    ///
    /// If ticks have already been played without it, since their inputs are lost.
    #[track_caller]
    pub fn keep_inputs(&mut self) {
        if self.inputs.is_none() {
            assert!(self.playing.now() == Ticks(0), "inputs must be kept from before the first tick");
            self.inputs = Some(Vec::new());
        }
    }

    /// Counts the commands that are refused from now on, for [`refused_commands`](Self::refused_commands).
    pub fn count_refusals(&mut self) {
        self.refused.get_or_insert_default();
    }

    /// The commands that were refused while they were [counted](Self::count_refusals), by side, action and reason, in
    /// the order in which each first happened.
    pub fn refused_commands(&self) -> &[RefusedCommands] {
        self.refused.as_deref().unwrap_or_default()
    }

    /// Whether every side has one of the game's built-in brains, word for word.
    #[doc(hidden)]
    pub fn has_only_built_in_brains(&self) -> bool {
        let is_built_in = |mind: &Source| {
            self.game.info.brains.iter().any(|brain| Source::from(brain).text() == mind.text())
        };
        self.playing.brains().iter().all(is_built_in)
    }

    /// Its game.
    pub fn game(&self) -> &GameEntry {
        &self.game
    }

    /// What it was started with.
    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    /// The match as it stands.
    pub fn playing(&self) -> &dyn AnyMatch {
        &*self.playing
    }

    /// The match, to ask what its agents sense. Play ticks and apply inputs through the runner, which notes them.
    pub fn playing_mut(&mut self) -> &mut dyn AnyMatch {
        &mut *self.playing
    }

    /// Whether the match has ended.
    pub fn is_over(&self) -> bool {
        self.playing.is_over()
    }

    /// Who has won, or who leads.
    pub fn ranking(&self) -> Ranking {
        Ranking::of(&self.game.info, &*self.playing)
    }

    /// Passes on something from outside, between two ticks. After an error the match is as it was.
    pub fn apply(&mut self, input: Input) -> Result<(), InputError> {
        self.playing.apply(&input)?;
        if let Some(kept) = &mut self.inputs {
            kept.push((self.playing.now(), input));
        }
        Ok(())
    }

    /// Plays one tick, and gives the inputs that came before it: what the bots answered, and any mind's forfeit.
    /// A forfeit ends the match without playing the tick.
    pub fn tick(&mut self) -> Vec<Input> {
        self.tick_unless(NEVER).unwrap_or_default()
    }

    /// The same, unless it is stopped first or while it waits for a bot, which is the only error. The next call then
    /// takes the wait up again.
    pub fn tick_unless(&mut self, should_stop: ShouldStop) -> Result<Vec<Input>, InputError> {
        if should_stop() {
            return Err(stopped());
        }
        let now = self.playing.now();
        let inputs = play_new_tick(&mut *self.playing, &mut self.bots, should_stop)?;
        if let Some(kept) = &mut self.inputs {
            kept.extend(inputs.iter().map(|input| (now, input.clone())));
        }
        if let Some(totals) = &mut self.refused {
            for refused in self.playing.refused_commands() {
                refused.add_to(totals);
            }
        }
        Ok(inputs)
    }

    /// Plays to the end. A game with no end of its own needs a time limit.
    pub fn finish(&mut self) {
        while !self.is_over() {
            self.tick();
        }
    }

    /// Plays to the end unless it is stopped, and shows the match to `after_tick` after each tick.
    pub fn finish_unless(
        &mut self,
        should_stop: ShouldStop,
        mut after_tick: impl FnMut(&dyn AnyMatch),
    ) -> Result<(), InputError> {
        while !self.is_over() {
            self.tick_unless(should_stop)?;
            after_tick(&*self.playing);
        }
        // The signal that stops a program may also have killed a bot, and that forfeit must not pass for a result.
        if should_stop() { Err(stopped()) } else { Ok(()) }
    }

    /// Starts the bots now, to find out whether they can play at all. It gives the faults of those that do not get
    /// ready. The match is left as it was, and its next tick tries those bots again.
    pub fn start_bots_unless(&mut self, should_stop: ShouldStop) -> Result<Vec<Forfeit>, InputError> {
        self.bots.start_unless(should_stop).ok_or_else(stopped)
    }

    /// Once the match is over: each bot's side, and what it printed after its last think.
    pub fn last_words(&self) -> impl Iterator<Item = (usize, &[String])> {
        self.bots.last_words()
    }

    /// If inputs are [kept](Self::keep_inputs): each one, with the tick after which it came. With these,
    /// [`Take::replay`] plays the same match again, and needs no bot and no budget.
    pub fn inputs(&self) -> Option<&[(Ticks, Input)]> {
        self.inputs.as_deref()
    }

    /// Writes a recording of all that has been played. Its inputs must have been [kept](Self::keep_inputs).
    pub fn record(&self, out: &mut dyn Write) -> io::Result<()> {
        self.record_unless(out, NEVER)
    }

    /// The same, but it gives up with an error if it is stopped.
    pub fn record_unless(&self, out: &mut dyn Write, should_stop: ShouldStop) -> io::Result<()> {
        let inputs =
            self.inputs().ok_or_else(|| io::Error::other("the inputs of this match were not kept"))?;
        let take =
            Take::with_past(&self.game, &self.setup, inputs, self.playing.now()).map_err(io::Error::other)?;
        let recorded = take.record(&mut StoppableWriter { out, should_stop }, false)?;
        if recorded.hash() != self.playing.hash() {
            return Err(io::Error::other(
                "this match went another way when it was played again: its game and its Rust minds must draw on \
                 nothing but the seed and the percepts",
            ));
        }
        Ok(())
    }
}

/// Plays a tick that has not been played before, and gives all the inputs that it takes to play it again.
/// A [`Take`] shares this with the runner, since it swaps its match for a snapshot whenever it rewinds.
pub(crate) fn play_new_tick(
    playing: &mut dyn AnyMatch,
    bots: &mut Bots,
    should_stop: ShouldStop,
) -> Result<Vec<Input>, InputError> {
    let was_over = playing.is_over();
    let mut inputs = bots.tick_unless(playing, should_stop).ok_or_else(stopped)?;
    if !was_over {
        inputs.extend(playing.overruns().into_iter().map(Input::Forfeit));
    }
    Ok(inputs)
}

struct StoppableWriter<'a> {
    out: &'a mut dyn Write,
    should_stop: ShouldStop<'a>,
}

impl Write for StoppableWriter<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if (self.should_stop)() {
            return Err(io::Error::other(stopped().headline()));
        }
        self.out.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}
