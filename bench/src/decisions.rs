//! 10,000 agents pick among 8 states by 6 guards. Each contender must go through the same states.

use hivestate_brain::{Brain, Effect, Machine};
use statig::prelude::*;

use crate::situations::{Situation, Trail, situations, time};
use crate::{Figures, Options, Outcome};

const AGENTS: usize = 10_000;

pub const BRAIN: &str = "brain fighter
    sense has_flag: bool
    sense hp: number
    sense threat: number
    sense friend_has_flag: bool
    sense flag: number
    sense intruder: bool
    when has_flag -> return_home
    when hp < 50 and threat < 5 -> flee
    when friend_has_flag -> escort
    when flag < 10 and threat > 3 -> collect
    when intruder -> defend
    when threat < 25 -> attack
    otherwise -> advance
    state decide {}
    state return_home {}
    state flee {}
    state escort {}
    state collect {}
    state defend {}
    state attack {}
    state advance {}";
const SCRIPT: &str = "if has_flag { 1 } else if hp < 50.0 && threat < 5.0 { 2 } else if friend_has_flag { 3 }
    else if flag < 10.0 && threat > 3.0 { 4 } else if intruder { 5 } else if threat < 25.0 { 6 } else { 7 }";

pub fn run(_: &Options) -> Outcome<Figures> {
    let ticks = situations(AGENTS);
    let (trail, by_hand) = time(&ticks, 15, || 0, |state, now, trail| step(state, choose(now), trail));
    let brain = Brain::compile(BRAIN)?;
    let started = || {
        let mut machine = Machine::new(&brain, 0);
        machine.start(&[][..], |_| {});
        machine
    };
    let ours = time(&ticks, 15, started, think);
    let statig = time(
        &ticks,
        15,
        || Fighter.state_machine(),
        |machine, now, trail| machine.handle_with_context(now, trail),
    );
    let engine = rhai::Engine::new();
    let mut scope = rhai::Scope::new();
    let script = engine.compile(SCRIPT)?;
    let rhai = time(
        &ticks,
        15,
        || 0,
        |state, now, trail| {
            scope
                .clear()
                .push("has_flag", now.has_flag)
                .push("friend_has_flag", now.friend_has_flag)
                .push("intruder", now.intruder);
            scope
                .push("hp", f64::from(now.hp))
                .push("threat", f64::from(now.threat))
                .push("flag", f64::from(now.flag));
            let chosen = engine.eval_ast_with_scope::<i64>(&mut scope, &script).unwrap_or(0);
            step(state, chosen as usize, trail);
        },
    );
    eprintln!("  match      {by_hand:7.1} ns a decision");
    let mut figures = Figures::new();
    for (name, figure, (their_trail, time)) in [
        ("hivestate", "decision_vs_match", ours),
        ("statig", "statig_vs_match", statig),
        ("rhai", "rhai_vs_match", rhai),
    ] {
        eprintln!("  {name:10} {time:7.1}");
        if their_trail != trail {
            return Err(format!("{name} went through other states").into());
        }
        figures.push((figure, Some(time / by_hand)));
    }
    Ok(figures)
}

fn think(machine: &mut Machine, now: &Situation, trail: &mut Trail) {
    machine.think(&now.senses()[..], &[], 1.0 / 30.0, |effect| {
        if let Effect::Entered(state) = effect {
            trail.add(state.index() - 1);
        }
    });
}

pub fn choose(now: &Situation) -> usize {
    match now {
        Situation { has_flag: true, .. } => 1,
        _ if now.hp < 50.0 && now.threat < 5.0 => 2,
        Situation { friend_has_flag: true, .. } => 3,
        _ if now.flag < 10.0 && now.threat > 3.0 => 4,
        Situation { intruder: true, .. } => 5,
        _ if now.threat < 25.0 => 6,
        _ => 7,
    }
}

pub fn step(state: &mut usize, chosen: usize, trail: &mut Trail) {
    if std::mem::replace(state, chosen) != chosen {
        trail.add(chosen);
    }
}

struct Fighter;

macro_rules! statig_states {
    ($($name:ident $number:literal),*) => {
        #[state_machine(initial = "State::decide()")]
        impl Fighter {
            $(
                #[state]
                fn $name(context: &mut Trail, event: &Situation) -> statig::Outcome<State> {
                    let chosen = choose(event);
                    if chosen == $number {
                        return Handled;
                    }
                    context.add(chosen);
                    Transition(state_number(chosen))
                }
            )*
        }

        fn state_number(number: usize) -> State {
            match number {
                $($number => State::$name(),)*
                _ => unreachable!(),
            }
        }
    };
}

statig_states!(decide 0, return_home 1, flee 2, escort 3, collect 4, defend 5, attack 6, advance 7);
