//! No request is known to make a room panic, so this plays a game that does.

use std::path::Path;

use hivestate_level::{Level, LevelError};
use hivestate_sim::{
    AgentId, BuiltIn, Event, Game, GameEntry, GameInfo, InputError, Lexicon, Observation, Refusal, Report,
    Role, Seen, Side, Source, StateHasher, Ticks,
};
use hivestate_workshop::{Catalog, HostFile, Launch, Request};
use serde::Serialize;
use serde_json::json;

use super::{Arrival, PageMessage, SharedRoom, Visit};
use crate::{LaunchFiles, ServerState};

hivestate_sim::settings! {
    /// The numbers of the game.
    pub struct Rules {
        /// Whether its first tick panics.
        explodes: bool = false;
    }
}

#[derive(Clone)]
struct Bomb(Rules);

#[derive(Clone, Copy, Debug, Default, Serialize)]
struct Nothing;

impl Observation for Nothing {
    type Details = ();

    fn here(&self) -> [f32; 2] {
        [0.0, 0.0]
    }

    fn thing(&self, _: hivestate_brain::ThingId) -> Option<&Seen<()>> {
        None
    }
}

impl Event for Nothing {
    fn kind(&self) -> &'static str {
        "nothing"
    }
}

impl Game for Bomb {
    const INFO: GameInfo = GameInfo {
        sides: &[Side { name: "all", option: "all", minds: &["idle"] }],
        brains: &[BuiltIn { name: "idle", text: "brain idle for bomb\n" }],
        seats: 1,
        ..GameInfo::new("bomb")
    };

    type Settings = Rules;
    type Observation = Nothing;
    type Command = ();
    type Event = Nothing;

    fn lexicon() -> Lexicon<Self> {
        Lexicon::default()
    }

    fn new(rules: Rules, _: &Level, _: u64) -> Result<Self, LevelError> {
        Ok(Self(rules))
    }

    fn agents(&self) -> usize {
        1
    }

    fn role(&self, _: AgentId) -> Role {
        Role { side: 0, team: 0, life: Some(0) }
    }

    fn observe(&self, _: AgentId, _: Ticks, _: &mut Nothing) {}

    fn accept(&mut self, _: AgentId, _: &Nothing, (): ()) -> Result<(), Refusal> {
        Ok(())
    }

    fn advance(&mut self, _: Ticks, _: &mut Report<Self>) {
        assert!(!self.0.explodes, "on purpose");
    }

    fn outcome(&self) -> impl Serialize {
        json!({})
    }

    fn hash(&self, _: &mut StateHasher) {}
}

struct NoFiles;

impl LaunchFiles for NoFiles {
    fn path(&self, _: HostFile) -> Option<&Path> {
        None
    }

    fn read(&self, _: HostFile) -> Result<Source, InputError> {
        Err(InputError::new("there are no files"))
    }
}

async fn next_notice(visit: &Visit) -> serde_json::Value {
    serde_json::to_value(visit.outbox.next().await).unwrap()
}

/// It waits in its lobby, and is listed under the code that comes with it.
async fn host_room(server: &ServerState, setting: &str) -> (Visit, String) {
    let choices = json!({ "game": "bomb", "seed": "1", "minds": [], "settings": [setting] });
    let entrance = SharedRoom::open(server, serde_json::from_value(choices).unwrap(), true).unwrap();
    let visit = entrance.enter(Arrival::default()).await.unwrap();
    let code = next_notice(&visit).await["room"]["code"].as_str().unwrap().into();
    (visit, code)
}

#[tokio::test]
async fn a_panic_closes_its_own_room_and_no_other() {
    let catalog = Catalog::new("test", &[GameEntry::of::<Bomb>()], Launch::default()).unwrap();
    let server = ServerState::new(catalog, Box::new(NoFiles), None);
    let (sound, sound_code) = host_room(&server, "explodes=false").await;
    let (mut doomed, doomed_code) = host_room(&server, "explodes=true").await;

    doomed.send(PageMessage::Match(Request::Pause { paused: false }));
    doomed.ended().await;

    sound.send(PageMessage::Match(Request::Pause { paused: false }));
    for _ in 0..5 {
        while next_notice(&sound).await["paused"] != false {}
    }
    assert!(server.directory.find(&sound_code).is_some());
    assert!(server.directory.find(&doomed_code).is_none());
}
