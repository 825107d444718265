//! Mistakes in a rubric are found as its file is read.

use hivestate_arena::ScenarioFile;
use hivestate_games::GAMES;
use hivestate_sim::{Dice, InputError, Source};

use super::{RAIDER, YARD, folder};

fn parse(text: &str) -> Result<ScenarioFile, InputError> {
    ScenarioFile::parse(&Source::new("a.scenario", text), &[], GAMES)
}

#[test]
fn a_mistake_in_a_condition_is_shown_at_its_place_with_a_hint() {
    let folder = folder();
    for (entry, column, hint) in [
        ("'always sped < 5 after 1s'", 9, "did you mean `speed`?"),
        ("'emits bee_born then `load` > 1 && at_hive'", 33, "write `and`"),
        ("{ label = 'No sped < 5 é', that = 'sped < 5' }", 36, "did you mean `speed`?"),
        ("\"\\u00e9 < 5\"", 1, "unknown name `é`"),
        ("'speed <'", 9, "found the end of the condition"),
        ("'finally speed'", 10, "expected a condition, found a number"),
        ("'speed < 5 before 2s'", 12, "`within 2s`"),
        ("'brought_hom > 3'", 2, "did you mean `brought_home`?"),
        ("'speed < 5 and brought_home > 3'", 16, "`brought_home` is a result"),
        ("'always in rest'", 12, "write `enters rest`"),
        ("'chance(0.5)'", 2, "random numbers"),
        ("'allways speed < 5'", 10, "did you mean `always`?"),
        ("'at_hve'", 1, "did you mean `at_hive`?"),
        ("'emit bee_born'", 1, "did you mean `emits`?"),
    ] {
        folder.write("a.scenario", format!("game = 'bees'\nexpect = [\n{entry}\n]"));
        let message = folder.complaint("test a.scenario --mind gatherer.brain", "");
        assert!(message.contains(&format!("a.scenario:3:{column}\n")) && message.contains(hint), "{message}");
    }
}

#[test]
fn a_sentence_that_cannot_mean_what_it_seems_to_is_refused() {
    for (sentence, cause) in [
        ("emits hit with damge > 3", "did you mean `damage`?"),
        ("never emits item_used with item == kitt", "did you mean `kit`?"),
        ("emits hit with damage == high", "`damage` is a number"),
        ("emits hit with target == 1", "`target` is an agent"),
        ("emits hit with from_behind == 1", "true or false"),
        ("emits hit with", "as in `with amount >= 3`"),
        ("enters flee with hp < 3", "only `emits` takes `with`"),
        ("emits hit two times", "`two` is not a count"),
        ("emits hit at least once at most twice", "give one count"),
        ("has_flag 2 times", "can be counted"),
        ("emits hit then", "`then` needs a step on each side"),
        ("never emits hit then wins", "no `then` may follow"),
        ("always hp > 3 then wins", "no `then` may follow"),
        ("wins then emits hit", "no `then` may follow"),
        ("emits hit then emits died within 9s", "lasts only 5 s"),
        ("always emits hit", "go with a condition"),
        ("emits hit for 2s", "only a condition takes `for`"),
        ("always has_flag for 2s", "write `within`"),
        ("finally has_flag within 2s", "takes no `after` or `within`"),
        ("never has_flag at the end", "write only one of"),
        ("has_flag and emits hit", "join it to a condition with `then`"),
        ("red 1 winner == red", "takes no agent"),
        ("score.green > 1", "the result has no `score.green`"),
        ("emits hit before 2s", "write a time in seconds"),
        ("emits hit within 1 minute", "write a time in seconds"),
        ("emits hit where damage > 2", "write `with`"),
        ("emits hit or emits died", "an expectation of its own"),
        ("emits hit between 2 and 4 times", "write a count as"),
        ("does not emit hit", "forbid a deed with `never`"),
        ("if has_flag then in_base", "`always not (A) or B`"),
        ("always if has_flag then in_base", "`always not (A) or B`"),
        ("when has_flag then in_base within 2s", "`A then B`"),
        ("reaches own_base", "write `distance(own_base) < 3`"),
        ("always", "enters STATE"),
    ] {
        let error = parse(&format!("game = 'ctf'\nexpect = ['{sentence}']")).unwrap_err();
        assert!(error.diagnostics()[0].line == Some(2) && error.to_string().contains(cause), "{error}");
    }
}

#[test]
fn a_start_that_the_game_cannot_have_is_refused() {
    let folder = folder();
    for (game, keys, cause) in [
        ("ctf", "start = { seconds = 300 }", "less than the 300"),
        ("ctf", "start = { seconds = -1 }", "0 or more"),
        ("ctf", "start = { seconds = nan }", "finite"),
        ("ctf", "start = { time = 3 }", "expected `seconds` or `score`"),
        ("ctf", "start = 170", "as in { seconds = 170"),
        ("ctf", "start.score = { blue = 5 }", "blue has won already"),
        ("ctf", "start.score = { bleu = 1 }", "did you mean `blue`?"),
        ("ctf", "start.score = 1.5", "a whole number"),
        ("ctf", "start.score = [2, 1]", "a number for each side"),
        ("ctf", "place.a = { name = 'red 1', at = [5, 5], powered = true }", "a number of seconds"),
        ("ctf", "place.a = { name = 'red 1', at = [5, 5], powered = -1 }", "`powered` must be from 0"),
        ("bees", "start.score = -1", "a whole number"),
        ("professor", "start.score = 3", "set `start.seconds` instead"),
    ] {
        folder.write("a.scenario", format!("game = '{game}'\n{keys}\nexpect = ['time > 0']"));
        let message = folder.complaint("test a.scenario --mind still.brain", "");
        assert!(message.contains("a.scenario:2") && message.contains(cause), "{message}");
    }
}

#[test]
fn too_many_steps_or_conditions_are_refused() {
    let order = |steps| format!("game = 'ctf'\nexpect = ['{}']", vec!["emits hit"; steps].join(" then "));
    assert!(parse(&order(1000)).is_ok());
    assert!(parse(&order(1001)).unwrap_err().headline().contains("1000 things"));
    let shared = format!("game = 'bees'\nexpect = [{}]\n", "'always full',".repeat(700));
    let error = parse(&format!("{shared}{}", "[[scenario]]\n".repeat(3))).unwrap_err();
    assert!(error.headline().contains("2000 conditions"), "{error}");
}

#[test]
fn no_sentence_panics_as_it_is_read_or_played() {
    const SOUND: [&str; 8] = [
        "red 1 emits hit with target == blue 1 and damage > 10 at least 2 times",
        "everybody emits flag_taken then never emits scored within 0.1s",
        "first enters then , and then anybody always hp > 3 or has_flag after 0.1 s",
        "nobody distance(d) < 3 for 100ms",
        "( if has_flag then 1 else 2 ) = 2 then ends in always",
        "score.red >= 0 then winner is none at the end",
        "everybody reaches d then changes state twice then scores at most 1",
        "blue 1 finally not in_base",
    ];
    let strays =
        ["", "é", "`", "\"", "#", "\\n", "\u{a0}", "-1", "1e39", "4294967295", "0s", "(", ".", "with", "in"];
    let all_words: Vec<_> = SOUND.iter().flat_map(|sentence| sentence.split(' ')).chain(strays).collect();
    let yard = YARD.replace("seconds = 12", "seconds = 0.2");
    let raider = Source::new("raider", RAIDER);
    let mut dice = Dice::new(1, "sentences", 0);
    let mut below = |count: usize| dice.below(count as u32) as usize;
    let mut played = 0;
    for _ in 0..3000 {
        let mut words: Vec<_> = SOUND[below(SOUND.len())].split(' ').collect();
        for _ in 0..below(4) {
            let start = below(words.len() + 1);
            let end = words.len().min(start + below(3));
            words.splice(start..end, (0..below(3)).map(|_| all_words[below(all_words.len())]));
        }
        let sentence = words.join(if below(10) == 0 { "" } else { " " }).replace('"', "\\\"");
        match parse(&format!("{yard}expect = [\"{sentence}\"]")) {
            Ok(file) => {
                file.scenarios[0].try_out(&raider).unwrap();
                played += 1;
            }
            Err(error) => assert!(error.to_string().contains("a.scenario:12:"), "{sentence}: {error}"),
        }
    }
    assert!((500..2500).contains(&played), "{played}");
}
