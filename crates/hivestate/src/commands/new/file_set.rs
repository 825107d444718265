//! Writes new files into a folder: all of them, or none.

use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use super::{cannot_create, create};
use crate::failure::Failure;

pub struct NewFile {
    /// From the folder.
    pub path: PathBuf,
    pub text: String,
}

/// Makes the folder if it is missing. No file may be there yet, and nor may a subfolder that one of them goes in, since
/// what that holds would be mixed with the new files.
pub fn create_all(folder: &Path, files: &[NewFile]) -> Result<(), Failure> {
    for file in files {
        let outermost = folder.join(file.path.iter().next().unwrap_or_default());
        if outermost.symlink_metadata().is_ok() {
            let name = outermost.display();
            let message =
                format!("{name} is there already, so nothing was written: name a file in a new folder");
            return Err(Failure::about(&outermost, message));
        }
    }
    let mut made = Made::default();
    for file in files {
        let path = folder.join(&file.path);
        if let Err(error) = made.add_file(&path, &file.text) {
            made.remove();
            return Err(cannot_create(&path, &error));
        }
    }
    Ok(())
}

/// What has been made so far, the oldest first.
#[derive(Default)]
struct Made {
    folders: Vec<PathBuf>,
    files: Vec<PathBuf>,
}

impl Made {
    fn add_file(&mut self, path: &Path, text: &str) -> io::Result<()> {
        let mut folder = PathBuf::new();
        for part in path.parent().unwrap_or(Path::new("")) {
            folder.push(part);
            if folder.is_dir() {
                continue;
            }
            match fs::create_dir(&folder) {
                Ok(()) => self.folders.push(folder.clone()),
                // A file is in the way, which creating the path below reports.
                Err(error) if error.kind() == ErrorKind::AlreadyExists => {}
                Err(error) => return Err(error),
            }
        }
        create(path, text)?;
        self.files.push(path.into());
        Ok(())
    }

    fn remove(self) {
        for file in &self.files {
            _ = fs::remove_file(file);
        }
        for folder in self.folders.iter().rev() {
            _ = fs::remove_dir(folder);
        }
    }
}
