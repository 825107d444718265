//! Plays jobs on all of rayon's threads, with only a few under way at a time, so that memory stays flat.

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::mpsc::channel;

use hivestate_sim::InputError;

/// Hands out jobs and takes their results, both on the caller's thread.
pub(crate) trait Batch {
    type Job: Send;
    type Done: Send;

    fn next(&mut self) -> Result<Option<Self::Job>, InputError>;

    fn take(&mut self, done: Self::Done) -> Result<(), InputError>;
}

pub(crate) fn run<B: Batch>(
    batch: &mut B,
    work: impl Fn(B::Job) -> Result<B::Done, InputError> + Sync,
    progress: &mut dyn FnMut(),
) -> Result<(), InputError> {
    let ((sender, results), work) = (channel(), &work);
    rayon::in_place_scope_fifo(|scope| {
        let mut under_way = 0;
        loop {
            // One more than the threads, so that none waits while a result is taken.
            while under_way <= rayon::current_num_threads()
                && let Some(job) = batch.next()?
            {
                let sender = sender.clone();
                scope.spawn_fifo(move |_| _ = sender.send(catch_unwind(AssertUnwindSafe(|| work(job)))));
                under_way += 1;
            }
            if under_way == 0 {
                return Ok(());
            }
            let done = loop {
                match results.try_recv() {
                    Ok(done) => break done,
                    // A caller on one of the pool's threads must lend a hand, since it may be the only one.
                    Err(_) if rayon::yield_now() == Some(rayon::Yield::Executed) => {}
                    Err(_) => break results.recv().expect("a sender is held here"),
                }
            };
            batch.take(done.unwrap_or_else(|panic| resume_unwind(panic))?)?;
            under_way -= 1;
            progress();
        }
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    struct Sum(std::ops::Range<u32>, u32);

    impl Batch for Sum {
        type Job = u32;
        type Done = u32;

        fn next(&mut self) -> Result<Option<u32>, InputError> {
            Ok(self.0.next())
        }

        fn take(&mut self, done: u32) -> Result<(), InputError> {
            self.1 += done;
            Ok(())
        }
    }

    #[test]
    fn a_batch_can_be_run_from_the_only_thread_of_a_pool() {
        let (pool, mut sum) =
            (rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap(), Sum(0..10, 0));
        pool.install(|| run(&mut sum, |job| Ok(job * job), &mut || {})).unwrap();
        assert_eq!(sum.1, 285);
    }
}
