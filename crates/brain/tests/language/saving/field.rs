//! A small game whose senses are random, and a way to compare machines by playing it.

use hivestate_brain::{
    ActionId, Brain, Effect, Machine, Message, MessageId, QueryId, SenseId, Senses, SettingId, ThingId, Type,
    Value, Vocabulary,
};

use super::writer::Dice;

pub const MOODS: [&str; 3] = ["calm", "wild", "sly"];

pub fn vocabulary(game: &str, moods: &[&str]) -> Vocabulary {
    let mut words = Vocabulary::new(game);
    let mood = words.add_choice("mood", moods);
    words.add_sense("p", Type::Bool, "");
    words.add_sense("q", Type::Bool, "");
    words.add_optional_sense("n", Type::Number, "");
    words.add_sense("mood", mood, "");
    words.add_sense("foes", Type::Things, "");
    words.add_action("say", &[("n", Type::Number)], "");
    words.add_action("go", &[("to", Type::Point)], "");
    words.add_action("feel", &[("mood", mood)], "");
    words.add_event("hit", &[("damage", Type::Number)], "");
    words.add_query("walk", &[("from", Type::Point), ("to", Type::Point)], Type::Number, 5, "");
    words.add_setting("range", Type::Number, "");
    words
}

pub fn compile(text: &str) -> Brain {
    Brain::compile_for(text, &[&vocabulary("field", &MOODS)])
        .unwrap_or_else(|problems| panic!("{problems}\n{text}"))
}

/// What an agent knows in one think.
pub struct Field {
    senses: [Value; 4],
    here: [f32; 2],
    foes: usize,
    events: Vec<Message>,
}

impl Field {
    pub fn new(dice: &mut Dice) -> Self {
        let any_number = f32::from_bits(dice.bits() as u32);
        let number = dice.pick(&[None, Some(-0.0), Some(0.7), Some(2.5), Some(2.5), Some(any_number)]);
        let mood = Value::Choice(dice.below(MOODS.len()) as u16);
        let hit = Message::new(MessageId::new(0), &[1.5.into()]);
        Self {
            senses: [dice.one_in(2).into(), (!dice.one_in(6)).into(), number.into(), mood],
            here: [dice.below(100) as f32 / 7.0, dice.below(100) as f32 / -3.0],
            foes: dice.below(4),
            events: if dice.one_in(8) { vec![hit] } else { vec![] },
        }
    }
}

impl Senses for Field {
    fn sense(&self, sense: SenseId) -> Value {
        self.senses[..].sense(sense)
    }

    fn listed(&self, _: SenseId, position: usize) -> Option<ThingId> {
        (position < self.foes).then_some(ThingId(u32::MAX - position as u32))
    }

    fn position(&self, thing: ThingId) -> Option<[f32; 2]> {
        let position = (u32::MAX - thing.0) as usize;
        (position < self.foes).then_some([position as f32, 1.0])
    }

    fn here(&self) -> [f32; 2] {
        self.here
    }

    fn ask(&self, _: QueryId, arguments: &[Value]) -> Value {
        arguments[1].point().map(|[x, _]| x.abs()).into()
    }

    fn events(&self) -> &[Message] {
        &self.events
    }

    fn setting(&self, _: SettingId) -> Value {
        Value::Number(8.0)
    }

    fn was_refused(&self, _: ActionId) -> bool {
        self.foes == 0
    }
}

/// A message of the brain's own, or one that carries a team variable with a rank near those of a short match.
fn any_message(brain: &Brain, dice: &mut Dice) -> Option<Message> {
    let id = dice.below(4);
    let (_, ty) = brain.vocabulary().messages().get(id)?.parameters[0];
    let value = if ty == Type::Number { Value::Number(dice.below(7) as f32) } else { Value::Choice(1) };
    Some(Message::new(MessageId::new(id), &[value, (dice.below(6) as f32).into(), 0.5.into()]))
}

/// Has a machine think, now and then past its budget or after a respawn. Each line is an effect or an explanation.
pub fn play(machine: &mut Machine, thinks: usize, dice: &mut Dice) -> Vec<String> {
    let mut lines = Vec::new();
    for _ in 0..thinks {
        let field = Field::new(dice);
        let messages = Vec::from_iter(any_message(machine.brain(), dice));
        let seconds = dice.pick(&[1.0 / 30.0, 0.1, 1.0 / 3.0]);
        let budget = if dice.one_in(12) { dice.below(200) as u64 } else { u64::MAX };
        if dice.one_in(4) {
            lines.push(format!("{:?}", machine.explain(&field, &messages, seconds)));
        }
        let note = |effect: Effect| lines.push(format!("{effect:?}"));
        match dice.below(50) {
            0 => machine.reset(),
            1 => machine.start(&field, note),
            _ => {
                let work = machine.think_within(budget, &field, &messages, seconds, note);
                lines.push(format!("{work:?}"));
            }
        }
    }
    lines
}

#[track_caller]
pub fn assert_go_on_alike(mut one: Machine, mut other: Machine, dice: &mut Dice) {
    let lines = play(&mut one, 20, &mut dice.clone());
    let other_lines = play(&mut other, 20, dice);
    for (line, other_line) in lines.iter().zip(&other_lines) {
        assert_eq!(line, other_line, "{}", one.brain().text());
    }
    assert_eq!(lines.len(), other_lines.len());
}
