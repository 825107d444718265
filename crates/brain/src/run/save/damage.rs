//! Finds what no machine could have saved. A save's names may be anything, so they are quoted with escapes.

use std::collections::BTreeSet;

use crate::run::named::{
    LastSet, NamedMemory, NamedNode, NamedOutcome, NamedState, NamedValue, NamedVariable, Time, parents,
};
use crate::run::switch::namesakes;
use crate::{Machine, limits};

/// What is wrong, if anything.
type Checked = Result<(), String>;

/// Checks what holds for a save of any brain.
pub(super) fn check_alone(saved: &NamedMemory) -> Checked {
    if saved.now.0 < 0.0 {
        return Err("its clock is below 0".into());
    }
    check_distinct("state", saved.states.iter().map(|state| &state.name))?;
    check_distinct("variable", saved.variables.iter().map(|variable| &variable.name))?;
    check_distinct("standing", saved.standings.iter().map(|standing| &standing.name))?;
    for state in &saved.states {
        check_state(state, saved.now).map_err(|fault| format!("{} {fault}", place_of(state)))?;
    }
    for variable in &saved.variables {
        check_variable(variable, saved.now)
            .map_err(|fault| format!("the variable {:?} {fault}", variable.name))?;
    }
    Ok(())
}

fn place_of(state: &NamedState) -> String {
    if state.name.is_empty() { "the outermost state".into() } else { format!("the state {:?}", state.name) }
}

fn check_distinct<'a>(kind: &str, names: impl Iterator<Item = &'a String>) -> Checked {
    let mut seen = BTreeSet::new();
    for name in names {
        if !seen.insert(name) {
            return Err(format!("it has the {kind} {name:?} twice"));
        }
    }
    Ok(())
}

fn check_state(state: &NamedState, now: Time) -> Checked {
    // A reset turns the clock back, and leaves the times of the states that are not active.
    if state.is_active && state.entered_at.is_some_and(|time| time.0 > now.0) {
        return Err("was entered in the future".into());
    }
    let mut has_current_child = vec![false; state.nodes.len()];
    for (node, position_of_parent) in state.nodes.iter().zip(parents(&state.nodes)) {
        let parent = position_of_parent.map(|position| &state.nodes[position]);
        let mut fault = fault_of_node(node, parent, state, now);
        if let Some(position) = position_of_parent
            && node.is_current
            && std::mem::replace(&mut has_current_child[position], true)
        {
            fault = Some("is current beside another");
        }
        if let Some(fault) = fault {
            return Err(format!("has a node {:?} that {fault}", node.text));
        }
    }
    Ok(())
}

/// The next ticks must end or halt whatever is running.
fn fault_of_node(
    node: &NamedNode,
    parent: Option<&NamedNode>,
    state: &NamedState,
    now: Time,
) -> Option<&'static str> {
    let is_in_place = match (node.outcome, parent) {
        (Some(NamedOutcome::Running), Some(parent)) => node.is_run_by(parent),
        (Some(NamedOutcome::Running), None) => state.is_active,
        (Some(NamedOutcome::Stranded), None) => false,
        _ => true,
    };
    if u32::from(node.depth) != parent.map_or(0, |parent| u32::from(parent.depth) + 1) {
        Some("is too deep for the node before it")
    } else if node.rounds_left > limits::ROUNDS {
        Some("has too many rounds left")
    } else if node.is_current
        && !parent.is_some_and(|parent| parent.is_running() && !parent.runs_all_children())
    {
        Some("cannot be current")
    } else if !is_in_place || (node.is_running() && !has_more_to_do(node, now)) {
        Some("cannot be running")
    } else {
        None
    }
}

fn has_more_to_do(node: &NamedNode, now: Time) -> bool {
    match node.keyword.as_str() {
        "check" => false,
        "do" => node.has_until,
        "repeat" | "retry" => node.rounds_left > 0,
        "cooldown" => node.due_at.is_none_or(|time| time.0 <= now.0),
        _ => true,
    }
}

fn check_variable(variable: &NamedVariable, now: Time) -> Checked {
    if variable.value.is_of_type(&variable.ty) == variable.is_mistyped {
        return Err(format!("has a value that does not go with its type, {:?}", variable.ty));
    }
    if matches!(&variable.value, NamedValue::Places(places) if places.len() > limits::STORED_PLACES) {
        return Err(format!("has more than {} places", limits::STORED_PLACES));
    }
    if matches!(variable.last_set, LastSet::At(time) if time.0 > now.0) {
        return Err("was set in the future".into());
    }
    Ok(())
}

/// Checks that a save has the parts of the brain that it was made with. The machine has taken only its states so far.
pub(super) fn check_against_own_brain(saved: &NamedMemory, machine: &Machine) -> Checked {
    let model = machine.named_memory();
    check_same_names("state", &saved.states, &model.states, |state| &state.name)?;
    check_same_names("variable", &saved.variables, &model.variables, |variable| &variable.name)?;
    check_same_names("standing", &saved.standings, &model.standings, |standing| &standing.name)?;
    for (id, state) in namesakes(&machine.brain.program, saved) {
        let model = &model.states[id.index()];
        let triggers = [state, model].map(|state| state.timers.iter().map(|timer| &timer.trigger));
        if !are_equal(triggers) {
            return Err(format!("{} has other timers than in its brain", place_of(state)));
        }
        let nodes = [state, model].map(|state| {
            state.nodes.iter().map(|node| (&node.text, &node.keyword, node.has_until, node.depth))
        });
        if !are_equal(nodes) {
            return Err(format!("{} has other nodes than in its brain", place_of(state)));
        }
    }
    if !machine.states_fit_together() {
        return Err("its active states do not fit together".into());
    }
    Ok(())
}

fn are_equal<T: PartialEq>([one, other]: [impl Iterator<Item = T>; 2]) -> bool {
    one.eq(other)
}

fn check_same_names<T>(kind: &str, saved: &[T], model: &[T], name_of: fn(&T) -> &String) -> Checked {
    let saved: BTreeSet<_> = saved.iter().map(name_of).collect();
    let model: BTreeSet<_> = model.iter().map(name_of).collect();
    if let Some(name) = saved.difference(&model).next() {
        return Err(format!("it has the {kind} {name:?}, which its brain does not"));
    }
    if let Some(name) = model.difference(&saved).next() {
        return Err(format!("it lacks the {kind} {name:?} of its brain"));
    }
    Ok(())
}
