//! Binding by name.

use hivestate_brain::binding::{self, Kind, Offer, Relay};
use hivestate_brain::{Brain, Effect, Machine, Message, Senses, ThingId, Value, choice};

#[derive(Clone, Copy, Debug, PartialEq)]
enum Mood {
    Calm,
    Wary,
    Angry,
}
choice!(Mood { Calm => "calm", Wary => "wary", Angry => "angry" });

#[derive(Debug, PartialEq)]
enum Action {
    Say(f32),
    Feel(Mood),
    Hit(ThingId, [f32; 2], bool, u8),
}

struct World {
    foes: Vec<ThingId>,
    route: Vec<[f32; 2]>,
    mood: Mood,
}

/// Thing N is at (N, 0), and there are ten.
fn offer() -> Offer<World, Action> {
    Offer::<World, Action>::new()
        .action("hit", Action::Hit)
        .sense("health", |_, agent| agent.0 * 10)
        .sense("ammo", |_, _| None::<f32>)
        .sense("mood", |world, _| world.mood)
        .sense("ghost", |_, _| ThingId(99))
        .list("foes", |world, _| &world.foes)
        .list("route", |world, _| &world.route)
        .field("size", |_, thing| thing.0)
        .question(
            "calmer",
            |_, _, (mood,): (Mood,)| if mood == Mood::Angry { Mood::Wary } else { Mood::Calm },
        )
        .action("say", Action::Say)
        .action("feel", Action::Feel)
        .positions(|_, thing| (thing.0 < 10).then_some([thing.0 as f32, 0.0]))
        .names(|_, thing| (thing.0 == 4).then_some("the thief"))
}

fn world() -> World {
    World { foes: vec![ThingId(9), ThingId(4)], route: vec![[1.0, 1.0], [7.0, 8.0]], mood: Mood::Angry }
}

fn compile(text: &str) -> Brain {
    Brain::compile(&format!("brain test\n{text}")).unwrap()
}

fn actions_of(text: &str) -> Vec<Action> {
    let brain = compile(text);
    let binding = offer().bind(&brain).unwrap();
    let mut actions = Vec::new();
    let world = world();
    let senses = binding.senses(&world, ThingId(2));
    assert_eq!(senses.name_of(ThingId(4)), Some("the thief"));
    Machine::new(&brain, 0).think(&senses, &[], 0.1, |effect| actions.extend(binding.action(effect)));
    actions
}

fn problems_of(text: &str) -> String {
    offer().bind(&compile(text)).err().unwrap().to_string()
}

#[test]
fn a_brain_uses_any_part_of_the_offer_in_any_order() {
    let text = "action say(what: number)
        action hit(whom: thing, from: point, hard: bool, times: number)
        sense route: places
        sense foes: things
        sense ghost: thing
        sense ammo: optional number
        sense health: number
        field size: number
        do say(first(ammo, ghost.size, health)), say(here.x), say(sum(foes, it.size))
        do hit(nearest(foes), at(route, 1), true, 300)";
    let hit = Action::Hit(ThingId(4), [7.0, 8.0], true, 255);
    assert_eq!(actions_of(text), [Action::Say(20.0), Action::Say(2.0), Action::Say(13.0), hit]);
}

#[test]
fn options_go_by_name_in_both_directions_and_one_that_the_brain_lacks_is_absent() {
    let text = "choice temper { angry, wary }
        sense mood: optional temper
        query calmer(than: temper): temper
        action feel(how: temper)
        do feel(mood), feel(calmer(mood)), feel(calmer(wary))";
    assert_eq!(actions_of(text), [Action::Feel(Mood::Angry), Action::Feel(Mood::Wary)]);
}

#[test]
fn each_mismatch_names_its_line() {
    let text = "sense helth: number
field health: number
sense foes: places
action say
query calmer(than: number): bool
sense ammo: number
choice temper { calm, angyr }
action feel(how: temper)";
    let expected = "\
2:7: the game offers no sense `helth` (did you mean `health`?)
3:7: the game offers no field `health` (its fields are: size)
4:7: the sense is `foes: places` here, but `foes: things` in the game
5:8: the action is `say` here, but `say(number)` in the game
6:7: the question is `calmer(number): bool` here, but `calmer(choice { calm, wary, angry }): choice { calm, wary, angry }` in the game
7:7: the game may leave the sense `ammo` absent (write `sense ammo: optional number`)
8:23: the game's choice for `feel` has no option `angyr` (did you mean `angry`?)";
    assert_eq!(problems_of(text), expected);
}

#[test]
fn a_sense_that_is_never_absent_must_know_every_option() {
    let problems = problems_of("choice temper { calm, angry }\nsense mood: temper");
    assert!(problems.starts_with("3:7: the game's sense `mood` can also be `wary`"), "{problems}");
}

#[test]
fn mistakes_in_the_offer_are_reported_too() {
    let offer =
        Offer::<(), ()>::new().sense("a", |_, _| 1).sense("a", |_, _| 2).sense("me", |_, agent| agent);
    let problems = offer.bind(&compile("sense a: number\nsense me: thing")).err().unwrap();
    assert_eq!(problems[0].message, "the game offers the sense `a` twice");
    assert_eq!(problems[1].message, "`me` gives things, but the game does not say where things are");
}

fn told_by(brain: &Brain) -> Vec<Message> {
    let mut told = Vec::new();
    Machine::new(brain, 0).think(&[][..], &[], 0.1, |effect| {
        if let Effect::Tell(message) = effect {
            told.push(message);
        }
    });
    told
}

#[test]
fn a_relay_passes_messages_and_team_variables_by_name() {
    let sender = compile(
        "choice job { guard, raid }
         message unheard
         message take(what: job)
         team var plan: job
         team var odd = 1
         do tell unheard, tell take(raid), set plan = guard, set odd = 2",
    );
    let receiver = compile(
        "choice role { raid, rest, guard }
         team var odd = true
         team var plan: role
         message take(what: role)
         state idle { on take(what) when what == raid and plan == guard -> agreed }
         state agreed {}",
    );
    let relay = Relay::new(&sender, &receiver);
    let heard: Vec<_> = told_by(&sender).iter().filter_map(|message| relay.pass(message)).collect();
    let are_ranked: Vec<_> =
        heard.iter().map(|message| binding::team_rank(&receiver, message).is_some()).collect();
    assert_eq!(are_ranked, [false, true]);
    let mut machine = Machine::new(&receiver, 0);
    machine.think(&[][..], &heard, 0.1, |_| {});
    assert_eq!(machine.innermost().next(), receiver.state_named("agreed"));
    let expected = "3:19: the team variable is `odd: bool` here, but `odd: number` in the brain `test`";
    assert_eq!(relay.problems().unwrap().to_string(), expected);
}

#[test]
fn the_game_makes_a_message_by_name() {
    let brain = compile("choice job { guard, raid }\nmessage other\nmessage take(what: job)");
    let raid = (Kind::Choice(&["raid", "guard"]), Value::Choice(0));
    let message = binding::message(&brain, "take", &[raid]).unwrap();
    assert_eq!((message.id().index(), message.value(0)), (1, Value::Choice(1)));
    let problems = binding::message(&brain, "take", &[]).unwrap_err();
    assert_eq!(problems.to_string(), "4:9: the message is `take(job)` here, but `take` in the game");
}
