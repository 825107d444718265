//! How a host limits the time and the memory that a match takes.

/// What a stretch of time is wanted for, in the order in which one beat asks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Work {
    /// The first tick of a beat, which keeps the match in real time.
    RealTime,
    /// Any further ticks: at a higher speed, or on the way to a tick that was asked for.
    FastForward,
    /// Keeping the match from before an edit in step with the edited one.
    Comparing,
    /// Playing both of those out, to see how they end. Nobody is waiting for it.
    Forecasting,
    /// Making the snapshot for the page. This is done whatever the answer.
    Showing,
    /// Playing the matches of a comparison, a ladder or a challenge. It can use all the time that is left.
    Judging,
}

/// The time that a host gives to one beat, which is a thirtieth of a second.
pub trait Budget {
    /// Asks for time for this work, and may wait for it. If it is refused, the work is left for a later beat.
    fn begin(&mut self, work: Work) -> bool;

    /// Says that a tick has been played, and asks whether there is time for another.
    fn allows_another_tick(&mut self) -> bool;
}

/// A budget of so many ticks, for a host that has no clock or wants the same result each time.
#[derive(Clone, Copy, Debug)]
pub struct TickBudget {
    ticks_left: u32,
}

impl TickBudget {
    /// It allows this many ticks in all.
    pub fn new(ticks: u32) -> Self {
        Self { ticks_left: ticks }
    }
}

impl Budget for TickBudget {
    fn begin(&mut self, _: Work) -> bool {
        self.ticks_left > 0
    }

    fn allows_another_tick(&mut self) -> bool {
        self.ticks_left = self.ticks_left.saturating_sub(1);
        self.ticks_left > 0
    }
}

/// The memory that a host gives to one match.
pub trait MemoryLimit: Send {
    /// Claims room for so many copies of a match of this size, in place of the last claim.
    /// A refusal completes the sentence "This match…", as in "needs about 900 MiB of memory".
    fn claim(&mut self, bytes: usize, copies: usize) -> Result<(), String>;
}

pub(crate) struct NoMemoryLimit;

impl MemoryLimit for NoMemoryLimit {
    fn claim(&mut self, _: usize, _: usize) -> Result<(), String> {
        Ok(())
    }
}
