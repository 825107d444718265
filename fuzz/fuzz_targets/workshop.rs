//! A page's requests are given to a workshop, one a beat, by a host that has one brain file in memory.
//!
//! The input is a run of JSON values. An object is a request. A pair of texts is a dropped file's name and contents,
//! and a text alone is what another editor has saved in the brain file.
#![no_main]

use std::sync::{Arc, LazyLock};

use hivestate_games::GAMES;
use hivestate_sim::Source;
use hivestate_workshop::{
    Answers, Catalog, Effect, Event, FileRead, HostFile, Launch, MemoryLimit, Purpose, SavedAs, TickBudget,
    Workshop,
};
use serde_json::Value;

const FILE_NAME: &str = "mine.brain";
const TICKS_A_BEAT: u32 = 8;
/// Larger matches, and longer runs, are slow to fuzz and take no other paths.
const MOST_BYTES: usize = 64 << 20;
const MOST_REQUESTS: usize = 24;

static CATALOG: LazyLock<Arc<Catalog>> = LazyLock::new(|| {
    let mut launch = Launch::default();
    launch.setup.brains.push(Source::new(FILE_NAME, "brain mine for ctf\nstate waiting {}"));
    launch.watch = Some("red 1".into());
    launch.work_budget = Some(hivestate_brain::limits::THINK_BUDGET);
    Arc::new(Catalog::new("fuzz", GAMES, launch).unwrap())
});

struct SmallMemory;

impl MemoryLimit for SmallMemory {
    fn claim(&mut self, bytes: usize, _copies: usize) -> Result<(), String> {
        if bytes <= MOST_BYTES { Ok(()) } else { Err("is too large".into()) }
    }
}

struct Host {
    workshop: Workshop,
    file: Source,
}

impl Host {
    fn take(&mut self, value: Value) {
        if let Ok(request) = serde_json::from_value(value.clone()) {
            let effects = self.workshop.handle(request);
            self.carry_out(effects);
        } else if let Ok((name, text)) = serde_json::from_value::<(String, String)>(value.clone()) {
            let files = [(name.as_str(), text.as_bytes())];
            if let Ok(dropped) = CATALOG.open_dropped(&files, Purpose::Play, &Answers::default()) {
                self.tell(Event::Dropped(dropped));
            }
        } else if let Value::String(text) = value {
            self.file = Source::new(FILE_NAME, &text);
            self.tell(Event::FileSeen(HostFile::Mind(0), Ok(self.file.clone())));
        }
    }

    fn tell(&mut self, event: Event) {
        let effects = self.workshop.receive(event);
        self.carry_out(effects);
    }

    fn carry_out(&mut self, effects: Vec<Effect>) {
        for effect in effects {
            match effect {
                Effect::Notify(notice) => _ = serde_json::to_vec(&notice).unwrap(),
                Effect::ReadFiles(files) => {
                    assert_eq!(files, [HostFile::Mind(0)], "only the file of the launch may be read");
                    self.tell(Event::FilesRead(vec![FileRead::new(files[0], Ok(self.file.clone()))]));
                }
                Effect::Save(save) => {
                    assert_eq!(save.file, HostFile::Mind(0), "only the file of the launch may be written");
                    self.file = save.new.clone();
                    self.tell(Event::Saved(save, Ok(SavedAs::SameEncoding)));
                }
                Effect::Record(job) => _ = job.run(),
                _ => {}
            }
        }
    }
}

libfuzzer_sys::fuzz_target!(|text: &str| {
    let mut workshop = Workshop::new(CATALOG.clone(), true, 0);
    workshop.limit_memory(Box::new(SmallMemory));
    let mut host = Host { workshop, file: CATALOG.launch().setup.brains[0].clone() };
    let values = serde_json::Deserializer::from_str(text).into_iter::<Value>();
    for value in values.map_while(Result::ok).take(MOST_REQUESTS) {
        host.take(value);
        let effects = host.workshop.advance(&mut TickBudget::new(TICKS_A_BEAT));
        host.carry_out(effects);
    }
});
