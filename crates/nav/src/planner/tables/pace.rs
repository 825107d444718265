//! Lets a long piece of work be done a slice at a time.
//!
//! The work is an `async` function, so that it can be written as plain loops. Nothing here waits, or needs a runtime.

use std::future::poll_fn;
use std::pin::{Pin, pin};
use std::task::{Context, Poll, Waker};

/// The work of one slice. The unit is a search's visit to one corner, so this takes about half a millisecond.
pub(super) const SLICE: usize = 2048;

/// The work that has been done in the present slice.
#[derive(Default)]
pub(super) struct Pace(usize);

impl Pace {
    /// Counts work that has been done, and pauses for each slice that it fills.
    pub fn count(&mut self, work: usize) -> impl Future<Output = ()> {
        self.0 += work;
        poll_fn(|_| match self.0.checked_sub(SLICE) {
            Some(rest) => {
                self.0 = rest;
                Poll::Pending
            }
            None => Poll::Ready(()),
        })
    }
}

/// Does one slice, and gives the result if that was the last.
pub(super) fn advance<T>(work: Pin<&mut (impl Future<Output = T> + ?Sized)>) -> Option<T> {
    match work.poll(&mut Context::from_waker(Waker::noop())) {
        Poll::Ready(result) => Some(result),
        Poll::Pending => None,
    }
}

/// Does it all now.
pub(super) fn finish<T>(work: impl Future<Output = T>) -> T {
    let mut work = pin!(work);
    loop {
        if let Some(result) = advance(work.as_mut()) {
            return result;
        }
    }
}
