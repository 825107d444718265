//! The zip that a teacher uploads to Gradescope: two scripts, the program, and the assignment with all that it names.

use std::collections::BTreeMap;
use std::fs;
use std::io::{self, Cursor, Write};
use std::path::{Path, PathBuf};

use hivestate_sim::{GameEntry, InputError};
use walkdir::WalkDir;
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

use crate::{Assignment, cannot, error_about, write_file};

const SETUP: &str = include_str!("setup.sh");
const RUN: &str = include_str!("run_autograder");
const ASSIGNMENT: &str = "assignment/assignment.toml";
/// How a program for Linux starts.
const ELF: &[u8] = b"\x7fELF";

impl Assignment {
    /// Writes an autograder for Gradescope. `program` is a build for Linux that has the assignment's game, and `options`
    /// are further words for its command `grade`.
    pub fn write_autograder(
        &self,
        program: &Path,
        options: &[String],
        path: &Path,
    ) -> Result<(), InputError> {
        let program_bytes = fs::read(program).map_err(|error| cannot("read", program, error))?;
        if !program_bytes.starts_with(ELF) {
            let message =
                format!("Gradescope runs Linux, and {} is not a program for that", program.display());
            return Err(error_about(program, message));
        }
        let words = shlex::try_join(options.iter().map(String::as_str)).unwrap_or_default();
        let mut files = self.files()?;
        self.check_is_whole(&files)?;
        files.insert("setup.sh".into(), SETUP.into());
        files.insert("run_autograder".into(), RUN.replace("OPTIONS", &words).into());
        files.insert(format!("program/{}", program.file_name().unwrap_or_default().display()), program_bytes);
        write_file(path, |out| out.write_all(&zipped(&files)?))
    }

    /// By their paths in the zip.
    fn files(&self) -> Result<BTreeMap<String, Vec<u8>>, InputError> {
        let real = |path: &Path| path.canonicalize().map_err(|error| cannot("read", path, error));
        let folder: PathBuf = real(&self.file)?.parent().unwrap_or(Path::new("/")).into();
        let read = |path: &Path| fs::read(path).map_err(|error| cannot("read", path, error));
        let mut files = BTreeMap::from([(ASSIGNMENT.to_owned(), read(&self.file)?)]);
        for named in &self.named_paths {
            for entry in WalkDir::new(real(named)?) {
                let path = entry.map_err(|error| cannot("read", named, error))?.into_path();
                let Ok(inside) = path.strip_prefix(&folder) else {
                    let message =
                        format!("{} must be in the assignment's folder, to be packed", named.display());
                    return Err(error_about(named, message));
                };
                if path.is_file() {
                    let parts: Vec<_> = inside.iter().map(|part| part.to_string_lossy()).collect();
                    files.insert(format!("assignment/{}", parts.join("/")), read(&path)?);
                }
            }
        }
        Ok(files)
    }

    /// Reads the assignment back from its packed files, since one may need another that we do not know of.
    fn check_is_whole(&self, files: &BTreeMap<String, Vec<u8>>) -> Result<(), InputError> {
        let unpack = || -> io::Result<_> {
            let folder = tempfile::tempdir()?;
            ZipArchive::new(Cursor::new(zipped(files)?))?.extract(folder.path())?;
            Ok(folder)
        };
        let folder = unpack().map_err(|error| cannot("pack", &self.file, error))?;
        let games: [GameEntry; 1] = [self.game];
        match Self::read(&folder.path().join(ASSIGNMENT), &games, self.bots) {
            Ok(_) => Ok(()),
            Err(error) => {
                Err(error
                    .note("the autograder holds only the files that the assignment and its scenarios name"))
            }
        }
    }
}

fn zipped(files: &BTreeMap<String, Vec<u8>>) -> io::Result<Vec<u8>> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        zip.start_file(name, SimpleFileOptions::default().unix_permissions(0o755))?;
        zip.write_all(bytes)?;
    }
    Ok(zip.finish()?.into_inner())
}
