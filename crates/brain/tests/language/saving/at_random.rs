//! What holds for the save of any brain, at any moment.

use hivestate_brain::{Effect, Machine, SavedMachine, Value};
use serde_json::{Value as Json, json};

use super::field::{Field, MOODS, assert_go_on_alike, compile, play, vocabulary};
use super::writer::{Dice, brain_text};
use super::{FORMATS, NO_SENSES};

/// It may not have started yet, and may have been through an edit.
fn machine_in_mid_match(seed: u64, dice: &mut Dice) -> Machine {
    let brain = compile(&brain_text(seed, 0));
    let first_brain = if dice.one_in(4) { compile(&brain_text(seed, 99)) } else { brain.clone() };
    let mut machine = Machine::new(&first_brain, dice.bits());
    play(&mut machine, dice.below(30), dice);
    if first_brain.text() != brain.text() {
        machine.switch(&brain, &Field::new(dice));
    }
    if dice.one_in(6) {
        machine.start(&Field::new(dice), |_| {});
    }
    machine
}

#[test]
fn a_loaded_machine_has_the_effects_and_the_explanations_of_the_saved_one() {
    for seed in 0..300 {
        let dice = &mut Dice::new(seed);
        let mut machine = machine_in_mid_match(seed, dice);
        let brain = compile(machine.brain().text());
        for through_format in FORMATS {
            let saved = through_format(&machine.save());
            assert_eq!(saved, machine.save());
            let loaded = Machine::load_within(0, &brain, &saved, NO_SENSES).unwrap();
            assert_eq!(loaded.save(), saved);
            assert_go_on_alike(machine.clone(), loaded, dice);
            play(&mut machine, 1 + dice.below(5), dice);
        }
    }
}

#[test]
fn loading_into_an_edited_brain_is_a_switch() {
    let mut carried_on = 0;
    for seed in 0..400 {
        let dice = &mut Dice::new(seed);
        let mut machine = machine_in_mid_match(seed, dice);
        let edited = compile(&format!("{}# Edited", brain_text(seed, 1)));
        let field = Field::new(dice);
        let saved = dice.pick(&FORMATS)(&machine.save());
        let loaded = Machine::load(&edited, &saved, &field).unwrap();
        machine.switch(&edited, &field);
        carried_on += usize::from(loaded.running_leaves().next().is_some());
        assert_eq!(loaded.save(), machine.save());
        assert_go_on_alike(machine, loaded, dice);
    }
    assert!(carried_on > 100, "{carried_on}");
}

#[test]
fn loading_into_another_game_is_a_switch_too() {
    let other_game = vocabulary("meadow", &["sly", "shy", "calm"]);
    for seed in 0..100 {
        let dice = &mut Dice::new(seed);
        let mut machine = machine_in_mid_match(seed, dice);
        let text = brain_text(seed + seed % 2, 0).replace("for field", "for meadow");
        let brain = hivestate_brain::Brain::compile_for(&text, &[&other_game]).unwrap();
        let field = Field::new(dice);
        let loaded = Machine::load(&brain, &machine.save(), &field).unwrap();
        machine.switch(&brain, &field);
        assert_go_on_alike(machine, loaded, dice);
    }
}

/// The JSON pointer of every value in a document.
fn pointers(json: &Json, pointer: &str, all: &mut Vec<String>) {
    all.push(pointer.into());
    for (name, field) in json.as_object().into_iter().flatten() {
        pointers(field, &format!("{pointer}/{name}"), all);
    }
    for (position, item) in json.as_array().into_iter().flatten().enumerate() {
        pointers(item, &format!("{pointer}/{position}"), all);
    }
}

/// Most of the changes keep the form, so that they get past `serde`.
fn damage(json: &mut Json, dice: &mut Dice) {
    let mut all = Vec::new();
    pointers(json, "", &mut all);
    let pointer = dice.pick(&all);
    let field = pointer.rsplit('/').next();
    all.retain(|other| other.rsplit('/').next() == field);
    let of_the_same_field = json.pointer(&dice.pick(&all)).unwrap().clone();
    let value = json.pointer_mut(&pointer).unwrap();
    match value {
        _ if dice.one_in(3) => *value = of_the_same_field,
        Json::Bool(truth) => *truth = !*truth,
        Json::Number(_) => *value = json!(dice.pick(&[0, 1, 2, 3, 65_535, u32::MAX])),
        Json::Array(items) if !items.is_empty() => {
            let item = items.remove(dice.below(items.len()));
            for _ in 0..dice.pick(&[0, 1, 2, 40]) {
                items.insert(dice.below(items.len() + 1), item.clone());
            }
        }
        _ => {
            let texts =
                ["running", "running", "succeeded", "", "s1", "0", "-1", "1e308", "3e38", "inf", "NaN"];
            *value = json!(dice.pick(&texts));
        }
    }
}

/// Each state that is left was active, each running node has a running parent, and the game gets the types that it asks for.
fn assert_thinks_soundly(machine: &mut Machine, dice: &mut Dice) {
    let brain = machine.brain().clone();
    let mut active: Vec<_> = brain.states().filter(|&state| machine.is_active(state)).collect();
    for _ in 0..8 {
        let field = Field::new(dice);
        machine.explain(&field, &[], 0.2);
        machine.think(&field, &[], 0.2, |effect| match effect {
            Effect::Entered(state) => {
                assert!(!active.contains(&state));
                active.push(state);
            }
            Effect::Exited(state) => {
                assert!(active.contains(&state));
                active.retain(|&other| other != state);
            }
            Effect::Action { action, arguments, .. } => match arguments[0] {
                Value::Number(_) => assert_eq!(action.index(), 0),
                Value::Point(_) => assert_eq!(action.index(), 1),
                other => assert!(action.index() == 2 && other.choice().unwrap() < MOODS.len()),
            },
            _ => {}
        });
        for node in brain.nodes().filter(|node| machine.is_running(node.id)) {
            assert!(
                machine.is_active(node.state) && node.parent.is_none_or(|parent| machine.is_running(parent))
            );
        }
    }
    Machine::load(&brain, &machine.save(), NO_SENSES).unwrap();
}

#[test]
fn a_damaged_save_gives_an_error_or_a_sound_machine() {
    let mut loaded = 0;
    let mut refused = 0;
    for seed in 0..100 {
        let dice = &mut Dice::new(seed);
        let machine = machine_in_mid_match(seed, dice);
        let brains = [machine.brain().clone(), compile(&brain_text(seed, 1))];
        let whole = serde_json::to_value(machine.save()).unwrap();
        for _ in 0..30 {
            let mut json = whole.clone();
            for _ in 0..=dice.below(3) {
                damage(&mut json, dice);
            }
            let Ok(saved) = serde_json::from_value::<SavedMachine>(json) else { continue };
            match Machine::load(&dice.pick(&brains), &saved, &Field::new(dice)) {
                Ok(mut machine) => {
                    assert_thinks_soundly(&mut machine, dice);
                    loaded += 1;
                }
                Err(_) => refused += 1,
            }
        }
    }
    assert!(loaded > 500 && refused > 300, "{loaded} and {refused}");
}

#[test]
fn a_save_that_is_cut_short_is_refused_and_a_wrong_byte_does_no_harm() {
    let mut loaded = 0;
    for seed in 0..40 {
        let dice = &mut Dice::new(seed);
        let machine = machine_in_mid_match(seed, dice);
        let whole = rmp_serde::to_vec(&machine.save()).unwrap();
        for _ in 0..50 {
            let position = dice.below(whole.len());
            assert!(rmp_serde::from_slice::<SavedMachine>(&whole[..position]).is_err());
            let mut bytes = whole.clone();
            bytes[position] ^= 1 << dice.below(8);
            if let Ok(saved) = rmp_serde::from_slice(&bytes)
                && let Ok(mut machine) = Machine::load(machine.brain(), &saved, &Field::new(dice))
            {
                assert_thinks_soundly(&mut machine, dice);
                loaded += 1;
            }
        }
    }
    assert!(loaded > 50, "{loaded}");
}
