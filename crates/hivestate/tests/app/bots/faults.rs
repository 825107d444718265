use serde_json::json;

use super::{bare, reason, result_of};
use crate::program::Folder;

#[test]
fn each_fault_has_its_own_message_and_is_counted_once() {
    let order = |orders: &str| format!("agents = [{{'id': me['id'], {orders}}}]");
    for (fault, message) in [
        ("print('hello')", "it printed `hello` to standard output"),
        ("print({'a': 1})", "it printed `{'a': 1}` to standard output"),
        ("while True: sys.stderr.write('x' * 9999)", "it flooded standard error"),
        ("while True: sys.stdout.write('x' * 99999)", "it flooded standard output"),
        ("sys.exit(0)", "it exited with status 0"),
        ("os._exit(3)", "it crashed, with exit"),
        ("os.close(1); time.sleep(600)", "it closed its standard output"),
        (&order("'commands': [['move_to', [float('nan'), 1]]]"), "it sent NaN"),
        (&order("'commands': [['move_to', [-float('inf'), 1]]]"), "it sent Infinity"),
        (&order("'commands': [['move_to', [1e39, 1]]]"), "is too large"),
        (&order("'commands': [['atack', 1]]"), "unknown command `atack`: did you mean `attack`?"),
        (&order("'commands': [['move_to', 1, 2]]"), "does not fit `move_to(place: point)`"),
        (&order("'commands': ['stop']"), "a command is a list"),
        (&order("'comands': []"), "unknown field `comands`"),
        (&order("'reason': 'x' * 99999"), "with an answer of over 16384 bytes"),
        ("agents = [{'id': 1}]", "agent 1, which is not its own"),
        ("agents = [{'id': 0}] * 2", "agent 0 twice"),
        ("tick = 2", "it answered for tick 2, and was asked about tick 3"),
    ] {
        let result =
            result_of(&Folder::with(&[]), &bare(&format!("if tick == 3:\n    {fault}")), "--bank-ms 60000");
        assert!(reason(&result).contains(message), "{fault}: {result}");
        assert_eq!(result["ticks"], 3);
    }
}

#[test]
fn a_crash_comes_with_the_last_lines_of_output() {
    let folder = Folder::with(&[]);
    let bot = bare("print('\\x1b[2Jtick', tick, file=sys.stderr)\n1 / (29 - tick)");
    let output = result_of(&folder, &bot, "")["forfeits"][0]["output"].as_array().unwrap().clone();
    assert_eq!(output.len(), 20);
    assert_eq!(output[19], "ZeroDivisionError: division by zero");
    assert!(output.contains(&json!(" [2Jtick 29")));
    let text = folder.output("run ctf --red bot.py", 0);
    assert!(text.contains("red forfeits: it crashed") && text.contains("  | ZeroDivisionError"), "{text}");
}

#[test]
fn two_bots_that_fail_on_one_tick_draw() {
    let result = result_of(&Folder::with(&[]), "not Python at all", "--blue bot.py");
    assert_eq!(result["winner"], json!(null));
    assert_eq!(result["forfeits"].as_array().unwrap().len(), 2);
}

#[test]
fn a_slow_start_costs_no_turn_and_slow_thinks_drain_the_bank() {
    let folder = Folder::with(&[]);
    let late = format!("import time; time.sleep(3)\n{}", bare("agents = [{'id': 0, 'state': str(tick)}]"));
    assert_eq!(result_of(&folder, &late, "--bank-ms 2000")["entered"]["red"].as_object().unwrap().len(), 30);
    assert_eq!(reason(&result_of(&folder, &late, "--start-ms 100")), "it was not ready within 100ms");
    for slow in ["time.sleep(0.05)", "time.sleep(600)"] {
        assert!(
            reason(&result_of(&folder, &bare(slow), "--think-ms 10 --bank-ms 400"))
                .starts_with("it ran out of time")
        );
    }
    assert_eq!(result_of(&folder, &bare("time.sleep(5.5 * (tick == 1))"), "--no-timeout")["ticks"], 30);
}

#[test]
fn a_bot_that_is_not_there_is_a_mistake_and_not_a_forfeit() {
    let folder = Folder::with(&[]);
    assert!(folder.complaint("run ctf --red gone.py", "").contains("cannot run gone.py"));
    assert!(
        folder
            .complaint("run ctf --red 'exec:no-such-program x'", "")
            .contains("no program `no-such-program`")
    );
    assert!(
        reason(&result_of(&folder, "input(); print('{\"protocol\": 2}'); input()", ""))
            .contains("speaks protocol 2")
    );
}
