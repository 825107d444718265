//! Scenarios that state a rubric: counts, orders, values, results, conditions and starts.

mod conditions;
mod deeds;
mod mistakes;
mod starts;
mod watching;

use serde_json::{Value, json};

use crate::bots::bare;
use crate::program::Folder;

/// A raider takes the flag three times, and scores twice. Blue's agent is walled in.
const YARD: &str = "game = 'ctf'
seconds = 12
settings = { team_size = 1, base_radius = 1, hit_chance = 1 }
grid = '''
..............#x
..............##
R.a....d....B...
'''
place.a = { name = 'red 1' }
place.x = { name = 'blue 1' }
place.d = {}
";
/// Red's agent dies within 4 s, and is back 5 s later.
const AMBUSH: &str = "game = 'ctf'
against = 'killer.brain'
settings = { team_size = 1, base_radius = 1, hit_chance = 1 }
grid = 'R.......ax.................................B'
place.a = { name = 'red 1' }
place.x = { name = 'blue 1' }
";
/// Two bees, of which only the first has a flower in sight.
const MEADOW: &str = "game = 'bees'
seconds = 10
settings = { starting_bees = 2, max_bees = 2, flowers = 0 }
place.one = { name = 'bee 1', at = [150, 120] }
place.two = { name = 'bee 2', at = [300, 200] }
place.bloom = { name = 'flower', at = [148, 120], pollen = 3 }
";

/// Its states are named with words of the scenario language.
const RAIDER: &str = "brain raider for ctf
state then {
  do move_to(enemy_base), collect(enemy_flag)
  when has_flag -> always
}
state always {
  do move_to(own_base)
  when not has_flag -> then
}";
const KILLER: &str = "brain killer for ctf\ndo attack(nearest(enemies))";
const GATHERER: &str = "brain gatherer for bees
let bloom = nearest(flowers)
do fly_to(bloom), gather(bloom)
do fly_to(hive) if load > 0 and not exists(bloom)
do deposit if at_hive and load > 0";

/// A sentence, and how its failure starts if it has one.
type Verdict<'a> = (&'a str, Option<&'a str>);

fn folder() -> Folder {
    let raiding_bot = bare(
        "senses = me['senses']
commands = [['move_to', senses['own_base' if senses['has_flag'] else 'enemy_base']]]
if senses['enemy_flag'] is not None and not senses['has_flag']:
    commands.append(['collect', senses['enemy_flag']])
agents = [{'id': me['id'], 'commands': commands}]",
    );
    Folder::with(&[
        ("raider.brain", RAIDER.as_bytes()),
        ("raider.py", raiding_bot.as_bytes()),
        ("killer.brain", KILLER.as_bytes()),
        ("gatherer.brain", GATHERER.as_bytes()),
        ("still.brain", b"brain still for ctf"),
    ])
}

/// The one case of `test --json`. `expect` is written as TOML.
fn case(scenario: &str, mind: &str, expect: &str) -> Value {
    let folder = folder();
    folder.write("a.scenario", format!("{scenario}\nexpect = {expect}"));
    let output = folder.run(&format!("test a.scenario --mind {mind} --json"), "");
    let report: Value = serde_json::from_slice(&output.stdout).unwrap();
    assert!(report["cases"][0]["failures"].is_array(), "{report}");
    report["cases"][0].clone()
}

fn failures(scenario: &str, mind: &str, expect: &str) -> Vec<String> {
    serde_json::from_value(case(scenario, mind, expect)["failures"].take()).unwrap()
}

/// Plays all the sentences in one match. A `…` in a failure stands for any text.
#[track_caller]
fn check(scenario: &str, mind: &str, verdicts: &[Verdict]) {
    let sentences: Vec<_> = verdicts.iter().map(|&(sentence, _)| sentence).collect();
    let failures = failures(scenario, mind, &json!(sentences).to_string());
    let mut surprises = Vec::new();
    for &(sentence, expected) in verdicts {
        let failure = failures.iter().find_map(|failure| failure.strip_prefix(&format!("{sentence}: ")));
        let is_as_expected = match (failure, expected) {
            (Some(failure), Some(pattern)) => starts_like(failure, pattern),
            _ => failure == expected,
        };
        if !is_as_expected {
            surprises.push(format!("{sentence}: expected {expected:?}, got {failure:?}"));
        }
    }
    assert!(surprises.is_empty(), "{mind}:\n{}", surprises.join("\n"));
}

fn starts_like(text: &str, pattern: &str) -> bool {
    let mut parts = pattern.split('…');
    let rest = parts.next().and_then(|start| text.strip_prefix(start));
    rest.and_then(|rest| parts.try_fold(rest, |rest, part| Some(rest.split_once(part)?.1))).is_some()
}
