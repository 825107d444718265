//! A running machine is given an edited brain.

use crate::agent::Agent;

const BEFORE: &str = "action say(n: number)\nvar count = 0\nstate a { after 1s -> b }
state b {\nenter set count = count + 1\nafter 3s -> a do say(count)\n}";

fn edited(edit: impl Fn(&str) -> String) -> Agent {
    let mut agent = Agent::new(BEFORE);
    assert_eq!([agent.think(), agent.think()], ["-a +b", ""]);
    let brain = Agent::new(&edit(BEFORE)).machine.brain().clone();
    agent.machine.switch(&brain, &agent.world);
    agent
}

#[test]
fn states_variables_and_timers_carry_over_by_name() {
    let mut agent = edited(|text| {
        format!("var more = 40\nstate new {{}}\n{}", text.replace("(count)", "(count + more)"))
    });
    assert_eq!([agent.think(), agent.think()], ["", "-b say(41) +a"]);
}

#[test]
fn a_changed_timer_starts_at_the_edit() {
    let mut agent = edited(|text| text.replace("3s", "1s"));
    assert_eq!(agent.think(), "-b say(1) +a");
}

#[test]
fn without_its_active_state_it_starts_afresh() {
    let mut agent = edited(|text| text.replace(" b ", " c "));
    assert_eq!(agent.think_for(0.0), "+a");
}
