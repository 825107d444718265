//! Writes a brain from the page's editor over its file, and keeps all else about the file as it was.

use std::error::Error;
use std::path::Path;
use std::{fs, io};

use hivestate_arena::files;
use hivestate_sim::Source;
use hivestate_workshop::SavedAs;

/// Replaces the text that the page knows of with a new one.
pub fn save_over(file: &Path, known: &Source, new: &Source) -> Result<SavedAs, Box<dyn Error>> {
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
    Ok(if has_new_encoding { SavedAs::Utf8 } else { SavedAs::SameEncoding })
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
