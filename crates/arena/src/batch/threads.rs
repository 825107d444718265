//! Plays a batch on all of rayon's threads. Each fetches its own jobs, one at a time, so none idles.

use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};

use hivestate_sim::InputError;

use super::Batch;

pub(crate) fn run<B: Batch>(
    batch: &mut B,
    work: impl Fn(B::Job) -> Result<B::Done, InputError> + Sync,
    progress: &mut (dyn FnMut() + Send),
) -> Result<(), InputError> {
    let shared = Mutex::new((batch, progress));
    let is_open = AtomicBool::new(true);
    let endings = rayon::broadcast(|_| {
        let _closer = Closer(&is_open);
        let mut done = None;
        // The lock is poisoned only by a panic, which rayon passes on.
        while let Ok(mut held) = shared.lock() {
            let (batch, progress) = &mut *held;
            if let Some(done) = done.take() {
                batch.take(done)?;
                progress();
            }
            let job = if is_open.load(Ordering::Relaxed) { batch.next()? } else { None };
            drop(held);
            let Some(job) = job else { break };
            done = Some(work(job)?);
        }
        Ok(())
    });
    endings.into_iter().collect()
}

/// However one thread ends, the others begin nothing more.
struct Closer<'a>(&'a AtomicBool);

impl Drop for Closer<'_> {
    fn drop(&mut self) {
        self.0.store(false, Ordering::Relaxed);
    }
}

#[cfg(test)]
mod tests {
    use std::panic::catch_unwind;
    use std::sync::mpsc;
    use std::time::Duration;

    use super::*;

    struct Sum {
        jobs: std::ops::Range<u32>,
        total: u32,
    }

    impl Batch for Sum {
        type Job = u32;
        type Done = u32;

        fn next(&mut self) -> Result<Option<u32>, InputError> {
            Ok(self.jobs.next())
        }

        fn take(&mut self, done: u32) -> Result<(), InputError> {
            self.total += done;
            Ok(())
        }
    }

    fn run_on(
        threads: usize,
        jobs: u32,
        work: impl Fn(u32) -> Result<u32, InputError> + Send + Sync,
    ) -> Result<u32, InputError> {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        let mut sum = Sum { jobs: 0..jobs, total: 0 };
        pool.install(|| run(&mut sum, work, &mut || {}))?;
        Ok(sum.total)
    }

    #[test]
    fn a_batch_can_be_run_from_the_only_thread_of_a_pool() {
        assert_eq!(run_on(1, 10, |job| Ok(job * job)).unwrap(), 285);
    }

    #[test]
    fn one_long_job_holds_up_no_other() {
        for long in 0..4 {
            let (last_is_done, wait) = mpsc::channel();
            let wait = Mutex::new(wait);
            let work = |job| {
                if job == long {
                    wait.lock().unwrap().recv_timeout(Duration::from_secs(60)).unwrap();
                } else if job == 99 {
                    last_is_done.send(()).unwrap();
                }
                Ok(1)
            };
            assert_eq!(run_on(2, 100, work).unwrap(), 100);
        }
    }

    #[test]
    fn an_error_or_a_panic_ends_a_batch_that_is_all_but_endless() {
        let failed = run_on(2, u32::MAX, |job| if job == 5 { Err(InputError::new("five")) } else { Ok(0) });
        assert_eq!(failed.unwrap_err().headline(), "five");
        let panicked = catch_unwind(|| run_on(2, u32::MAX, |job| if job == 5 { panic!() } else { Ok(0) }));
        assert!(panicked.is_err());
    }
}
