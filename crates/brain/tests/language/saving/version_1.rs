//! Saves of version 1, which every later release must load. The files beside this one are never made again.

use hivestate_brain::{Effect, Machine, SavedMachine};

use super::NO_SENSES;
use super::field::{Field, compile};
use super::writer::Dice;

const BRAIN: &str = include_str!("version_1.brain");
/// What the machine went on to do, a think on each line.
const SEQUEL: &str = include_str!("version_1.txt");

fn saves() -> [SavedMachine; 2] {
    [
        serde_json::from_str(include_str!("version_1.json")).unwrap(),
        rmp_serde::from_slice(include_bytes!("version_1.msgpack")).unwrap(),
    ]
}

fn sequel(mut machine: Machine) -> String {
    let brain = machine.brain().clone();
    let words = brain.vocabulary();
    let dice = &mut Dice::new(2);
    let mut text = String::new();
    for _ in 0..12 {
        let mut done = Vec::new();
        machine.think(&Field::new(dice), &[], 0.2, |effect| match effect {
            Effect::Entered(state) => done.push(format!("+{}", brain.state_name(state))),
            Effect::Action { action, arguments, .. } => {
                done.push(words.spell_call(&words.actions()[action.index()], |at| arguments[at]));
            }
            Effect::Tell(message) => done.push(format!("tell {:?}", [message.value(0), message.value(1)])),
            _ => {}
        });
        text += &(done.join("; ") + "\n");
    }
    text
}

#[test]
fn a_save_of_version_1_goes_on_as_it_did() {
    for saved in saves() {
        assert_eq!(sequel(Machine::load(&compile(BRAIN), &saved, NO_SENSES).unwrap()), SEQUEL);
    }
}

#[test]
fn a_save_of_version_1_loads_into_a_brain_whose_parts_have_all_moved() {
    let edited = BRAIN
        .replace("{ keeper, scout }", "{ scout, raider, keeper }\nvar fresh: places")
        .replace(
            "state rounds {",
            "state unused {\nafter 1s -> rounds\nsequence { wait 1s }\n}\nstate rounds {",
        )
        .replace("    all {", "    all {\ncheck true");
    // After an edit, the two rules with one trigger share the timer of the second.
    let without_the_first = |text: &str| text.replace("say 10; ", "");
    for saved in saves() {
        let loaded = Machine::load(&compile(&edited), &saved, NO_SENSES).unwrap();
        assert_eq!(without_the_first(&sequel(loaded)), without_the_first(SEQUEL));
    }
}
