//! A machine is saved, and loaded again.

mod at_random;
pub mod field;
mod refusals;
mod version_1;
pub mod writer;

use hivestate_brain::{Brain, LoadError, Machine, SavedMachine, Value};

use crate::agent::Agent;

const NO_SENSES: &[Value] = &[];

/// Each writes a save, and reads it back.
const FORMATS: [fn(&SavedMachine) -> SavedMachine; 4] = [
    |saved| serde_json::from_str(&serde_json::to_string(saved).unwrap()).unwrap(),
    |saved| serde_json::from_str(&with_sorted_fields(serde_json::to_value(saved).unwrap())).unwrap(),
    |saved| rmp_serde::from_slice(&rmp_serde::to_vec(saved).unwrap()).unwrap(),
    |saved| rmp_serde::from_slice(&rmp_serde::to_vec_named(saved).unwrap()).unwrap(),
];

fn with_sorted_fields(mut json: serde_json::Value) -> String {
    json.sort_all_objects();
    json.to_string()
}

/// Checks that the next thinks are these, whether or not the machine has been through a save.
#[track_caller]
fn assert_goes_on(agent: &mut Agent, thinks: &str) {
    let live = agent.machine.clone();
    let loaded =
        FORMATS.map(|through| Machine::load(live.brain(), &through(&live.save()), NO_SENSES).unwrap());
    for machine in loaded.into_iter().chain([live]) {
        agent.machine = machine;
        assert_eq!(agent.thinks(thinks.split('|').count()), thinks);
    }
}

#[test]
fn rules_with_the_same_trigger_keep_their_own_timers() {
    let mut agent = Agent::with_words(
        "when p for 2s do a\nstate s {\nafter random(1, 9) do b\nafter random(1, 9) do c\n}",
    );
    agent.set("p", true).think();
    let before = agent.machine.clone();
    let thinks = agent.thinks(9);
    agent.machine = before;
    assert!(thinks.contains('b') && thinks.contains('c') && !thinks.contains("b c"), "{thinks}");
    assert_goes_on(&mut agent, &thinks);
}

#[test]
fn numbers_keep_all_their_bits() {
    // The third is the one that a detour through `f64` changes.
    for number in [-0.0, f32::from_bits(1), 7.038_531e-26, 0.1, f32::MAX, f32::MIN] {
        let mut agent = Agent::with_words("var kept: number\ndo set kept = n if p\ndo say(kept)");
        agent.set("n", number).set("p", true).think();
        assert_goes_on(agent.set("p", false), &format!("say({number})"));
    }
}

#[test]
fn a_clock_that_has_overflowed_is_saved() {
    let mut agent = Agent::with_words(
        "var x = 0\nstate s { after 1s -> t }\nstate t { enter set x = 1\ndo a if not exists(age(x)) }",
    );
    agent.think_for(f64::MAX);
    agent.think_for(f64::MAX);
    assert_goes_on(&mut agent, "a");
}

#[test]
fn a_value_of_the_wrong_type_from_the_game_is_kept_as_it_is() {
    for (value, shown) in [(Value::Bool(true), "say(true)"), (Value::Choice(9), "say(Choice(9))")] {
        let mut agent = Agent::with_words("var kept: number\ndo set kept = n if p\ndo say(kept)");
        agent.set("n", value).set("p", true).think();
        assert_goes_on(agent.set("p", false), shown);
    }
}

#[test]
fn a_team_variable_that_the_start_has_set_is_still_told() {
    assert_goes_on(&mut Agent::with_words("team var plan = 0\nenter set plan = 4"), "tell(4)|");
}

#[test]
fn a_tree_that_an_edit_has_turned_inside_out_is_saved_as_it_stands() {
    let mut agent = Agent::with_words("sequence { try { repeat 3 { timeout 9s { do a } } }\ndo b }");
    agent.think();
    agent.edit("try { repeat 3 { timeout 9s {", "timeout 9s { repeat 3 { try {");
    assert_goes_on(&mut agent, "a|a b");
}

#[test]
fn the_deepest_tree_is_within_the_depth_that_json_allows() {
    let depth = hivestate_brain::limits::NESTING - 1;
    let mut agent =
        Agent::with_words(&format!("{}wait 2s\ndo a\n{}", "sequence {\n".repeat(depth), "}\n".repeat(depth)));
    agent.think();
    assert_goes_on(&mut agent, "|a");
}

#[test]
fn an_option_goes_by_its_name_when_the_game_changes_its_choice() {
    let text = "brain b for field\nvar temper = calm\nenter set temper = sly";
    let mut machine = Machine::new(&field::compile(text), 1);
    machine.start(NO_SENSES, |_| {});
    for moods in [["sly", "shy", "calm"], ["wild", "sly", "calm"]] {
        let brain = Brain::compile_for(text, &[&field::vocabulary("field", &moods)]).unwrap();
        let loaded = Machine::load(&brain, &machine.save(), NO_SENSES).unwrap();
        assert_eq!(loaded.explain(NO_SENSES, &[], 1.0).variables, [("temper".into(), "sly".into())]);
    }
}

#[test]
fn what_an_edit_adds_is_worked_out_from_the_senses_within_the_budget() {
    let mut agent = Agent::with_words("state s { do a }");
    let saved = agent.set("n", 2.0).machine.save();
    let edited =
        Agent::with_words("var more = n * 3\nstate s { after n do say(more) }").machine.brain().clone();
    agent.machine = Machine::load(&edited, &saved, &agent.world).unwrap();
    assert_eq!(agent.thinks(2), "|say(6)");
    let error = Machine::load_within(1, &edited, &saved, &agent.world).unwrap_err();
    assert!(matches!(error, LoadError::OverBudget(over) if over.budget == 1));
}
