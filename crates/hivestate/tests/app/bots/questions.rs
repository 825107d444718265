//! Bots that ask about the map in the middle of a think.

use serde_json::{Value, json};

use super::{bare, reason, result_of};
use crate::program::Folder;

/// A wall stands from the top edge down to y = 15, between x = 14 and x = 16.
const LEVEL: &[u8] = b"size = [30, 20]\nwalls = [[[14, 0], [16, 0], [16, 15], [14, 15]]]";

/// The same as `bare`, with a function that sends a batch and gives its answers.
fn asking(on_think: &str) -> String {
    let ask = "def ask(*questions):
    print(json.dumps({'tick': tick, 'ask': questions}))
    reply = json.loads(input())
    assert reply['type'] == 'answers' and reply['tick'] == tick and len(reply['answers']) == len(questions)
    return reply['answers']\n";
    format!("{ask}{}", bare(on_think))
}

#[test]
fn answers_go_round_walls_and_tell_nothing_of_what_the_agent_does_not_know() {
    let bot = asking(
        "friend = me['senses']['friends'][0]
place = me['things'][str(friend)]['position']
answers = ask([0, 'walk', [5, 5], [10, 5]], [0, 'walk', [5, 5], [25, 5]], [0, 'along', [5, 5], [10, 5], 2])
answers += ask([0, 'clear', [5, 5], [10, 5]], [2, 'clear', [5, 5], [25, 5]], [0, 'walk', [5, 5], [15, 5]])
answers += ask([0, 'walk', None], [0, 'walk', 1], [0, 'clear', [5, 5], 4000]) + ask()
assert len(set(ask([0, 'walk', friend], [0, 'walk', me['here'], place], [0, 'walk', 0, friend]))) == 1
json.dump(answers, open('answers.json', 'w'))",
    );
    let folder = Folder::with(&[("wall.level", LEVEL)]);
    let result = result_of(&folder, &bot, "--level wall.level --blue idle --no-timeout");
    assert_eq!(result["ticks"], 30, "{result}");
    let mut answers: Vec<Value> = serde_json::from_slice(&folder.read("answers.json")).unwrap();
    // The way touches both corners of the wall's end, and an agent's radius adds a little.
    let round_the_wall = answers.remove(1).as_f64().unwrap() - (2.0 + 2.0 * 9f64.hypot(10.0));
    assert!((0.0..2.0).contains(&round_the_wall), "{round_the_wall}");
    assert_eq!(json!(answers), json!([5.0, [7.0, 5.0], true, false, null, null, null, null]));
}

#[test]
fn questions_change_nothing_and_a_recording_needs_no_answers() {
    let folder = Folder::with(&[]);
    let orders = "agents = [{'id': 0, 'state': 'ask', 'commands': [['move_to', [20, 20]]]}]";
    let silent = result_of(&folder, &bare(orders), "--no-timeout");
    let curious = asking(&format!("ask([0, 'walk', [9, 9]], [2, 'along', [30, 30], 4])\n{orders}"));
    assert_eq!(result_of(&folder, &curious, "--no-timeout --record a.recording"), silent);
    let elsewhere = Folder::with(&[("a.recording", &folder.read("a.recording"))]);
    assert!(elsewhere.output("replay a.recording --verify", 0).starts_with("All 30 ticks"));
}

#[test]
fn each_bad_question_has_its_own_message() {
    let batch = |line: &str| format!("print(json.dumps({line})); input()");
    for (fault, message) in [
        (
            "ask([0, 'walk', [1, 1]], [0, 'wlak', [1, 1]])",
            "question 2 of a batch: unknown question `wlak`: did you",
        ),
        ("ask([0, 'walk'])", "`[0,\"walk\"]` does not fit `walk(from: point, to: point)`"),
        ("ask([0, 'along', [1, 1], [2, 2]])", "does not fit `along("),
        ("ask([0, 'clear', 'home'])", "does not fit `clear("),
        ("ask(['walk', [1, 1]])", "a question is a list of an agent's id, a name and arguments"),
        ("ask([1, 'walk', [1, 1]])", "agent 1 is not one of those in this think"),
        ("ask([-1, 'walk', [1, 1]])", "agent -1 is not one of those in this think"),
        ("ask([0, 'walk', [1e39, 1]])", "is too large"),
        ("ask([0, 'walk', [float('nan'), 1]])", "it sent NaN"),
        (&batch("{'tick': 2, 'ask': []}"), "it asked about tick 2, and the match is at tick 3"),
        (&batch("{'tick': 3, 'ask': [], 'agents': []}"), "unknown field `agents`"),
        ("ask(*[[0, 'clear', 0]] * 4097)", "a batch of 4097 questions, and one may have 4096"),
        ("ask([0, 'x' * 2**20])", "a batch of over 1048576 bytes"),
        (
            "ask(*[[0, 'walk', 0]] * 1300); ask([0, 'clear', 0])",
            "cost 1300050 operations in one think, and 1300000",
        ),
        ("while True: ask()", "over 1300 batches of questions in one think"),
        ("while True: sys.stderr.write('x' * 99999); ask()", "it flooded standard error"),
    ] {
        let bot = asking(&format!("if tick == 3:\n    {fault}"));
        let result = result_of(&Folder::with(&[]), &bot, "--bank-ms 60000");
        assert!(reason(&result).contains(message), "{fault}: {result}");
        assert_eq!(result["ticks"], 3);
    }
    let early = "input(); print('{\"tick\": 0, \"ask\": []}'); input()";
    assert!(reason(&result_of(&Folder::with(&[]), early, "")).contains("questions belong in a think"));
}

#[test]
fn each_think_has_its_whole_allowance() {
    let bot = asking("if tick < 2:\n    ask(*[[0, 'walk', 0]] * 1300)\n    for _ in range(1299): ask()");
    let result = result_of(&Folder::with(&[]), &bot, "--no-timeout");
    assert_eq!(result["ticks"], 30, "{result}");
}

#[test]
fn a_bot_that_never_reads_its_answers_cannot_fill_our_memory() {
    let bot =
        bare("for _ in range(1200): print(json.dumps({'tick': tick, 'ask': [[0, 'clear', None]] * 20}))");
    let bot = bot.replace("start = ", "import fcntl; getattr(fcntl, 'F_SETPIPE_SZ', 0) and fcntl.fcntl(0, fcntl.F_SETPIPE_SZ, 4096)\nstart = ");
    let result = result_of(&Folder::with(&[]), &bot, "--bank-ms 60000");
    assert!(reason(&result).contains("does not read the answers"), "{result}");
}

#[test]
fn a_question_does_not_start_the_clock_afresh() {
    let bot = asking("if tick == 0:\n    for _ in range(20): time.sleep(0.1); ask()");
    let result = result_of(&Folder::with(&[]), &bot, "--think-ms 1000 --bank-ms 500");
    assert!(reason(&result).starts_with("it ran out of time"), "{result}");
    assert!(reason(&result).ends_with("with 1s allowed and 500 ms left in its bank"), "{result}");
}

#[test]
fn a_bot_is_answered_while_its_rival_still_thinks() {
    let take_turns = "for turn, side in enumerate(['blue', 'red', 'blue', 'red']):
    if side == start['side']:
        ask([me['id'], 'clear', [9, 9]])
        open(f'{tick}-{turn}', 'w')
    while not os.path.exists(f'{tick}-{turn}'): time.sleep(0.001)";
    let result = result_of(&Folder::with(&[]), &asking(take_turns), "--blue bot.py --bank-ms 60000");
    assert_eq!(result["ticks"], 30, "{result}");
}

#[test]
fn what_a_bot_prints_between_its_batches_is_one_think_of_its_log() {
    let bot = asking("for number in range(30): print(number, file=sys.stderr); ask()");
    let folder = Folder::with(&[("bot.py", bot.as_bytes())]);
    let log = folder.run("run ctf --seconds 0.1 --red bot.py --no-timeout", "").stderr;
    let log = String::from_utf8(log).unwrap();
    let second_think: Vec<_> = log.lines().filter_map(|line| line.strip_prefix("[red 1] ")).collect();
    assert_eq!(second_think, (10..30).map(|number| number.to_string()).collect::<Vec<_>>());
}

#[cfg(target_os = "linux")]
#[test]
fn a_sandboxed_bot_can_ask() {
    if super::lacks_bubblewrap() {
        return;
    }
    let bot = asking("agents = [{'id': 0, 'state': str(ask([0, 'clear', 0]))}]");
    let result = result_of(&Folder::with(&[]), &bot, "--sandbox --bank-ms 60000");
    assert_eq!(result["entered"]["red"], json!({ "[True]": 1 }));
}

#[test]
fn a_bot_gets_the_answers_of_a_brain_and_so_plays_the_same_match() {
    let brain = b"brain twin for ctf
        do move_to(along(enemy_base, walk(enemy_base) / 4)) if not clear(enemy_base)";
    let bot = asking(
        "for me in told['agents']:
    goal = me['senses']['enemy_base']
    length, is_clear = ask([me['id'], 'walk', goal], [me['id'], 'clear', goal])
    if not is_clear:
        agents.append({'id': me['id'], 'commands': [['move_to', *ask([me['id'], 'along', goal, length / 4])]]})",
    );
    let folder = Folder::with(&[("twin.brain", brain), ("twin.py", bot.as_bytes())]);
    let hash = |mind: &str| {
        folder.json(&format!("run ctf --json --seconds 5 --no-timeout --red {mind}"), "")[0]["hash"].clone()
    };
    assert_eq!(hash("twin.brain"), hash("twin.py"));
    assert_ne!(hash("twin.brain"), hash("idle"));
}
