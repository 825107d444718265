//! Looks at brain files again and again. Unlike a watch by the system, that is not lost when an editor saves by renaming.

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use hivestate_sim::{InputError, Source};
use hivestate_workshop::HostFile;

use super::HostFiles;

const LOOK_INTERVAL: Duration = Duration::from_millis(150);

type Contents = Result<Source, InputError>;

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
    pub fn settled_files(&mut self, files: &HostFiles, watched: &[HostFile]) -> Vec<(HostFile, Contents)> {
        let mut settled = Vec::new();
        if self.looked_at.is_some_and(|then| then.elapsed() < LOOK_INTERVAL) {
            return settled;
        }
        self.looked_at = Some(Instant::now());
        for &file in watched {
            let Some(contents) = files.look_at(file) else { continue };
            let Some(last) = self.last_looks.get_mut(&file).filter(|last| last.contents == contents) else {
                self.last_looks.insert(file, Look { contents, is_settled: false });
                continue;
            };
            if !last.is_settled
                && let Ok(text) = &contents
            {
                files.remember_if_good(file, text);
            }
            last.is_settled = true;
            settled.push((file, contents));
        }
        settled
    }
}
