//! What a game gives beyond senses: questions, events, settings, refusals and lists of places.

use std::cell::Cell;

use hivestate_brain::{
    ActionId, Brain, Effect, Fate, Machine, Message, MessageId, QueryId, SenseId, Senses, SettingId, Type,
    Value, Vocabulary,
};

#[derive(Default)]
struct Field {
    events: Vec<Message>,
    questions: Cell<u32>,
}

impl Senses for Field {
    fn sense(&self, _: SenseId) -> Value {
        Value::Absent
    }

    fn listed_place(&self, _: SenseId, position: usize) -> Option<[f32; 2]> {
        Some([position as f32, 0.0])
    }

    fn here(&self) -> [f32; 2] {
        [1.0, 0.0]
    }

    fn ask(&self, _: QueryId, arguments: &[Value]) -> Value {
        self.questions.set(self.questions.get() + 1);
        (arguments[1].point().unwrap()[0] - arguments[0].point().unwrap()[0]).into()
    }

    fn events(&self) -> &[Message] {
        &self.events
    }

    fn setting(&self, setting: SettingId) -> Value {
        [Value::Number(8.0), Value::Choice(0)][setting.index()]
    }

    fn was_refused(&self, action: ActionId) -> bool {
        action.index() == 1
    }
}

fn compile(body: &str) -> Brain {
    let mut game = Vocabulary::new("field");
    game.add_action("say", &[("n", Type::Number)], "");
    let mood = game.add_choice("mood", &["calm", "wild"]);
    game.add_action("feel", &[("mood", mood)], "");
    game.add_sense("posts", Type::Places, "");
    game.add_message("hello", &[], "");
    game.add_event("hit", &[("damage", Type::Number)], "");
    game.add_query("walk", &[("from", Type::Point), ("to", Type::Point)], Type::Number, 500, "");
    game.add_setting("range", Type::Number, "");
    let weather = game.add_choice("weather", &["calm", "none"]);
    game.add_setting("weather", weather, "");
    Brain::compile_for(&format!("brain b for field\n{body}"), &[&game])
        .unwrap_or_else(|problems| panic!("{problems}"))
}

fn said(body: &str, field: &Field, messages: &[Message]) -> Vec<f32> {
    let mut numbers = Vec::new();
    Machine::new(&compile(body), 0).think(field, messages, 1.0, |effect| {
        if let Effect::Action { arguments, .. } = effect {
            numbers.extend(arguments[0].number());
        }
    });
    numbers
}

#[test]
fn a_question_starts_from_here_unless_told_and_is_not_asked_about_nothing() {
    let field = Field::default();
    let body = "do say(walk(point(5, 0))), say(walk(point(3, 0), point(5, 0))), say(first(walk(none), -1))";
    assert_eq!(said(body, &field, &[]), [4.0, 2.0, -1.0]);
    assert_eq!(field.questions.get(), 2);
}

#[test]
fn a_question_counts_its_cost_and_is_not_asked_past_the_budget() {
    let brain = compile("do say(sum(posts, walk(it)))");
    let field = Field::default();
    let work = Machine::new(&brain, 0).think_within(u64::MAX, &field, &[], 1.0, |_| {}).unwrap();
    assert_eq!((field.questions.replace(0), work / 500), (64, 64));
    assert!(Machine::new(&brain, 0).think_within(5_000, &field, &[], 1.0, |_| {}).is_err());
    assert_eq!(field.questions.get(), 9);
}

#[test]
fn a_brain_with_no_game_declares_its_questions() {
    let brain = Brain::compile(
        "brain b\nquery far(to: point): bool\nquery walk(from: point, to: point): number costs 70",
    )
    .unwrap();
    let costs: Vec<_> = brain.vocabulary().queries().iter().map(|query| (query.result, query.cost)).collect();
    assert_eq!(costs, [(Type::Bool, 10), (Type::Number, 70)]);
}

#[test]
fn events_are_heard_before_messages_and_are_numbered_apart() {
    let body = "on hello do say(0)\non hit(damage) when damage > 1 do say(damage)";
    let event = |damage: f32| Message::new(MessageId::new(0), &[damage.into()]);
    let field = Field { events: vec![event(3.0), event(1.0), event(2.0)], ..Field::default() };
    let hello = Message::new(MessageId::new(0), &[]);
    let unknown = Message::new(MessageId::new(1), &[9.0.into()]);
    assert_eq!(said(body, &field, &[hello, unknown]), [3.0, 2.0, 0.0]);
    let verdicts = Machine::new(&compile(body), 0).explain(&field, &[], 1.0).verdicts;
    let fates: Vec<_> = verdicts.iter().map(|verdict| (verdict.line, verdict.fate)).collect();
    assert_eq!(fates, [(2, Fate::Unheard), (3, Fate::Fired), (3, Fate::False), (3, Fate::Fired)]);
}

#[test]
fn settings_and_refusals_are_read_from_the_game() {
    let body = "do say(settings.range)\ndo say(1) if refused(say)\ndo say(2) if refused(feel) and settings.weather == calm";
    assert_eq!(said(body, &Field::default(), &[]), [8.0, 2.0]);
}

#[test]
fn a_files_own_names_hide_the_words_that_a_game_has_gained() {
    let field = Field { events: vec![Message::new(MessageId::new(0), &[])], ..Field::default() };
    let body = "message hit\nvar posts = 1\nlet walk = 2\nlet settings = point(4, 0)\nvar spare: number = none
        choice role { wild }\non hit do say(99)\ndo feel(wild), feel(calm), say(posts + walk + settings.x + walk(here))";
    assert_eq!(said(body, &field, &[]), [7.0]);
}
