//! On Windows, a bot's processes are a job object. The system ends them all when our handle to it is closed.

use std::io;
use std::path::Path;
use std::process::{ChildStdin, ChildStdout, Command, ExitStatus};

use process_wrap::std::{ChildWrapper, CommandWrap, CreationFlags, JobObject, KillOnDrop};

use super::Root;

/// The flag of that name for `CreateProcess`.
const CREATE_NEW_PROCESS_GROUP: u32 = 0x200;

pub(in crate::bots) struct Tree {
    pub root: Root,
}

/// The first process of a job, with what we use of [`std::process::Child`].
pub(in crate::bots) struct Child {
    pub stdin: Option<ChildStdin>,
    pub stdout: Option<ChildStdout>,
    job: Box<dyn ChildWrapper>,
}

impl Tree {
    /// The bot is held still until it is in the job, so that it can start nothing outside.
    pub fn spawn(command: Command, _tag: &str, _scratch: Option<&Path>) -> io::Result<Self> {
        let mut command = CommandWrap::from(command);
        // Ctrl-C would otherwise reach the bot too, whose death would pass for a forfeit.
        command.wrap(CreationFlags(CREATE_NEW_PROCESS_GROUP));
        command.wrap(KillOnDrop);
        // The last wrapper is the outermost, which `Child::try_wait` relies on.
        command.wrap(JobObject);
        let mut job = command.spawn()?;
        let stdin = job.stdin().take();
        let stdout = job.stdout().take();
        Ok(Self { root: Root::new(Child { stdin, stdout, job }) })
    }
}

impl Drop for Tree {
    fn drop(&mut self) {
        _ = self.root.lock().kill();
    }
}

impl Child {
    pub fn id(&self) -> u32 {
        self.job.id()
    }

    /// Asks about the first process alone, since a bot that has crashed may leave children running.
    pub fn try_wait(&mut self) -> io::Result<Option<ExitStatus>> {
        self.job.inner_mut().try_wait()
    }

    /// Ends the whole job and waits for that, since a folder that is still in use cannot be removed.
    pub fn kill(&mut self) -> io::Result<()> {
        self.job.kill()
    }
}
