//! A running machine is given an edited brain.

use hivestate_brain::Effect;

use crate::agent::Agent;

const BEFORE: &str = "action say(n: number)\nvar count = 0\nstate a { after 1s -> b }
state b {\nenter set count = count + 1\nafter 3s -> a do say(count)\n}";

fn edited(edit: impl Fn(&str) -> String) -> (Agent, usize) {
    let (mut agent, mut exits) = (Agent::new(BEFORE), 0);
    assert_eq!([agent.think(), agent.think()], ["-a +b", ""]);
    let brain = Agent::new(&edit(BEFORE)).machine.brain().clone();
    agent
        .machine
        .switch(&brain, &agent.world, |effect| exits += usize::from(matches!(effect, Effect::Exited(_))));
    (agent, exits)
}

#[test]
fn states_variables_and_timers_carry_over_by_name() {
    let (mut agent, exits) = edited(|text| {
        format!("var more = 40\nstate new {{}}\n{}", text.replace("(count)", "(count + more)"))
    });
    assert_eq!((exits, agent.think(), agent.think()), (0, "".into(), "-b say(41) +a".into()));
}

#[test]
fn a_changed_timer_starts_at_the_edit() {
    let (mut agent, _) = edited(|text| text.replace("3s", "1s"));
    assert_eq!(agent.think(), "-b say(1) +a");
}

#[test]
fn without_its_active_state_it_leaves_and_starts_afresh() {
    let (mut agent, exits) = edited(|text| text.replace(" b ", " c "));
    assert_eq!((exits, agent.think_for(0.0)), (1, "+a".into()));
}
