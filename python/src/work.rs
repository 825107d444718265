//! Runs work without the GIL, so that it can be stopped by Ctrl-C and use all cores, also after a fork.

use std::sync::mpsc::{RecvTimeoutError, channel};
use std::sync::{Mutex, OnceLock, PoisonError};
use std::time::{Duration, Instant};

use hivestate_sim::{AnyMatch, ShouldStop};
use pyo3::exceptions::PyOSError;
use pyo3::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

/// How often to look for Ctrl-C. That takes the GIL, so doing it more often would slow down every thread.
const SIGNAL_INTERVAL: Duration = Duration::from_millis(50);
/// This is well under the number of agents at which a match starts to use rayon.
const MANY_AGENTS: usize = 128;

pub fn is_large(playing: &dyn AnyMatch) -> bool {
    playing.agents() >= MANY_AGENTS
}

/// Runs large work on the thread pool. Other work stays on the caller's thread, and must not use rayon.
///
/// The work's argument turns true when Ctrl-C has come. Its result is then dropped, and Python's error is returned.
pub fn run<T: Send>(
    python: Python,
    is_large: bool,
    work: impl FnOnce(ShouldStop) -> T + Send,
) -> PyResult<T> {
    let interruption = Interruption::default();
    let result = if is_large {
        let pool = pool()?;
        python.detach(|| run_on_pool(pool, &interruption, work))
    } else {
        python.detach(|| run_here(&interruption, work))
    };
    match interruption.error.into_inner() {
        Some(error) => Err(error),
        None => Ok(result),
    }
}

/// The first error that a signal handler of Python's has raised, such as `KeyboardInterrupt`.
#[derive(Default)]
struct Interruption {
    error: OnceLock<PyErr>,
}

impl Interruption {
    /// Python shows signals to its main thread alone, so this is of use only on the caller's thread.
    fn check_signals(&self) {
        if let Err(error) = Python::attach(|python| python.check_signals()) {
            self.error.get_or_init(|| error);
        }
    }

    fn has_come(&self) -> bool {
        self.error.get().is_some()
    }
}

/// The caller's thread checks for signals while the pool does the work.
fn run_on_pool<T: Send>(
    pool: &ThreadPool,
    interruption: &Interruption,
    work: impl FnOnce(ShouldStop) -> T + Send,
) -> T {
    let mut result = None;
    // Nothing is sent. The sender is dropped when the work returns or panics, which ends the wait.
    let (sender, receiver) = channel::<()>();
    pool.in_place_scope(|scope| {
        scope.spawn(|_| {
            let _sender = sender;
            result = Some(work(&|| interruption.has_come()));
        });
        while receiver.recv_timeout(SIGNAL_INTERVAL) == Err(RecvTimeoutError::Timeout) {
            interruption.check_signals();
        }
    });
    result.expect("the work has ended")
}

/// Signals are checked when the work asks whether it should stop.
fn run_here<T>(interruption: &Interruption, work: impl FnOnce(ShouldStop) -> T) -> T {
    let last_check = Mutex::new(Instant::now());
    work(&|| {
        if let Ok(mut last_check) = last_check.lock()
            && last_check.elapsed() > SIGNAL_INTERVAL
        {
            *last_check = Instant::now();
            interruption.check_signals();
        }
        interruption.has_come()
    })
}

/// This process's thread pool. A forked process inherits a pool without its threads, so each process makes
/// its own, and rayon's global pool is never used.
fn pool() -> PyResult<&'static ThreadPool> {
    static POOL: Mutex<Option<(u32, &ThreadPool)>> = Mutex::new(None);
    let mut cached = POOL.lock().unwrap_or_else(PoisonError::into_inner);
    let this_process = std::process::id();
    if let Some((owner, pool)) = *cached
        && owner == this_process
    {
        return Ok(pool);
    }
    let pool = ThreadPoolBuilder::new().build().map_err(|error| PyOSError::new_err(error.to_string()))?;
    let pool = &*Box::leak(Box::new(pool));
    *cached = Some((this_process, pool));
    Ok(pool)
}
