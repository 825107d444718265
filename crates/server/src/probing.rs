//! Serves the workshop on a game in another engine: on its running probe, or on the file that the probe wrote.

use std::sync::Arc;
use std::thread;

use hivestate_probe::viewing::Subject;
use hivestate_probe::{Probe, ProbeFile};
use hivestate_sim::InputError;

use crate::sharing::Resources;
use crate::{Served, Server};

/// What the rooms on one probe share.
pub struct Probed {
    pub subject: Subject,
    /// The frame at which a page opens paused, and the name of the agent that it watches.
    pub at: Option<u32>,
    pub watch: Option<String>,
    pub resources: Resources,
}

/// Serves the workshop on a running game, from threads of its own, and gives the address to open.
///
/// It listens on loopback alone, until the process ends. With no port it tries 7447 and then any, and 0 is any. The
/// address has a key in it, without which a page can neither see the game nor change it.
pub fn inspect(probe: &Probe, port: Option<u16>) -> Result<String, InputError> {
    let subject = Subject::of_probe(probe);
    let subject =
        subject.ok_or_else(|| InputError::new("this probe is off: make one with `Probe::start`"))?;
    let probed = Probed { subject, at: None, watch: None, resources: Resources::default() };
    let server = Server::bind_for(port, false, true, |_| Served::Probe(Arc::new(probed)))?;
    let address = server.address();
    // The cores are the game's.
    let runtime = tokio::runtime::Builder::new_multi_thread().worker_threads(1).enable_all().build();
    let started = runtime.and_then(|runtime| {
        thread::Builder::new().name("inspector".into()).spawn(move || {
            if let Err(error) = runtime.block_on(server.serve()) {
                eprintln!("error: the inspector has stopped: {error}");
            }
        })
    });
    started.map_err(|error| InputError::new(format!("the inspector cannot start: {error}")))?;
    Ok(address)
}

impl Server {
    /// A server for the file of a probe, on loopback. The port is as for [`bind`](Self::bind).
    ///
    /// A page opens paused at the frame `at`, if there is one, and watches the agent whose name is `watch`.
    pub fn bind_to_probe_file(
        file: &ProbeFile,
        at: Option<u32>,
        watch: Option<String>,
        asked_port: Option<u16>,
    ) -> Result<Self, InputError> {
        let probed = Probed { subject: Subject::of_file(file), at, watch, resources: Resources::default() };
        Self::bind_for(asked_port, false, true, |_| Served::Probe(Arc::new(probed)))
    }
}
