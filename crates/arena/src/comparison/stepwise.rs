//! A comparison that its caller advances.

use hivestate_sim::{GameEntry, InputError, NEVER, Source};

use super::Comparison;
use super::judge::Judge;
use crate::Series;
use crate::batch::Batch;
use crate::match_result::RunningMatch;

/// A comparison that is played a few ticks at a time, on the caller's thread, as between the frames of a page.
///
/// It ends with the same result as [`compare`](crate::compare). Unless a mind is a bot, it needs no clock, thread,
/// file or process.
pub struct Comparing {
    judge: Judge,
    /// The match under way, with its number.
    current: Option<(u64, RunningMatch)>,
    matches_played: u64,
    /// A comparison does not go on after an error.
    error: Option<InputError>,
}

impl Comparing {
    /// Checks the series and the minds, and plays nothing yet.
    pub fn new(game: &GameEntry, minds: &[Source; 2], series: &Series) -> Result<Self, InputError> {
        Ok(Self::with_judge(Judge::new(game, minds, series)?))
    }

    pub(crate) fn with_judge(judge: Judge) -> Self {
        Self { judge, current: None, matches_played: 0, error: None }
    }

    pub(crate) fn judge(&self) -> &Judge {
        &self.judge
    }

    /// Plays this many ticks, or fewer if it is done before, and says how many it played. A match that is over before
    /// its first tick counts as one tick. After an error, each call gives that error again.
    pub fn advance(&mut self, ticks: u32) -> Result<u32, InputError> {
        if let Some(error) = &self.error {
            return Err(error.clone());
        }
        let mut played = 0;
        while played < ticks && !self.is_done() {
            if let Err(error) = self.play_tick() {
                self.error = Some(error.clone());
                return Err(error);
            }
            played += 1;
        }
        Ok(played)
    }

    /// Whether there is nothing left to play: the answer is clear, the series is over, or there was an error.
    pub fn is_done(&self) -> bool {
        self.error.is_some() || self.current.is_none() && !self.judge.wants_more()
    }

    /// How many matches have been played to their end.
    pub fn matches_played(&self) -> u64 {
        self.matches_played
    }

    /// The result so far. The verdict and the intervals stay valid however often they are looked at.
    pub fn result(&self) -> Comparison {
        self.judge.result()
    }

    fn play_tick(&mut self) -> Result<(), InputError> {
        if self.current.is_none()
            && let Some(job) = self.judge.next()?
        {
            self.current = Some((job.number, job.start()?));
        }
        if let Some((_, running)) = &mut self.current
            && !running.is_over()
        {
            running.tick(NEVER)?;
        }
        if let Some((number, running)) = self.current.take_if(|(_, running)| running.is_over()) {
            self.judge.take((number, running.finish()?))?;
            self.matches_played += 1;
        }
        Ok(())
    }
}
