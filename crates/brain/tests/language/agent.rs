//! An agent whose senses a test sets by name, and whose effects it reads as text.

use hivestate_brain::{
    Brain, Effect, Explanation, FieldId, Machine, Message, MessageId, SenseId, Senses, ThingId, Value,
};

#[derive(Clone, Copy, Default)]
pub struct Thing {
    position: [f32; 2],
    /// The value of whichever field is asked for.
    field: f32,
}

impl Thing {
    pub fn new(position: [f32; 2], field: f32) -> Self {
        Self { position, field }
    }
}

#[derive(Default)]
pub struct World {
    pub senses: Vec<Value>,
    /// Every list sense holds all of them.
    pub things: Vec<Thing>,
}

impl Senses for World {
    fn sense(&self, sense: SenseId) -> Value {
        self.senses[..].sense(sense)
    }

    fn listed(&self, _: SenseId, position: usize) -> Option<ThingId> {
        (position < self.things.len()).then_some(ThingId(position as u32))
    }

    fn field(&self, thing: ThingId, _: FieldId) -> Value {
        self.things.get(thing.0 as usize).map(|thing| thing.field).into()
    }

    fn position(&self, thing: ThingId) -> Option<[f32; 2]> {
        self.things.get(thing.0 as usize).map(|thing| thing.position)
    }
}

pub struct Agent {
    pub machine: Machine,
    pub world: World,
    inbox: Vec<Message>,
}

impl Agent {
    pub fn new(body: &str) -> Self {
        let brain =
            Brain::compile(&format!("brain test\n{body}")).unwrap_or_else(|problems| panic!("{problems}"));
        let world = World { senses: vec![Value::Absent; brain.vocabulary().senses().len()], things: vec![] };
        let mut machine = Machine::new(&brain, 1);
        machine.start(&world, |_| {});
        Self { machine, world, inbox: vec![] }
    }

    /// An agent with the actions `a`, `b`, `c` and `say(number)`, the bools `p` and `q`, and the absent number `n`.
    pub fn with_words(body: &str) -> Self {
        let words = "action a\naction b\naction c\naction say(n: number)\nsense p: bool\nsense q: bool\nsense n: optional number";
        let mut agent = Self::new(&format!("{body}\n{words}"));
        agent.set("p", false).set("q", false);
        agent
    }

    pub fn set(&mut self, name: &str, value: impl Into<Value>) -> &mut Self {
        let senses = self.machine.brain().vocabulary().senses();
        let index = senses.iter().position(|sense| sense.name == name).unwrap();
        self.world.senses[index] = value.into();
        self
    }

    pub fn hear(&mut self, name: &str, values: &[Value]) -> &mut Self {
        let messages = self.machine.brain().vocabulary().messages();
        let index = messages.iter().position(|message| message.name == name).unwrap();
        self.inbox.push(Message::new(MessageId::new(index), values));
        self
    }

    /// Thinks, and returns what happened: `-left +entered action(arguments)`.
    pub fn think_for(&mut self, seconds: f64) -> String {
        let brain = self.machine.brain().clone();
        let mut log = Vec::new();
        self.machine.think(&self.world, &std::mem::take(&mut self.inbox), seconds, |effect| match effect {
            Effect::Exited(state) => log.push(format!("-{}", brain.state_name(state))),
            Effect::Entered(state) => log.push(format!("+{}", brain.state_name(state))),
            Effect::Action { action, arguments, .. } => {
                let name = &brain.vocabulary().actions()[action.index()].name;
                log.push(match arguments.first() {
                    Some(&value) => format!("{name}({})", show(value)),
                    None => name.clone(),
                });
            }
            Effect::Tell(message) => log.push(format!("tell({})", show(message.value(0)))),
            Effect::Skipped { line, .. } => log.push(format!("skipped:{line}")),
            Effect::Released { leaf, .. } => log.push(format!("released:{}", brain.node(leaf).unwrap().text)),
            _ => {}
        });
        log.join(" ")
    }

    pub fn think(&mut self) -> String {
        self.think_for(1.0)
    }

    /// Thinks so many times, and returns what happened in each, with `|` between them.
    pub fn thinks(&mut self, count: usize) -> String {
        (0..count).map(|_| self.think()).collect::<Vec<_>>().join("|")
    }

    /// Goes on with an edited brain.
    pub fn edit(&mut self, old: &str, new: &str) -> &mut Self {
        let text = self.machine.brain().text();
        assert!(text.contains(old), "{old}");
        let brain = Brain::compile(&text.replace(old, new)).unwrap_or_else(|problems| panic!("{problems}"));
        self.machine.switch(&brain, &self.world);
        self
    }

    /// Explains the next think.
    pub fn explain(&self) -> Explanation {
        self.machine.explain(&self.world, &self.inbox, 1.0)
    }

    pub fn active(&self) -> String {
        let brain = self.machine.brain();
        let names: Vec<_> = self.machine.innermost().map(|state| brain.state_name(state)).collect();
        names.join(" ")
    }
}

fn show(value: Value) -> String {
    match value {
        Value::Bool(truth) => truth.to_string(),
        Value::Number(number) => number.to_string(),
        Value::Point([x, y]) => format!("{x},{y}"),
        Value::Thing(thing) => format!("#{}", thing.0),
        other => format!("{other:?}"),
    }
}
