//! Ctrl-C and `kill`. They end the process as they would any other, but only once it has tidied up.

use std::io;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Arc, LazyLock};
use std::thread;
use std::time::{Duration, Instant};

use hivestate_arena::files::abandon_drafts;
use signal_hook::consts::{SIGINT, SIGTERM};

/// A signal handler can do little more than set a number, so a thread looks at that this often.
const LOOK_EVERY: Duration = Duration::from_millis(25);
/// How long a command that stops by itself is waited for.
const PATIENCE: Duration = Duration::from_secs(10);

/// The signal that has come, or 0.
static SIGNAL: LazyLock<Arc<AtomicUsize>> = LazyLock::new(Arc::default);
static STOPS_BY_ITSELF: AtomicBool = AtomicBool::new(false);

/// Takes over the two signals for the rest of the process.
pub fn watch() -> io::Result<()> {
    thread::Builder::new().name("signals".into()).spawn(|| {
        while !has_come() {
            thread::sleep(LOOK_EVERY);
        }
        let deadline = Instant::now() + PATIENCE;
        while STOPS_BY_ITSELF.load(Ordering::SeqCst) && Instant::now() < deadline {
            thread::sleep(LOOK_EVERY);
        }
        obey();
    })?;
    for signal in [SIGINT, SIGTERM] {
        signal_hook::flag::register_usize(signal, SIGNAL.clone(), signal as usize)?;
    }
    Ok(())
}

pub fn has_come() -> bool {
    SIGNAL.load(Ordering::SeqCst) != 0
}

/// Does work that has things to put away, and so stops by itself once a signal [`has_come`].
pub fn wait_for<T>(work: impl FnOnce() -> T) -> T {
    STOPS_BY_ITSELF.store(true, Ordering::SeqCst);
    let result = work();
    STOPS_BY_ITSELF.store(false, Ordering::SeqCst);
    result
}

/// Ends the process if a signal has come. It dies of that signal, which tells a shell to stop its script as well.
pub fn obey() {
    let signal = SIGNAL.load(Ordering::SeqCst) as i32;
    if signal != 0 {
        abandon_drafts();
        _ = signal_hook::low_level::emulate_default_handler(signal);
    }
}
