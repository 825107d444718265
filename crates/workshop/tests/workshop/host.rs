//! A host for a workshop, whose files are in memory and whose time is counted in ticks.

use std::collections::BTreeMap;
use std::sync::Arc;

use hivestate_sim::{InputError, Source};
use hivestate_workshop::{
    Answers, Catalog, Effect, Event, FileRead, HostFile, Launch, Notice, Purpose, SavedAs, TickBudget,
    Workshop,
};
use rmpv::Value as Packed;
use serde_json::{Value, json};

use crate::race::race;

/// Enough for any beat in these tests.
const TICKS_A_BEAT: u32 = 10_000;

pub struct Host {
    pub workshop: Workshop,
    pub catalog: Arc<Catalog>,
    pub files: BTreeMap<HostFile, Source>,
    /// Each time that the workshop has had a file read or written.
    pub file_uses: usize,
    /// All that the page has been told, as it would read it.
    pub notices: Vec<Value>,
}

impl Host {
    pub fn new(launch: Launch, is_owner: bool) -> Self {
        let mut files = BTreeMap::new();
        for (side, mind) in launch.setup.brains.iter().enumerate() {
            files.insert(HostFile::Mind(side), mind.clone());
        }
        let catalog = Arc::new(Catalog::new("racing", &[race()], launch).unwrap());
        let workshop = Workshop::new(catalog.clone(), is_owner, 1);
        Self { workshop, catalog, files, file_uses: 0, notices: Vec::new() }
    }

    /// With no files, and the drawer open.
    pub fn plain() -> Self {
        let mut host = Self::new(Launch::default(), true);
        host.use_tool(json!({ "type": "show", "is_open": true }));
        host
    }

    /// With the built-in `late` on the left, and `steady` on the right.
    pub fn racing() -> Self {
        let mut host = Self::plain();
        host.start("late");
        host
    }

    /// With a brain file on the left, whose `body` starts on line 2, and with its runner watched.
    pub fn with_brain(body: &str, is_owner: bool) -> Self {
        let mut launch = Launch::default();
        launch.setup.brains.push(Source::new("mine.brain", &brain_of(body)));
        let mut host = Self::new(launch, is_owner);
        host.use_tool(json!({ "type": "show", "is_open": true }));
        host.start("mine.brain");
        host.ask(json!({ "type": "watch", "agent": 0 }));
        assert_eq!(host.message("trouble"), "");
        host
    }

    /// Has the left side play on with another brain.
    pub fn edit(&mut self, body: &str) {
        self.use_tool(json!({ "type": "apply", "side": 0, "text": brain_of(body) }));
        assert!(!self.message("remark").contains("mistake"), "{body}");
    }

    /// What the page was last told of the left side's brain.
    pub fn brain(&self) -> &Value {
        &self.last("minds")["minds"][0]["brain"]
    }

    pub fn ask(&mut self, request: Value) {
        let effects = self.workshop.handle(serde_json::from_value(request).unwrap());
        self.carry_out(effects);
    }

    pub fn use_tool(&mut self, request: Value) {
        self.ask(json!({ "type": "workshop", "request": request }));
    }

    pub fn start(&mut self, left: &str) {
        self.start_with(json!({ "game": "race", "seed": "1", "minds": [left, "steady"], "settings": [] }));
    }

    pub fn start_with(&mut self, choices: Value) {
        self.ask(json!({ "type": "start", "choices": choices, "seated": false }));
    }

    /// Lends a brain as the page does. Its key is `own:` and its name.
    pub fn lend(&mut self, name: &str, text: &str) {
        self.use_tool(json!({ "type": "lend", "key": format!("own:{name}"), "name": name, "text": text }));
    }

    /// Has something judged to the end, and gives the report.
    pub fn judge(&mut self, request: Value) -> Value {
        self.use_tool(json!({ "type": "judge", "request": request, "number": 7 }));
        self.beats(30);
        self.last("judged")["report"].clone()
    }

    pub fn seek(&mut self, tick: u32) {
        self.use_tool(json!({ "type": "seek", "tick": tick }));
        self.beats(1);
    }

    pub fn beats(&mut self, count: u32) {
        for _ in 0..count {
            self.beat_within(TICKS_A_BEAT);
        }
    }

    pub fn beat_within(&mut self, ticks: u32) {
        let effects = self.workshop.advance(&mut TickBudget::new(ticks));
        self.carry_out(effects);
    }

    /// Plays at the highest speed, for longer than any race lasts.
    pub fn play_to_the_end(&mut self) {
        self.ask(json!({ "type": "speed", "speed": 32 }));
        self.ask(json!({ "type": "pause", "paused": false }));
        self.beats(20);
    }

    pub fn tell(&mut self, event: Event) {
        let effects = self.workshop.receive(event);
        self.carry_out(effects);
    }

    /// Reports on the watched files, and plays one beat.
    pub fn look_at_files(&mut self) {
        for file in self.workshop.watched_files() {
            self.tell(Event::FileSeen(file, self.read(file)));
        }
        self.beats(1);
    }

    pub fn drop_file(&mut self, name: &str, bytes: &[u8]) {
        self.drop_files(&[(name, bytes)]);
    }

    pub fn drop_files(&mut self, files: &[(&str, &[u8])]) {
        match self.catalog.open_dropped(files, Purpose::Play, &Answers::default()) {
            Ok(dropped) => self.tell(Event::Dropped(dropped)),
            Err(notice) => self.notices.push(as_the_page_reads(&notice)),
        }
    }

    fn read(&self, file: HostFile) -> Result<Source, InputError> {
        self.files.get(&file).cloned().ok_or_else(|| InputError::new("the file is gone"))
    }

    fn carry_out(&mut self, effects: Vec<Effect>) {
        for effect in effects {
            match effect {
                Effect::Notify(notice) => self.notices.push(as_the_page_reads(&notice)),
                Effect::ReadFiles(files) => {
                    self.file_uses += files.len();
                    let reads = files.into_iter().map(|file| FileRead::new(file, self.read(file))).collect();
                    self.tell(Event::FilesRead(reads));
                }
                Effect::Save(save) => {
                    self.file_uses += 1;
                    let outcome = if self.read(save.file).as_ref() == Ok(&save.known) {
                        self.files.insert(save.file, save.new.clone());
                        Ok(SavedAs::SameEncoding)
                    } else {
                        Err("another editor has just changed it".into())
                    };
                    self.tell(Event::Saved(save, outcome));
                }
                Effect::Record(job) => self.notices.extend(job.run().iter().map(as_the_page_reads)),
                _ => panic!("an effect that this host does not know"),
            }
        }
    }

    /// The latest notice of a type. Those for the tools count by their own types.
    pub fn last(&self, wanted: &str) -> &Value {
        let mut notices = self.notices.iter().map(|notice| notice.get("notice").unwrap_or(notice));
        notices.rfind(|notice| notice["type"] == wanted).unwrap_or(&Value::Null)
    }

    pub fn message(&self, wanted: &str) -> &str {
        self.last(wanted)["message"].as_str().unwrap_or_default()
    }

    pub fn frame(&self) -> &Value {
        &self.last("snapshot")["frame"]
    }

    pub fn tools(&self) -> &Value {
        &self.last("snapshot")["tools"]
    }

    pub fn tick(&self) -> u64 {
        self.frame()["tick"].as_u64().unwrap()
    }

    /// How far a runner has come, by the scene on show.
    pub fn distance(&self, runner: usize) -> f64 {
        self.frame()["view"]["entities"][runner]["at"][0].as_f64().unwrap()
    }
}

pub fn as_the_page_reads(notice: &Notice) -> Value {
    let bytes = rmp_serde::to_vec_named(notice).unwrap();
    let packed = rmpv::decode::read_value(&mut &bytes[..]).unwrap();
    unpack("", packed)
}

/// Frames and scenery are MessagePack in their turn.
fn unpack(name: &str, packed: Packed) -> Value {
    match packed {
        Packed::Binary(bytes) if name == "bytes" => json!(bytes),
        Packed::Binary(bytes) => unpack("", rmpv::decode::read_value(&mut &bytes[..]).unwrap()),
        Packed::Array(items) => items.into_iter().map(|item| unpack("", item)).collect(),
        Packed::Map(fields) => {
            let mut object = serde_json::Map::new();
            for (name, value) in fields {
                let name = name.as_str().unwrap();
                object.insert(name.into(), unpack(name, value));
            }
            object.into()
        }
        plain => serde_json::to_value(plain).unwrap(),
    }
}

pub fn brain_of(body: &str) -> String {
    format!("brain mine for race\n{body}\n")
}

pub fn brain_that_runs(stride: f32) -> String {
    format!("brain mine for race\nstate running {{ do run({stride}) }}\n")
}
