//! A little game that uses all that senses can give. It has no seed that a probe could know.

use std::path::Path;
use std::time::{Duration, Instant};

use hivestate_brain::{
    ActionId, Brain, Effect, Explanation, FieldId, Machine, Message, MessageId, QueryId, SenseId, Senses,
    SettingId, ThingId, Type, Value, Vocabulary,
};
use hivestate_probe::viewing::{Playhead, Subject};
use hivestate_probe::{AgentId, Options, Probe, ProbeFile, Tap};

pub const STEP: f64 = 1.0 / 60.0;

pub const WARDEN: &str = r#"brain warden for keep
message alarm(who: thing)
var quarry: thing
team var sightings: number = 0

on bang(at) do log("bang at", at)
on alarm(who) when random() < 0.5 do set quarry = who
when mood == afraid or refused(strike) -> hide
when count(thieves where it.loot > settings.greed) > 0 and can_see(nearest(thieves)) -> chase
otherwise -> patrol

state patrol {
  sequence {
    do go(farthest(posts))
    wait 0.2s
    do go(named("gate").position)
  }
}
state chase {
  enter set quarry = nearest(thieves)
  enter set sightings = sightings + 1
  enter tell alarm(quarry)
  do strike(quarry)
  do log("after", quarry, quarry.boss.loot)
}
state hide {}
"#;

pub fn vocabulary() -> Vocabulary {
    let mut words = Vocabulary::new("keep");
    let mood = words.add_choice("temper", &["calm", "afraid"]);
    words.add_sense("mood", mood, "");
    words.add_sense("thieves", Type::Things, "");
    words.add_sense("posts", Type::Places, "");
    words.add_field("loot", Type::Number, "");
    words.add_field("boss", Type::Thing, "");
    words.add_action("go", &[("place", Type::Point)], "");
    words.add_action("strike", &[("whom", Type::Thing)], "");
    words.add_event("bang", &[("at", Type::Point)], "");
    words.add_query("can_see", &[("whom", Type::Thing)], Type::Bool, 5, "");
    words.add_setting("greed", Type::Number, "");
    words.name_things(|name| (name == "gate").then_some(ThingId(99)));
    words.label_things(|thing| format!("thief {}", thing.0));
    words
}

pub fn compile(text: &str) -> Brain {
    Brain::compile_for(text, &[&vocabulary()]).unwrap_or_else(|problems| panic!("{problems}"))
}

/// What one warden knows in one frame. All of it is hashed from a number.
pub struct View {
    noise: u64,
    events: Vec<Message>,
}

impl View {
    pub fn new(frame: u32, agent: usize) -> Self {
        let mut view = Self { noise: u64::from(frame / 7) * 1000 + agent as u64, events: Vec::new() };
        if frame % 50 == 3 {
            view.events.push(Message::new(MessageId::new(0), &[Value::Point([frame as f32, 1.0])]));
        }
        view
    }

    fn roll(&self, purpose: u32, sides: u64) -> u64 {
        let mixed = (self.noise * 977 + u64::from(purpose) + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        ((mixed ^ (mixed >> 31)).wrapping_mul(0xbf58_476d_1ce4_e5b9) >> 33) % sides
    }
}

impl Senses for View {
    fn sense(&self, _: SenseId) -> Value {
        Value::Choice(u16::from(self.roll(0, 10) == 0))
    }

    fn listed(&self, _: SenseId, position: usize) -> Option<ThingId> {
        (position < self.roll(1, 4) as usize).then(|| ThingId(position as u32 * 3 + self.roll(2, 3) as u32))
    }

    fn listed_place(&self, _: SenseId, position: usize) -> Option<[f32; 2]> {
        (position < 3).then(|| [position as f32 * 5.0, self.roll(3, 9) as f32])
    }

    fn field(&self, thing: ThingId, field: FieldId) -> Value {
        match field.index() {
            0 => Value::Number(self.roll(100 + thing.0, 10) as f32),
            _ => Value::Thing(ThingId(thing.0 + 20)),
        }
    }

    fn position(&self, thing: ThingId) -> Option<[f32; 2]> {
        Some([self.roll(300 + thing.0, 20) as f32, thing.0 as f32])
    }

    fn here(&self) -> [f32; 2] {
        [self.roll(4, 20) as f32, 2.0]
    }

    fn ask(&self, _: QueryId, arguments: &[Value]) -> Value {
        Value::Bool(self.roll(500 + arguments[0].thing().unwrap().0, 4) > 0)
    }

    fn events(&self) -> &[Message] {
        &self.events
    }

    fn setting(&self, _: SettingId) -> Value {
        Value::Number(3.0)
    }

    fn was_refused(&self, action: ActionId) -> bool {
        action.index() == 1 && self.roll(5, 25) == 0
    }
}

pub struct Keep {
    pub probe: Probe,
    pub wardens: Vec<(Machine, Tap)>,
    pub frame: u32,
    pub mail: Vec<Message>,
}

impl Keep {
    pub fn new(options: Options, wardens: usize) -> Self {
        let probe = Probe::start(options).unwrap();
        let brain = compile(WARDEN);
        let warden = |number| {
            (Machine::new(&brain, number as u64), probe.agent(&format!("warden {number}"), "warden.brain"))
        };
        Self { wardens: (0..wardens).map(warden).collect(), probe, frame: 0, mail: Vec::new() }
    }

    /// The explanation of a warden's next think, from the game's own senses.
    pub fn explain_next(&self, warden: usize) -> Explanation {
        self.wardens[warden].0.explain(&View::new(self.frame + 1, warden), &self.mail, STEP)
    }

    pub fn play(&mut self, frames: u32) {
        for _ in 0..frames {
            self.frame += 1;
            let mail = std::mem::take(&mut self.mail);
            for (number, (machine, tap)) in self.wardens.iter_mut().enumerate() {
                tap.think(machine, &View::new(self.frame, number), &mail, STEP, |effect| {
                    if let Effect::Tell(message) = effect {
                        self.mail.push(message);
                    }
                });
            }
            self.probe.end_frame(STEP);
        }
    }

    /// What a page would look at, once the probe's thread has taken in all frames.
    pub fn subject(&self) -> Subject {
        let subject = Subject::of_probe(&self.probe).unwrap();
        wait_until(|| subject.extent().last == self.frame);
        subject
    }
}

pub fn wait_until(mut is_done: impl FnMut() -> bool) {
    let began = Instant::now();
    while !is_done() {
        assert!(began.elapsed() < Duration::from_secs(120), "it never came to pass");
        std::thread::sleep(Duration::from_millis(2));
    }
}

pub fn record(path: &Path, wardens: usize, frames: u32) -> ProbeFile {
    let mut keep = Keep::new(Options::new("keep").file(path), wardens);
    keep.play(frames);
    keep.probe.finish().unwrap();
    ProbeFile::open(path).unwrap()
}

pub fn explanation_at(playhead: &mut Playhead, frame: u32, agent: u32) -> Explanation {
    playhead.go_to(frame);
    playhead.inspect(AgentId(agent)).inspection.explanation.unwrap()
}
