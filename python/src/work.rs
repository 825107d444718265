//! Runs work without the GIL, so that it can be stopped by Ctrl-C and use all cores, also after a fork.

use std::sync::mpsc::{RecvTimeoutError, channel};
use std::sync::{Mutex, OnceLock, PoisonError};
use std::time::{Duration, Instant};

use hivestate_sim::{AnyMatch, ShouldStop};
use pyo3::exceptions::PyOSError;
use pyo3::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

/// Taking the GIL more often would slow down both this thread and the others.
const PATIENCE: Duration = Duration::from_millis(50);
/// Well under the number at which a match shares its work out.
const MANY_AGENTS: usize = 128;

pub fn is_large(playing: &dyn AnyMatch) -> bool {
    playing.agents() >= MANY_AGENTS
}

/// Work that is not large stays on the caller's thread, and must not use rayon.
/// It is told when Ctrl-C has come, and what it then returns is dropped.
pub fn run<T: Send>(
    python: Python,
    is_large: bool,
    work: impl FnOnce(ShouldStop) -> T + Send,
) -> PyResult<T> {
    let (interruption, mut done) = (OnceLock::new(), None);
    let should_stop = || interruption.get().is_some();
    // Python shows signals to its main thread alone.
    let listen =
        || _ = Python::attach(|python| python.check_signals()).map_err(|error| interruption.set(error));
    if is_large {
        let (pool, done) = (pool()?, &mut done);
        python.detach(|| {
            let (running, ended) = channel::<()>();
            pool.in_place_scope(|scope| {
                scope.spawn(|_| {
                    let _running = running;
                    *done = Some(work(&should_stop));
                });
                while ended.recv_timeout(PATIENCE) == Err(RecvTimeoutError::Timeout) {
                    listen();
                }
            });
        });
    } else {
        let listened = Mutex::new(Instant::now());
        let listen_when_due = || {
            if let Some(mut last) = listened.lock().ok().filter(|last| last.elapsed() > PATIENCE) {
                *last = Instant::now();
                listen();
            }
            should_stop()
        };
        done = Some(python.detach(|| work(&listen_when_due)));
    }
    interruption.into_inner().map_or_else(|| Ok(done.expect("the work has ended")), Err)
}

/// A forked process inherits a pool without its threads, so each process makes its own, and rayon's global one is never used.
fn pool() -> PyResult<&'static ThreadPool> {
    static POOL: Mutex<Option<(u32, &ThreadPool)>> = Mutex::new(None);
    let (mut made, process) = (POOL.lock().unwrap_or_else(PoisonError::into_inner), std::process::id());
    if let Some((_, pool)) = made.filter(|&(maker, _)| maker == process) {
        return Ok(pool);
    }
    let pool = ThreadPoolBuilder::new().build().map_err(|error| PyOSError::new_err(error.to_string()))?;
    Ok(made.insert((process, Box::leak(Box::new(pool)))).1)
}
