//! Opens a recording that is in a file.

use std::fs::File;
use std::io::{self, BufReader, Read};
use std::path::Path;

use super::Recording;
use super::format::SIGNATURE;
use super::storage::Storage;
use crate::InputError;

/// A file up to this size is read at once, so it may then be changed or deleted.
const MOST_IN_MEMORY: u64 = 512 << 20;

impl Recording {
    /// Reads a file. One of over 512 MiB is kept open, and read again as it plays.
    pub fn read(path: &Path) -> Result<Self, InputError> {
        let name = path.display().to_string();
        let storage = open_storage(path).map_err(|cause| InputError::cannot_read(&name, cause))?;
        Self::open(storage, u64::MAX).map_err(|cause| InputError::cannot_read(&name, cause))
    }
}

/// Of a file that is no recording, it reads only enough to show that.
fn open_storage(path: &Path) -> io::Result<Storage> {
    let mut file = File::open(path)?;
    let size = file.metadata()?.len();
    if size > MOST_IN_MEMORY {
        return Ok(Storage::new(BufReader::new(file), size));
    }
    let mut bytes = Vec::new();
    (&mut file).take(SIGNATURE.len() as u64).read_to_end(&mut bytes)?;
    if bytes == SIGNATURE {
        file.take(MOST_IN_MEMORY).read_to_end(&mut bytes)?;
    }
    if bytes.len() as u64 > MOST_IN_MEMORY {
        let most = MOST_IN_MEMORY >> 20;
        return Err(io::Error::other(format!("a pipe may bring at most {most} MiB: save it as a file")));
    }
    Ok(Storage::in_memory(bytes))
}
