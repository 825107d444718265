//! A brain thinks on made-up senses, within budgets large and small. Now and then it is edited or reset.
//!
//! The text seeds all that is made up, so an input always runs the same way.
#![no_main]

mod edits;
mod ledger;
mod senses;

use std::sync::LazyLock;

use hivestate_brain::{Brain, Effect, Explanation, Machine, NodeStatus, Vocabulary, limits};
use hivestate_games::GAMES;
use hivestate_sim::Dice;

use ledger::Ledger;
use senses::MadeUp;

const THINKS: usize = 24;
/// Most edits do not compile.
const TRIES_AT_AN_EDIT: usize = 3;

static VOCABULARIES: LazyLock<Vec<Vocabulary>> =
    LazyLock::new(|| GAMES.iter().map(|game| game.vocabulary()).collect());

fn compile(text: &str) -> Option<Brain> {
    let games: Vec<_> = VOCABULARIES.iter().collect();
    Brain::compile_for(text, &games).ok()
}

libfuzzer_sys::fuzz_target!(|text: &str| {
    let Some(brain) = compile(text) else { return };
    for finding in brain.check().with_advice() {
        assert!(text.get(finding.problem.span.clone()).is_some(), "{finding:?}");
    }
    check_outlines(&brain);
    let mut dice = Dice::new(0, text, 0);
    let mut machine = Machine::new(&brain, 0);
    let mut ledger = Ledger::of(&machine);
    for _ in 0..THINKS {
        if dice.chance(0.08) {
            edit(&mut machine, &mut dice);
            ledger = Ledger::of(&machine);
        } else if dice.chance(0.02) {
            machine.reset();
            assert_eq!(machine.running_leaves().count(), 0, "a leaf outlived a reset");
            ledger = Ledger::of(&machine);
        }
        think(&mut machine, &mut ledger, &mut dice);
        ledger.check(&machine);
    }
});

// Changes to bytes seldom leave a brain that compiles, so half of the changes are to whole lines.
libfuzzer_sys::fuzz_mutator!(|data: &mut [u8], size: usize, max_size: usize, seed: u32| {
    let mut dice = Dice::new(seed.into(), "mutation", 0);
    if let Ok(text) = str::from_utf8(&data[..size])
        && dice.chance(0.5)
    {
        let edited = edits::edit(text, &mut dice);
        if edited.len() <= max_size {
            data[..edited.len()].copy_from_slice(edited.as_bytes());
            return edited.len();
        }
    }
    libfuzzer_sys::fuzzer_mutate(data, size, max_size)
});

fn check_outlines(brain: &Brain) {
    let lines = 1..=brain.text().split('\n').count() as u32;
    for rule in brain.rules() {
        assert!(lines.contains(&rule.line), "{rule:?}");
    }
    for node in brain.nodes() {
        assert!(lines.contains(&node.line), "{node:?}");
        if let Some(parent) = node.parent.and_then(|parent| brain.node(parent)) {
            assert!(parent.id < node.id && !parent.is_leaf && parent.state == node.state, "{node:?}");
        }
    }
}

fn edit(machine: &mut Machine, dice: &mut Dice) {
    let text = machine.brain().text();
    let Some(edited) = (0..TRIES_AT_AN_EDIT).find_map(|_| compile(&edits::edit(text, dice))) else { return };
    let senses = MadeUp::new(edited.vocabulary(), dice);
    _ = machine.switch_within(limits::THINK_BUDGET, &edited, &senses);
}

fn think(machine: &mut Machine, ledger: &mut Ledger, dice: &mut Dice) {
    let brain = machine.brain().clone();
    let words = brain.vocabulary();
    let senses = MadeUp::new(words, dice);
    let messages = &senses.messages;
    let seconds = [0.0, 1.0 / 30.0, 0.5, 3.0][dice.below(4) as usize];
    let budget = if dice.chance(0.2) { dice.below(300).into() } else { limits::THINK_BUDGET };

    let before = machine.clone();
    let mut actions = Vec::new();
    let work = machine.think_within(budget, &senses, messages, seconds, |effect| {
        ledger.note(effect);
        actions.extend(spell_action(words, effect));
    });
    if work.is_err() {
        before.explain_within(budget, &senses, messages, seconds);
        return;
    }

    // A budget that suffices changes nothing, and nor does an edit that leaves the text as it was.
    let mut twin = before.clone();
    twin.switch(&brain, &senses);
    let mut twins_actions = Vec::new();
    twin.think(&senses, messages, seconds, |effect| twins_actions.extend(spell_action(words, effect)));
    assert_eq!(twins_actions, actions, "a twin with no budget did other actions");
    assert!(twin.running_leaves().eq(machine.running_leaves()), "a twin runs other leaves");

    if dice.chance(0.3) {
        let explanation = before.explain(&senses, messages, seconds);
        assert_eq!(explanation.actions, actions, "the explanation is of another think");
        check_explanation(&explanation, machine);
    }
}

/// As an explanation spells it.
fn spell_action(words: &Vocabulary, effect: Effect) -> Option<String> {
    match effect {
        Effect::Action { action, arguments, .. } => {
            let verb = &words.actions()[action.index()];
            assert_eq!(arguments.len(), verb.parameters.len());
            for (&argument, &(_, ty)) in arguments.iter().zip(&verb.parameters) {
                assert!(senses::is_of_type(words, argument, ty), "{} was given {argument:?}", verb.name);
            }
            Some(words.spell_call(verb, |position| arguments[position]))
        }
        Effect::Tell(message) => {
            let verb = &words.messages()[message.id().index()];
            Some(format!("tell {}", words.spell_call(verb, |position| message.value(position))))
        }
        _ => None,
    }
}

/// The machine has just had the think that is explained.
fn check_explanation(explanation: &Explanation, machine: &Machine) {
    let brain = machine.brain();
    let active = brain.states().filter(|&state| machine.is_active(state));
    assert_eq!(explanation.active, active.map(|state| brain.state_name(state)).collect::<Vec<_>>());
    assert_eq!(explanation.nodes.len(), brain.nodes().count());
    for (verdict, node) in explanation.nodes.iter().zip(brain.nodes()) {
        assert_eq!(verdict.status == NodeStatus::Running, machine.is_running(node.id), "{verdict:?}");
        assert!(!verdict.why.is_empty(), "{verdict:?}");
        assert!(verdict.cause.is_none_or(|cause| (cause as usize) < explanation.nodes.len()), "{verdict:?}");
        assert!(verdict.seconds_left.is_none_or(|seconds| seconds >= 0.0), "{verdict:?}");
    }
    for best in &explanation.bests {
        let winners = best.options.iter().filter(|option| option.is_winner).count();
        let has_winner = best.options.iter().any(|option| option.counts);
        assert_eq!(winners, usize::from(has_winner), "{best:?}");
    }
    for choice in &explanation.place_choices {
        assert!(choice.candidates.iter().filter(|place| place.is_chosen).count() <= 1, "{choice:?}");
        for merit in choice.candidates.iter().filter_map(|place| place.merit) {
            assert!((0.0..=1.0).contains(&merit), "{choice:?}");
        }
    }
}
