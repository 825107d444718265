//! A room plays one match against the wall clock, on a thread of its own. A panic there closes that room alone.

mod directory;
mod private;
mod probe;
mod recorder;
mod shared;
#[cfg(test)]
mod tests;
mod visit;

use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

use hivestate_sim::Ticks;

pub(crate) use directory::Directory;
pub(crate) use private::PrivateRoom;
pub(crate) use probe::ProbeRoom;
pub(crate) use shared::SharedRoom;
use visit::Mail;
pub(crate) use visit::{Arrival, PageMessage, Visit};

/// The time between snapshots, whatever the speed.
pub const BEAT: Duration = Duration::from_nanos(1_000_000_000 / Ticks::SECOND.0 as u64);

trait Room: Send + 'static {
    fn read(&mut self, mail: Mail);

    /// Plays and shows what is due. The next beat is at the deadline.
    fn beat(&mut self, deadline: Instant);

    /// A room also closes once nobody can reach it any more.
    fn is_abandoned(&self) -> bool {
        false
    }
}

fn spawn(room: impl Room, mailbox: Receiver<Mail>) -> Result<(), String> {
    match std::thread::Builder::new().name("room".into()).spawn(move || run(room, &mailbox)) {
        Ok(_) => Ok(()),
        Err(error) => Err(format!("The server cannot open a room: {error}.")),
    }
}

fn run(mut room: impl Room, mailbox: &Receiver<Mail>) {
    let mut next_beat = Instant::now();
    while !room.is_abandoned() {
        match mailbox.recv_timeout(next_beat.saturating_duration_since(Instant::now())) {
            Ok(mail) => room.read(mail),
            Err(RecvTimeoutError::Disconnected) => return,
            Err(RecvTimeoutError::Timeout) => {}
        }
        if Instant::now() >= next_beat {
            // A slow beat may have let much pile up.
            for mail in mailbox.try_iter() {
                room.read(mail);
            }
            // Time that was lost is not made up for, or the match would race after a hitch.
            next_beat = (next_beat + BEAT).max(Instant::now());
            room.beat(next_beat);
        }
    }
}
