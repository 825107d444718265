//! Writing files for people and their spreadsheets. The command line shares this; it is not a promise.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::Path;

/// A failure half way leaves an existing file as it was.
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

/// A CSV writer whose file Excel takes for UTF-8, which it does only after a byte order mark.
pub fn sheet(out: &mut dyn Write) -> io::Result<csv::Writer<&mut dyn Write>> {
    out.write_all("\u{feff}".as_bytes()).map(|()| csv::Writer::from_writer(out))
}

/// A spreadsheet would run a cell that starts like a formula.
pub fn as_text(cell: &str) -> String {
    if cell.starts_with(['=', '+', '-', '@', '\t', '\r']) { format!("'{cell}") } else { cell.into() }
}
