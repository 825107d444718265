//! `hivestate why`. The tests of the server hold it to what the page shows.

use hivestate_sim::{AgentId, Input, Recording, Setup, Source, Ticks};
use serde_json::{Value, json};

use crate::bots::bare;
use crate::program::{Folder, json_lines};
use crate::replay::parts;

const SENTRY: &[u8] = b"brain sentry for ctf
message hello(from: number)
var greetings = 0
let is_late = time > 0.5s
when is_late and not has_flag -> raid
when hp > 0 -> rest
on hello(from) do set greetings = greetings + from
state rest { enter tell hello(number) }
state raid {
  do use(kit)
  do attack(nearest(enemies))
  after 2s -> rest
}";

fn answer(folder: &Folder, question: &str) -> Value {
    folder.output(&format!("why {question} --json"), 0).parse().unwrap()
}

#[test]
fn it_prints_each_rule_with_its_values_and_what_came_of_the_think() {
    let folder = Folder::with(&[("sentry.brain", SENTRY)]);
    let question = "ctf --red sentry.brain --set team_size=2 --at 31 --watch 'RED 1'";
    assert_eq!(
        folder.output(&format!("why {question}"), 0),
        "red 1 at tick 31 (0:01), seed 0
mind: sentry.brain
active: raid
last think: on tick 30

Rules
    5  held              when ✓ is_late and not ✗ has_flag -> raid
                           is_late = ✓ time 1 > 0.5s
    6  beaten by line 5  when ✓ hp 100 > 0 -> rest
   12  1.5 s to go       after 2s -> rest
    7  no message        on hello(from) do set greetings = greetings + from

So it did
  use kit
  (line 11 is left out, because an argument is absent)

Refused
  on tick 30: use: you do not have one

Heard
  on tick 1: hello 2

Variables
  greetings = 2

Its own names
  is_late = true
"
    );
    assert!(folder.output(&format!("why {question} --senses"), 0).contains("\n  hp = 100\n"));
    let answer = answer(&folder, question);
    assert_eq!(json!([answer["agent"], answer["state"], answer["thought_on"]]), json!(["red 1", "raid", 30]));
    assert_eq!(answer["explanation"]["verdicts"][2]["text"], "when hp 100 > 0 -> rest");
    assert_eq!(answer["explanation"]["variables"], json!({ "greetings": "2" }));
    assert_eq!(answer["heard"], json!([{ "tick": 1, "text": "hello 2" }]));
}

#[test]
fn a_recording_and_a_match_of_a_tournament_answer_without_their_files() {
    let folder = Folder::with(&[("class/sentry.brain", SENTRY), ("class/other.brain", SENTRY)]);
    let options = "ctf --red class/sentry.brain --seed 4 --seconds 3";
    folder.output(&format!("run {options} --record a.recording"), 0);
    folder.output("tournament class --out out --matches 2 --seconds 3", 0);
    let live = answer(&folder, &format!("{options} --at 90 --watch 'red 2'"));
    std::fs::remove_dir_all(folder.path("class")).unwrap();
    assert_eq!(answer(&folder, "a.recording --at 90 --watch 'red 2'"), live);
    assert_eq!(answer(&folder, "out --match 1 --at 5 --watch 'blue 1'")["state"], "rest");

    for (question, cause) in [
        ("a.recording --at 91", "the recording ends at 0:03, before tick 91: give --at 90 or less"),
        ("a.recording --at 9 --blue idle", "leave --blue out"),
        ("a.recording --at 9 --seed 4", "leave --seed out"),
        ("out --at 9", "pick a match with --match N"),
    ] {
        let message = folder.complaint(&format!("why {question} --watch 'red 1'"), "");
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn a_recording_knows_of_edits_and_of_people_who_played() {
    let mut setup = Setup::default();
    setup.limit = Some(Ticks(30));
    let edited = Source::new("edited.brain", "brain edited for ctf\nsequence { keep wander }");
    let inputs = [(Ticks(10), Input::Brain(0, edited)), (Ticks(20), Input::Pilot(AgentId(0), true))];
    let mut bytes = Vec::new();
    Recording::write(hivestate_games::find("ctf").unwrap(), &setup, inputs.into_iter(), &mut bytes).unwrap();
    let folder = Folder::with(&[("a.recording", &bytes)]);
    for (tick, parts) in [
        (10, ["mind: classic", "edited since this think"]),
        (11, ["mind: edited.brain", "running    └─ keep wander"]),
        (25, ["last think: on tick 24", "A person plays this agent"]),
    ] {
        let text = folder.output(&format!("why a.recording --at {tick} --watch 'red 1'"), 0);
        assert!(parts.iter().all(|part| text.contains(part)), "{text}");
    }
}

#[test]
fn a_recording_that_cannot_be_simulated_says_so() {
    let folder = Folder::with(&[]);
    folder.output("run ctf --seconds 6 --record a.recording", 0);
    folder.output("run ctf --seconds 6 --set speed=3 --record b.recording", 0);
    let own = folder.read("a.recording");
    let other = folder.read("b.recording");
    folder.write("mixed.recording", [&other[..parts(&other)[0].end], &own[parts(&own)[0].end..]].concat());
    let message = folder.complaint("why mixed.recording --at 100 --watch 'red 1'", "");
    assert!(message.contains("mixed.recording cannot be simulated again"), "{message}");
    assert!(message.contains("goes another way"), "{message}");
}

#[test]
fn a_question_with_no_answer_says_what_to_ask_in_its_place() {
    let folder = Folder::with(&[("crash.py", bare("assert tick < 5, 'worn out'").as_bytes())]);
    for (question, cause) in [
        ("cft --at 1 --watch 'red 1'", "did you mean `ctf`?"),
        ("mine.brain --at 1 --watch 'red 1'", "`why GAME --SIDE mine.brain`"),
        ("ctf --at 1 --watch red1", "did you mean `red 1`?"),
        (
            "ctf --at 1 --watch 'red 9'",
            "no `red 9` to watch at tick 1\n  = note: the agents are red 1, blue 1,",
        ),
        ("bees --at 1 --watch 'bee 1'", "no agent has been born by then"),
        ("professor --at 1 --watch nobody", "and so on up to student"),
        ("ctf --seconds 100000 --at 4000000000 --watch 'red 1'", "give --at 3000000 or less"),
        ("ctf --red crash.py --at 50 --watch 'red 1'", "give --at 5 or less"),
        ("ctf --red crash.py --at 50 --watch 'red 1'", "worn out"),
    ] {
        let message = folder.complaint(&format!("why {question}"), "");
        assert!(message.contains(cause), "{question}: {message}");
    }
    let at_the_start = answer(&folder, "ctf --at 0 --watch 'red 1'");
    assert_eq!(at_the_start["explanation"], Value::Null);
    assert!(at_the_start["notes"][0].as_str().unwrap().contains("a later tick"));
}

#[test]
fn a_dead_agent_points_to_its_last_think() {
    let folder = Folder::with(&[]);
    folder.output("run ctf --seconds 30 --events events.jsonl", 0);
    let events = json_lines(&folder.read("events.jsonl"));
    let death = events.iter().find(|event| event["kind"] == "died").unwrap();
    let tick = death["tick"].as_u64().unwrap();
    let number = death["agent"].as_u64().unwrap();
    let name = format!("{} {}", ["red", "blue"][number as usize % 2], number / 2 + 1);

    let dead = answer(&folder, &format!("ctf --at {} --watch '{name}'", tick + 10));
    assert_eq!(json!([dead["is_in_play"], dead["explanation"]]), json!([false, null]));
    assert!(dead["notes"][0].as_str().unwrap().ends_with(&format!("give --at {tick}.")), "{dead}");
    let dying = answer(&folder, &format!("ctf --at {tick} --watch '{name}'"));
    assert!(dying["explanation"]["verdicts"][0].is_object(), "{dying}");
}

#[test]
fn a_bee_between_two_thinks_shows_the_last() {
    let folder = Folder::with(&[]);
    let mut thinks: Vec<_> = (301..=306)
        .map(|tick| answer(&folder, &format!("bees --at {tick} --watch 'bee 1'"))["thought_on"].clone())
        .collect();
    thinks.dedup();
    assert!(thinks.len() <= 2 && thinks.iter().all(Value::is_u64), "{thinks:?}");
    let between = thinks[0].as_u64().unwrap() + 3;
    let text = folder.output(&format!("why bees --at {between} --watch 'bee 1'"), 0);
    assert!(
        text.contains(&format!("on tick {}, since it does not think on every tick", thinks[0])),
        "{text}"
    );
}

#[test]
fn a_bot_gives_its_reason_and_cannot_steer_the_terminal() {
    let on_think = "print('seen', tick, file=sys.stderr, flush=True)
agents = [{'id': me['id'], 'state': 'calm', 'reason': 'all\\x1b[2J quiet', 'commands': [['stop']]}]";
    let folder = Folder::with(&[("bot.py", bare(on_think).as_bytes())]);
    folder.output("run ctf --red bot.py --seconds 1 --record a.recording", 0);
    for question in ["ctf --red bot.py", "a.recording"] {
        let text = folder.output(&format!("why {question} --at 8 --watch 'red 1'"), 0);
        for part in ["active: calm", "Its reason\n  all [2J quiet", "So it did\n  stop"] {
            assert!(text.contains(part), "{text}");
        }
    }
}
