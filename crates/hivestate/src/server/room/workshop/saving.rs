//! What leaves the workshop: a brain to its file, and a recording to the page.

use hivestate_arena::files;

use crate::server::protocol::Notice;
use crate::server::room::Room;
use crate::server::workshop_protocol::WorkshopNotice;

const NO_TOKEN: &str = "Only the page at the address that hivestate printed may do that with its files.";

impl Room {
    /// The match takes it up from the file, as it would from any other editor.
    pub(super) fn save(&self, side: usize, text: &str) -> Result<(), String> {
        let mind = self.workshop.minds.get(side).filter(|mind| mind.is_readable).ok_or(NO_TOKEN)?;
        let file =
            mind.file.as_ref().filter(|_| mind.is_owners_file()).ok_or("This mind has no brain file.")?;
        files::replace(file, |out| out.write_all(text.as_bytes()))
            .map_err(|error| format!("Cannot write {}: {error}.", file.display()))
    }

    /// The match is played again for it, on a thread of its own.
    pub(super) fn record(&mut self, member: usize) -> Result<(), String> {
        let (Some(take), Some(line)) = (&self.take, &self.members[member].line) else { return Ok(()) };
        if self.workshop.has_files && !self.members[member].is_owner {
            return Err(NO_TOKEN.into());
        } else if self.listing.is_some() && !take.playing().is_over() {
            return Err("A shared game can be saved once it is over.".into());
        } else if self.workshop.recorder.as_ref().is_some_and(|thread| !thread.is_finished()) {
            return Err("A recording is being made already.".into());
        }
        let (take, outbox) =
            (take.snapshot().ok_or("This match cannot be played again.")?, line.outbox.clone());
        let record = move || {
            let mut bytes = Vec::new();
            outbox.post(match take.record(&mut bytes, false) {
                Ok(_) => Notice::Workshop { notice: WorkshopNotice::Recording { bytes: bytes.into() } },
                Err(error) => Notice::Remark { message: format!("Cannot make a recording: {error}.") },
            });
        };
        let thread = std::thread::Builder::new().name("recorder".into()).spawn(record);
        self.workshop.recorder = Some(thread.map_err(|error| format!("Cannot make a recording: {error}."))?);
        Ok(())
    }
}
