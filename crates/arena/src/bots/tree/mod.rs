//! Ends a bot together with every process that it has started, both when it is dropped and however we end.

#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod system;

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use system::Child;
pub(super) use system::Tree;

/// The process that we started. It is shared, so that another thread can end it.
#[derive(Clone)]
pub(super) struct Root(Arc<Mutex<Child>>);

impl Root {
    fn new(child: Child) -> Self {
        Self(Arc::new(Mutex::new(child)))
    }

    pub fn lock(&self) -> MutexGuard<'_, Child> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
