//! Looks at brain files again and again. Unlike a watch by the system, that is not lost when an editor saves by renaming.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use hivestate_sim::{InputError, Source};
use hivestate_workshop::HostFile;

const LOOK_INTERVAL: Duration = Duration::from_millis(150);

type Contents = Result<Source, InputError>;

/// Where the files are that a room may watch.
pub trait WatchedFiles {
    fn path_of(&self, file: HostFile) -> Option<PathBuf>;

    /// A file has a new text, which is no half of a save.
    fn note_settled(&self, _file: HostFile, _text: &Source) {}
}

/// One room's eye on the files of its match.
#[derive(Default)]
pub struct Watcher {
    looked_at: Option<Instant>,
    last_looks: BTreeMap<HostFile, Look>,
}

struct Look {
    contents: Contents,
    /// Whether two looks have agreed on it.
    is_settled: bool,
}

impl Watcher {
    /// If it is time to look: each file that holds the same as at the last look. Half a save therefore never counts.
    pub fn settled_files(
        &mut self,
        files: &impl WatchedFiles,
        watched: &[HostFile],
    ) -> Vec<(HostFile, Contents)> {
        let mut settled = Vec::new();
        if self.looked_at.is_some_and(|then| then.elapsed() < LOOK_INTERVAL) {
            return settled;
        }
        self.looked_at = Some(Instant::now());
        for &file in watched {
            // Half way through some editors' saves, the file is missing.
            let Some(path) = files.path_of(file).filter(|path| path.is_file()) else { continue };
            let contents = Source::read(&path);
            let Some(last) = self.last_looks.get_mut(&file).filter(|last| last.contents == contents) else {
                self.last_looks.insert(file, Look { contents, is_settled: false });
                continue;
            };
            if !last.is_settled
                && let Ok(text) = &contents
            {
                files.note_settled(file, text);
            }
            last.is_settled = true;
            settled.push((file, contents));
        }
        settled
    }
}
