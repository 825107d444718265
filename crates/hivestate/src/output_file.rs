//! Writes a file so that a failure half way leaves an existing one as it was.

use std::fs::{self, File};
use std::io::{self, BufWriter, ErrorKind, Write};
use std::path::Path;

use crate::failure::Failure;

pub fn write(path: &Path, contents: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<(), Failure> {
    replace(path, contents).map_err(|error| match error.kind() {
        ErrorKind::BrokenPipe => Failure::ReaderLeft,
        _ => Failure::new(format!("cannot write {}: {error}", path.display())),
    })
}

pub fn replace(path: &Path, contents: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    let fill = |file: File| {
        let mut out = BufWriter::new(file);
        contents(&mut out).and_then(|()| out.flush())
    };
    // A link, a pipe or a device is written through, not replaced.
    if fs::symlink_metadata(path).is_ok_and(|found| !found.is_file()) {
        return fill(File::create(path)?);
    }
    let folder = path.parent().unwrap_or(Path::new("."));
    let (file, draft) =
        tempfile::Builder::new().make_in(folder, |draft| File::create_new(draft))?.into_parts();
    if let Ok(earlier) = fs::metadata(path) {
        file.set_permissions(earlier.permissions())?;
    }
    fill(file)?;
    draft.persist(path).map_err(|failure| failure.error)
}
