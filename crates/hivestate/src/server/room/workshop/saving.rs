//! What leaves the workshop: a brain to its file, and a recording to the page.

use std::error::Error;
use std::path::Path;
use std::{fs, io};

use hivestate_arena::files;
use hivestate_sim::Source;

use crate::server::protocol::Notice;
use crate::server::room::Room;
use crate::server::upload;
use crate::server::workshop_protocol::WorkshopNotice;

const NO_TOKEN: &str = "Only the page at the address that hivestate printed may do that with its files.";

impl Room {
    /// The match takes it up on the next beat, as it would a file that any other editor has saved.
    pub(super) fn save(&mut self, side: usize, text: &str) -> Result<(), String> {
        let mind = self.workshop.minds.get(side).filter(|mind| mind.is_readable).ok_or(NO_TOKEN)?;
        let file =
            mind.file.as_ref().filter(|_| mind.is_owners_file()).ok_or("This mind has no brain file.")?;
        let source = Source::new(mind.saved.name(), text);
        let remark = save_over(file, &mind.saved, &source)
            .map_err(|cause| format!("{} was not saved: {cause}.", file.display()))?;
        if let Some(take) = &self.take {
            self.tell(WorkshopNotice::Saved { id: mind.id(take.game(), side), text: source.text().into() });
        }
        let real_path = mind.real_path.clone();
        for mind in &mut self.workshop.minds {
            if mind.real_path == real_path {
                mind.note_saved(Source::new(mind.saved.name(), text), remark.clone());
            }
        }
        Ok(())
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
            let recorded = take.record(&mut bytes, false);
            if recorded.is_ok() && bytes.len() > upload::LARGEST {
                let message =
                    "This recording is too large to drop on a page. Open it with `hivestate replay FILE`.";
                outbox.post(Notice::Remark { message: message.into() });
            }
            outbox.post(match recorded {
                Ok(_) => Notice::Workshop { notice: WorkshopNotice::Recording { bytes: bytes.into() } },
                Err(error) => Notice::Remark { message: format!("Cannot make a recording: {error}.") },
            });
        };
        let thread = std::thread::Builder::new().name("recorder".into()).spawn(record);
        self.workshop.recorder = Some(thread.map_err(|error| format!("Cannot make a recording: {error}."))?);
        Ok(())
    }
}

/// Replaces the text that the page knows of with a new one, and gives what to tell the page.
fn save_over(file: &Path, known: &Source, new: &Source) -> Result<String, Box<dyn Error>> {
    if new.text().contains('\0') {
        return Err("the text has a null character, which no text file may have".into());
    }
    let mut earlier = Vec::new();
    if file.is_file() {
        let found = Source::read(file).map_err(|error| error.headline().to_string())?;
        if found.text() != known.text() && found.text() != new.text() {
            return Err("another editor has just changed it".into());
        }
        earlier = fs::read(file)?;
    }
    let (bytes, has_new_encoding) = new.encode_like(&earlier);
    write(file, &bytes)?;
    let how = if has_new_encoding { " as UTF-8, since its encoding cannot hold this text" } else { "" };
    Ok(format!("Saved {}{how}.", new.name()))
}

fn write(file: &Path, bytes: &[u8]) -> io::Result<()> {
    // A new file in this one's place would leave its other hard links with the old text.
    #[cfg(unix)]
    if let Ok(metadata) = fs::metadata(file)
        && std::os::unix::fs::MetadataExt::nlink(&metadata) > 1
        && !metadata.permissions().readonly()
    {
        return fs::write(file, bytes);
    }
    files::replace(file, |out| out.write_all(bytes))
}
