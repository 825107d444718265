//! Plays many jobs, each fetched only when it is wanted, so that memory stays flat.

#[cfg(feature = "threads")]
mod threads;

use hivestate_sim::InputError;

#[cfg(feature = "threads")]
pub(crate) use threads::run;

/// Hands out jobs and takes their results, for one thread at a time.
pub(crate) trait Batch: Send {
    type Job;
    type Done;

    /// After the first `None` there are no more.
    fn next(&mut self) -> Result<Option<Self::Job>, InputError>;

    fn take(&mut self, done: Self::Done) -> Result<(), InputError>;
}

#[cfg(not(feature = "threads"))]
pub(crate) fn run<B: Batch>(
    batch: &mut B,
    work: impl Fn(B::Job) -> Result<B::Done, InputError>,
    progress: &mut (dyn FnMut() + Send),
) -> Result<(), InputError> {
    while let Some(job) = batch.next()? {
        batch.take(work(job)?)?;
        progress();
    }
    Ok(())
}
